/* Keeping the score of local.h while tiles move on an evaluator's grid. */
#ifndef TAQUIN_SOLVERS_BEAM_LOCAL_CHANGE_H
#define TAQUIN_SOLVERS_BEAM_LOCAL_CHANGE_H

#include "runtime/cpu.h"
#include "solvers/beam/evaluator.h"

/* A tile's offset on one axis, if it stands at `place`. It is 0 for one that has no home. */
INLINE int32_t tile_offset(struct local_tile tile, int axis, int place) {
    return tile.home[axis] == NO_HOME ? 0 : tile.home[axis] - place;
}

/* The tile as it is on that cell. */
INLINE struct local_tile tile_on(const struct evaluator *eval, struct local_tile tile, int cell) {
    const uint8_t *place = eval->grid[cell].place;
    tile.code = eval->code_parts[0][TAQUIN_MAX_SIDE + tile.home[0] - place[0]] +
                eval->code_parts[1][TAQUIN_MAX_SIDE + tile.home[1] - place[1]];
    return tile;
}

INLINE int32_t squared_offset(const struct evaluator *eval, struct local_tile tile, int cell) {
    int32_t down = tile_offset(tile, 0, eval->grid[cell].place[0]);
    int32_t across = tile_offset(tile, 1, eval->grid[cell].place[1]);
    return down * down + across * across;
}

/* What a tile of this code adds to the pairs' weights, on a cell. */
INLINE int32_t weigh_pairs(const struct evaluator *eval, const struct local_tile *cell,
                           uint8_t code) {
    const int16_t(*weights)[CODE_COUNT] = eval->scoring.pairs->at[code];
    ptrdiff_t stride = eval->stride;
    int32_t sum = 0;
#pragma GCC unroll 12
    for (int i = 0; i < LOCAL_NEIGHBOURS; i++)
        sum += weights[i][cell[NEIGHBOURS[i][0] * stride + NEIGHBOURS[i][1]].code];
    return sum;
}

/* What the score gains when the tile on `from` moves along `axis` to the blank's cell, `to`. The
 * tiles are left as they were. `is_rich` is false if the evaluator has only the squares. */
INLINE int32_t local_change(const struct evaluator *eval, bool is_rich, struct local_tile *tiles,
                            int axis, int from, int to) {
    struct local_tile tile = tiles[from];
    const struct grid_cell *left = &eval->grid[from];
    const struct grid_cell *entered = &eval->grid[to];
    if (!is_rich) {
        int32_t before = tile_offset(tile, axis, left->place[axis]);
        int32_t after = tile_offset(tile, axis, entered->place[axis]);
        return LOCAL_SCALE * (after * after - before * before);
    }
    struct local_tile moved = tile_on(eval, tile, to);
    tiles[from].code = CODE_BLANK;
    int32_t pairs =
        weigh_pairs(eval, tiles + to, moved.code) - weigh_pairs(eval, tiles + from, tile.code);
    tiles[from].code = tile.code;
    return pairs +
           LOCAL_SCALE * (squared_offset(eval, moved, to) - squared_offset(eval, tile, from));
}

#endif
