#include "http/loader.h"

#include "app/machine.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NAP_MS = 20, LOOK_MS = 1000, REBUILD_MS = 30000, BUILD_NICENESS = 10 };
/* A file that failed is tried again even if it looks unchanged, ever more rarely: the fault may
 * have been a passing one, and a write can end later than the file's times say. */
enum { FIRST_RETRY_MS = 5000, RETRY_GROWTH = 4, LAST_RETRY_MS = 1200000 };
/* An optional table must leave so much for requests. */
#define LEAST_REQUEST_BYTES (UINT64_C(64) << 20)

/* What the loader remembers of one table. What is not atomic is the watcher's alone. */
struct watch {
    atomic_bool is_logged;   /* as loaded */
    atomic_bool is_outdated; /* an optional one whose file the builder is to replace */
    bool lacked_memory;      /* at the last try */
    uint64_t tried_bytes;    /* the file's size then */
    int64_t retry_gap_ms;    /* 0 until a try has failed */
    int64_t retry_at_ms;
};

struct loader {
    struct server *server;
    taquin_tables *tables;
    taquin_budget budget; /* of every load and build */
    pthread_t watcher, builder;
    bool has_watcher, has_builder;
    atomic_bool is_stopping;
    struct watch *watches; /* by the table's index */
    /* The lock guards what the two threads have booked in the server's memory. */
    pthread_mutex_t lock;
    uint64_t table_bytes, building_bytes;
};

static bool is_stopping(void *context) {
    return ((struct loader *)context)->is_stopping;
}

static void rest(struct loader *loader, int ms) {
    for (; ms > 0 && !loader->is_stopping; ms -= NAP_MS) usleep(1000 * NAP_MS);
}

static void warn(void *context, const char *message) {
    log_message(((struct loader *)context)->server->log, "warning", message);
}

static void log_table(struct loader *loader, const char *event, const char *name) {
    struct log_line line;
    write_string(log_begin(&line, event), "table", name);
    log_end(loader->server->log, &line);
}

static void report_progress(void *context, const char *name, double fraction) {
    if (fraction == 0) log_table(context, "building", name);
}

/* Both threads may see the same load succeed. */
static void report_loaded(struct loader *loader, size_t index, const char *name) {
    if (!atomic_exchange(&loader->watches[index].is_logged, true))
        log_table(loader, "loaded", name);
}

/* ---- Memory ---------------------------------------------------------------------------------- */

/* Adds to what the tables take, and to what a build takes besides. Either may be negative. */
static void book(struct loader *loader, int64_t table_bytes, int64_t building_bytes) {
    pthread_mutex_lock(&loader->lock);
    loader->table_bytes += (uint64_t)table_bytes;
    loader->building_bytes += (uint64_t)building_bytes;
    memory_set_tables(&loader->server->memory, loader->table_bytes, loader->building_bytes);
    pthread_mutex_unlock(&loader->lock);
}

/* Books an optional table, and waits for the requests that hold its memory now. Taking memory
 * beyond a container's limit would not fail: it would get the server killed. */
static bool make_room(struct loader *loader, const char *name, taquin_table_needs needs,
                      taquin_error *error) {
    struct memory *memory = &loader->server->memory;
    uint64_t needed = needs.bytes + needs.building_bytes + LEAST_REQUEST_BYTES;
    uint64_t room = memory_largest_block(memory);
    if (needed > room) {
        error->code = TAQUIN_OUT_OF_MEMORY;
        snprintf(error->message, sizeof error->message,
                 "the table %s does not fit in memory (the server would need %.0f MB more)", name,
                 (double)(needed - room) / 1e6);
        return false;
    }
    book(loader, (int64_t)needs.bytes, (int64_t)needs.building_bytes);
    while (!loader->is_stopping && !memory_is_within_capacity(memory)) rest(loader, NAP_MS);
    return true;
}

typedef bool table_getter(taquin_tables *, const char *name, const taquin_budget *, taquin_error *);

/* Loads or builds a table within the server's memory. The default ones are booked from the start.
 */
static bool get_table(struct loader *loader, size_t index, const taquin_table_info *info,
                      taquin_table_needs needs, table_getter *get, taquin_error *error) {
    if (info->is_default) {
        needs.bytes = 0;
        book(loader, 0, (int64_t)needs.building_bytes);
    } else if (!make_room(loader, info->name, needs, error)) {
        return false;
    }
    bool is_ready = get(loader->tables, info->name, &loader->budget, error);
    book(loader, is_ready ? 0 : -(int64_t)needs.bytes, -(int64_t)needs.building_bytes);
    if (is_ready) report_loaded(loader, index, info->name);
    return is_ready;
}

/* ---- The watcher ----------------------------------------------------------------------------- */

/* Tries a table's file if it is in a new state, or due for a retry. The library tells which: a file
 * that it has refused counts as missing until it changes. Only a new state earns a warning. */
