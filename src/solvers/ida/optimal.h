/* Shortest solutions, for any size, goal and metric. Lists of solutions, hints, reviews and exact
 * scrambles are all built on this one search. */
#ifndef TAQUIN_SOLVERS_IDA_OPTIMAL_H
#define TAQUIN_SOLVERS_IDA_OPTIMAL_H

#include "solvers/ida/proof.h"
#include "tables/catalogue.h"

/* Opens a proof with the search that suits the instance's goal. It uses the tables that are loaded,
 * and works without any. That takes a few microseconds on small boards. */
void optimal_open(struct proof *proof, const struct instance *instance);

/* Finds a shortest solution, or proves that none is within max_length, or raises the lower bound
 * for as long as the budget lasts. It is such a proof in one step. False only when out of memory.
 */
bool optimal_search(const struct instance *instance, struct answer *answer);

/* Gets the tables for the instance's size and metric, as tables_prepare does, but puts off a large
 * one unless it is to wait for the best. True when one is ready. */
bool optimal_prepare_many(const struct instance *instance, enum table_wait wait);
/* The same for one board, which needs no table if it is solved in a moment without. */
bool optimal_prepare(const struct instance *instance, enum table_wait wait);

/* For an open goal that is searched by its labellings, lists those by which the instance's board is
 * within `length` moves; only they matter on its shortest solutions. NULL for any other goal, or
 * without the time or the memory. Release them with free. */
struct labellings *optimal_list_labellings(const struct instance *instance, int64_t length);

/* Whether the goal is an open one for which the search builds tables of its own, with which a proof
 * nearly always comes. It should then not be interrupted. */
bool optimal_builds_its_tables(const struct instance *instance);

/* Whether a table that serves the instance is loaded. */
bool optimal_has_table(const struct instance *instance);

/* The name of the loaded table that serves the instance, or NULL. */
const char *optimal_table_name(const struct instance *instance);

/* Whether one is loaded, and no better one is being put off. If so, it does what optimal_prepare
 * does. */
bool optimal_is_prepared(const struct instance *instance);

/* Whether a table that would change the instance's search is yet to be loaded by another thread. */
bool optimal_awaits_table(const struct instance *instance);

/* The name of a table for the instance's size and metric that is better than any loaded, or NULL.
 */
const char *optimal_missing_table(const struct instance *instance);

/* A lower bound that needs no table and no search, in time near-linear in the cells. */
int64_t optimal_quick_bound(const struct board *board, taquin_metric metric);

#endif
