/* A text's lines, one at a time:
 *
 *     line = [caption (":" | "=")] cells [remark] | text
 *
 * Empty lines, borders and comments are passed over, but a comment that is a key counts as a line.
 * A line goes on while its brackets are open, and each element of a list of boards is a line. */
#ifndef TAQUIN_TEXT_FILE_LINES_H
#define TAQUIN_TEXT_FILE_LINES_H

#include "text/file/outline.h"

struct text_line {
    uint32_t number;
    uint32_t gaps;    /* how many empty lines stand above it */
    struct span text; /* all of it, without a comment at its end */
    /* The parts that ":", "=" and arrows divide it into. `body` is the one that holds cells; or
     * else all that follows the first mark. The other two may be empty. */
    struct span caption, body, remark;
    struct outline outline; /* of the body; its `stray` is that of the whole line */
    struct span second;     /* with pairs: the board after an arrow; or empty */
    bool is_comment, is_element;
};

/* A place between two lines. Copy it to look ahead. */
struct position {
    const char *at, *end;
    uint32_t line;
    /* The rest is private, and starts zeroed. */
    bool is_in_list, has_seen_cells;
    const char
        *unclosed_until;  /* brackets that open before here are not followed past their line */
    uint32_t cells_above; /* on the line just above, if that was a row or a board */
    uint32_t hash_cells;  /* what the line just above would have if its '#' were a cell */
    uint32_t hash_line;
};

/* False at the end, or once the file is refused. */
bool lines_next(struct file_reader *file, struct position *position, struct text_line *line);

/* The line's cells as a board, without `before` and `after` of its fields. */
struct passage line_passage(const struct text_line *line, uint32_t before, uint32_t after);

#endif
