/* Shortest solutions without a search, for boards so small that one pattern holds all their tiles.
 * The table then has every board's true distance, and some step always lowers that by one. */
#ifndef TAQUIN_SOLVERS_IDA_DESCENT_H
#define TAQUIN_SOLVERS_IDA_DESCENT_H

#include "solvers/ida/proof.h"
#include "solvers/ida/reflection.h"

/* Finds how the set sees the instance's board. False unless that is as one pattern, in the
 * single-tile metric. */
bool descent_find_view(const struct instance *instance, const struct pdb_set *pdb_set,
                       struct reflection *view);

/* A search whose lower bound is the distance from the start. The goal is not open. NULL when out of
 * memory. */
struct bounded_search *descent_new(const struct instance *instance, const struct reflection *view);

#endif
