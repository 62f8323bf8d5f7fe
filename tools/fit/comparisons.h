/* Learning to rank from real searches. In each layer of a beam that has reached the goal, the board
 * on the winning path should have ranked before the others. The idea is from Rafael Bocquet's
 * write-up of the contest Balto's Puzzle. */
#ifndef TAQUIN_TOOLS_FIT_COMPARISONS_H
#define TAQUIN_TOOLS_FIT_COMPARISONS_H

#include "solvers/beam/evaluator.h"

enum { LOSERS_PER_LAYER = 4, MAX_FIT_CELLS = 400 };

/* One layer's lesson. A board is a tile for each cell. */
struct comparison {
    const struct board *shape;
    uint16_t winner[MAX_FIT_CELLS];
    int moves_left; /* on the winning path */
    int loser_count;
    uint16_t losers[LOSERS_PER_LAYER][MAX_FIT_CELLS];
    int32_t margins[LOSERS_PER_LAYER]; /* each loser's rank less the winner's */
};

struct lesson_plan {
    struct scoring scoring;
    taquin_metric metric;
    size_t width;
    void (*note)(void *context, const struct comparison *comparison); /* may be NULL */
    void *context;
};

/* Runs a beam on an unsolved board. If it reaches the goal, this notes each full layer, and returns
 * the length. Otherwise it returns 0. */
int compare_layers(const struct lesson_plan *plan, const struct board *board, uint64_t *random);

/* The slope of the logistic loss at a margin, from 0 to 1. `softness` is in the same units. */
float comparison_slope(int32_t margin, float softness);

#endif
