/* The IDA* engine for boards of any size, with the Manhattan heuristic of manhattan.h. */
#ifndef TAQUIN_SOLVERS_IDA_MANHATTAN_SEARCH_H
#define TAQUIN_SOLVERS_IDA_MANHATTAN_SEARCH_H

#include "solvers/ida/engine.h"

/* The instance must outlive it, and its board must be unsolved. NULL when out of memory. */
struct engine *manhattan_search_new(const struct instance *instance);

#endif
