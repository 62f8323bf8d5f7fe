/* The explorer for boards of any size, which needs no table. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_UNGUIDED_H
#define TAQUIN_SOLVERS_OPTIMAL_UNGUIDED_H

#include "solvers/optimal/deepen.h"

/* The job must outlive it, and its board must be unsolved. NULL when out of memory. */
struct explorer *unguided_new(const struct job *job);

#endif
