/* How far a board reaches. A paragraph that reads as one board is that board. Any other paragraph
 * is a list of boards that stand one a line, several grids of one size, or one bad grid. */
#ifndef TAQUIN_TEXT_FILE_EXTENT_H
#define TAQUIN_TEXT_FILE_EXTENT_H

#include "text/file/columns.h"
#include "text/file/record.h"

/* Walks through a text's lines, and remembers the shape of the last board. */
struct line_walker {
    struct file_reader *file;
    struct position position;
    /* What the text has said about the next board: */
    struct stated_size size;
    bool is_under_key;  /* it is titled as a start or a goal */
    bool expects_words; /* its labels may be any words, even without such a title */
    /* The rest is private, and starts zeroed. */
    struct columns columns;
    uint32_t line_cells;          /* of the last board, if that was one line */
    size_t grid_rows, grid_width; /* of the last grid */
    size_t stacked_rows;          /* that are still to be cut into such grids */
    const char *paragraph_end;    /* of the last paragraph that was no board */
    size_t paragraph_tries;
};

/* In each function, `line` has just been taken from the walker's position. */

/* Takes the line and the rest of its paragraph, if they are one good board. */
bool extent_try_paragraph(struct line_walker *walker, const struct text_line *line,
                          struct passage *board);
/* Whether a line of text or a number is the first line of a board, as its neighbours show. */
bool extent_starts_board(const struct line_walker *walker, const struct text_line *line);
/* Takes the grid that a line starts; or returns false if the line is a board by itself. If the grid
 * mixes plain rows with a row of different words, *word_row is set to that row. */
bool extent_take_grid(struct line_walker *walker, const struct text_line *line,
                      struct passage *board, struct excerpt *word_row);

/* Reads the line after the walker's position, if no empty line comes between. */
bool walker_peek(const struct line_walker *walker, struct text_line *next);

/* Whether a line is two numbers that could be sides, as in "8 2" and "8 x 2". */
bool line_could_be_size(const struct text_line *line);

#endif
