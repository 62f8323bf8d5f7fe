#include "tables/catalogue.h"

#include "core/error.h"
#include "core/options.h"
#include "core/pages.h"
#include "tables/magic.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_DERIVED = 8, WAIT_POLL_US = 2000 };

struct shelf {
    taquin_tables *tables;
    const struct table_kind *kind;
    char *path;
    atomic_bool claimed; /* by the thread that is loading it */
    atomic_bool building, in_memory_only;
    _Atomic double progress;
    struct contents *_Atomic contents;
};

struct derived {
    const struct derived_table *_Atomic kind;
    void *table;
};

struct taquin_tables {
    taquin_tables_options options;
    char *folder;
    struct shelf shelves[TABLE_KIND_COUNT];
    pthread_mutex_t derived_lock;
    struct derived derived[MAX_DERIVED];
};

static char *folder_for(const char *given) {
    if (given && *given) return strdup(given);
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    char *folder = NULL;
    int made = cache && *cache == '/'
                   ? asprintf(&folder, "%s/taquin", cache)
                   : asprintf(&folder, "%s/.cache/taquin", home && *home ? home : ".");
    return made < 0 ? NULL : folder;
}

taquin_tables *taquin_tables_open(const taquin_tables_options *options, taquin_error *error) {
    taquin_tables *tables = calloc(1, sizeof *tables);
    bool opened = tables != NULL;
    if (opened) {
        tables->options = (taquin_tables_options)TAQUIN_TABLES_OPTIONS_INIT;
        options_adopt(&tables->options, options);
        pthread_mutex_init(&tables->derived_lock, NULL);
        tables->folder = folder_for(tables->options.folder);
        opened = tables->folder != NULL;
    }
    for (int kind = 0; opened && kind < TABLE_KIND_COUNT; kind++) {
        struct shelf *shelf = &tables->shelves[kind];
        shelf->tables = tables;
        shelf->kind = &TABLE_KINDS[kind];
        shelf->path = table_file_path(tables->folder, shelf->kind->name, "");
        opened = shelf->path != NULL;
    }
    if (opened) return tables;
    taquin_tables_close(tables);
    error_no_memory(error);
    return NULL;
}

void taquin_tables_close(taquin_tables *tables) {
    if (!tables) return;
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        contents_free(tables->shelves[kind].contents);
        free(tables->shelves[kind].path);
    }
    for (struct derived *slot = tables->derived; slot < tables->derived + MAX_DERIVED; slot++)
        if (slot->kind) pages_free(slot->table, slot->kind->bytes);
    pthread_mutex_destroy(&tables->derived_lock);
    free(tables->folder);
    free(tables);
}

const char *taquin_tables_folder(const taquin_tables *tables) {
    return tables->folder;
}

bool taquin_tables_describe(taquin_tables *tables, size_t index, taquin_table_info *info) {
    if (index >= TABLE_KIND_COUNT) return false;
    struct shelf *shelf = &tables->shelves[index];
    *info = (taquin_table_info){.name = shelf->kind->name,
                                .purpose = shelf->kind->purpose,
                                .is_default = shelf->kind->is_default,
                                .in_memory_only = shelf->in_memory_only};
    const struct contents *contents = shelf->contents;
    struct stat status;
    if (contents) {
        info->state = TAQUIN_TABLE_READY;
        info->progress = 1;
        info->bytes = contents->image.size;
    } else if (shelf->building) {
        info->state = TAQUIN_TABLE_BUILDING;
        info->progress = shelf->progress;
    } else if (stat(shelf->path, &status) == 0) {
        info->state = TAQUIN_TABLE_STORED;
        info->bytes = (uint64_t)status.st_size;
    }
    return true;
}

static void warn(const struct shelf *shelf, const char *trouble, const char *cause,
                 const char *remedy) {
    const taquin_tables_options *options = &shelf->tables->options;
    taquin_error warning;
    error_set(&warning, TAQUIN_BAD_TABLE, NULL, "%s %s (%s); %s", trouble, shelf->path, cause,
              remedy);
    if (options->on_warning) options->on_warning(options->context, warning.message);
}

static void report_progress(void *context, double fraction) {
    struct shelf *shelf = context;
    const taquin_tables_options *options = &shelf->tables->options;
    shelf->progress = fraction;
    if (options->on_progress) options->on_progress(options->context, shelf->kind->name, fraction);
}

/* Swaps a built image for its file, which other processes can share. */
static void store(struct shelf *shelf, const struct contents *contents, int cause,
                  struct table_image *image) {
    if (cause == 0) cause = table_file_write(shelf->tables->folder, shelf->kind->name, image);
    struct table_image mapped;
    if (cause != 0) {
        char text[128];
        shelf->in_memory_only = true;
        warn(shelf, "cannot write", strerror_r(cause, text, sizeof text),
             "keeping the table in memory");
    } else if (!table_file_map(shelf->path, &contents->identity, &mapped)) {
        pages_free(image->bytes, image->size);
        *image = mapped;
    }
}

static taquin_code build(struct shelf *shelf, const struct contents *contents,
                         struct budget *budget, struct table_image *image) {
    int lock = table_file_lock(shelf->tables->folder, shelf->kind->name, budget);
    int cause = lock < 0 ? errno : 0;
    if (cause == ECANCELED) return TAQUIN_STOPPED;
    taquin_code code = TAQUIN_OK;
    /* Another process may have built it meanwhile. */
    const char *fault = table_file_map(shelf->path, &contents->identity, image);
    if (fault) {
        if (access(shelf->path, F_OK) == 0) warn(shelf, "cannot use", fault, "rebuilding it");
        report_progress(shelf, 0);
        struct build_progress progress = {report_progress, shelf};
        code = contents_build(contents, budget, &progress, image);
        if (code == TAQUIN_OK) store(shelf, contents, cause, image);
        if (code == TAQUIN_OK) report_progress(shelf, 1);
    }
    if (lock >= 0) close(lock);
    return code;
}

