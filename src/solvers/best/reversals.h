/* Counting the pairs of tiles that stand in their own row or column the wrong way round. Distances
 * alone do not see them, and a beam that ignores them gets stuck. */
#ifndef TAQUIN_SOLVERS_BEST_REVERSALS_H
#define TAQUIN_SOLVERS_BEST_REVERSALS_H

#include <stdint.h>

enum { GRID_MAX_CELLS = 256 };

/* A grid whose blank's home is last. */
struct grid {
    int width, cells;
    uint8_t places[2][GRID_MAX_CELLS]; /* each cell's row, and its column */
};

static inline void grid_init(struct grid *grid, int width, int cells) {
    grid->width = width;
    grid->cells = cells;
    for (int cell = 0; cell < cells; cell++) {
        grid->places[0][cell] = (uint8_t)(cell / width);
        grid->places[1][cell] = (uint8_t)(cell % width);
    }
}

/* Those of a tile on a cell of its own row, or with `axis` 1 its own column. */
static inline int reversals_at(const struct grid *grid, const uint8_t *tiles, int axis, int tile,
                               int cell) {
    const uint8_t *lines = grid->places[axis];
    const uint8_t *along = grid->places[!axis];
    int stride = axis ? grid->width : 1;
    int count = 0;
    const uint8_t *other = tiles + cell - along[cell] * stride;
    for (int place = 0; place <= along[grid->cells - 1]; place++)
        count += (lines[other[place * stride]] == lines[tile]) & (place != along[cell]) &
                 (other[place * stride] != grid->cells - 1) &
                 ((place < along[cell]) != (along[other[place * stride]] < along[tile]));
    return count;
}

/* What changes when the tile on `from` moves to the next row, or with `axis` 1 the next column. */
static inline int reversals_change(const struct grid *grid, const uint8_t *tiles, int axis,
                                   int from, int to) {
    const uint8_t *lines = grid->places[axis];
    int tile = tiles[from];
    int cell = lines[tile] == lines[to] ? to : from;
    if (lines[tile] != lines[cell]) return 0;
    return (cell == to ? 1 : -1) * reversals_at(grid, tiles, axis, tile, cell);
}

static inline int reversals_count(const struct grid *grid, const uint8_t *tiles) {
    int twice = 0;
    for (int cell = 0; cell < grid->cells; cell++)
        for (int axis = 0; axis < 2 && tiles[cell] != grid->cells - 1; axis++)
            if (grid->places[axis][tiles[cell]] == grid->places[axis][cell])
                twice += reversals_at(grid, tiles, axis, tiles[cell], cell);
    return twice / 2;
}

#endif
