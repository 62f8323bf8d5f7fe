/* IDA* for an open goal with many labellings. It builds pattern databases for the goal as the
 * search proves to need them, in tiers of rising size, and leaves them in the tables' cache. */
#ifndef TAQUIN_SOLVERS_IDA_OPEN_SEARCH_H
#define TAQUIN_SOLVERS_IDA_OPEN_SEARCH_H

#include "solvers/instance.h"

/* Does what optimal_search promises, for an unsolved board. */
bool open_search(const struct instance *instance, struct answer *answer);

/* Whether the goal names so little that the search nearly always ends in about a second. */
bool open_search_is_quick(const struct board *board);

#endif
