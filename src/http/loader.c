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
/* The least memory that an optional table must leave for everything but loaded tables: once the
 * default ones are all there, while the last is yet to be built, and before the server is ready. */
enum {
    SPARE_BYTES = 64 << 20,
    SPARE_BYTES_TO_FINISH = 320 << 20,
    SPARE_BYTES_TO_BUILD = 768 << 20
};

/* What the loader remembers of one table. All but `is_logged` is the watcher's alone. */
struct watch {
    atomic_bool is_logged; /* as loaded */
    bool lacked_memory;    /* at the last try */
    uint64_t tried_bytes;  /* the file's size then */
    int64_t retry_gap_ms;  /* 0 until a try has failed */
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

/* ---- The watcher ----------------------------------------------------------------------------- */

/* Copying a file in beyond a container's limit would not fail: it would get the server killed. */
static bool check_room(struct loader *loader, const taquin_table_info *wanted,
                       taquin_error *error) {
    uint64_t needed = wanted->bytes;
    uint64_t spare = SPARE_BYTES;
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(loader->tables, i, &info); i++) {
        if (info.state == TAQUIN_TABLE_READY ||
            (info.is_default && info.state == TAQUIN_TABLE_STORED))
            needed += info.bytes;
        else if (info.is_default)
            spare = SPARE_BYTES_TO_FINISH;
    }
    needed += taquin_tables_ready(loader->tables) ? spare : SPARE_BYTES_TO_BUILD;
    uint64_t installed = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)getpagesize();
    if (needed <= installed && needed <= (uint64_t)machine_measure("").memory_bytes) return true;
    error->code = TAQUIN_OUT_OF_MEMORY;
    snprintf(error->message, sizeof error->message,
             "the table %s does not fit in memory (the server would need %.0f MB)", wanted->name,
             (double)needed / 1e6);
    return false;
}

/* Tries a table's file if it is in a new state, or due for a retry. The library tells which: a file
 * that it has refused counts as missing until it changes. Only a new state earns a warning. */
static void look_at(struct loader *loader, size_t index, const taquin_table_info *info) {
    struct watch *watch = &loader->watches[index];
    bool is_new = info->state == TAQUIN_TABLE_STORED &&
                  !(watch->lacked_memory && watch->tried_bytes == info->bytes);
    bool is_due = watch->retry_gap_ms && machine_now_ms() >= watch->retry_at_ms;
    if (!is_new && !is_due) return;
    taquin_error error;
    if ((info->is_default || check_room(loader, info, &error)) &&
        taquin_tables_load_stored(loader->tables, info->name, &loader->budget, &error)) {
        report_loaded(loader, index, info->name);
        return;
    }
    if (error.code == TAQUIN_STOPPED) return;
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
    watch->retry_at_ms = machine_now_ms() + watch->retry_gap_ms;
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

/* Returns once a default table is ready, by the watcher's work or by a build, or on a stop. */
static void provide(struct loader *loader, size_t index) {
    taquin_table_info info;
    taquin_error error;
    while (!loader->is_stopping && taquin_tables_describe(loader->tables, index, &info) &&
           info.state != TAQUIN_TABLE_READY) {
        if (info.state != TAQUIN_TABLE_MISSING) {
            rest(loader, NAP_MS); /* the watcher is about to load its file, or to refuse it */
        } else if (taquin_tables_load(loader->tables, info.name, &loader->budget, &error)) {
            report_loaded(loader, index, info.name);
        } else if (error.code != TAQUIN_STOPPED) {
            warn(loader, error.message);
            rest(loader, REBUILD_MS);
        }
    }
}

/* Building has a thread of its own because a thread cannot take its niceness back without a
 * privilege. On Linux the value is the thread's, and a build's workers inherit it. */
static void *build_defaults(void *argument) {
    struct loader *loader = argument;
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + BUILD_NICENESS);
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(loader->tables, i, &info); i++)
        if (info.is_default) provide(loader, i);
    return NULL;
}

/* ---- Starting and stopping ------------------------------------------------------------------- */

static bool open_tables(struct loader *loader) {
    taquin_tables_options options = {.size = sizeof options,
                                     .folder = loader->server->settings.tables,
                                     .on_demand = false,
                                     .on_progress = report_progress,
                                     .on_warning = warn,
                                     .context = loader,
                                     .private_copy = true};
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
    loader->budget = (taquin_budget)TAQUIN_BUDGET_INIT;
    loader->budget.max_threads = (int)server->settings.workers;
    loader->budget.should_stop = is_stopping;
    loader->budget.context = loader;
    loader->has_watcher =
        open_tables(loader) && pthread_create(&loader->watcher, NULL, keep_watching, loader) == 0;
    loader->has_builder =
        loader->has_watcher && pthread_create(&loader->builder, NULL, build_defaults, loader) == 0;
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
