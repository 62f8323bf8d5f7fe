/* A problem instance, which every solver is given, and the answer that it gives back. */
#ifndef TAQUIN_SOLVERS_INSTANCE_H
#define TAQUIN_SOLVERS_INSTANCE_H

#include "core/board.h"
#include "core/path.h"
#include "runtime/budget.h"

#define INSTANCE_ANY_LENGTH INT64_MAX

/* Another solver, which a long optimal search asks now and then. Once the rival's solution is as
 * short as the lower bound, the search ends without having to find one itself. */
struct rival {
    /* Works for about so long, and returns the length of the shortest solution that it has. */
    int64_t (*shorten)(struct rival *, int64_t span_ns);
};

struct goal_databases;
struct labellings;

struct instance {
    taquin_tables *tables;     /* may be NULL */
    const struct board *board; /* solvable */
    taquin_metric metric;
    int64_t min_length; /* the caller has proven that nothing is shorter; often 0 */
    int64_t max_length; /* longer solutions are of no use; or INSTANCE_ANY_LENGTH */
    struct budget *budget;
    struct rival *rival;                 /* may be NULL */
    const taquin_solve_options *watcher; /* whose `on_bound` hears of this board; may be NULL */
    /* For the many searches of one call under an open goal. Each may be NULL. */
    struct goal_databases *goal_databases; /* that earlier searches have built */
    const struct labellings *labellings;   /* the only ones that need searching */
};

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
