#include "solvers/ida/ordinary_search.h"

#include "solvers/ida/descent.h"
#include "solvers/ida/manhattan_search.h"
#include "solvers/ida/pdb_search.h"
#include "solvers/ida/tuned_search.h"
#include "tables/catalogue.h"

#include <stdlib.h>

/* Below this scatter, or with fewer moves to spare, a search is over before its other end could be
 * weighed. */
enum { INVERSE_FROM_SCATTER = 28, INVERSE_FROM_SPARE_MOVES = 10, INVERSE_FROM_CELLS = 13 };

struct ordinary_search {
    struct bounded_search search;
    const struct instance *instance;
    int kind;                      /* of the table for its size, or -1 */
    const struct pdb_set *pdb_set; /* that `inner` uses, or NULL */
    struct bounded_search *inner;
};

static bool wants_inverse(const struct instance *instance) {
    if (board_cells(instance->board) < INVERSE_FROM_CELLS || instance->subtree) return false;
    int64_t scatter = board_scatter(instance->board, NULL);
    /* A slide gains about two of the scatter. */
    int64_t least =
        (scatter + INVERSE_FROM_SPARE_MOVES) / (instance->metric == TAQUIN_METRIC_MULTI ? 2 : 1);
    return scatter >= INVERSE_FROM_SCATTER && instance->max_length >= least;
}

static struct bounded_search *search_with(const struct instance *instance,
                                          const struct pdb_set *pdb_set) {
    if (!pdb_set) return tuned_search_new(instance, manhattan_search_new(instance), NULL);
    struct engine *engines[2] = {NULL, NULL};
    if (!pdb_searches_new(instance, pdb_set, cpu_best_level(), engines,
                          wants_inverse(instance) ? 2 : 1))
        return NULL;
    return tuned_search_new(instance, engines[0], engines[1]);
}

static const struct pdb_set *best_loaded(const struct instance *instance, int kind) {
    return kind >= 0 ? tables_pdb_set(instance->tables, kind) : NULL;
}

/* Replaces the inner search by one on the best table. False when out of memory. */
static bool renew(struct ordinary_search *ordinary) {
    const struct instance *instance = ordinary->instance;
    if (ordinary->inner) ordinary->inner->release(ordinary->inner);
    ordinary->pdb_set = best_loaded(instance, ordinary->kind);
    struct bounded_search *inner = ordinary->inner = search_with(instance, ordinary->pdb_set);
    if (!inner) return false;
    struct bounded_search *search = &ordinary->search;
    search->lower_bound = inner->lower_bound;
    search->max_bound = inner->max_bound;
    search->needs_every_bound = inner->needs_every_bound;
    search->iteration = inner->iteration;
    return true;
}

/* Searches with the fallback for as long as the kind's own table is put off, and then loads that.
 * This time stands in for the loading, and so is not charged to the budget either. */
static enum outcome run_deferring(struct ordinary_search *ordinary, int64_t bound,
                                  struct path *solution) {
    taquin_tables *tables = ordinary->instance->tables;
    struct budget *budget = ordinary->instance->budget;
    int64_t span_ns = tables_defer(tables, ordinary->kind, budget);
    enum outcome outcome = OUTCOME_PAUSED;
    if (span_ns > 0) {
        struct excuse excuse = budget_start_excuse(budget, span_ns);
        outcome = ordinary->inner->run(ordinary->inner, bound, solution);
        tables_count_deferral(tables, ordinary->kind, budget_end_excuse(budget, excuse));
    }
    if (outcome == OUTCOME_PAUSED)
        tables_prepare(tables, ordinary->kind, budget, WAIT_FOR_BEST_TABLE);
    return outcome;
}

static enum outcome run(struct bounded_search *search, int64_t bound, struct path *solution) {
    struct ordinary_search *ordinary = (struct ordinary_search *)search;
    const struct instance *instance = ordinary->instance;
    if (ordinary->kind >= 0 && tables_are_deferring(instance->tables, ordinary->kind) &&
        ordinary->pdb_set == best_loaded(instance, ordinary->kind)) {
        enum outcome outcome = run_deferring(ordinary, bound, solution);
        if (outcome != OUTCOME_PAUSED) return outcome;
    }
    if (ordinary->pdb_set != best_loaded(instance, ordinary->kind))
        return renew(ordinary) ? OUTCOME_ABANDONED : OUTCOME_OUT_OF_MEMORY;
    return ordinary->inner->run(ordinary->inner, bound, solution);
}

static struct tuning tune(struct bounded_search *search) {
    struct bounded_search *inner = ((struct ordinary_search *)search)->inner;
    return inner->tune(inner);
}

static void release(struct bounded_search *search) {
    struct ordinary_search *ordinary = (struct ordinary_search *)search;
    if (ordinary->inner) ordinary->inner->release(ordinary->inner);
    free(ordinary);
}

struct bounded_search *ordinary_search_new(const struct instance *instance) {
    const struct board *board = instance->board;
    int kind =
        instance->tables ? table_kind_for(board->width, board->height, instance->metric) : -1;
    const struct pdb_set *pdb_set = best_loaded(instance, kind);
    struct reflection view;
    if (pdb_set && descent_find_view(instance, pdb_set, &view)) return descent_new(instance, &view);
    struct ordinary_search *ordinary = malloc(sizeof *ordinary);
    if (!ordinary) return NULL;
    *ordinary = (struct ordinary_search){.search = {.run = run, .tune = tune, .release = release},
                                         .instance = instance,
                                         .kind = kind};
    if (renew(ordinary)) return &ordinary->search;
    free(ordinary);
    return NULL;
}
