/* One try at a short solution, as good as its limits allow. The board is put in normal form. Beams
 * then sort a large one, and finish it line by line until a network covers the rest. The staged
 * solver does whatever a beam fails at or has no time for. An open goal is first given a labelling.
 */
#ifndef TAQUIN_SOLVERS_BEAM_ATTEMPT_H
#define TAQUIN_SOLVERS_BEAM_ATTEMPT_H

#include "core/board.h"
#include "core/path.h"
#include "solvers/beam/attempt_limits.h"

/* Replaces `path` with a solution of an unsolved board; `variant` is as for normal_form_open. False
 * when it was stopped or ran out of memory. */
bool attempt_solve(const struct board *board, unsigned variant, struct attempt_limits *limits,
                   struct path *path);

#endif
