/* The admissible heuristic that needs no table: the Manhattan distance with linear conflicts
 * (Hansson, Mayer and Yung 1992), for each axis. A tile that must leave its own line to let another
 * pass makes two moves across it that its distance does not count. */
#ifndef TAQUIN_SOLVERS_IDA_MANHATTAN_H
#define TAQUIN_SOLVERS_IDA_MANHATTAN_H

#include "core/board.h"

enum { AXIS_DOWN, AXIS_ACROSS, AXIS_COUNT };

/* A row and a column, indexed by axis. */
struct point {
    uint8_t along[AXIS_COUNT];
};

static inline struct point point_of(const struct board *board, int cell) {
    return (struct point){{(uint8_t)(cell / board->width), (uint8_t)(cell % board->width)}};
}

static inline int step_axis(int step) {
    return step & 1;
}

/* How many of a line's own tiles must leave it, so that the others are in order. `homes` are their
 * places along the line, in the order in which they stand; it is overwritten. */
int line_conflicts(uint8_t *homes, int count);

/* The single moves that the tiles need along each axis. */
void heuristic_axes(const struct board *board, int64_t moves[AXIS_COUNT]);

/* A slide moves fewer tiles than its line has cells, and slides take turns between the axes. */
static inline int64_t heuristic_length(const struct board *board, taquin_metric metric,
                                       const int64_t moves[AXIS_COUNT]) {
    if (metric == TAQUIN_METRIC_SINGLE) return moves[AXIS_DOWN] + moves[AXIS_ACROSS];
    int64_t down = (moves[AXIS_DOWN] + board->height - 2) / (board->height - 1);
    int64_t across = (moves[AXIS_ACROSS] + board->width - 2) / (board->width - 1);
    return 2 * (down > across ? down : across) - (down != across);
}

#endif
