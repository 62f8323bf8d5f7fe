/* The row-by-row solver: immediate, for any size and goal, and needing no table file. */
#ifndef TAQUIN_SOLVERS_STAGED_H
#define TAQUIN_SOLVERS_STAGED_H

#include "solvers/job.h"

struct stages {
    taquin_stage *list;
    size_t count;
    uint16_t *tiles; /* what the stages' tile lists point into */
};

/* Appends a solution of a solvable board to `path`. `stages` starts zeroed, or is NULL; `tables`
 * may be NULL. False only when out of memory. */
bool staged_solve(taquin_tables *tables, const struct board *board, struct path *path,
                  struct stages *stages);
void stages_free(struct stages *stages);

#endif
