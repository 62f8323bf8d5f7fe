/* The one place where bytes become text: boards, moves, JSON bodies and batches all pass here.
 *
 * A text is UTF-8, UTF-16 or Windows-1252. A byte order mark is believed. Without one, UTF-16 shows
 * in the zero half of its first character, and what is not UTF-8 is Windows-1252, unless part of it
 * plainly is UTF-8: then it is refused, since either reading would garble it. */
#ifndef TAQUIN_TEXT_ENCODING_H
#define TAQUIN_TEXT_ENCODING_H

#include "taquin.h"

enum encoding {
    ENCODING_UNMARKED, /* UTF-8 or Windows-1252: only the whole text can tell */
    ENCODING_UTF_8,
    ENCODING_UTF_16LE,
    ENCODING_UTF_16BE
};

/* How many of a text's first bytes encoding_of looks at. */
enum { ENCODING_MARK_BYTES = 3 };

enum encoding encoding_of(const char *raw, size_t bytes);

static inline bool encoding_is_utf16(enum encoding encoding) {
    return encoding == ENCODING_UTF_16LE || encoding == ENCODING_UTF_16BE;
}

/* Valid UTF-8. A byte order mark stays in it, as U+FEFF. */
struct utf8_text {
    const char *start;
    size_t bytes;
    char *copy; /* NULL if the raw bytes were UTF-8; else `start`, which then ends with 0 */
};

/* The most memory that a text's copy takes. */
size_t encoding_copy_bytes(enum encoding encoding, size_t bytes);

/* The work between two polls, in bytes. */
enum { ENCODING_PIECE_BYTES = 16 << 10 };

/* Gives `raw` as UTF-8, in linear time. Release text->copy with free; after a failure it is NULL.
 * Bytes that do not fit the encoding are TAQUIN_INVALID_ARGUMENT, with no field. Of `budget`, which
 * may be NULL, only should_stop is used. `error` is not NULL. */
bool encoding_to_utf8(struct utf8_text *text, const char *raw, size_t bytes, enum encoding encoding,
                      const taquin_budget *budget, taquin_error *error);

#endif
