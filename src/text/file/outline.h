/* What one piece of a line looks like: which of its words could be cells, and whether they could be
 * a whole board. This goes by each word alone, and reads no board. */
#ifndef TAQUIN_TEXT_FILE_OUTLINE_H
#define TAQUIN_TEXT_FILE_OUTLINE_H

#include "text/file/file_reader.h"

enum outline_kind {
    OUTLINE_EMPTY,
    OUTLINE_TEXT,
    OUTLINE_NUMBER, /* one whole number, which is too short to be a board */
    OUTLINE_CELLS   /* a row or a board, perhaps mistyped */
};

/* The most cells that stand next to each other in a text that is to be dropped. */
struct stray_cells {
    uint32_t numbers, letters;
    uint32_t first_word; /* its characters, if it could be a packed row; else 0 */
};

struct outline {
    enum outline_kind kind;
    /* The fields that hold the cells, among the piece's tokens. Empty margins are left out, and so
     * are the words before and after a board. */
    uint32_t first, fields;
    struct span before, after; /* those words */
    uint32_t cells;            /* a packed word counts its characters */
    uint32_t small_cells;      /* those that could be on a board of so many cells */
    uint32_t blanks;
    uint32_t characters; /* of one word, or of two around a gap; else 0 */
    int64_t first_value, last_value, largest;
    bool has_rows;       /* of its own */
    bool has_separators; /* other than spaces */
    bool is_plain;       /* every field could be a cell */
    bool is_packable;    /* every character could be a cell */
    bool is_ruler;       /* it could number the columns below: "0 1 2" or "A B C" after a corner */
    bool repeats_word;
    struct stray_cells stray; /* of all that is not taken as cells */
};

/* Outlines `text`, whose tokens the file holds. A piece that has a caption or a remark beside it is
 * cells only if it looks like a whole board. */
void outline_make(struct outline *outline, struct file_reader *file, struct span text,
                  bool is_whole_line);

/* Nearly all cells of a board are small enough for its size, but only half of a row's are. */
static inline bool are_mostly_small(size_t small_cells, size_t cells) {
    return 4 * small_cells > 3 * cells;
}

/* Whether a word starts as "Level" does. */
static inline bool is_capitalised(struct span word) {
    const char *text = word.start;
    return word.bytes > 2 && *text >= 'A' && *text <= 'Z' && text[1] >= 'a' && text[1] <= 'z' &&
           text[2] >= 'a' && text[2] <= 'z';
}

static inline void stray_cells_add(struct stray_cells *total, struct stray_cells more) {
    if (more.numbers > total->numbers) total->numbers = more.numbers;
    if (more.letters > total->letters) total->letters = more.letters;
    if (total->first_word == 0) total->first_word = more.first_word;
}

#endif
