/* Identical tiles in a beam with the local score. Each has one home at a time, at first that of a
 * labelling. When a tile enters a cell that is the home of a twin, the two trade homes, unless that
 * would raise their squared offsets. So the labelling follows the path. */
#ifndef TAQUIN_SOLVERS_BEAM_TWINS_H
#define TAQUIN_SOLVERS_BEAM_TWINS_H

#include "solvers/beam/local_change.h"

/* No more steps than this are ever undone in a row. */
enum { REMEMBERED_STEPS = 4096 };

struct twins {
    int *holders; /* by cell: where the tile stands whose home it is */
    size_t steps;
    int old_homes[REMEMBERED_STEPS]; /* a ring: the home that each step's tile had before */
};

INLINE int home_cell(const struct evaluator *eval, struct local_tile tile) {
    return eval->origin + tile.home[0] * eval->stride + tile.home[1];
}

/* Gives the tile on a cell another home, and returns the change in the score. */
INLINE int32_t set_home(const struct evaluator *eval, struct twins *twins, struct local_tile *tiles,
                        int cell, int home) {
    struct local_tile old = tiles[cell];
    struct local_tile new = old;
    memcpy(new.home, eval->grid[home].place, sizeof new.home);
    tiles[cell] = new = tile_on(eval, new, cell);
    twins->holders[home] = cell;
    return weigh_pairs(eval, tiles + cell, new.code) - weigh_pairs(eval, tiles + cell, old.code) +
           LOCAL_SCALE * (squared_offset(eval, new, cell) - squared_offset(eval, old, cell));
}

/* The tile on `cell` takes `home` from its holder, which gets the tile's. */
INLINE int32_t trade_homes(const struct evaluator *eval, struct twins *twins,
                           struct local_tile *tiles, int cell, int home) {
    int32_t change =
        set_home(eval, twins, tiles, twins->holders[home], home_cell(eval, tiles[cell]));
    return change + set_home(eval, twins, tiles, cell, home);
}

/* Notes a step that has brought a tile to `cell`. Returns what a trade has changed in the score,
 * which is right only if the blank's cell is marked. */
INLINE int32_t twins_arrive(const struct evaluator *eval, struct twins *twins,
                            struct local_tile *tiles, int cell) {
    struct local_tile tile = tiles[cell];
    int home = home_cell(eval, tile);
    twins->old_homes[twins->steps++ % REMEMBERED_STEPS] = home;
    twins->holders[home] = cell;
    if (tile.kind == 0 || tile.kind != eval->grid[cell].kind || home == cell) return 0;
    int rival = twins->holders[cell];
    int32_t kept = squared_offset(eval, tile, cell) + squared_offset(eval, tiles[rival], rival);
    return squared_offset(eval, tile, rival) > kept ? 0
                                                    : trade_homes(eval, twins, tiles, cell, cell);
}

/* Undoes the last twins_arrive, before the tile on `cell` goes back to `from`. */
INLINE void twins_leave(const struct evaluator *eval, struct twins *twins, struct local_tile *tiles,
                        int cell, int from) {
    int home = twins->old_homes[--twins->steps % REMEMBERED_STEPS];
    if (home != home_cell(eval, tiles[cell])) trade_homes(eval, twins, tiles, cell, home);
    twins->holders[home] = from;
}

#endif
