/* The explorer that pattern tables guide. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_GUIDED_H
#define TAQUIN_SOLVERS_OPTIMAL_GUIDED_H

#include "core/cpu.h"
#include "solvers/optimal/deepen.h"
#include "tables/contents.h"

/* Explores from the job's unsolved board, or `backwards` from its goal. The contents must serve its
 * size and metric. NULL when out of memory. */
struct explorer *guided_new(const struct job *job, const struct contents *contents, bool backwards,
                            enum cpu_level level);

#endif
