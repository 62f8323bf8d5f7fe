/* Lower bounds that need no table: Manhattan distance with linear conflicts, for each axis. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_ESTIMATE_H
#define TAQUIN_SOLVERS_OPTIMAL_ESTIMATE_H

#include "core/board.h"

enum { AXIS_DOWN, AXIS_ACROSS, AXIS_COUNT };

static inline int step_axis(int step) {
    return step & 1;
}

/* How many of a line's own tiles must leave it, so that the others are in order. `homes` are their
 * places along the line, in the order in which they stand; it is overwritten. */
int line_conflicts(uint8_t *homes, int count);

/* The single moves that the tiles need along each axis. */
void estimate_axes(const struct board *board, int64_t moves[AXIS_COUNT]);

/* A slide moves fewer tiles than its line has cells, and slides take turns between the axes. */
static inline int64_t estimate_length(const struct board *board, taquin_metric metric,
                                      const int64_t moves[AXIS_COUNT]) {
    if (metric == TAQUIN_METRIC_SINGLE) return moves[AXIS_DOWN] + moves[AXIS_ACROSS];
    int64_t down = (moves[AXIS_DOWN] + board->height - 2) / (board->height - 1);
    int64_t across = (moves[AXIS_ACROSS] + board->width - 2) / (board->width - 1);
    return 2 * (down > across ? down : across) - (down != across);
}

#endif
