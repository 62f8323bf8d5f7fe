/* Arranging rows of tokens as a rectangle, or as a flat list. */
#ifndef TAQUIN_CORE_READ_SHEET_H
#define TAQUIN_CORE_READ_SHEET_H

#include "core/read/tokens.h"

struct sheet_rules {
    const char *field; /* named in errors */
    const char *blank; /* its label, or NULL */
    bool has_no_blank; /* the magic board */
};

struct sheet {
    struct tokens tokens; /* its cells are the sheet's, in reading order */
    size_t row_cells;     /* 0 when flat */
    bool is_packed;       /* each character was a cell */
};

/* Whether a label is one of the usual names of the blank. */
bool is_blank_mark(struct span label);
/* Whether a label could be a tile or the blank of a board that needs no goal. */
bool is_plain_label(struct span label);

/* Arranges the rows from `first_row` on, less their first `skipped_cells` cells. The sheet starts
 * zeroed, and its tokens are to be released whatever happens. */
bool sheet_arrange(struct sheet *sheet, const struct tokens *source, size_t first_row,
                   size_t skipped_cells, const struct sheet_rules *rules, taquin_error *error);

/* Reports a tokenizer's fault, and returns false. */
bool sheet_fail_on(const struct tokens *tokens, const char *field, taquin_error *error);

#endif
