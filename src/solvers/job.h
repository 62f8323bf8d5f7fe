/* What every solver is given, and what it gives back. */
#ifndef TAQUIN_SOLVERS_JOB_H
#define TAQUIN_SOLVERS_JOB_H

#include "core/board.h"
#include "core/budget.h"
#include "core/path.h"

#define JOB_ANY_LENGTH INT64_MAX

struct job {
    taquin_tables *tables;     /* may be NULL */
    const struct board *board; /* solvable */
    taquin_metric metric;
    int64_t min_length; /* the caller has proven that nothing is shorter; often 0 */
    int64_t max_length; /* longer solutions are of no use; or JOB_ANY_LENGTH */
    struct budget *budget;
};

/* Starts zeroed; release `path` afterwards, whatever happened. */
struct answer {
    bool found;                /* `path` solves the board within max_length */
    struct path path;          /* optimal exactly when its length is lower_bound */
    int64_t lower_bound;       /* proven; above max_length when no solution is short enough */
    const char *missing_table; /* a table that would have helped, or NULL */
};

#endif
