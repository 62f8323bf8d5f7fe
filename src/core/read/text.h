/* Turning text, however it was saved or pasted, into plain UTF-8. */
#ifndef TAQUIN_CORE_READ_TEXT_H
#define TAQUIN_CORE_READ_TEXT_H

#include "taquin.h"

/* A piece of a text. */
struct span {
    const char *start;
    size_t bytes;
};

/* UTF-8, UTF-16 of either byte order, or else Windows-1252, as composed UTF-8 that ends with its
 * only 0. Every line ends with '\n' alone; typographic spaces, quotes, dashes, rules and full-width
 * forms become ASCII. Release it with free. A text that holds a NUL is refused as `code`. */
char *text_decode(const char *bytes, size_t size, taquin_code code, const char *field,
                  taquin_error *error);

/* The length of the first character as a person sees it, which may be several code points. */
size_t text_character_bytes(struct span text);
size_t text_character_count(struct span text);

/* Whether the span is `word`, ignoring the case of ASCII letters. */
bool span_is(struct span span, const char *word);
bool span_equals(struct span first, struct span second);
struct span span_trimmed(struct span span);
/* Reads a whole number, also as "07", "7.0", "7E+00" or "0x7". */
bool span_to_number(struct span span, int64_t *number);

/* The arguments of a "%.*s" that quotes the start of a span. */
#define QUOTE(span) (int)((span).bytes < 40 ? (span).bytes : 40), (span).start

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (c | 32) >= 'a' && (c | 32) <= 'z';
}

static inline bool is_continuation_byte(char c) {
    return (c & 0xc0) == 0x80;
}

#endif
