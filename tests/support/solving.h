/* Running the solvers on bare boards. */
#ifndef TAQUIN_TESTS_SOLVING_H
#define TAQUIN_TESTS_SOLVING_H

#include "solvers/job.h"

/* The default tables in TAQUIN_TEST_TABLES, loaded once for a process. */
taquin_tables *test_tables(void);

/* The optimal search's length; -1 unless its solution replays and matches its lower bound. */
int64_t proven_length(taquin_tables *tables, const struct board *board, taquin_metric metric,
                      int threads);

/* A puzzle of numbered tiles with that board. Release it with taquin_puzzle_free. */
taquin_puzzle *puzzle_of(const struct board *board);

#endif
