/* IDA* for an open goal with many labellings. It builds pattern databases for the goal as the
 * search proves to need them, in tiers of rising size, and leaves them in the tables' cache. */
#ifndef TAQUIN_SOLVERS_IDA_OPEN_SEARCH_H
#define TAQUIN_SOLVERS_IDA_OPEN_SEARCH_H

#include "solvers/ida/kind_search.h"
#include "solvers/ida/proof.h"

struct held_database {
    struct goal_pdb *pdb;
    bool is_cached; /* else it is the holder's own */
    struct loan loan;
};

/* The databases of one tier. They depend on the goal alone. */
struct database_tier {
    int count;
    struct held_database held[MAX_GOAL_PDBS];
    struct goal_lookup lookups[MAX_GOAL_PDBS];
};

/* What the searches of one call, for one goal, have built and spent so far. With it, a hint or a
 * list of solutions goes on with the databases of its proof. It starts zeroed. */
struct goal_databases {
    struct database_tier tier;
    int next_level; /* of the tier to build next */
    bool has_started;
    uint64_t nodes;
    uint64_t generation; /* rises whenever the databases are released */
};

/* Releases the instance's goal_databases, which are not NULL. */
void goal_databases_free(const struct instance *instance);

search_maker open_search_new;

/* Whether the goal names so little that the search nearly always ends in about a second. */
bool open_search_is_quick(const struct board *board);

#endif
