/* What a grid's labels mean: which is the blank, and how the tiles are ordered. */
#ifndef TAQUIN_TEXT_LABELS_H
#define TAQUIN_TEXT_LABELS_H

#include "core/puzzle.h"
#include "text/grid.h"

#define NO_CELL SIZE_MAX

struct label {
    struct span text;
    int64_t value; /* of a number or a letter */
    size_t cell;
};

struct labels {
    enum label_kind kind;
    bool has_order; /* a named goal can arrange them */
    bool has_repeats, repeats_words, has_wildcards;
    size_t blank_cell, tile_count; /* with wildcards, the first may be NO_CELL */
    struct label *tiles;           /* by rising value; words by their bytes */
};

/* Which labels may repeat. Words are those that are no number, letter or blank; beside a wildcard,
 * all count as words. */
enum repeats { REPEAT_NONE, REPEAT_WORDS, REPEAT_ANY };

struct label_rules {
    const struct grid_rules *grid;
    bool needs_order;
    bool blank_is_optional; /* without the given blank, the usual rules find one */
    enum repeats repeats;
    bool may_be_partial; /* a goal: with a wildcard, it needs no blank */
};

/* Replaces `labels`, which starts zeroed. Release its tiles with free, whatever happened. */
bool labels_read(struct labels *labels, const struct grid *grid, const struct label_rules *rules,
                 taquin_error *error);

/* Gives a text the value that it has among labels of a kind. False when it cannot be one of them.
 */
bool label_of(enum label_kind kind, struct span text, struct label *label);

/* Orders two labels of one kind. */
int label_compare(enum label_kind kind, const struct label *first, const struct label *second);

#endif
