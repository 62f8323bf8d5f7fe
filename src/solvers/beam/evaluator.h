/* The beam's evaluation function for one board; lower is better, and it is not admissible. It is
 * the network of nnue.h or the local score of local.h.
 *
 * Cells are numbered on the evaluator's own grid. For a network the board is that grid's bottom
 * right corner, and the rest stays solved. For the local score the grid has a margin of walls. */
#ifndef TAQUIN_SOLVERS_BEAM_EVALUATOR_H
#define TAQUIN_SOLVERS_BEAM_EVALUATOR_H

#include "core/board.h"
#include "solvers/beam/local.h"
#include "solvers/beam/nnue.h"

#include <string.h>

/* The weights of a score. With neither, it is only the local score's sum of squares. */
struct scoring {
    struct nnue nnue;                 /* its side is 0 if there is none */
    const struct pair_weights *pairs; /* or NULL */
};

/* The most steps in one move of the beam, in the multi-tile metric. */
enum { MAX_SLIDE = 8 };

/* What never changes about a cell of the grid. */
struct grid_cell {
    uint32_t key;              /* for the hash */
    uint8_t reach[STEP_COUNT]; /* the most steps in one move of the blank */
    uint8_t place[2];          /* the board's row and column */
    uint8_t open_steps;        /* as bits, those with a reach */
    uint8_t kind;              /* that it wants, as in a local_tile */
};

/* What stands on a cell, for the local score. */
struct local_tile {
    /* A row and a column. The blank, a wall, and a tile that the goal does not name have NO_HOME.
     */
    _Alignas(4) uint8_t home[2];
    uint8_t kind; /* from 1, if it may trade homes with its twins; else 0 */
    uint8_t code; /* kept only if there are pair weights */
};

enum { NO_HOME = TAQUIN_MAX_SIDE };
#define BLANK_TILE ((struct local_tile){{NO_HOME, NO_HOME}, 0, CODE_BLANK})

union grid_tile {
    uint32_t number; /* for a network */
    struct local_tile local;
};

struct evaluator {
    const struct board *board;
    struct scoring scoring;
    bool is_multi;
    int stride, cells, origin; /* of the grid; the last is where the board's first cell lies */
    int offsets[STEP_COUNT];
    struct grid_cell *grid;
    union grid_tile *tiles; /* at the start */
    uint32_t hash;          /* of the start. The goal's is 0 */
    /* For the local score: */
    uint8_t code_parts[2][2 * TAQUIN_MAX_SIDE + 1]; /* by axis, and offset plus TAQUIN_MAX_SIDE */
    bool has_twins;
};

static inline int evaluator_cell(const struct evaluator *eval, int board_cell) {
    int width = eval->board->width;
    return eval->origin + board_cell / width * eval->stride + board_cell % width;
}

/* What a tile on a cell adds to a board's hash: a product of keys, so that nothing is stored for
 * each tile. */
static inline uint32_t evaluator_hash(uint32_t name, uint32_t cell_key) {
    return ((uint32_t)((name + 1) * 0x9e3779b97f4a7c15U >> 29) | 1) * cell_key;
}

/* Its name for the hash. Tiles that the score cannot tell apart have the same. */
static inline uint32_t local_tile_name(struct local_tile tile) {
    return tile.kind ? (uint32_t)tile.kind << 16 : (uint32_t)(tile.home[1] << 8 | tile.home[0]);
}

#endif
