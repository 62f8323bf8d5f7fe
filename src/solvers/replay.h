/* Replaying moves that may run to millions of steps. Both functions always finish: the budget is
 * polled only so that its hook can pause them. */
#ifndef TAQUIN_SOLVERS_REPLAY_H
#define TAQUIN_SOLVERS_REPLAY_H

#include "core/board.h"
#include "core/path.h"
#include "solvers/instance.h"

enum { REPLAY_STEPS_PER_POLL = 1 << 17 };

/* As board_replay. */
size_t replay_paced(struct board *board, taquin_path path, struct budget *budget);

/* The check that every solution passes before it leaves. It replaces `reached`, which may be
 * zeroed, with the board at the solution's end. False, with the error, unless that meets the goal.
 */
bool replay_check(const struct instance *instance, taquin_path solution, struct board *reached,
                  taquin_error *error);

/* Makes the moves up to the first illegal one, and appends their steps to `made`. False when out of
 * memory. */
bool replay_moves(struct board *board, const taquin_moves *moves, struct path *made,
                  struct budget *budget);

#endif
