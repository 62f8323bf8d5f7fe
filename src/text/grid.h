/* Arranging rows of tokens as a rectangle, or as a flat list. */
#ifndef TAQUIN_TEXT_GRID_H
#define TAQUIN_TEXT_GRID_H

#include "text/lexer.h"

struct grid_rules {
    const char *field; /* named in errors */
    struct span blank; /* its label; without one, `start` is NULL */
    struct span trimmed_blank;
    bool has_no_blank; /* the magic board */
};

struct grid {
    struct tokens tokens; /* its cells are the grid's, in reading order */
    size_t row_cells;     /* 0 when flat */
    bool is_packed;       /* each character was a cell */
    struct path unquoted; /* holds the cells that had doubled quotes */
};

/* Whether a label is one of the usual names of the blank. */
bool is_blank_mark(struct span label);
/* Whether a label is a goal's "anything here". */
static inline bool is_wildcard(struct span label) {
    return label.bytes == 1 && *label.start == '?';
}

/* Whether a label could be a tile or the blank of a board that needs no goal. */
bool is_plain_label(struct span label);

/* Where a dash stands between all cells, as in "2-4-3" or "2 - 4 - 3", takes it as a separator. */
void tokens_split_at_dashes(struct tokens *tokens);

/* Arranges the grid's tokens, which are fresh from the lexer. The grid starts zeroed otherwise, and
 * is to be released whatever happens. */
bool grid_arrange(struct grid *grid, const struct grid_rules *rules, taquin_error *error);
void grid_free(struct grid *grid);

/* Writes "row 2, column 3", or "cell 6" on a flat grid. */
enum { PLACE_BYTES = 64 };
const char *grid_place(const struct grid *grid, size_t cell, char place[PLACE_BYTES]);

/* Reports a tokenizer's fault, and returns false. */
bool grid_fail_on(const struct tokens *tokens, const char *field, taquin_error *error);

#endif
