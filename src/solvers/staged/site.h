/* A board while it is solved from the outside in: finished lines surround an open rectangle, which
 * always holds the blank and its home. */
#ifndef TAQUIN_SOLVERS_STAGED_SITE_H
#define TAQUIN_SOLVERS_STAGED_SITE_H

#include "solvers/staged.h"
#include "solvers/staged/placing.h"

struct rectangle {
    int left, top, width, height;
};

struct site {
    struct board board;
    uint16_t *places; /* each tile's cell; the blank's entry is stale */
    struct rectangle open;
    struct path *path;     /* receives every step; check its out_of_memory at the end */
    struct stages *stages; /* may be NULL */
    size_t staged_tiles, staged_steps;
};

/* Copies the board. False when out of memory; call site_close either way. */
bool site_open(struct site *site, const struct board *board, struct path *path,
               struct stages *stages);
void site_close(struct site *site);

/* Moves the blank by a legal step to the cell `offset` further on. */
static inline void site_step(struct site *site, int step, int offset) {
    int from = site->board.blank;
    uint16_t tile = site->board.tiles[from + offset];
    site->board.tiles[from] = tile;
    site->places[tile] = (uint16_t)from;
    site->board.tiles[from + offset] = (uint16_t)site->board.goal_blank;
    site->board.blank = from + offset;
    path_push(site->path, step);
}

/* Makes legal steps. */
void site_play(struct site *site, const uint8_t *steps, size_t count);

/* Records the steps since the last stage as the one that brought these tiles home. */
void site_end_stage(struct site *site, const uint16_t *tiles, size_t count);

/* A cell of the board as a cell of the open rectangle, and back. */
int site_to_open(const struct site *site, int cell);
int site_from_open(const struct site *site, int open_cell);

/* Makes the steps of a placing whose window is the open rectangle. */
void site_place(struct site *site, const struct placing *placing, const uint8_t *table);
/* Records the last stage, which holds every tile of the open rectangle: 8 cells at most. */
void site_end_last_stage(struct site *site);

#endif
