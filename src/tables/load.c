/* Making a table ready: reading its file, or building and storing it. One thread of a process does
 * so at a time, by claiming the slot, and one process builds at a time, by locking a file. */
#include "core/error.h"
#include "runtime/pages.h"
#include "tables/catalogue.h"
#include "tables/slot.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { WAIT_POLL_US = 2000 };

static void warn(const struct slot *slot, const char *trouble, const char *cause,
                 const char *remedy) {
    const taquin_tables_options *options = &slot->tables->options;
    taquin_error warning;
    error_set(&warning, TAQUIN_BAD_TABLE, NULL, "%s %s (%s); %s", trouble, slot->path, cause,
              remedy);
    if (options->on_warning) options->on_warning(options->context, warning.message);
}

static void report_progress(void *context, double fraction) {
    struct slot *slot = context;
    const taquin_tables_options *options = &slot->tables->options;
    slot->progress = fraction;
    if (options->on_progress) options->on_progress(options->context, slot->kind->name, fraction);
}

/* Whether the last reading refused a file for nothing but its age. */
static bool is_outgrown(const struct table_reading *reading) {
    return reading->is_older && reading->refuses_older;
}

/* Reads the file, and remembers a refusal. The stamp is taken first, so that a file which changes
 * meanwhile counts as a new one. */
static taquin_code read_file(struct slot *slot, struct table_reading *reading) {
    uint64_t stamp = table_file_stamp(slot->path, NULL);
    taquin_code code = table_file_read(reading);
    if (code == TAQUIN_BAD_TABLE && !is_outgrown(reading)) slot->refused = stamp;
    return code;
}

/* Writes the image just built, unless the errno value `cause` already says why it cannot be. Where
 * files are mapped, the image is then swapped for the file, which other processes can share. */
static void store(struct slot *slot, struct table_reading *built, int cause) {
    if (cause == 0) cause = table_file_write(slot->tables->folder, slot->kind->name, &built->image);
    built->is_older = false;
    struct table_reading mapped = *built;
    mapped.older = NULL;
    if (cause != 0) {
        char text[128];
        slot->in_memory_only = true;
        warn(slot, "cannot write", strerror_r(cause, text, sizeof text),
             "keeping the table in memory");
    } else if (!built->copies && table_file_read(&mapped) == TAQUIN_OK) {
        pages_free(built->image.bytes, built->image.size);
        built->image = mapped.image;
    }
}

/* Builds the image that `reading` could not get, under the lock that processes share. */
static taquin_code build(struct slot *slot, const struct pdb_set *pdb_set,
                         struct table_reading *reading) {
    int lock = table_file_lock(slot->tables->folder, slot->kind->name, reading->budget);
    int cause = lock < 0 ? errno : 0;
    if (cause == ECANCELED) return TAQUIN_STOPPED;
    /* Another process may have built it meanwhile. */
    taquin_code code = read_file(slot, reading);
    if (code == TAQUIN_BAD_TABLE) {
        if (!is_outgrown(reading) && access(slot->path, F_OK) == 0)
            warn(slot, "cannot use", reading->fault, "rebuilding it");
        report_progress(slot, 0);
        struct build_progress progress = {.report = report_progress, .context = slot};
        code = pdb_set_build(pdb_set, reading->budget, &progress, &reading->image);
        if (code == TAQUIN_OK) store(slot, reading, cause);
        if (code == TAQUIN_OK) report_progress(slot, 1);
    }
    if (lock >= 0) close(lock);
    return code;
}

/* One call's way of loading tables. */
struct loading {
    struct budget budget;
    bool may_build;
    bool replaces_older; /* needs `may_build` */
    const char *fault;   /* after TAQUIN_BAD_TABLE, which only one that may not build returns */
};

static bool is_satisfied(const struct slot *slot, const struct loading *loading) {
    const struct pdb_set *pdb_set = slot->pdb_set;
    return pdb_set && !(pdb_set->is_older && loading->replaces_older);
}

static taquin_code load_claimed(struct slot *slot, struct loading *loading) {
    struct pdb_set *pdb_set = pdb_set_plan(slot->kind);
    if (!pdb_set) return TAQUIN_OUT_OF_MEMORY;
    struct table_reading reading = slot_reading(slot, pdb_set, &loading->budget);
    reading.refuses_older = loading->replaces_older;
    /* A build starts with a reading of its own, so a file known to be bad is spared this one. */
    bool is_hopeless = loading->may_build && !slot_is_stored(slot, NULL);
    taquin_code code = is_hopeless ? TAQUIN_BAD_TABLE : read_file(slot, &reading);
    if (code == TAQUIN_BAD_TABLE && loading->may_build) {
        slot->building = true;
        code = build(slot, pdb_set, &reading);
    }
    if (code == TAQUIN_OK) {
        if (reading.is_older) pdb_set_cut_to_older(pdb_set);
        pdb_set_attach(pdb_set, reading.image);
        if (!pdb_set_equip(pdb_set)) code = TAQUIN_OUT_OF_MEMORY;
    }
    /* An older table that is loaded stays, since searches may be reading it. */
    if (code == TAQUIN_OK && !slot->pdb_set) {
        slot->pdb_set = pdb_set;
    } else {
        loading->fault = reading.fault;
        pdb_set_free(pdb_set);
    }
    slot->building = false;
    return code;
}

