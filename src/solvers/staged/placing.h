/* Shortest ways to bring a few tiles home inside a small window, from a table of distances. */
#ifndef TAQUIN_SOLVERS_STAGED_PLACING_H
#define TAQUIN_SOLVERS_STAGED_PLACING_H

#include "core/board.h"

enum { PLACING_MAX_CELLS = 16, PLACING_MAX_TILES = 5, PLACING_MAX_STEPS = 64 };
enum { PLACING_ANYWHERE = -1 };
/* A table's size: for 2 tiles among 16 cells or 3 among 8, and for 5 among 8. */
enum { PLACING_SMALL_BYTES = 1 << 12, PLACING_LARGE_BYTES = 1 << 18 };

/* Cells are the window's own, in reading order. Tiles that are not listed count as all alike. */
struct placing {
    int width, height;
    int finished_cells; /* the blank may not enter the first so many */
    int blank_home;     /* where the blank must end, or PLACING_ANYWHERE */
    int tile_count;
    uint8_t homes[PLACING_MAX_TILES];
};

/* Fills the table by breadth-first search. `queue` has room for every reachable arrangement. */
void placing_fill(const struct placing *placing, uint8_t *table, uint32_t *queue);

/* Writes the shortest steps, the first in the order N, E, S, W among equals, and returns their
 * number. `cells` says where the tiles stand; they must be able to get home. */
size_t placing_steps(const struct placing *placing, const uint8_t *table, int blank,
                     const uint8_t *cells, uint8_t steps[PLACING_MAX_STEPS]);

#endif
