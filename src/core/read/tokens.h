/* The one tokenizer: it cuts decoded text into rows of cells, and leaves out comments, borders,
 * brackets and wrappers. What the cells mean is decided later. */
#ifndef TAQUIN_CORE_READ_TOKENS_H
#define TAQUIN_CORE_READ_TOKENS_H

#include "core/read/text.h"

struct cell {
    struct span text; /* empty between two separators */
    uint32_t line;
    uint32_t column; /* in characters from the start of its row */
    bool is_quoted, follows_semicolon;
};

/* It holds at least one cell that is not empty, or one pair of quotes. */
struct row {
    size_t first, count;
    struct span text;
    bool is_whole_line;
    bool is_caption;     /* what stood before a ':' or '=' at the start of a line */
    bool has_separators; /* other than spaces */
};

struct tokens {
    struct cell *cells;
    struct row *rows;
    size_t cell_count, row_count, cell_capacity, row_capacity;
    int lists;      /* how many brackets opened */
    int open_lists; /* and are still open at the end */
    bool has_border;
    taquin_code fault; /* out of memory, or more cells than any board has */
};

/* Replaces the tokens, which start zeroed, with those of `text`. False on a fault. */
bool tokens_scan(struct tokens *tokens, struct span text);
/* These two append, and set the fault when they fail. */
void tokens_add_cell(struct tokens *tokens, struct cell cell);
void tokens_add_row(struct tokens *tokens, struct row row);
void tokens_free(struct tokens *tokens);

#endif
