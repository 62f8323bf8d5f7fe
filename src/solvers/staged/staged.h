/* The row-by-row solver: immediate, for any size and goal, and needing no table file. */
#ifndef TAQUIN_SOLVERS_STAGED_STAGED_H
#define TAQUIN_SOLVERS_STAGED_STAGED_H

#include "solvers/staged/partial_solve.h"

/* Writes a solution of a solvable board into the empty `path`. `stages` starts zeroed, or is NULL;
 * `tables` may be NULL. It always finishes: `budget`, unless NULL, is polled only so that its hook
 * can pause the work. False only when out of memory. */
bool staged_solve(taquin_tables *tables, const struct board *board, struct budget *budget,
                  struct path *path, struct stages *stages);
void stages_free(struct stages *stages);

#endif
