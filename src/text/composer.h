/* Unicode normalisation to NFC, a code point at a time, in linear time and constant memory.
 * utf8proc_NFC is quadratic in a run of combining marks, and holds the whole text as UTF-32. */
#ifndef TAQUIN_TEXT_COMPOSER_H
#define TAQUIN_TEXT_COMPOSER_H

#include "core/path.h"

enum {
    /* The longest run of non-starters, once decomposed: the stream-safe limit of UAX #15. */
    COMPOSER_MAX_MARKS = 30,
    /* How many code points are held before those that are settled are written. */
    COMPOSER_SEGMENT = 64
};

/* While nothing is pending, ASCII may be appended to `out` directly. */
struct composer {
    struct path *out;                    /* UTF-8; a failed allocation shows in its out_of_memory */
    size_t start;                        /* what `out` held before is never composed with */
    size_t pending;                      /* how many `points` are not yet in `out` */
    size_t marks;                        /* how many of those, at the end, are non-starters */
    uint8_t classes[COMPOSER_MAX_MARKS]; /* their canonical combining classes, rising */
    int32_t points[COMPOSER_SEGMENT + COMPOSER_MAX_MARKS]; /* decomposed, in canonical order */
};

void composer_start(struct composer *composer, struct path *out);
/* False when the code point makes a run of marks too long. */
bool composer_add(struct composer *composer, int32_t point);
/* Writes what is pending, at the end of the text. */
void composer_flush(struct composer *composer);

#endif
