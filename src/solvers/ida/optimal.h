/* Shortest solutions, for any size, goal and metric. Lists of solutions, hints, reviews and exact
 * scrambles are all built on this one search. */
#ifndef TAQUIN_SOLVERS_IDA_OPTIMAL_H
#define TAQUIN_SOLVERS_IDA_OPTIMAL_H

#include "solvers/instance.h"

/* Finds a shortest solution, or proves that none is within max_length, or raises the lower bound
 * for as long as the budget lasts. It uses the tables that are loaded, and works without any.
 * Setting up takes a few microseconds on small boards. False only when out of memory. */
bool optimal_search(const struct instance *instance, struct answer *answer);

/* Loads the tables for the instance's size and metric, as the tables' `on_demand` says. When
 * another thread is to load them, it waits within the budget only if `wait`. True when they are
 * ready. A board that is solved in a moment without tables does not need them. */
bool optimal_prepare(const struct instance *instance, bool wait);

/* Whether the goal is an open one for which the search builds tables of its own, with which a proof
 * nearly always comes. It should then not be interrupted. */
bool optimal_builds_its_tables(const struct instance *instance);

/* The same as optimal_prepare before many searches of one size: it always wants the tables, and
 * waits. */
bool optimal_prepare_many(const struct instance *instance);

/* Whether a table that would change the instance's search is yet to be loaded by another thread. */
bool optimal_awaits_table(const struct instance *instance);

/* The name of a table for the instance's size and metric that is better than any loaded, or NULL.
 */
const char *optimal_missing_table(const struct instance *instance);

/* A lower bound that needs no table and no search, in time near-linear in the cells. */
int64_t optimal_quick_bound(const struct board *board, taquin_metric metric);

#endif
