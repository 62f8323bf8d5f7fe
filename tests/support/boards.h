/* Boards for tests and benchmarks, and a replay that shares no code with the library. */
#ifndef TAQUIN_TESTS_BOARDS_H
#define TAQUIN_TESTS_BOARDS_H

#include "core/board.h"

/* Uniform over the solvable boards. Release any of these with board_free. */
struct board random_board(int width, int height, int goal_blank, uint64_t *random);
/* The end of a random walk from the goal that never steps straight back. */
struct board walked_board(int width, int height, int goal_blank, int steps, uint64_t *random);
/* From numbers with 0 for the blank, for the blank-last goal. */
struct board numbered_board(int width, int height, const char *numbers);

/* Whether the steps are all legal and end at the goal. */
bool steps_solve(const struct board *board, const uint8_t *steps, size_t count);

#endif
