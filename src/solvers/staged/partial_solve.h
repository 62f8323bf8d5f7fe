/* A board while it is solved from the outside in: finished lines surround an open rectangle, which
 * always holds the blank and its home. */
#ifndef TAQUIN_SOLVERS_STAGED_PARTIAL_SOLVE_H
#define TAQUIN_SOLVERS_STAGED_PARTIAL_SOLVE_H

#include "solvers/instance.h"
#include "solvers/staged/placing.h"

struct stages {
    taquin_stage *list;
    size_t count;
    uint16_t *tiles; /* what the stages' tile lists point into */
};

struct rectangle {
    int left, top, width, height;
};

struct partial {
    struct board board;
    uint16_t *places; /* each tile's cell; the blank's entry is stale */
    struct rectangle open;
    struct path *path;     /* receives every step; check its out_of_memory at the end */
    struct stages *stages; /* may be NULL */
    struct budget *budget; /* unless NULL, polled after each line so that its hook can pause */
    int spares[2];         /* for relabel.h; equal when it is not in use */
    size_t staged_tiles, staged_steps; /* in the stages recorded so far */
};

/* Copies the board. False when out of memory; call partial_close either way. */
bool partial_open(struct partial *partial, const struct board *board, struct path *path,
                  struct stages *stages);
void partial_close(struct partial *partial);

static inline int partial_open_cells(const struct partial *partial) {
    return partial->open.width * partial->open.height;
}

/* Moves the blank by a legal step to the cell `offset` further on. */
static inline void partial_step(struct partial *partial, int step, int offset) {
    int from = partial->board.blank;
    uint16_t tile = partial->board.tiles[from + offset];
    partial->board.tiles[from] = tile;
    partial->places[tile] = (uint16_t)from;
    partial->board.tiles[from + offset] = (uint16_t)partial->board.goal_blank;
    partial->board.blank = from + offset;
    path_push(partial->path, step);
}

/* Makes legal steps. */
void partial_play(struct partial *partial, const uint8_t *steps, size_t count);

/* Records the steps since the last stage as the one that brought these tiles home. */
void partial_end_stage(struct partial *partial, const uint16_t *tiles, size_t count);

/* A cell of the board as a cell of the open rectangle, and back. */
int partial_to_open(const struct partial *partial, int cell);
int partial_from_open(const struct partial *partial, int open_cell);

/* Shrinks the open rectangle to the misplaced tiles and the blank's home, with room for them to
 * pass each other. */
void partial_trim(struct partial *partial);
/* Makes the open rectangle a board of its own. False when out of memory; release it otherwise. */
bool partial_cut_open(const struct partial *partial, struct board *board);

/* Makes the steps of a placing whose window is the open rectangle. */
void partial_place(struct partial *partial, const struct placing *placing, const uint8_t *table);
/* Records the last stage, which holds every tile of the open rectangle: 8 cells at most. */
void partial_end_last_stage(struct partial *partial);

#endif
