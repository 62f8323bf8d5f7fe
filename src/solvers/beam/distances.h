/* The score of a board that no network covers. Each tile counts its distance from home along each
 * axis, and more than in proportion, so that far tiles come in first; and each linear conflict
 * (Hansson, Mayer and Yung, 1992) counts: two tiles in their home line, the wrong way round.
 *
 * Both are weighted by the tiles' homes, as the aim has it. Under an open goal the unnamed tiles
 * weigh nothing. Only a goal scores 0. */
#ifndef TAQUIN_SOLVERS_BEAM_DISTANCES_H
#define TAQUIN_SOLVERS_BEAM_DISTANCES_H

#include "runtime/cpu.h"
#include "solvers/beam/evaluator.h"

/* A tile is a word: its home row, its home column, and in the high half its weight. The blank, the
 * margin and unnamed tiles are NO_TILE, which is at home in no line. */
enum { NO_TILE = 0xffff, WEIGHT_SHIFT = 16 };
/* Tiles farther apart are in no conflict, so that a move costs the same on any size of board. */
enum { CONFLICT_REACH = 4 };
/* The least weight, and the score of a tile of weight 1 that is one step from home. */
enum { LEAST_WEIGHT = 8, STEP_SCORE = 32 };

INLINE int tile_home(uint32_t tile, int axis) {
    return (int)(tile >> 8 * axis & UINT8_MAX);
}

INLINE int32_t tile_weight(uint32_t tile) {
    return (int32_t)(tile >> WEIGHT_SHIFT);
}

/* A tile's score on one axis. */
INLINE int32_t distances_way(const struct evaluator *eval, uint32_t tile, int axis, int place) {
    return tile_weight(tile) * eval->way_scores[TAQUIN_MAX_SIDE + place - tile_home(tile, axis)];
}

/* The weight of the conflict between two tiles that stand in this order along `axis`. One of them
 * is known to be in its home line. The tests are joined by & since branches would be guessed wrong.
 */
INLINE int32_t distances_conflict(uint32_t first, uint32_t second, int axis) {
    int shares_line = tile_home(first, !axis) == tile_home(second, !axis);
    int is_reversed = tile_home(first, axis) > tile_home(second, axis);
    return (tile_weight(first) + tile_weight(second)) & -(shares_line & is_reversed);
}

/* The weight of all the conflicts of a tile that stands in its home line along `axis`. */
INLINE int32_t distances_conflicts(const struct evaluator *eval, const uint32_t *cell,
                                   uint32_t tile, int axis) {
    int stride = axis ? 1 : eval->stride;
    int32_t weight = 0;
#pragma GCC unroll 8
    for (int gap = 1; gap <= CONFLICT_REACH; gap++)
        weight += distances_conflict(cell[-gap * stride], tile, axis) +
                  distances_conflict(tile, cell[gap * stride], axis);
    return weight;
}

/* What the conflicts' weight gains when the tile on `from` moves along `axis` to `to`. */
INLINE int32_t distances_conflicts_change(const struct evaluator *eval, const uint32_t *tiles,
                                          int axis, int from, int to) {
    uint32_t tile = tiles[from];
    const uint8_t *left = eval->sites[from].place;
    int32_t change = 0;
    /* It may enter or leave its home line across the move. */
    bool enters = tile_home(tile, axis) == eval->sites[to].place[axis];
    if (enters | (tile_home(tile, axis) == left[axis]))
        change = (enters ? 1 : -1) *
                 distances_conflicts(eval, tiles + (enters ? to : from), tile, !axis);
    if (tile_home(tile, !axis) != left[!axis]) return change;
    /* Along its home line, one other tile comes within reach and one drops out. */
    uint32_t ahead = tiles[to + CONFLICT_REACH * (to - from)];
    uint32_t behind = tiles[from - CONFLICT_REACH * (to - from)];
    return change +
           (to > from
                ? distances_conflict(tile, ahead, axis) - distances_conflict(behind, tile, axis)
                : distances_conflict(ahead, tile, axis) - distances_conflict(tile, behind, axis));
}

/* What the score gains when the tile on `from` moves along `axis` to the blank's cell, `to`. */
INLINE int32_t distances_change(const struct evaluator *eval, const uint32_t *tiles, int axis,
                                int from, int to) {
    const struct site *left = &eval->sites[from];
    const struct site *entered = &eval->sites[to];
    int32_t change = distances_way(eval, tiles[from], axis, entered->place[axis]) -
                     distances_way(eval, tiles[from], axis, left->place[axis]) + left->blank_score -
                     entered->blank_score;
    if (!eval->conflict_score) return change;
    return change + eval->conflict_score * distances_conflicts_change(eval, tiles, axis, from, to);
}

/* Fills in the tiles and scores of an evaluator whose grid is laid out. */
void distances_fill(struct evaluator *eval);

/* The whole score of the evaluator's first board. */
int64_t distances_score(const struct evaluator *eval);

#endif