static void look_at(struct loader *loader, size_t index, const taquin_table_info *info) {
    struct watch *watch = &loader->watches[index];
    bool is_new = info->state == TAQUIN_TABLE_STORED &&
                  !(watch->lacked_memory && watch->tried_bytes == info->bytes);
    bool is_due = watch->retry_gap_ms && clock_now_ms() >= watch->retry_at_ms;
    if (!is_new && !is_due) return;
    taquin_error error;
    taquin_table_needs needs = {.bytes = taquin_tables_needs(index).bytes};
    if (get_table(loader, index, info, needs, taquin_tables_load_stored, &error)) return;
    if (error.code == TAQUIN_STOPPED) return;
    if (error.code == TAQUIN_OUTDATED_TABLE) {
        watch->is_outdated = true;
        return;
    }
    /* The builder warns of a bad default table, when it rebuilds it. */
    if (is_new && !(info->is_default && error.code == TAQUIN_BAD_TABLE)) {
        char message[sizeof error.message + 32];
        snprintf(message, sizeof message, "%s; serving without it", error.message);
        warn(loader, message);
    }
    watch->lacked_memory = error.code == TAQUIN_OUT_OF_MEMORY;
    watch->tried_bytes = info->bytes;
    watch->retry_gap_ms = is_new ? FIRST_RETRY_MS : RETRY_GROWTH * watch->retry_gap_ms;
    if (watch->retry_gap_ms > LAST_RETRY_MS) watch->retry_gap_ms = LAST_RETRY_MS;
    watch->retry_at_ms = clock_now_ms() + watch->retry_gap_ms;
}

static void *keep_watching(void *argument) {
    struct loader *loader = argument;
    while (!loader->is_stopping) {
        taquin_table_info info;
        for (size_t i = 0; taquin_tables_describe(loader->tables, i, &info); i++)
            if (info.state == TAQUIN_TABLE_MISSING || info.state == TAQUIN_TABLE_STORED)
                look_at(loader, i, &info);
        rest(loader, LOOK_MS);
    }
    return NULL;
}

/* ---- The builder ----------------------------------------------------------------------------- */

/* False after a warning, or on a stop. */
static bool build(struct loader *loader, size_t index, const taquin_table_info *info) {
    taquin_error error;
    if (get_table(loader, index, info, taquin_tables_needs(index), taquin_tables_load, &error))
        return true;
    if (error.code != TAQUIN_STOPPED) warn(loader, error.message);
    return false;
}

/* Returns once a default table is ready, by the watcher's work or by a build, or on a stop. */
static void provide(struct loader *loader, size_t index) {
    taquin_table_info info;
    while (!loader->is_stopping && taquin_tables_describe(loader->tables, index, &info) &&
           info.state != TAQUIN_TABLE_READY) {
        if (info.state != TAQUIN_TABLE_MISSING)
            rest(loader, NAP_MS); /* the watcher is about to load its file, or to refuse it */
        else if (!build(loader, index, &info))
            rest(loader, REBUILD_MS);
    }
}

static void replace_outdated(struct loader *loader) {
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(loader->tables, i, &info); i++) {
        bool is_outdated = atomic_exchange(&loader->watches[i].is_outdated, false);
        if (is_outdated && info.state == TAQUIN_TABLE_MISSING) build(loader, i, &info);
    }
}

/* Building has a thread of its own because a thread cannot take its niceness back without a
 * privilege. On Linux the value is the thread's, and a build's workers inherit it. */
static void *keep_building(void *argument) {
    struct loader *loader = argument;
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + BUILD_NICENESS);
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(loader->tables, i, &info); i++)
        if (info.is_default) provide(loader, i);
    for (; !loader->is_stopping; rest(loader, LOOK_MS)) replace_outdated(loader);
    return NULL;
}

/* ---- Starting and stopping ------------------------------------------------------------------- */

static bool open_tables(struct loader *loader) {
    taquin_tables_options options = {.size = sizeof options,
                                     .folder = loader->server->settings.tables,
                                     .on_demand = false,
                                     .on_progress = report_progress,
                                     .on_warning = warn,
                                     .context = loader};
    loader->tables = taquin_tables_open(&options, NULL);
    if (!loader->tables) return false;
    size_t count = 1; /* the catalogue is never empty */
    for (taquin_table_info info; taquin_tables_describe(loader->tables, count, &info);) count++;
    loader->watches = calloc(count, sizeof *loader->watches);
    return loader->watches != NULL;
}

struct loader *loader_start(struct server *server) {
    struct loader *loader = calloc(1, sizeof *loader);
    if (!loader) return NULL;
    loader->server = server;
    pthread_mutex_init(&loader->lock, NULL);
    book(loader, (int64_t)DEFAULT_TABLE_BYTES, 0);
    loader->budget = (taquin_budget)TAQUIN_BUDGET_INIT;
    loader->budget.max_threads = (int)server->settings.workers;
    loader->budget.should_stop = is_stopping;
    loader->budget.context = loader;
    loader->has_watcher =
        open_tables(loader) && pthread_create(&loader->watcher, NULL, keep_watching, loader) == 0;
    loader->has_builder =
        loader->has_watcher && pthread_create(&loader->builder, NULL, keep_building, loader) == 0;
    if (!loader->has_builder) {
        loader_stop(loader);
        return NULL;
    }
    server->service.tables = loader->tables;
    return loader;
}

void loader_stop(struct loader *loader) {
    if (!loader) return;
    loader->is_stopping = true;
    if (loader->has_watcher) pthread_join(loader->watcher, NULL);
    if (loader->has_builder) pthread_join(loader->builder, NULL);
    taquin_tables_close(loader->tables);
    free(loader->watches);
    free(loader);
}
