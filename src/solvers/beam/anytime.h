/* The anytime solver: the shortest solution that the budget allows. An answer that comes in as
 * `found` holds a solution in hand, and the result is then no longer than that. */
#ifndef TAQUIN_SOLVERS_BEAM_ANYTIME_H
#define TAQUIN_SOLVERS_BEAM_ANYTIME_H

#include "solvers/instance.h"

/* Returns as soon as it has a proof. Without a max_length it always finds a solution, even on a
 * spent budget. False only when out of memory. */
bool best_search(const struct instance *instance, struct answer *answer);

/* As optimal_search, after loading the tables. Attempts run beside a long proof, so that it need
 * only refute the bounds below their best. */
bool proof_search(const struct instance *instance, struct answer *answer);

#endif
