/* What a grid's labels mean: which is the blank, and how the tiles are ordered. */
#ifndef TAQUIN_TEXT_BOARD_LABELS_H
#define TAQUIN_TEXT_BOARD_LABELS_H

#include "core/puzzle.h"
#include "text/board/grid.h"

#define NO_CELL SIZE_MAX

struct label {
    struct span text;
    int64_t value; /* of a number or a letter */
    size_t cell;
};

struct labels {
    enum label_kind kind;
    bool has_order; /* a named goal can arrange them */
    bool has_repeats, has_wildcards;
    size_t blank_cell;   /* with wildcards, it may be NO_CELL */
    struct label *tiles; /* by rising value; words by their bytes */
    size_t tile_count, tile_capacity;
};

/* Replaces `labels`, which starts zeroed. Release its tiles with free, whatever happens. */
bool labels_read(struct labels *labels, const struct grid *grid, const struct board_rules *rules,
                 bool may_repeat, taquin_error *error);

/* Gives a cell the value that it has among labels of a kind. False when it cannot be one of them.
 */
bool label_of(enum label_kind kind, const struct cell *cell, struct label *label);
/* Orders two labels of one kind. */
int label_compare(enum label_kind kind, const struct label *first, const struct label *second);
/* The index of the first tile that has a cell's label, or NO_CELL. */
size_t labels_find(const struct labels *labels, const struct cell *cell);

/* How many tiles come before the blank in the default goal. That is all of them, unless the named
 * blank is a number above 0 that completes their run: then it keeps its own place. */
size_t labels_before_blank(const struct labels *labels, struct span blank);

#endif
