/* A board or a goal as it was written: a grid with a shape and labels. */
#ifndef TAQUIN_TEXT_BOARD_WRITTEN_BOARD_H
#define TAQUIN_TEXT_BOARD_WRITTEN_BOARD_H

#include "text/board/labels.h"

struct written_board {
    struct grid grid; /* its `row_cells` is the width, from wherever that came; 0 while flat */
    bool has_rows;    /* it was written in rows */
    /* The magic board has only `has_order`, for the labels 1 to 8. */
    struct labels labels;
};

enum board_outcome { BOARD_BAD, BOARD_NEEDS_WIDTH, BOARD_GOOD };

/* Replaces `board`, which starts zeroed and is to be released whatever happens. It does not yet
 * match the labels with the goal's. Unless the board is good, this writes the error, whose line
 * counts in the whole text. */
enum board_outcome written_board_read(struct written_board *board, const struct passage *passage,
                                      struct stated_size size, const struct board_rules *rules,
                                      struct meter *meter, taquin_error *error);
void written_board_free(struct written_board *board);

static inline size_t written_cells(const struct written_board *board) {
    return board->grid.tokens.cell_count;
}

static inline size_t written_width(const struct written_board *board) {
    return board->grid.row_cells;
}

/* Whether a goal repeats a label or has a free cell. */
static inline bool written_goal_is_open(const struct written_board *goal) {
    return goal->labels.has_repeats || goal->labels.has_wildcards;
}

/* Whether a number is the rows, the cells or the tiles of a board that has its width. */
static inline bool written_size_is(const struct written_board *board, size_t number) {
    size_t cells = written_cells(board);
    return number == cells || number + 1 == cells || number * written_width(board) == cells;
}

/* Checks a width or a height, as `name` says. */
bool check_side(const char *field, const char *name, size_t cells, size_t max_side,
                taquin_error *error);

#endif
