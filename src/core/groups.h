/* A board's tiles and its goal's cells, grouped by kind. The blank is in no group, nor is a
 * cell that wants it. */
#ifndef TAQUIN_CORE_GROUPS_H
#define TAQUIN_CORE_GROUPS_H

#include "core/board.h"

/* Both lists are of cells, and start in reading order. */
struct group {
    uint16_t *holders; /* where the tiles stand */
    uint16_t *homes;   /* where they are wanted */
    int holder_count, home_count;
};

struct groups {
    struct group *named; /* by rising kind; each has at least as many holders as homes */
    int count;
    /* The unnamed tiles, and the cells that take anything. There is room for more holders, up to
     * one for each cell of the board. */
    struct group free;
};

/* False when out of memory. Release the groups either way. */
bool groups_find(struct groups *groups, const struct board *board);
void groups_free(struct groups *groups);

#endif
