#include "solvers/ida/optimal.h"

#include "solvers/ida/crossings.h"
#include "solvers/ida/descent.h"
#include "solvers/ida/labellings.h"
#include "solvers/ida/manhattan_search.h"
#include "solvers/ida/open_search.h"
#include "solvers/ida/pdb_search.h"

/* Below this heuristic a search is over before its other end could be weighed. */
enum { INVERSE_FROM_SINGLE = 34, INVERSE_FROM_MULTI = 20 };
enum { EASY_MS = 1 };
/* Without a table, it pays to try no more labellings than this. */
enum { UNTABLED_LABELLINGS = 24 };

/* The table that serves the instance, or -1. */
static int kind_for(const struct instance *instance) {
    const struct board *board = instance->board;
    int kind = table_kind_for(board->width, board->height, instance->metric);
    return kind >= 0 && board->open && labellings_count(board) > MAX_LABELLINGS ? -1 : kind;
}

static bool wants_inverse(const struct instance *instance, const struct engine *engine) {
    int64_t from =
        instance->metric == TAQUIN_METRIC_SINGLE ? INVERSE_FROM_SINGLE : INVERSE_FROM_MULTI;
    return board_cells(instance->board) > 12 && engine->heuristic >= from &&
           engine->heuristic <= instance->max_length;
}

static bool is_decided(const struct instance *instance, const struct answer *answer) {
    return answer->found || answer->lower_bound > instance->max_length;
}

/* `pdb_set` may be NULL. */
static bool search_with(const struct instance *instance, const struct pdb_set *pdb_set,
                        struct answer *answer) {
    struct reflection view;
    if (pdb_set && descent_find_view(instance, pdb_set, &view))
        return descent_solve(instance, &view, answer);
    enum cpu_level level = cpu_best_level();
    struct engine *engine =
        pdb_set ? pdb_search_new(instance, pdb_set, false, level) : manhattan_search_new(instance);
    if (!engine) return false;
    struct engine *inverse = pdb_set && wants_inverse(instance, engine)
                                 ? pdb_search_new(instance, pdb_set, true, level)
                                 : NULL;
    bool had_memory = ida_search(instance, engine, inverse, answer);
    engine->release(engine);
    if (inverse) inverse->release(inverse);
    return had_memory;
}

/* Searches with the fallback for as long as the kind's own table is put off, and then loads that.
 * This time stands in for the loading, and so is not charged to the budget either. */
static bool search_deferring(const struct instance *instance, int kind, struct answer *answer) {
    taquin_tables *tables = instance->tables;
    struct instance rest = *instance;
    int64_t span_ns = tables_defer(tables, kind, instance->budget);
    if (span_ns > 0) {
        struct budget aside;
        struct instance trial = *instance;
        trial.budget = &aside;
        budget_start_aside(&aside, instance->budget, span_ns);
        bool had_memory = search_with(&trial, tables_pdb_set(tables, kind), answer);
        tables_count_deferral(tables, kind, budget_end_aside(&aside, instance->budget));
        if (!had_memory || is_decided(instance, answer)) return had_memory;
        rest.min_length = answer->lower_bound;
    }
    tables_prepare(tables, kind, instance->budget, WAIT_FOR_BEST_TABLE);
    return search_with(&rest, tables_pdb_set(tables, kind), answer);
}

static bool search_ordinary(const struct instance *instance, struct answer *answer) {
    if (board_is_solved(instance->board)) {
        answer->found = true;
        answer->path.count = 0;
        answer->lower_bound = 0;
        return true;
    }
    int kind = instance->tables ? kind_for(instance) : -1;
    if (kind < 0) return search_with(instance, NULL, answer);
    if (tables_are_deferring(instance->tables, kind))
        return search_deferring(instance, kind, answer);
    return search_with(instance, tables_pdb_set(instance->tables, kind), answer);
}

static bool has_few_labellings(const struct instance *instance) {
    int kind = kind_for(instance);
    return (kind >= 0 && instance->tables && tables_pdb_set(instance->tables, kind)) ||
           labellings_count(instance->board) <= UNTABLED_LABELLINGS;
}

bool optimal_search(const struct instance *instance, struct answer *answer) {
    if (!instance->board->open || board_is_solved(instance->board))
        return search_ordinary(instance, answer);
    struct instance bounded = *instance;
    int64_t quick = crossings_bound(instance->board, instance->metric);
    if (quick > bounded.min_length) bounded.min_length = quick;
    answer->lower_bound = bounded.min_length;
    if (bounded.min_length > bounded.max_length) return true;
    return has_few_labellings(instance) ? labellings_search(&bounded, search_ordinary, answer)
                                        : open_search(&bounded, answer);
}

struct labellings *optimal_list_labellings(const struct instance *instance, int64_t length) {
    if (!instance->board->open || !has_few_labellings(instance)) return NULL;
    return labellings_within(instance, search_ordinary, length);
}

bool optimal_builds_its_tables(const struct instance *instance) {
    return instance->board->open && !has_few_labellings(instance) &&
           open_search_is_quick(instance->board);
}

static bool is_easy(const struct instance *instance) {
    struct budget brief;
    budget_start(&brief, NULL, EASY_MS);
    struct instance trial = *instance;
    trial.budget = &brief;
    trial.watcher = NULL;
    trial.goal_databases = NULL;
    struct answer answer = {0};
    bool is_over = optimal_search(&trial, &answer) && is_decided(instance, &answer);
    path_free(&answer.path);
    return is_over;
}

bool optimal_prepare_many(const struct instance *instance, enum table_wait wait) {
    int kind = kind_for(instance);
    if (!instance->tables || kind < 0) return false;
    /* An open goal's many labellings would soon spend the time that putting the table off saves. */
    bool may_defer = wait != WAIT_FOR_BEST_TABLE && !instance->board->open;
    if (may_defer && tables_defer(instance->tables, kind, instance->budget) > 0) return true;
    return tables_prepare(instance->tables, kind, instance->budget, wait);
}

bool optimal_prepare(const struct instance *instance, enum table_wait wait) {
    int kind = kind_for(instance);
    if (!instance->tables || kind < 0) return false;
    bool is_wanted = tables_pdb_set(instance->tables, kind) || !is_easy(instance);
    return is_wanted && optimal_prepare_many(instance, wait);
}

bool optimal_awaits_table(const struct instance *instance) {
    int kind = kind_for(instance);
    return instance->tables && kind >= 0 && tables_are_loading(instance->tables, kind);
}

const char *optimal_missing_table(const struct instance *instance) {
    int kind = kind_for(instance);
    return kind >= 0 ? tables_missing(instance->tables, kind) : NULL;
}

int64_t optimal_quick_bound(const struct board *board, taquin_metric metric) {
    if (board->open) return crossings_bound(board, metric);
    int64_t moves[AXIS_COUNT];
    heuristic_axes(board, moves);
    return heuristic_length(board, metric, moves);
}
