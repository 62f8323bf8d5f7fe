/* The one tokenizer: it cuts decoded text into rows of cells, and leaves out marked comments,
 * borders, brackets and wrappers. What the cells mean is decided later. */
#ifndef TAQUIN_TEXT_LEXER_H
#define TAQUIN_TEXT_LEXER_H

#include "text/text.h"

/* It bounds a reader's memory: about twice the cells of the largest board. */
enum { MAX_TOKENS = 1 << 17 };

struct cell {
    struct span text; /* empty between two separators */
    uint32_t line;
    uint32_t column : 29; /* in characters from the start of its row */
    bool is_quoted : 1, follows_semicolon : 1;
    bool has_doubled_quotes : 1; /* `text` has yet to go through label_unquote */
};

/* It holds at least one cell that is not empty, or one pair of quotes. */
struct row {
    uint32_t first, count;
    struct span text;
    bool is_whole_line;
    bool has_separators; /* other than spaces */
};

struct tokens {
    struct meter *meter; /* counts all the work on these tokens */
    struct cell *cells;
    struct row *rows;
    size_t cell_count, row_count, cell_capacity, row_capacity;
    int lists;      /* how many brackets opened */
    int open_lists; /* and are still open at the end */
    bool has_border;
    taquin_code fault; /* out of memory, over MAX_TOKENS, or the meter halted */
};

/* Replaces the tokens, which start zeroed but for the meter, with those of `text`. False on a
 * fault. */
bool tokens_scan(struct tokens *tokens, struct span text);
/* These two append, and set the fault when they fail. */
void tokens_add_cell(struct tokens *tokens, struct cell cell);
void tokens_add_row(struct tokens *tokens, struct row row);
/* Leaves them empty, with the same meter. */
void tokens_free(struct tokens *tokens);

#endif
