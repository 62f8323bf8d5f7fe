/* A problem instance, which every solver is given, and the answer that it gives back. */
#ifndef TAQUIN_SOLVERS_INSTANCE_H
#define TAQUIN_SOLVERS_INSTANCE_H

#include "core/board.h"
#include "core/path.h"
#include "runtime/budget.h"

#define INSTANCE_ANY_LENGTH INT64_MAX

struct goal_databases;
struct labellings;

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
    /* As bits: first steps that a proof need not try. The caller has no use for its result if a
     * shortest solution starts with one of them. */
    uint8_t barred_steps;
    bool shares_kernel; /* a proof pauses where it would run the kernel; see ida/together.h */
};

/* Whether the lengths of all solutions have one parity. */
static inline bool instance_has_parity(const struct instance *instance) {
    return instance->metric == TAQUIN_METRIC_SINGLE && board_names_blank(instance->board);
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
