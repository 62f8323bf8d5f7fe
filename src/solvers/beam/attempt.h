/* One try at a short solution, as good as its limits allow. It always ends with a solution. This
 * file chooses the way for each kind of goal. */
#ifndef TAQUIN_SOLVERS_BEAM_ATTEMPT_H
#define TAQUIN_SOLVERS_BEAM_ATTEMPT_H

#include "core/board.h"
#include "core/path.h"
#include "solvers/beam/attempt_limits.h"

/* Replaces `path` with a solution of an unsolved board. `variant` is for normal_form_open. False
 * when out of memory. */
bool attempt_solve(const struct board *board, unsigned variant, struct attempt_limits *limits,
                   struct path *path);

#endif
