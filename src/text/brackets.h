/* Following brackets and quotes through a text whose comments are marked. */
#ifndef TAQUIN_TEXT_BRACKETS_H
#define TAQUIN_TEXT_BRACKETS_H

#include "text/text.h"

/* 1 for an opening bracket of any kind, -1 for a closing one, and else 0. */
static inline int bracket_step(char c) {
    return (c == '[' || c == '(' || c == '{') - (c == ']' || c == ')' || c == '}');
}

/* Finds where lines end, in time linear in the text however its brackets nest. */
struct line_ends {
    struct span text;
    struct meter *meter;
    uint8_t *unclosed; /* a bit for each byte, set where a line starts whose brackets stay open */
    bool out_of_memory;
};

/* The end of the line at `first`, or of the one that closes its brackets before an empty line or
 * another "[[". Release `unclosed` with free afterwards. */
const char *line_end_from(struct line_ends *ends, const char *first);

/* The end of the list element or table field at `at`: the first of `stops` outside quotes and
 * brackets, a bracket that closes what was open before, or `end`. A line break that is among the
 * stops ends it inside brackets too. */
const char *item_end(const char *at, const char *end, const char *stops, struct meter *meter);

/* An item without the spaces, comments and quotes around it. */
struct span item_inside(struct span item);

#endif