/* One thread at a time loads a table; the others wait for its outcome. */
static taquin_code load(struct slot *slot, struct loading *loading) {
    while (atomic_exchange(&slot->claimed, true)) {
        if (is_satisfied(slot, loading)) return TAQUIN_OK;
        if (slot->building && !loading->may_build) {
            loading->fault = "it is being built";
            return TAQUIN_BAD_TABLE;
        }
        if (budget_poll(&loading->budget, 0)) return TAQUIN_STOPPED;
        usleep(WAIT_POLL_US);
    }
    taquin_code code = is_satisfied(slot, loading) ? TAQUIN_OK : load_claimed(slot, loading);
    slot->claimed = false;
    return code;
}

/* Loads a fallback along with the other default tables. A folder may be older than it, so its lack
 * is no failure. Where it could not be stored, every process would build it anew, and so that is
 * left to a search that needs it, if searches may build. */
static taquin_code load_fallback(struct slot *slot, struct loading loading) {
    if (slot->tables->options.on_demand && access(slot->tables->folder, W_OK) != 0)
        loading.may_build = false;
    taquin_code code = load(slot, &loading);
    return code == TAQUIN_BAD_TABLE ? TAQUIN_OK : code;
}

static bool load_named(taquin_tables *tables, const char *name, const taquin_budget *budget,
                       struct loading loading, taquin_error *error) {
    const struct slot *named = name ? slot_named(tables, name, error) : NULL;
    if (name && !named) return false;
    budget_start(&loading.budget, budget, TAQUIN_UNLIMITED);
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        struct slot *slot = &tables->slots[kind];
        if (named ? slot != named : !slot->kind->is_default) continue;
        taquin_code code =
            !named && slot->kind->is_fallback ? load_fallback(slot, loading) : load(slot, &loading);
        if (code == TAQUIN_BAD_TABLE)
            return error_set(error, code, NULL, "cannot use %s (%s)", slot->path, loading.fault);
        if (code != TAQUIN_OK)
            return error_set(error, code, NULL, "%s while %s the table %s",
                             code == TAQUIN_STOPPED ? "stopped" : "out of memory",
                             loading.may_build ? "building" : "loading", slot->kind->name);
    }
    return true;
}

bool taquin_tables_load(taquin_tables *tables, const char *name, const taquin_budget *budget,
                        taquin_error *error) {
    return load_named(tables, name, budget, (struct loading){.may_build = true}, error);
}

bool taquin_tables_build(taquin_tables *tables, const char *name, const taquin_budget *budget,
                         taquin_error *error) {
    struct loading loading = {.may_build = true, .replaces_older = true};
    return load_named(tables, name, budget, loading, error);
}

bool taquin_tables_load_stored(taquin_tables *tables, const char *name, const taquin_budget *budget,
                               taquin_error *error) {
    return load_named(tables, name, budget, (struct loading){.may_build = false}, error);
}

static bool prepare(struct slot *slot, struct budget *budget, bool wait) {
    if (slot->pdb_set) return true;
    if (!slot->tables->options.on_demand) {
        /* Only a default table is sure to come, and a fallback only once it is under way. No claim
         * is held here, so the stop hook may block for as long as it likes. */
        wait &= slot->kind->is_default && (!slot->kind->is_fallback || slot->claimed);
        while (wait && !slot->pdb_set && !budget_poll(budget, 0)) usleep(WAIT_POLL_US);
        return slot->pdb_set != NULL;
    }
    if (!slot->kind->is_default && access(slot->path, F_OK) != 0) return false;
    taquin_budget limits = budget->limits;
    limits.time_limit_ms = TAQUIN_UNLIMITED;
    struct loading loading = {.may_build = true};
    budget_start(&loading.budget, &limits, TAQUIN_UNLIMITED);
    taquin_code code = load(slot, &loading);
    budget_excuse(budget, loading.budget.start_ns);
    return code == TAQUIN_OK;
}

bool tables_prepare(taquin_tables *tables, int kind, struct budget *budget, bool wait) {
    if (prepare(&tables->slots[kind], budget, wait)) return true;
    int fallback = table_kind_fallback(kind);
    return fallback >= 0 && prepare(&tables->slots[fallback], budget, wait);
}

bool tables_are_loading(taquin_tables *tables, int kind) {
    for (; kind >= 0 && !tables->options.on_demand; kind = table_kind_fallback(kind)) {
        const struct slot *slot = &tables->slots[kind];
        if (slot->pdb_set) return false;
        if (slot->kind->is_default || slot_is_stored(slot, NULL)) return true;
    }
    return false;
}
