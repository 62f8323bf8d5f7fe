/* The anytime solver: the shortest solution that the budget allows. */
#ifndef TAQUIN_SOLVERS_BEST_H
#define TAQUIN_SOLVERS_BEST_H

#include "solvers/job.h"

/* Returns as soon as it has a proof. Without a max_length it always finds a solution, even on a
 * spent budget. False only when out of memory. */
bool best_search(const struct job *job, struct answer *answer);

#endif
