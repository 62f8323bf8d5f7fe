/* A labelling gives each tile one of the cells that an open goal lets it end on. That makes an
 * ordinary problem, whose solutions also meet the open goal. */
#ifndef TAQUIN_SOLVERS_ASSIGNMENT_LABELLING_H
#define TAQUIN_SOLVERS_ASSIGNMENT_LABELLING_H

#include "core/board.h"
#include "core/path.h"

struct labelling {
    /* It can reach the identity. Its `open` is `goal`, so the struct must not be moved. */
    struct board board;
    struct open_goal goal; /* each tile is of the kind that its own cell wants */
};

/* Finds a labelling of a solvable board with an open goal, with short ways for the tiles, in
 * near-linear time. Each `noise` but 0 gives another. False when out of memory. Release the
 * labelling's board either way. */
bool labelling_choose(struct labelling *labelling, const struct board *board, uint64_t noise);

/* Cuts a solution off where it first meets the board's goal. False when out of memory. */
bool path_stop_at_goal(struct path *path, const struct board *board);

#endif
