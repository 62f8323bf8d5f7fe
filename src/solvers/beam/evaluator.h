/* The beam's evaluation function; lower is better, and it is not admissible. It is the network of
 * nnue.h where one covers the board and its goal is the aim, and else the weighted distances of
 * distances.h.
 *
 * Cells are numbered on the evaluator's own grid. For a network the board is that grid's bottom
 * right corner, and the rest stays solved. For distances the grid has a margin of empty cells. */
#ifndef TAQUIN_SOLVERS_BEAM_EVALUATOR_H
#define TAQUIN_SOLVERS_BEAM_EVALUATOR_H

#include "core/board.h"
#include "solvers/beam/nnue.h"

/* What a beam is for. */
enum aim {
    AIM_GOAL, /* the whole solution */
    AIM_SORT, /* to bring all tiles near home, while nearly any move can help some tile */
    AIM_LINE  /* to finish the first row, or on a wide board the first column */
};

/* Whether a board with this scatter is past AIM_SORT: its tiles' mean distance is under 2. */
static inline bool is_sorted(int64_t scatter, int cells) {
    return scatter < 2 * (int64_t)cells;
}

/* The most steps in one move of the beam, in the multi-tile metric. */
enum { MAX_SLIDE = 8 };

/* What never changes about a cell of the grid. */
struct site {
    uint32_t key;              /* for the hash */
    uint8_t reach[STEP_COUNT]; /* the most steps in one move of the blank */
    uint8_t place[2];          /* the board's row and column */
    uint8_t open_steps;        /* as bits, those with a reach */
    uint8_t blank_score;       /* under an open goal, for the blank's being here */
};

struct evaluator {
    const struct board *board;
    struct nnue nnue; /* its side is 0 for distances */
    enum aim aim;
    bool is_multi;
    int stride, cells, origin; /* of the grid; the last is where the board's first cell lies */
    int offsets[STEP_COUNT];
    struct site *sites;
    /* What stands on each cell at the start: a network's tile, or a word of distances.h. */
    uint32_t *tiles;
    int32_t conflict_score;
    int32_t way_scores[2 * TAQUIN_MAX_SIDE + 1]; /* by place less home, plus TAQUIN_MAX_SIDE */
};

/* The axis along which the line of AIM_LINE lies: 0 for down, and 1 for across. */
static inline int evaluator_line_axis(const struct board *board) {
    return board->height >= board->width;
}

static inline int evaluator_cell(const struct evaluator *eval, int board_cell) {
    int width = eval->board->width;
    return eval->origin + board_cell / width * eval->stride + board_cell % width;
}

/* What a tile on a cell adds to a board's hash: a product of keys, so that nothing is stored for
 * each tile. Tiles that the evaluator cannot tell apart hash alike. */
static inline uint32_t evaluator_hash(uint32_t tile, uint32_t cell_key) {
    return ((uint32_t)((tile + 1) * 0x9e3779b97f4a7c15U >> 29) | 1) * cell_key;
}

#endif
