/* The fields of a stored line: words with one space between them. docs/job-format.md lists them. */
#ifndef TAQUIN_DIVISION_WORDS_H
#define TAQUIN_DIVISION_WORDS_H

#include "core/path.h"
#include "core/sink.h"
#include "text/span.h"

/* A line that is being read. */
struct words {
    struct span rest;
    bool is_bad; /* a word was missing or of the wrong form, or memory was; sticky */
};

/* Each of these takes the next word. On a fault it returns an empty word, or `least`. */
struct span take_word(struct words *words);
int64_t take_number(struct words *words, int64_t least, int64_t most);
/* Appends the steps of a word of the letters N, E, S and W. The word "-" has none. */
void take_steps(struct words *words, struct path *path);

/* Each of these writes a space, and then the word. A NULL word is written as "-". */
void put_word(struct text_sink out, const char *word);
void put_number(struct text_sink out, int64_t number);
void put_steps(struct text_sink out, const uint8_t *steps, size_t count);

#endif
