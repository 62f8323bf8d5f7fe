/* A piece of a text, which need not end with a 0. */
#ifndef TAQUIN_TEXT_SPAN_H
#define TAQUIN_TEXT_SPAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

struct span {
    const char *start;
    size_t bytes;
};

#define SPAN(literal) ((struct span){literal, sizeof(literal) - 1})
/* The arguments of a "%.*s" that quotes the start of a span in a message. */
#define QUOTE(span) (int)((span).bytes < 40 ? (span).bytes : 40), (span).start

/* `string` may be NULL, and `start` then is too. */
static inline struct span span_of(const char *string) {
    return (struct span){string, string ? strlen(string) : 0};
}

static inline struct span span_between(const char *start, const char *end) {
    return (struct span){start, (size_t)(end - start)};
}

static inline const char *span_end(struct span span) {
    return span.start + span.bytes;
}

static inline bool span_has(struct span span, char byte) {
    return span.start && memchr(span.start, byte, span.bytes);
}

static inline bool span_equals(struct span first, struct span second) {
    if (first.bytes != second.bytes) return false;
    return first.bytes == 0 || memcmp(first.start, second.start, first.bytes) == 0;
}

/* Whether two spans are equal, apart from the case of ASCII letters. */
static inline bool span_is_like(struct span first, struct span second) {
    if (first.bytes != second.bytes) return false;
    return first.bytes == 0 || strncasecmp(first.start, second.start, first.bytes) == 0;
}

/* The line feed that ends the line at `at`, or `end`. */
static inline const char *end_of_line(const char *at, const char *end) {
    const char *feed = memchr(at, '\n', (size_t)(end - at));
    return feed ? feed : end;
}

static inline uint32_t count_line_feeds(struct span span) {
    uint32_t count = 0;
    for (size_t i = 0; i < span.bytes; i++) count += span.start[i] == '\n';
    return count;
}

#endif
