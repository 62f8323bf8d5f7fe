/* Evaluating the network of nnue.h in vectors; every level of runtime/lanes.h gives the same. */
#ifndef TAQUIN_SOLVERS_BEAM_NNUE_LANES_H
#define TAQUIN_SOLVERS_BEAM_NNUE_LANES_H

#include "runtime/shorts.h"
#include "solvers/beam/nnue.h"

_Static_assert((int)NNUE_RANK == (int)DOT_SHORTS, "a pair's weight is one dot product");

enum { NNUE_VECTORS = NNUE_UNITS / SHORTS };

/* Both codes of the tile on a cell, each as the byte offset of its factor in a table's row: down in
 * the low half, across in the high. */
LANES_INLINE uint32_t nnue_codes(const struct nnue *nnue, int tile, int cell) {
    return (uint32_t)(nnue_code(nnue, 0, tile, cell) | nnue_code(nnue, 1, tile, cell) << 16) *
           sizeof(struct nnue_factor);
}

LANES_INLINE const shorts *nnue_feature(const struct nnue *nnue, int tile, int cell) {
    return (const shorts *)&nnue->hidden[tile * nnue->cells + cell];
}

/* The accumulator after a tile moves. `after` may be `before`. */
LANES_INLINE void nnue_move(const struct nnue *nnue, const struct nnue_units *before,
                            struct nnue_units *after, int tile, int from, int to) {
    const shorts *left = nnue_feature(nnue, tile, from);
    const shorts *entered = nnue_feature(nnue, tile, to);
#pragma GCC unroll 16
    for (int i = 0; i < NNUE_VECTORS; i++)
        ((shorts *)after)[i] = ((const shorts *)before)[i] - left[i] + entered[i];
}

/* The hidden part of the guess. */
LANES_INLINE tally nnue_output(const struct nnue_units *accumulator) {
    const shorts *units = (const shorts *)accumulator;
    tally sum = {0};
#pragma GCC unroll 8
    for (int i = 0; i < NNUE_VECTORS / 2; i++)
        sum = tally_add(sum, shorts_relu(units[i]) - shorts_relu(units[i + NNUE_VECTORS / 2]));
    return sum;
}

/* Adds the weight that two rows of factors, one for each axis, give to the tile with these codes.
 */
LANES_INLINE tally nnue_add_pair(tally sum, const struct nnue_factor *down,
                                 const struct nnue_factor *across, const uint32_t *codes) {
    typedef uint16_t half __attribute__((may_alias));
    return tally_dot(sum, (const int16_t *)((const char *)down + ((const half *)codes)[0]),
                     (const int16_t *)((const char *)across + ((const half *)codes)[1]));
}

/* The same for `count` tiles. */
LANES_INLINE tally nnue_pairs(const struct nnue_factor *down, const struct nnue_factor *across,
                              const uint32_t *codes, int count) {
    enum { AT_ONCE = 12 }; /* the sides' squares are at most 1 over a multiple */
    tally sum = {0};
    const uint32_t *end = codes + count;
    for (; end - codes >= AT_ONCE; codes += AT_ONCE)
#pragma GCC unroll 12
        for (int i = 0; i < AT_ONCE; i++) sum = nnue_add_pair(sum, down, across, codes + i);
    for (; codes < end; codes++) sum = nnue_add_pair(sum, down, across, codes);
    return sum;
}

/* What the guess gains when `tile` moves along `axis` to the next cell. `codes` is for each cell,
 * and the accumulator's `output` is given since all of a board's moves share it. Each change is
 * rounded by itself, so a score drifts with its path, by some hundredths of a move. */
LANES_INLINE int32_t nnue_change(const struct nnue *nnue, const uint32_t *codes,
                                 const struct nnue_units *accumulator, tally output, int axis,
                                 int tile, int from, int to) {
    enum { SIZE = sizeof(struct nnue_factor) };
    int is_back = to < from;
    int along = (int)(codes[from] >> 16 * axis & UINT16_MAX) / SIZE - is_back;
    int other = (int)(codes[from] >> 16 * !axis & UINT16_MAX) / SIZE;
    /* Exchanging the elements of both factors leaves their product, so `step` serves either axis.
     */
    const struct nnue_factor *step = nnue->step + along * nnue->codes;
    const struct nnue_factor *still = nnue->down + other * nnue->codes;
    const struct nnue_factor *down = axis ? still : step;
    const struct nnue_factor *across = axis ? step : still;
    tally pairs = nnue_pairs(down, across, codes, nnue->cells) -
                  nnue_add_pair((tally){0}, down, across, codes + from);
    struct nnue_units after;
    nnue_move(nnue, accumulator, &after, tile, from, to);
    int32_t sum = tally_total(pairs * (1 - 2 * is_back) +
                              (nnue_output(&after) - output) * (1 << NNUE_PAIR_SHIFT));
    const int32_t *direct = nnue->direct + tile * nnue->cells;
    return direct[to] - direct[from] + ((sum + (1 << NNUE_PAIR_SHIFT) / 2) >> NNUE_PAIR_SHIFT);
}

/* Fills a board's accumulator from nothing, and returns the direct and hidden parts of its guess.
 */
LANES_INLINE int32_t nnue_weigh_tiles(const struct nnue *nnue, const uint8_t *tiles,
                                      struct nnue_units *accumulator) {
    struct nnue_units sum = {{0}};
    int32_t direct = 0;
    for (int cell = 0; cell < nnue->cells; cell++) {
        int place = tiles[cell] == nnue->cells - 1 ? 0 : cell;
        const shorts *feature = nnue_feature(nnue, tiles[cell], place);
#pragma GCC unroll 16
        for (int i = 0; i < NNUE_VECTORS; i++) ((shorts *)&sum)[i] += feature[i];
        direct += nnue->direct[tiles[cell] * nnue->cells + place];
    }
    *accumulator = sum;
    return direct + tally_total(nnue_output(&sum));
}

/* The pairs' part of the guess, for a board with these codes. */
LANES_INLINE int32_t nnue_weigh_pairs(const struct nnue *nnue, const uint32_t *codes) {
    int64_t sum = 0;
    for (int cell = 1; cell < nnue->cells; cell++) {
        int down = (int)((codes[cell] & UINT16_MAX) / sizeof(struct nnue_factor));
        int across = (int)((codes[cell] >> 16) / sizeof(struct nnue_factor));
        if (down < nnue->cells)
            sum += tally_total(nnue_pairs(nnue->down + down * nnue->codes,
                                          nnue->across + across * nnue->codes, codes, cell));
    }
    return (int32_t)(sum >> NNUE_PAIR_SHIFT);
}

#endif
