/* A stretch of a path as a problem of its own. */
#ifndef TAQUIN_SOLVERS_SHORTEN_STRETCH_H
#define TAQUIN_SOLVERS_SHORTEN_STRETCH_H

#include "solvers/ida/oracle.h"

/* Asks for at most `max_length` moves that do just what the steps do, when the blank starts on
 * `blank` of the instance's board. On a yes, `shorter` is replaced by the fewest. It looks only a
 * few cells beyond those that the steps touch. */
enum oracle_reply stretch_solve(const struct instance *instance, int blank, taquin_path steps,
                                int64_t max_length, struct path *shorter);

/* Whether the steps, from the cell `blank` of a board of this size, leave every tile where it was.
 * It needs no search, and so no budget. */
enum oracle_reply stretch_is_loop(const struct board *whole, int blank, taquin_path steps);

#endif
