/* Shortest solutions without a search, for boards so small that one pattern holds all their tiles.
 * The table then has every board's true distance, and some step always lowers that by one. */
#ifndef TAQUIN_SOLVERS_IDA_DESCENT_H
#define TAQUIN_SOLVERS_IDA_DESCENT_H

#include "solvers/ida/reflection.h"
#include "solvers/instance.h"

/* Finds how the set sees the instance's board. False unless that is as one pattern, in the
 * single-tile metric. */
bool descent_find_view(const struct instance *instance, const struct pdb_set *pdb_set,
                       struct reflection *view);

/* Does what optimal_search promises, for a goal that is not open. */
bool descent_solve(const struct instance *instance, const struct reflection *view,
                   struct answer *answer);

#endif
