/* The one tokenizer. It cuts a text into rows of cells, and leaves out comments, borders, brackets
 * and wrappers such as "array(". What the cells mean together is decided later. */
#ifndef TAQUIN_TEXT_BOARD_LEXER_H
#define TAQUIN_TEXT_BOARD_LEXER_H

#include "text/cell.h"

/* It bounds a reader's memory: about twice the cells of the largest board. */
enum { MAX_TOKENS = 1 << 17 };

/* It holds at least one cell that is not empty, or one pair of quotes. */
struct row {
    uint32_t first, count;
    struct span text;
    bool is_whole_line;
    bool has_separators; /* other than spaces */
};

enum lexer_fault { LEXER_OK, LEXER_NO_MEMORY, LEXER_STOPPED, LEXER_TOO_MANY_CELLS, LEXER_COLOURS };

struct tokens {
    /* To be set before a scan: */
    struct meter *meter;  /* counts all the work on these tokens */
    bool has_no_comments; /* "#" is then part of a label, and "//" ends a row */
    bool is_in_list;      /* the text is an element of a list, inside its brackets */
    /* The result: */
    struct cell *cells;
    struct row *rows;
    size_t cell_count, row_count, cell_capacity, row_capacity;
    int lists;           /* how many brackets opened */
    int open_lists;      /* how many of those are still open at the end */
    bool has_border;     /* a line was a border */
    bool has_words;      /* a cell is a CELL_WORD */
    const char *comment; /* where the first one starts; or NULL */
    enum lexer_fault fault;
};

/* Replaces the result with the tokens of `text`, which came from text_copy. Before the first scan
 * the result is zeroed. False on a fault. */
bool tokens_scan(struct tokens *tokens, struct span text);
/* These two append, and set the fault when they fail. */
void tokens_add_cell(struct tokens *tokens, struct cell cell);
void tokens_add_row(struct tokens *tokens, struct row row);
/* Writes the error for the tokens' fault, and returns false. */
bool tokens_fail(const struct tokens *tokens, const char *field, taquin_error *error);
/* Leaves the result zeroed. */
void tokens_free(struct tokens *tokens);

#endif