static taquin_code load_claimed(struct shelf *shelf, struct budget *budget) {
    struct contents *contents = contents_plan(shelf->kind);
    if (!contents) return TAQUIN_OUT_OF_MEMORY;
    struct table_image image = {0};
    taquin_code code = TAQUIN_OK;
    if (table_file_map(shelf->path, &contents->identity, &image)) {
        shelf->building = true;
        code = build(shelf, contents, budget, &image);
    }
    if (code == TAQUIN_OK) {
        contents_attach(contents, image);
        shelf->contents = contents;
    } else {
        contents_free(contents);
    }
    shelf->building = false;
    return code;
}

static taquin_code load(struct shelf *shelf, struct budget *budget) {
    while (atomic_exchange(&shelf->claimed, true)) {
        if (shelf->contents) return TAQUIN_OK;
        if (budget_poll(budget, 0)) return TAQUIN_STOPPED;
        usleep(WAIT_POLL_US);
    }
    taquin_code code = shelf->contents ? TAQUIN_OK : load_claimed(shelf, budget);
    shelf->claimed = false;
    return code;
}

static struct shelf *shelf_named(taquin_tables *tables, const char *name, taquin_error *error) {
    char names[128] = "";
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        if (name && strcmp(name, TABLE_KINDS[kind].name) == 0) return &tables->shelves[kind];
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                 TABLE_KINDS[kind].name);
    }
    error_set(error, TAQUIN_INVALID_ARGUMENT, NULL, "no table is named '%.60s'; there are %s",
              name ? name : "", names);
    return NULL;
}

bool taquin_tables_load(taquin_tables *tables, const char *name, const taquin_budget *budget,
                        taquin_error *error) {
    const struct shelf *named = name ? shelf_named(tables, name, error) : NULL;
    if (name && !named) return false;
    struct budget spending;
    budget_start(&spending, budget, TAQUIN_UNLIMITED);
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        struct shelf *shelf = &tables->shelves[kind];
        if (named ? shelf != named : !shelf->kind->is_default) continue;
        taquin_code code = load(shelf, &spending);
        if (code != TAQUIN_OK)
            return error_set(error, code, NULL, "%s while building the table %s",
                             code == TAQUIN_STOPPED ? "stopped" : "out of memory",
                             shelf->kind->name);
    }
    return true;
}

bool taquin_tables_ready(taquin_tables *tables) {
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++)
        if (TABLE_KINDS[kind].is_default && !tables->shelves[kind].contents) return false;
    return true;
}

bool taquin_tables_verify(taquin_tables *tables, const char *name, taquin_error *error) {
    const struct shelf *shelf = shelf_named(tables, name, error);
    if (!shelf) return false;
    struct contents *contents = contents_plan(shelf->kind);
    if (!contents) return error_no_memory(error);
    const char *fault = table_file_map(shelf->path, &contents->identity, &contents->image);
    contents_free(contents);
    return !fault || error_set(error, TAQUIN_BAD_TABLE, NULL, "%s: %s", shelf->path, fault);
}

const struct contents *tables_contents(taquin_tables *tables, int kind) {
    return tables->shelves[kind].contents;
}

bool tables_prepare(taquin_tables *tables, int kind, struct budget *budget, bool wait) {
    struct shelf *shelf = &tables->shelves[kind];
    if (shelf->contents) return true;
    if (!shelf->kind->is_default && access(shelf->path, F_OK) != 0) return false;
    if (!tables->options.on_demand) {
        while (wait && !shelf->contents && !budget_poll(budget, 0)) usleep(WAIT_POLL_US);
        return shelf->contents != NULL;
    }
    taquin_budget limits = budget->limits;
    limits.time_limit_ms = TAQUIN_UNLIMITED;
    struct budget loading;
    budget_start(&loading, &limits, TAQUIN_UNLIMITED);
    taquin_code code = load(shelf, &loading);
    int64_t spent_ns = clock_now_ns() - loading.start_ns;
    budget->start_ns += spent_ns;
    if (budget->deadline_ns != BUDGET_NEVER) budget->deadline_ns += spent_ns;
    return code == TAQUIN_OK;
}

const void *tables_derived(taquin_tables *tables, const struct derived_table *kind) {
    struct derived *slot = tables->derived;
    struct derived *end = slot + MAX_DERIVED;
    for (; slot < end && slot->kind; slot++)
        if (slot->kind == kind) return slot->table;
    pthread_mutex_lock(&tables->derived_lock);
    while (slot < end && slot->kind && slot->kind != kind) slot++;
    if (slot < end && !slot->kind) {
        slot->table = pages_allocate(kind->bytes);
        if (slot->table) kind->fill(slot->table);
        if (slot->table) slot->kind = kind;
    }
    const void *table = slot < end ? slot->table : NULL;
    pthread_mutex_unlock(&tables->derived_lock);
    return table;
}

const void *tables_magic(taquin_tables *tables) {
    static const struct derived_table unstored = {MAGIC_TABLE_BYTES, magic_table_fill_default};
    const struct contents *contents = tables->shelves[TABLE_KIND_MAGIC].contents;
    return contents ? contents->image.bytes + TABLE_HEADER_BYTES
                    : tables_derived(tables, &unstored);
}
