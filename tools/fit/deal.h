/* The boards from which the fit starts its episodes. */
#ifndef TAQUIN_TOOLS_FIT_DEAL_H
#define TAQUIN_TOOLS_FIT_DEAL_H

#include <stdint.h>

enum deal {
    DEAL_UNIFORM,
    DEAL_WALK,   /* a random walk from the goal, of any order of length */
    DEAL_CORNER, /* a smaller or oblong board, uniform: the bottom right corner of a solved one */
    DEAL_NUDGED  /* neighbours exchanged: what a beam leaves behind it, and then gets stuck on */
};

/* A kind of deal, in the mix that the fit learns from. */
enum deal deal_choose(uint64_t *random);

/* Writes a solvable square board, for the goal with the blank last. */
void deal_board(int side, enum deal kind, uint64_t *random, uint8_t *tiles);

#endif
