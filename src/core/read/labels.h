/* What a sheet's labels mean: which is the blank, and how the tiles are ordered. */
#ifndef TAQUIN_CORE_READ_LABELS_H
#define TAQUIN_CORE_READ_LABELS_H

#include "core/read/reading.h"

/* Hex digits count as numbers. Letters are those from A on, in either case. */
enum label_kind { LABELS_NUMBERS, LABELS_LETTERS, LABELS_WORDS };

struct label {
    struct span text;
    int64_t value; /* of a number or a letter */
    size_t cell;
};

struct labels {
    enum label_kind kind;
    bool has_order; /* a named goal can arrange them */
    size_t blank_cell, tile_count;
    struct label *tiles; /* by rising value; words by their bytes */
};

struct label_rules {
    const struct sheet_rules *sheet;
    bool needs_order;
    bool blank_is_optional; /* without the given blank, the usual rules find one */
};

/* Replaces `labels`, which starts zeroed. Release its tiles with free, whatever happened. */
bool labels_read(struct labels *labels, const struct sheet *sheet, const struct label_rules *rules,
                 taquin_error *error);

/* Orders two labels of one kind. */
int label_compare(enum label_kind kind, const struct label *first, const struct label *second);

#endif
