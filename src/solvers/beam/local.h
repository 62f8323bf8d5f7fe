/* The local score, which serves boards of any size. tools/fit trains it. It never enters a proof.
 *
 * A tile's offset is its home less its cell. The score is the sum of the squared offsets, so that
 * far tiles come in first, plus a learned weight for each two cells that are at most two steps
 * apart. That weight depends on their direction and their codes: a tile's offset, cut off at 3 on
 * each axis, or the blank, or the wall. Such pairs see linear conflicts, a tile that is stranded
 * among solved ones, and what the blank can gain next. It is an n-tuple network (Lucas, 2008). */
#ifndef TAQUIN_SOLVERS_BEAM_LOCAL_H
#define TAQUIN_SOLVERS_BEAM_LOCAL_H

#include <stdint.h>

/* A squared offset of 1, in the units of scores and weights. */
enum { LOCAL_SCALE = 256 };
enum {
    LOCAL_REACH = 2,
    LOCAL_NEIGHBOURS = 12,
    MOST_OFFSET = 3,
    OFFSET_COUNT = 2 * MOST_OFFSET + 1
};
enum {
    CODE_BLANK,
    CODE_WALL,
    CODE_OFFSETS,
    CODE_COUNT = CODE_OFFSETS + OFFSET_COUNT * OFFSET_COUNT
};

/* Each neighbour's rows and columns from a cell. */
static const int8_t NEIGHBOURS[LOCAL_NEIGHBOURS][2] = {{0, 1}, {0, -1}, {1, 0},  {-1, 0},
                                                       {1, 1}, {1, -1}, {-1, 1}, {-1, -1},
                                                       {0, 2}, {0, -2}, {2, 0},  {-2, 0}};

/* at[code][neighbour][that one's code] is the pair's weight, less the weight that it has with the
 * blank in place of `code`. So a sum over the neighbours is what putting a tile on an empty cell
 * adds to the score. A weights file holds this struct, in little-endian numbers. */
struct pair_weights {
    int16_t at[CODE_COUNT][LOCAL_NEIGHBOURS][CODE_COUNT];
};

/* A code is the sum of these for its two axes, of which 0 is down and 1 is across. */
static inline uint8_t local_code_part(int axis, int offset) {
    int cut = offset < -MOST_OFFSET ? -MOST_OFFSET : offset > MOST_OFFSET ? MOST_OFFSET : offset;
    return (uint8_t)(axis ? MOST_OFFSET + cut : CODE_OFFSETS + OFFSET_COUNT * (MOST_OFFSET + cut));
}

#endif
