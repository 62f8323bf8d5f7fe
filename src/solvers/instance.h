/* A problem instance, which every solver is given, and the answer that it gives back. */
#ifndef TAQUIN_SOLVERS_INSTANCE_H
#define TAQUIN_SOLVERS_INSTANCE_H

#include "core/board.h"
#include "core/path.h"
#include "runtime/budget.h"

#define INSTANCE_ANY_LENGTH INT64_MAX

struct goal_databases;
struct labellings;

/* Says that an instance's board is a node in the tree of a divided proof. */
struct subtree {
    /* The whole moves that lead to it from the tree's root. Of the root's shortest solutions, the
     * proof needs only the earliest, in the order of tables/automaton.h. So a search may skip any
     * solution that would not be the earliest after these moves. */
    taquin_path lead_in;
    int variation; /* of the heuristic, as in struct tuning. The search tries no other */
};

struct instance {
    taquin_tables *tables;     /* may be NULL */
    const struct board *board; /* solvable */
    taquin_metric metric;
    int64_t min_length; /* the caller has proven that nothing is shorter; often 0 */
    int64_t max_length; /* longer solutions are of no use; or INSTANCE_ANY_LENGTH */
    struct budget *budget;
    const taquin_solve_options *watcher; /* whose `on_bound` hears of this board; may be NULL */
    /* For the many searches of one call under an open goal. Each may be NULL. */
    struct goal_databases *goal_databases; /* that earlier searches have built */
    const struct labellings *labellings;   /* the only ones that need searching */
    const struct subtree *subtree;         /* NULL for a whole problem */
    bool shares_kernel; /* a proof pauses where it would run the kernel; see ida/together.h */
};

/* Whether the lengths of all solutions have one parity. */
static inline bool instance_has_parity(const struct instance *instance) {
    return instance->metric == TAQUIN_METRIC_SINGLE && board_names_blank(instance->board);
}

/* As bits: the steps that cannot follow a lead-in on a shortest solution. They would undo its last
 * move, or in the multi-tile metric prolong it. */
static inline unsigned steps_barred_after(taquin_path lead_in, taquin_metric metric) {
    if (lead_in.count == 0) return 0;
    int last = lead_in.steps[lead_in.count - 1];
    return 1U << step_opposite(last) | (metric == TAQUIN_METRIC_MULTI ? 1U << last : 0);
}

static inline taquin_path instance_lead_in(const struct instance *instance) {
    return instance->subtree ? instance->subtree->lead_in : (taquin_path){0};
}

static inline void instance_report(const struct instance *instance, int64_t lower_bound) {
    if (instance->watcher && instance->watcher->on_bound)
        instance->watcher->on_bound(instance->watcher->context, lower_bound);
}

/* Starts zeroed; release `path` afterwards, whatever happened. */
struct answer {
    bool found;                /* `path` solves the board within max_length */
    struct path path;          /* optimal exactly when its length is lower_bound */
    int64_t lower_bound;       /* proven; above max_length when no solution is short enough */
    const char *missing_table; /* a table that would have helped, or NULL */
};

#endif
