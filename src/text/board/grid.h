/* Reading a passage as a rectangle of cells, or as a flat list of them. */
#ifndef TAQUIN_TEXT_BOARD_GRID_H
#define TAQUIN_TEXT_BOARD_GRID_H

#include "text/board/lexer.h"
#include "text/board/passage.h"
#include "text/quoting.h"

struct grid {
    struct tokens tokens;    /* its cells are the grid's, in reading order */
    size_t row_cells;        /* 0 when flat */
    bool is_packed;          /* each character was a cell */
    struct string_pool pool; /* the labels that had escapes, or were not in NFC */
};

/* Replaces the grid, which starts zeroed. Release it whatever happens. An error's line counts from
 * the passage's first. */
bool grid_read(struct grid *grid, const struct passage *passage, const struct board_rules *rules,
               struct meter *meter, taquin_error *error);
void grid_free(struct grid *grid);

/* Refuses a text that is too long to be one board. */
bool grid_check_size(size_t bytes, const char *field, taquin_error *error);

/* Writes "row 2, column 3", or "cell 6" on a flat grid, and returns `place`. */
enum { PLACE_BYTES = 64 };
const char *grid_place(const struct grid *grid, size_t cell, char place[PLACE_BYTES]);

#endif
