/* One try at a short solution, as good as its pace allows. A large board is sorted roughly and
 * peeled line by line; a beam takes over once it is small enough, and a network guides the end. */
#ifndef TAQUIN_SOLVERS_BEST_ATTEMPT_H
#define TAQUIN_SOLVERS_BEST_ATTEMPT_H

#include "core/board.h"
#include "core/path.h"
#include "solvers/best/pace.h"

/* Replaces `path` with a solution of an unsolved board; `variant` is as for frame_open. False when
 * the pace stopped it. */
bool attempt_solve(const struct board *board, unsigned variant, struct pace *pace,
                   struct path *path);

#endif
