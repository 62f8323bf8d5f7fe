/* A board's place in a text, and what the caller says about all the boards there. */
#ifndef TAQUIN_TEXT_BOARD_PASSAGE_H
#define TAQUIN_TEXT_BOARD_PASSAGE_H

#include "text/cell.h"
#include "text/keys.h"

enum passage_form {
    PASSAGE_TEXT,
    PASSAGE_FIELD,         /* a table's field, in which nothing is a comment */
    PASSAGE_ELEMENT,       /* an element of a list, without the list's brackets */
    PASSAGE_PART,          /* only some of the text's cells */
    PASSAGE_NUMBERED_ROWS, /* each row without its `first` cells */
    PASSAGE_WORDS,         /* a flat list of the text's words, whatever its rows */
    PASSAGE_CHARACTERS,    /* the same of its characters */
    PASSAGE_CELLS          /* cells that came apart */
};

/* One board, with nothing around it. There is none if `text.start` is NULL. */
struct passage {
    struct span text;
    uint32_t line; /* on which it starts, from 1 */
    enum passage_form form;
    uint32_t first, count;    /* of a part's cells; `count` is also that of `cells` */
    const struct span *cells; /* for PASSAGE_CELLS */
    size_t row_cells;         /* how many of `cells` make a row; 0 for a flat list */
};

struct written_board;

struct board_rules {
    const char *field;    /* named in errors */
    struct span blank;    /* its label; `start` is NULL to find it by the usual rules */
    size_t width, height; /* 0 when not given */
    size_t max_side;
    bool is_magic;
    bool is_goal;       /* it may repeat labels, and hold wildcards */
    bool may_stay_flat; /* a goal that will take its shape from each board */
    /* The goal whose labels a board must have. NULL for a named goal, which needs labels that have
     * an order. */
    const struct written_board *goal;
};

/* Whether a cell has the label that the rules name as the blank, apart from case and number format.
 */
static inline bool cell_is_named_blank(const struct cell *cell, const struct board_rules *rules) {
    if (!rules->blank.start) return false;
    struct cell named = cell_of(rules->blank);
    return span_is_like(cell->text, rules->blank) || cells_are_same(cell, &named);
}

#endif
