/* The IDA* engine whose heuristic is the largest of several sums of additive pattern databases
 * (Korf and Felner 2002), or in the multi-tile metric the largest single entry. */
#ifndef TAQUIN_SOLVERS_IDA_PDB_SEARCH_H
#define TAQUIN_SOLVERS_IDA_PDB_SEARCH_H

#include "runtime/cpu.h"
#include "solvers/ida/ida.h"
#include "tables/pdb_set.h"

/* Explores from the instance's unsolved board, or `backwards` from its goal. The pdb_set must serve
 * its size and metric. NULL when out of memory. */
struct engine *pdb_search_new(const struct instance *instance, const struct pdb_set *pdb_set,
                              bool backwards, enum cpu_level level);

#endif
