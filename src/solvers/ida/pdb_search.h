/* The IDA* engine whose heuristic is the largest of several sums of additive pattern databases
 * (Korf and Felner 2002), or in the multi-tile metric the largest single entry. */
#ifndef TAQUIN_SOLVERS_IDA_PDB_SEARCH_H
#define TAQUIN_SOLVERS_IDA_PDB_SEARCH_H

#include "runtime/cpu.h"
#include "solvers/ida/engine.h"
#include "tables/pdb_set.h"

/* Makes 1 or 2 engines. The first explores from the instance's unsolved board, and the second from
 * its goal. The pdb_set must serve its size and metric. False when out of memory. */
bool pdb_searches_new(const struct instance *instance, const struct pdb_set *pdb_set,
                      enum cpu_level level, struct engine **engines, int count);

#endif
