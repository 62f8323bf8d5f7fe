/* The learned guess at how many moves, or slides, a square board needs, for the goal with the blank
 * last. tools/fit trains it. It never enters a proof. It is the sum of three parts:
 *
 * Direct: a weight for each tile on each cell.
 *
 * Hidden: an NNUE, an efficiently updatable neural network (Nasu, 2018). A feature is a tile on a
 * cell, and has a weight for each hidden unit. The accumulator is the sum over a board's features,
 * so a move subtracts one feature and adds another. The output is the ReLU of each unit in the
 * first half, less that of each in the second.
 *
 * Pairs: a weight for every two tiles where they stand, as a table of low rank. A tile's code on an
 * axis is its home and its place along it. Two codes have a factor, which is a vector, and a pair's
 * weight is the dot product of its factors across and down. A linear conflict is one such product:
 * "the wrong way round, across" times "both in their home row". Both axes share one table, the
 * second with neighbouring elements exchanged, so the diagonal's mirror image weighs the same. */
#ifndef TAQUIN_SOLVERS_BEAM_NNUE_H
#define TAQUIN_SOLVERS_BEAM_NNUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { NNUE_MIN_SIDE = 5, NNUE_MAX_SIDE = 7, NNUE_MAX_CELLS = NNUE_MAX_SIDE * NNUE_MAX_SIDE };
enum { NNUE_UNITS = 128, NNUE_RANK = 16 };
/* One move, in the units of scores and of the direct and hidden weights; and 1 in a factor. A
 * product of factors is shifted down to become a score. */
enum { NNUE_SCALE = 256, NNUE_FACTOR_SCALE = 512, NNUE_PAIR_SHIFT = 10 };
_Static_assert(NNUE_FACTOR_SCALE *NNUE_FACTOR_SCALE == NNUE_SCALE << NNUE_PAIR_SHIFT, "one move");

struct nnue_units {
    _Alignas(64) int16_t at[NNUE_UNITS];
};

struct nnue_factor {
    _Alignas(32) int16_t at[NNUE_RANK];
};

/* A weights file is these arrays in this order, of little-endian numbers. The blank is the last
 * tile. Its features are 0, but that of cell 0 holds the biases. A code is home * side + place. The
 * blank's home counts as `side`, and its factors are 0. */
struct nnue {
    int side, cells, codes;           /* the last includes the blank's */
    const struct nnue_units *hidden;  /* [tile][cell] */
    const struct nnue_factor *across; /* [a tile's code][any code], symmetric */
    const struct nnue_factor *down;   /* the same, with neighbouring elements exchanged */
    const struct nnue_factor *step;   /* `across` at the next place of the first code, less here */
    const int32_t *direct;            /* [tile][cell] */
};

static inline size_t nnue_bytes(int side) {
    size_t cells = (size_t)side * (size_t)side;
    return cells * cells * (sizeof(struct nnue_units) + sizeof(int32_t)) +
           3 * cells * (cells + (size_t)side) * sizeof(struct nnue_factor);
}

/* Finds the arrays in the image of a file. */
static inline struct nnue nnue_at(const void *image, int side) {
    struct nnue nnue = {.side = side, .cells = side * side, .codes = side * side + side};
    nnue.hidden = image;
    nnue.across = (const void *)(nnue.hidden + nnue.cells * nnue.cells);
    nnue.down = nnue.across + nnue.cells * nnue.codes;
    nnue.step = nnue.down + nnue.cells * nnue.codes;
    nnue.direct = (const void *)(nnue.step + nnue.cells * nnue.codes);
    return nnue;
}

/* A tile's code on an axis, which is 0 for down and 1 for across. */
static inline int nnue_code(const struct nnue *nnue, int axis, int tile, int cell) {
    int side = nnue->side;
    int home = tile == nnue->cells - 1 ? side : axis ? tile % side : tile / side;
    return home * side + (axis ? cell % side : cell / side);
}

#endif
