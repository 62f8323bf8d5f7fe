/* Making a table ready: reading its file, or building and storing it. One thread of a process does
 * so at a time, by claiming the slot, and one process builds at a time, by locking a file. */
#include "core/error.h"
#include "core/options.h"
#include "runtime/pages.h"
#include "tables/catalogue.h"
#include "tables/slot.h"

#include <errno.h>
#include <string.h>

/* About how long it takes to load the table 4x4, and a third of how long it takes to build. */
#define LOADING_NS (40 * NS_PER_MS)
#define BUILDING_NS (2500 * NS_PER_MS)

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

/* Reads the file, and remembers a refusal. The stamp is taken first, so that a file which changes
 * meanwhile counts as a new one. */
static taquin_code read_file(struct slot *slot, struct table_reading *reading) {
    uint64_t stamp = table_file_stamp(slot->path, NULL);
    taquin_code code = table_file_read(reading);
    if (table_was_refused(code)) slot->refused = stamp;
    return code;
}

/* A table that cannot be written still serves, so only the budget's end is a failure. */
static taquin_code store(struct slot *slot, const struct table_image *image,
                         struct budget *budget) {
    int cause = table_file_write(slot->tables->folder, slot->kind->name, image, budget);
    if (cause == ECANCELED) return TAQUIN_STOPPED;
    slot->in_memory_only = cause != 0;
    /* For a cause that it knows, strerror uses no buffer, and so is thread-safe. */
    if (cause != 0) warn(slot, "cannot write", strerror(cause), "keeping the table in memory");
    return TAQUIN_OK;
}

/* Builds the image that `reading` could not get, under the lock that processes share. */
static taquin_code build(struct slot *slot, const struct pdb_set *pdb_set,
                         struct table_reading *reading) {
    int lock = table_file_lock(slot->tables->folder, slot->kind->name, reading->budget);
    /* Another process may have built it meanwhile. */
    taquin_code code = budget_poll(reading->budget, 0) ? TAQUIN_STOPPED : read_file(slot, reading);
    if (code == TAQUIN_BAD_TABLE && table_file_stamp(slot->path, NULL))
        warn(slot, "cannot use", reading->fault, "rebuilding it");
    if (table_was_refused(code)) {
        report_progress(slot, 0);
        struct build_progress progress = {.report = report_progress, .context = slot};
        code = pdb_set_build(pdb_set, reading->budget, &progress, &reading->image);
        if (code == TAQUIN_OK) code = store(slot, &reading->image, reading->budget);
        if (code == TAQUIN_OK) report_progress(slot, 1);
    }
    table_file_unlock(lock);
    return code;
}

/* One call's way of loading tables. */
struct loading {
    struct budget budget;
    bool may_build;
    bool mends_file;   /* also that of a table which is loaded already */
    const char *fault; /* after a refusal, which only one that may not build returns */
    struct slot *slot; /* that it is loading now */
    bool has_claim;    /* on that slot */
};

/* Stores a loaded table again, unless its file is sound. */
static taquin_code mend_file(struct slot *slot, struct budget *budget) {
    const struct pdb_set *pdb_set = slot->pdb_set;
    struct table_reading reading = {
        .path = slot->path, .identity = &pdb_set->identity, .budget = budget};
    taquin_code code = read_file(slot, &reading);
    pages_free(reading.image.bytes, reading.image.size);
    if (!table_was_refused(code)) return code;
    return store(slot, &pdb_set->image, budget);
}

