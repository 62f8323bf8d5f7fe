/* The IDA* engine for an open goal, which sees only the tiles' kinds. Its heuristic is the highest
 * of crossings.h and a few databases of goal_pdb.h. */
#ifndef TAQUIN_SOLVERS_IDA_KIND_SEARCH_H
#define TAQUIN_SOLVERS_IDA_KIND_SEARCH_H

#include "core/groups.h"
#include "solvers/ida/engine.h"
#include "tables/goal_pdb.h"

enum { MAX_GOAL_PDBS = 4 };

/* A built database, and the index among the board's groups of each of its kinds. */
struct goal_lookup {
    const struct goal_pdb *pdb;
    int groups[GOAL_PDB_MAX_KINDS];
};

/* The instance's board is unsolved, and `groups` are its own. The instance and the databases must
 * outlive the engine, whose bound may only rise. NULL when out of memory. */
struct engine *kind_search_new(const struct instance *instance, const struct groups *groups,
                               const struct goal_lookup *lookups, int lookup_count);

#endif
