/* Solving a board by shrinking the rectangle that holds its misplaced tiles. Beams do that as far
 * as they can. What a beam is stuck on, or has no time for, is done tile by tile. */
#ifndef TAQUIN_SOLVERS_BEAM_SHRINK_H
#define TAQUIN_SOLVERS_BEAM_SHRINK_H

#include "core/board.h"
#include "core/path.h"
#include "solvers/beam/attempt_limits.h"

/* Appends steps that bring every tile to its own cell, even if the goal is open. `variant` is for
 * normal_form_open. Check the limits' and the path's out_of_memory afterwards. */
void shrink_solve(const struct board *board, unsigned variant, struct attempt_limits *limits,
                  struct path *path);

#endif
