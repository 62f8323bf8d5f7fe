/* Turning text, however it was saved or pasted, into plain UTF-8. */
#ifndef TAQUIN_TEXT_TEXT_H
#define TAQUIN_TEXT_TEXT_H

#include "core/path.h"
#include "text/meter.h"

#include <string.h>
#include <strings.h>

/* A piece of a text. */
struct span {
    const char *start;
    size_t bytes;
};

#define SPAN(literal) ((struct span){literal, sizeof(literal) - 1})

/* What comments.h leaves at the start of a comment. No decoded text holds it otherwise. */
#define COMMENT_MARK '\r'

/* Appends `raw`, which must be UTF-8, to `out` in NFC. An uncounted 0
 * follows it. Every line ends with '\n' alone; typographic spaces, quotes, dashes, rules and
 * full-width forms become ASCII. A text with a NUL or a stray byte is refused as `code`, and too
 * long a run of combining marks as over a limit. Release `out` whatever happens. */
bool text_decode(struct path *out, struct span raw, taquin_code code, const char *field,
                 struct meter *meter, taquin_error *error);

/* What has been decoded into `text`. */
static inline struct span text_span(const struct path *text) {
    return (struct span){(const char *)text->steps, text->count};
}

/* The length of the first character as a person sees it, a grapheme cluster. */
size_t text_character_bytes(struct span text, struct meter *meter);
size_t text_character_count(struct span text, struct meter *meter);

/* Whether the span is `word`, ignoring the case of ASCII letters. */
static inline bool span_is(struct span span, const char *word) {
    return span.bytes == strlen(word) && strncasecmp(span.start, word, span.bytes) == 0;
}

/* The same for two spans. */
bool span_is_like(struct span first, struct span second);

static inline bool span_equals(struct span first, struct span second) {
    return first.bytes == second.bytes && memcmp(first.start, second.start, first.bytes) == 0;
}

/* Without spaces and control characters at its ends, or without any of the `marks` there. */
struct span span_trimmed(struct span span);
struct span span_stripped(struct span span, const char *marks);

/* Up to its first comment, or all of it. */
static inline struct span span_before_comment(struct span span) {
    const char *mark = memchr(span.start, COMMENT_MARK, span.bytes);
    return mark ? (struct span){span.start, (size_t)(mark - span.start)} : span;
}

/* Reads a whole number, also as "07", "7.0", "7E+00" or "0x7", of up to 64 bytes. */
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
