/* A bounded search that runs the iterations of an engine. Between two bounds it makes trials, which
 * repeat an earlier, small iteration in the other direction or with another heuristic. The next
 * bound goes to whichever has needed the fewest nodes. */
#ifndef TAQUIN_SOLVERS_IDA_TUNED_SEARCH_H
#define TAQUIN_SOLVERS_IDA_TUNED_SEARCH_H

#include "solvers/ida/proof.h"

/* Takes over the engines. `inverse`, unless NULL, searches from the goal to the board, which takes
 * as many moves. NULL when out of memory, which a NULL `engine` stands for too. */
struct bounded_search *tuned_search_new(const struct instance *instance, struct engine *engine,
                                        struct engine *inverse);

#endif
