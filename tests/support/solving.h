/* Running the solvers on bare boards. */
#ifndef TAQUIN_TESTS_SOLVING_H
#define TAQUIN_TESTS_SOLVING_H

#include "solvers/instance.h"
#include "tables/layouts.h"

/* The default tables in TAQUIN_TEST_TABLES, loaded once for a process. */
taquin_tables *test_tables(void);

/* Tables that hold only these layouts, built in memory, in place of the real ones for their size.
 * The layouts are of one size and metric, and end with a NULL picture. Close the tables after use.
 */
taquin_tables *tables_with(const struct layout *layouts);

/* The optimal search's length; -1 unless its solution replays and matches its lower bound. */
int64_t proven_length(taquin_tables *tables, const struct board *board, taquin_metric metric,
                      int threads);

/* Fails the test unless proven_length agrees with breadth-first search on every `stride`-th
 * permutation. Returns the longest distance among all. */
int check_against_breadth(taquin_tables *tables, int width, int height, int goal_blank,
                          taquin_metric metric, size_t stride);

/* A puzzle of numbered tiles with that board. Release it with taquin_puzzle_free. */
taquin_puzzle *puzzle_of(const struct board *board);

#endif