static taquin_code load_claimed(struct slot *slot, struct loading *loading) {
    if (slot->pdb_set) return loading->mends_file ? mend_file(slot, &loading->budget) : TAQUIN_OK;
    struct pdb_set *pdb_set = pdb_set_plan(slot->kind);
    if (!pdb_set) return TAQUIN_OUT_OF_MEMORY;
    struct table_reading reading = {
        .path = slot->path, .identity = &pdb_set->identity, .budget = &loading->budget};
    /* A build starts with a reading of its own, so a file known to be bad is spared this one. */
    bool is_hopeless = loading->may_build && !slot_is_stored(slot, NULL);
    taquin_code code = is_hopeless ? TAQUIN_BAD_TABLE : read_file(slot, &reading);
    if (table_was_refused(code) && loading->may_build) {
        slot->building = true;
        code = build(slot, pdb_set, &reading);
    }
    if (code == TAQUIN_OK) {
        pdb_set_attach(pdb_set, reading.image);
        if (!pdb_set_equip(pdb_set)) code = TAQUIN_OUT_OF_MEMORY;
    } else {
        pages_free(reading.image.bytes, reading.image.size);
    }
    if (code == TAQUIN_OK) {
        slot->pdb_set = pdb_set;
    } else {
        loading->fault = reading.fault;
        pdb_set_free(pdb_set);
    }
    slot->building = false;
    return code;
}

/* True once the loading has the slot, or must not wait for it any longer. */
static bool try_claiming(void *argument) {
    struct loading *loading = argument;
    loading->has_claim = !atomic_exchange(&loading->slot->claimed, true);
    return loading->has_claim || (loading->slot->building && !loading->may_build);
}

/* One thread at a time loads a table; the others wait for its outcome. */
static taquin_code load(struct slot *slot, struct loading *loading) {
    if (slot->pdb_set && !loading->mends_file) return TAQUIN_OK;
    loading->slot = slot;
    if (!budget_await(&loading->budget, try_claiming, loading)) return TAQUIN_STOPPED;
    if (!loading->has_claim) {
        loading->fault = "it is being built";
        return TAQUIN_BAD_TABLE;
    }
    taquin_code code = load_claimed(slot, loading);
    slot->claimed = false;
    return code;
}

/* Loads a fallback along with the other default tables. A folder may be older than it, so its lack
 * is no failure. Where it could not be stored, every process would build it anew, and so that is
 * left to a search that needs it, if searches may build. */
static taquin_code load_fallback(struct slot *slot, struct loading loading) {
    if (slot->tables->options.on_demand && !table_folder_is_writable(slot->tables->folder))
        loading.may_build = false;
    taquin_code code = load(slot, &loading);
    return table_was_refused(code) ? TAQUIN_OK : code;
}

static bool load_named(taquin_tables *tables, const char *name, const taquin_budget *budget,
                       struct loading loading, taquin_error *error) {
    const struct slot *named = name ? slot_named(tables, name, error) : NULL;
    if ((name && !named) || !options_check_budget(budget, error)) return false;
    budget_start(&loading.budget, budget, TAQUIN_UNLIMITED);
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        struct slot *slot = &tables->slots[kind];
        bool is_wanted = named ? slot == named : slot->kind->is_default;
        if (!is_wanted) continue;
        bool may_be_absent = !named && slot->kind->is_fallback;
        taquin_code code = may_be_absent ? load_fallback(slot, loading) : load(slot, &loading);
        if (table_was_refused(code))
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
    struct loading loading = {.may_build = true, .mends_file = true};
    return load_named(tables, name, budget, loading, error);
}

bool taquin_tables_load_stored(taquin_tables *tables, const char *name, const taquin_budget *budget,
                               taquin_error *error) {
    return load_named(tables, name, budget, (struct loading){.may_build = false}, error);
}

/* ---- Tables for a search --------------------------------------------------------------------- */

static bool is_on_offer(const struct slot *slot) {
    return slot->kind->is_default || table_file_stamp(slot->path, NULL);
}

static bool load_on_demand(struct slot *slot, struct budget *budget) {
    if (slot->pdb_set) return true;
    if (!is_on_offer(slot)) return false;
    struct loading loading = {.may_build = true};
    budget_start_aside(&loading.budget, budget, BUDGET_NEVER);
    taquin_code code = load(slot, &loading);
    budget_end_aside(&loading.budget, budget);
    slot->has_failed = code == TAQUIN_OUT_OF_MEMORY;
    return code == TAQUIN_OK;
}

