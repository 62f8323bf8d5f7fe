/* Quoting a label so that it reads back as that one label, and reading it back.
 *
 *   a b  ->  "a b"        2"  ->  '2"'        6' 2"  ->  "6' 2"""
 *
 * Between double quotes, two in a row stand for one, as in CSV. Nothing else is an escape. */
#ifndef TAQUIN_TEXT_QUOTING_H
#define TAQUIN_TEXT_QUOTING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct meter;

/* Takes a text piece by piece; pieces end between characters. `put` returns false to give up. */
struct text_sink {
    bool (*put)(void *context, const char *text, size_t bytes);
    void *context;
};

struct text_sink text_sink_of_file(FILE *file);

/* Where the label will stand, which decides the characters that force quotes. */
enum label_setting { LABEL_AMONG_MOVES, LABEL_IN_BOARD };

/* Writes the label, in quotes if the reader would otherwise take it apart. False if the sink gives
 * up. */
bool label_write(const char *label, enum label_setting setting, struct text_sink sink);
/* The same, always in quotes. */
bool label_write_quoted(const char *label, size_t bytes, struct text_sink sink);

static inline bool is_quote(char c) {
    return c == '"' || c == '\'';
}

/* The quote before `end` that closes the one at `open`. NULL if there is none, or once the meter
 * has halted. A search passes no quote of its kind but doubled ones, so trying every word of a text
 * takes linear time. */
const char *label_closing_quote(const char *open, const char *end, struct meter *meter);
/* Copies what stood between double quotes, each doubled quote as one, and returns the new length.
 * `out` may be `inside`. */
size_t label_unquote(char *out, const char *inside, size_t bytes);

#endif
