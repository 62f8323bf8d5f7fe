/* A lower bound from inversions (Takahashi's "invert distance"). Read the tiles row by row. Only a
 * vertical move changes their order, and it takes one tile past width - 1 others. So the inversions
 * bound the vertical moves; column by column, they bound the horizontal ones. On boards that are
 * far from random, such as the goal turned upside down, this is higher than a table's estimate. */
#ifndef TAQUIN_SOLVERS_IDA_INVERSIONS_H
#define TAQUIN_SOLVERS_IDA_INVERSIONS_H

#include "core/board.h"

/* For a goal that is not open. It is 0 for a board of more than 64 cells. */
int64_t inversions_bound(const struct board *board, taquin_metric metric);

#endif