/* The slots of which a waiting search needs one. */
struct wanted_slots {
    const struct slot *first, *second;
};

static bool is_either_loaded(void *argument) {
    const struct wanted_slots *wanted = argument;
    return wanted->first->pdb_set || wanted->second->pdb_set;
}

bool tables_may_take_time(taquin_tables *tables, int kind, enum table_wait wait) {
    if (!tables->options.on_demand) return wait != WAIT_FOR_NO_TABLE;
    int fallback = table_kind_fallback(kind);
    return is_on_offer(&tables->slots[kind]) ||
           (fallback >= 0 && is_on_offer(&tables->slots[fallback]));
}

bool tables_prepare(taquin_tables *tables, int kind, struct budget *budget, enum table_wait wait) {
    int fallback_kind = table_kind_fallback(kind);
    struct slot *slot = &tables->slots[kind];
    struct slot *fallback = fallback_kind < 0 ? slot : &tables->slots[fallback_kind];
    if (tables->options.on_demand) {
        if (load_on_demand(slot, budget)) return true;
        return fallback != slot && load_on_demand(fallback, budget);
    }
    /* Only a default table is sure to come, and a fallback only once it is under way. No claim is
     * held here, so the stop hook may block for as long as it likes. */
    bool is_coming = slot->kind->is_default || (fallback != slot && fallback->claimed);
    bool wants_own = wait == WAIT_FOR_BEST_TABLE && slot->kind->is_default;
    struct wanted_slots wanted = {slot, wants_own ? slot : fallback};
    if (is_coming && wait != WAIT_FOR_NO_TABLE) budget_await(budget, is_either_loaded, &wanted);
    return tables_pdb_set(tables, kind) != NULL;
}

static bool may_defer(const taquin_tables *tables, int kind) {
    const struct slot *slot = &tables->slots[kind];
    if (!tables->options.on_demand || slot->pdb_set || slot->has_failed) return false;
    return slot->kind->is_default && table_kind_fallback(kind) >= 0;
}

bool tables_are_deferring(taquin_tables *tables, int kind) {
    return may_defer(tables, kind) && tables_pdb_set(tables, kind);
}

int64_t tables_defer(taquin_tables *tables, int kind, struct budget *budget) {
    if (!may_defer(tables, kind)) return 0;
    struct slot *slot = &tables->slots[kind];
    struct slot *small = &tables->slots[table_kind_fallback(kind)];
    bool is_stored = slot_is_stored(slot, NULL);
    int64_t left_ns = (is_stored ? LOADING_NS : BUILDING_NS) - slot->deferred_ns;
    if (left_ns <= 0) return 0;
    /* A fallback that every process would build anew costs more than loading the stored table. */
    bool is_cheap =
        small->pdb_set || slot_is_stored(small, NULL) || table_folder_is_writable(tables->folder);
    if (is_stored && !is_cheap) return 0;
    return load_on_demand(small, budget) ? left_ns : 0;
}

void tables_count_deferral(taquin_tables *tables, int kind, int64_t spent_ns) {
    tables->slots[kind].deferred_ns += spent_ns;
}

bool tables_allow_trial(taquin_tables *tables, int kind) {
    return !tables->options.on_demand || tables->slots[kind].tried_ns < LOADING_NS;
}

void tables_count_trial(taquin_tables *tables, int kind, int64_t spent_ns) {
    tables->slots[kind].tried_ns += spent_ns;
}

bool tables_are_loading(taquin_tables *tables, int kind) {
    for (; kind >= 0 && !tables->options.on_demand; kind = table_kind_fallback(kind)) {
        const struct slot *slot = &tables->slots[kind];
        if (slot->pdb_set) return false;
        if (slot->kind->is_default || slot_is_stored(slot, NULL)) return true;
    }
    return false;
}
