/* A text's lines, each lexed once and summed up. Comments, borders and empty lines are left out. */
#ifndef TAQUIN_TEXT_LINES_H
#define TAQUIN_TEXT_LINES_H

#include "text/judge.h"
#include "text/titles.h"

/* What cutting has made of a line. */
enum line_use {
    LINE_TITLE,  /* or a sentence */
    LINE_NUMBER, /* a count, a size or an index, if the text bears that out */
    LINE_BOARD,  /* a board starts here */
    LINE_GOAL,   /* a goal does */
    LINE_MORE    /* of the board or goal above */
};

/* A line goes on while its brackets are open. A caption, such as "Case 1:", is a line of its own,
 * and so is each element of a list of boards. */
struct line {
    struct span text;
    uint32_t number;
    uint32_t cells; /* that are not empty; characters, if it is packed */
    /* Most of its labels have been seen from the line of this index on; or -1. */
    int32_t echo;
    uint16_t row_cells;      /* in its first row, if it has rows of its own */
    struct stated_size size; /* that it states, if it is a title */
    uint8_t use;             /* an enum line_use */
    uint8_t role;            /* an enum title_role */
    bool follows_gap : 1;
    bool is_caption : 1, follows_caption : 1;
    bool stands_alone : 1; /* it has rows of its own, or holds a packed board */
    bool is_packed : 1;    /* one word, or two around a gap */
    bool is_number : 1;
    bool is_pair : 1;  /* two numbers that could be sides, which `size` then holds */
    bool has_word : 1; /* a label that is no number, letter or blank */
    bool has_digits : 1;
    bool is_half_plain : 1;
    bool is_prose : 1;   /* it has too many words, or as one word too odd characters, for tiles */
    bool needs_size : 1; /* it starts a board in which a row of words may be a remark instead */
};

struct lines {
    struct line *at;
    size_t count, capacity;
};

/* Fills `lines`, which starts zeroed, from a text whose comments are marked. It stops after
 * `max_count`. False when out of memory. Release `at` with free, whatever happened. */
bool lines_scan(struct lines *lines, struct span text, size_t max_count, const struct judge *judge);

/* The text from the start of one line to the end of the one before `end`. */
static inline struct span lines_text(const struct lines *lines, size_t first, size_t end) {
    struct span last = lines->at[end - 1].text;
    const char *start = lines->at[first].text.start;
    return (struct span){start, (size_t)(last.start - start) + last.bytes};
}

/* The index past the last line of the board or goal that starts at `first`. */
static inline size_t lines_board_end(const struct lines *lines, size_t first) {
    while (++first < lines->count && lines->at[first].use == LINE_MORE) continue;
    return first;
}

#endif
