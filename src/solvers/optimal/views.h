/* Fitting a board to the stored patterns. Mirroring a board and its goal alike keeps its length, so
 * each mirror image that brings the blank's home to a stored place gives an estimate: a view. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_VIEWS_H
#define TAQUIN_SOLVERS_OPTIMAL_VIEWS_H

#include "tables/contents.h"

enum { MAX_VIEWS = 2 };

struct view {
    const struct partition *partition;
    uint8_t cells[SPACE_MAX_CELLS]; /* each cell of the board as the patterns see it */
};

/* Returns how many views there are: at least one, if the contents serve this size and metric. */
int views_find(const struct contents *contents, const struct board *board, taquin_metric metric,
               struct view views[MAX_VIEWS]);

/* Whether a square board is its own mirror image in a diagonal. */
bool board_is_symmetric(const struct board *board);

#endif
