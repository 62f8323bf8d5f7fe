/* A small neural network that guesses how many moves a square board needs, for the goal with the
 * blank last. tools/fit fits it; its guess guides the beam and never enters a proof.
 *
 * Each tile on each cell has a row of weights. A board's rows are added up, so a move changes the
 * sums by two rows. The guess is the last sum, plus the positive parts of the first half of the
 * others, less those of the second half. The blank's rows are 0 but for its first, the bias. */
#ifndef TAQUIN_SOLVERS_BEST_NETWORK_H
#define TAQUIN_SOLVERS_BEST_NETWORK_H

#include <stddef.h>
#include <stdint.h>

enum { NETWORK_MIN_SIDE = 5, NETWORK_MAX_SIDE = 7, NETWORK_UNITS = 128 };
/* One move, in the units of the weights. */
enum { NETWORK_SCALE = 256 };

/* What each reversed pair adds to the guess. The smaller networks learn those pairs by themselves.
 */
static inline int network_reversal_cost(int side) {
    return side < NETWORK_MAX_SIDE ? 0 : 3 * NETWORK_SCALE;
}

/* A weights file holds, as little-endian 16-bit numbers, rows[tile][cell][NETWORK_UNITS] and then
 * direct[tile][cell], the weights of the last sum. */
struct network {
    int side;
    const int16_t *rows, *direct;
};

/* The network for boards of up to `side` cells a side, which is at most NETWORK_MAX_SIDE. */
struct network network_for(int side);

#endif
