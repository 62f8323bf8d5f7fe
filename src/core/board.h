/* A board as the solvers see it: no labels, and always the same goal.
 *
 *   board      goal       tiles      goal_blank = 4
 *   8 4 7      1 2 3      3 5 6      blank      = 4
 *   2 _ 3      8 _ 4      1 4 2
 *   6 1 5      7 6 5      7 0 8
 *
 * Invariant: `tiles` is a permutation in which each cell holds the goal cell of what stands on it,
 * and tiles[blank] == goal_blank. So any goal is the identity.
 *
 * An open goal is met by other boards too. It says which cells each tile may
 * end on:
 *
 *   board      goal       tiles      wants      kinds, of the tiles 0 to 5
 *   7 a _      a a ?      2 0 5      0 0 *      0 0 * 3 * *
 *   a 1 8      1 ? ?      1 3 4      3 * *      (* is KIND_ANY) */
#ifndef TAQUIN_CORE_BOARD_H
#define TAQUIN_CORE_BOARD_H

#include "taquin.h"

enum { STEP_COUNT = 4, MAX_CELLS = TAQUIN_MAX_SIDE * TAQUIN_MAX_SIDE };

enum { KIND_ANY = UINT16_MAX };

/* A kind is a label that the goal names, and is known by the first cell that wants it. A cell is
 * content with any tile of the kind that it wants, and one that wants KIND_ANY with anything. The
 * blank counts as a tile. Invariant: wants[t] is kinds[t] or KIND_ANY, so the identity will do. */
struct open_goal {
    const uint16_t *kinds; /* of each tile; KIND_ANY if the goal does not name its label */
    const uint16_t *wants; /* of each cell */
};

struct board {
    int width, height;
    int blank, goal_blank;
    uint16_t *tiles;
    const struct open_goal *open; /* not owned; NULL when only the identity will do */
};

static inline int step_opposite(int step) {
    return step ^ 2;
}

/* What a step adds to the number of a cell, in rows of this width. */
static inline int step_offset(int step, int width) {
    return (int[]){-width, 1, width, -1}[step];
}

static inline int board_cells(const struct board *board) {
    return board->width * board->height;
}

static inline int board_kind(const struct board *board, int tile) {
    return board->open ? board->open->kinds[tile] : tile;
}

static inline int board_wants(const struct board *board, int cell) {
    return board->open ? board->open->wants[cell] : cell;
}

/* Whether the blank has one cell to end on, which fixes the parity of a solution's steps. */
static inline bool board_names_blank(const struct board *board) {
    return board_kind(board, board->goal_blank) != KIND_ANY;
}

/* Makes a solved board, with a goal that is not open. These two return false when out of memory. */
bool board_init(struct board *board, int width, int height, int goal_blank);
bool board_copy(struct board *copy, const struct board *board);
void board_free(struct board *board);

/* The cell next to `cell` in the direction `step`, or -1 off the board. */
int board_neighbour(const struct board *board, int cell, int step);
/* How many cells lie beyond `cell` in the direction `step`. */
int board_room(const struct board *board, int cell, int step);
/* The step that moves a tile, or STEP_COUNT if that is not next to the blank. */
int board_step_to_tile(const struct board *board, int tile);
/* Moves the blank; false, and no change, when that is illegal. */
bool board_step(struct board *board, int step);
/* Exchanges what stands on two cells. */
void board_exchange(struct board *board, int first, int second);
/* Makes the steps up to the first illegal one, and returns how many it made. */
size_t board_replay(struct board *board, const uint8_t *steps, size_t count);

/* Writes into `inverse`, which has room for it, the problem of getting from the goal to the board.
 * Reversed, its solutions solve the board. The goal must not be open. */
void board_invert(struct board *inverse, const struct board *board);

bool board_is_solved(const struct board *board);
bool board_is_solvable(const struct board *board);
/* Whether the identity can be reached, even if the goal is open. */
bool board_reaches_identity(const struct board *board);
/* The cells that lack the tile they want. The blank's is not counted. */
int board_misplaced(const struct board *board);
/* Makes legal steps until the goal is met, and returns how many it made. */
size_t board_replay_until_solved(struct board *board, const uint8_t *steps, size_t count);
/* The Manhattan distance between two cells. */
int board_cell_distance(const struct board *board, int from, int to);
/* The sum of the tiles' distances from their cells in the identity. `distances` may be NULL. */
int64_t board_scatter(const struct board *board, uint16_t *distances);

#endif
