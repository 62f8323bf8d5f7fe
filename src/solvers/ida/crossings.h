/* The admissible heuristic for an open goal that needs no table. Between two neighbouring rows or
 * columns runs a cut. Where a kind has fewer tiles than homes on one side, so many of its tiles
 * must cross that cut. For a lone tile, the sum over all cuts is its Manhattan distance. */
#ifndef TAQUIN_SOLVERS_IDA_CROSSINGS_H
#define TAQUIN_SOLVERS_IDA_CROSSINGS_H

#include "core/groups.h"
#include "solvers/ida/manhattan.h"

/* A cut's balance is the kind's tiles before it, less its homes before it. `surplus` is the same
 * for the whole board. */
static inline int crossings_needed(int balance, int surplus) {
    return balance < 0 ? -balance : balance > surplus ? balance - surplus : 0;
}

/* Adds a group's crossings to `moves`. Writes the balance after each row, and then after each
 * column, into `balances`. */
void crossings_count(const struct board *board, const struct group *group, int32_t *balances,
                     int64_t moves[AXIS_COUNT]);

/* The moves that so many crossings and misplaced cells need; a step fills at most one of those. */
static inline int64_t crossings_length(const struct board *board, taquin_metric metric,
                                       const int64_t moves[AXIS_COUNT], int misplaced) {
    if (metric == TAQUIN_METRIC_MULTI) {
        int steps = (board->width > board->height ? board->width : board->height) - 1;
        misplaced = (misplaced + steps - 1) / steps;
    }
    int64_t length = heuristic_length(board, metric, moves);
    return length > misplaced ? length : misplaced;
}

/* That length for a board; less when out of memory. */
int64_t crossings_bound(const struct board *board, taquin_metric metric);

#endif
