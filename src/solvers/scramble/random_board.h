/* Random boards, made in place. Seeded scrambles, the tests' boards and the fitted weights all
 * depend on the exact numbers that these draw. */
#ifndef TAQUIN_SOLVERS_SCRAMBLE_RANDOM_BOARD_H
#define TAQUIN_SOLVERS_SCRAMBLE_RANDOM_BOARD_H

#include "core/board.h"

/* The Fisher-Yates shuffle: uniform over all boards, of which half are solvable. */
void board_shuffle(struct board *board, uint64_t *random);
/* Uniform over the solvable boards, by rejection. */
void board_shuffle_solvable(struct board *board, uint64_t *random);
/* A random walk that never steps straight back. */
void board_walk(struct board *board, int steps, uint64_t *random);

#endif
