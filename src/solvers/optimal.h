/* Shortest solutions, for any size, goal and metric. Lists of solutions, hints, reviews and exact
 * scrambles are all built on this one search. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_H
#define TAQUIN_SOLVERS_OPTIMAL_H

#include "solvers/job.h"

/* Finds a shortest solution, or proves that none is within max_length, or raises the lower bound
 * for as long as the budget lasts. It uses the tables that are loaded, and works without any.
 * Setting up takes a few microseconds on small boards. False only when out of memory. */
bool optimal_search(const struct job *job, struct answer *answer);

/* Loads the tables for the job's size and metric, as the tables' `on_demand` says. When another
 * thread is to load them, it waits within the budget only if `wait`. True when they are ready.
 * A board that is solved in a moment without tables does not need them. */
bool optimal_prepare(const struct job *job, bool wait);

/* The same before many searches of one size: it always wants the tables, and waits. */
bool optimal_prepare_many(const struct job *job);

/* The name of the table for the job's size and metric, if there is one and it is not loaded. */
const char *optimal_missing_table(const struct job *job);

/* A lower bound that needs no table and no search, in time near-linear in the cells. */
int64_t optimal_quick_bound(const struct board *board, taquin_metric metric);

#endif
