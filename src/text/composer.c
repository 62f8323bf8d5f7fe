/* Canonical decomposition, ordering and composition (UAX #15) over a small window of code points.
 */
#include "text/composer.h"

#include <utf8proc.h>

enum { MAX_DECOMPOSITION = 4 };

static const utf8proc_option_t NFC = UTF8PROC_STABLE | UTF8PROC_COMPOSE;

void composer_start(struct composer *composer, struct path *out) {
    composer->out = out;
    composer->start = out->count;
    composer->pending = composer->marks = 0;
}

static void write_point(struct path *out, int32_t point) {
    uint8_t bytes[4];
    utf8proc_ssize_t count = utf8proc_encode_char(point, bytes);
    for (utf8proc_ssize_t i = 0; i < count; i++) path_push(out, bytes[i]);
}

/* Composes the pending code points, and writes all but the last `kept` of them, 0 or 1. */
static void write_composed(struct composer *composer, size_t kept) {
    size_t count = (size_t)utf8proc_normalize_utf32(composer->points,
                                                    (utf8proc_ssize_t)composer->pending, NFC);
    for (size_t i = 0; i + kept < count; i++) write_point(composer->out, composer->points[i]);
    composer->points[0] = composer->points[count - 1];
    composer->pending = kept;
    composer->marks = 0;
}

void composer_flush(struct composer *composer) {
    if (composer->pending > 0) write_composed(composer, 0);
}

static bool add_decomposed(struct composer *composer, int32_t point) {
    uint8_t class = (uint8_t)utf8proc_get_property(point)->combining_class;
    if (class == 0) {
        /* A starter can join only the code point just before it, as Hangul's vowels do. */
        if (composer->pending >= COMPOSER_SEGMENT) write_composed(composer, 1);
        composer->points[composer->pending++] = point;
        composer->marks = 0;
        return true;
    }
    if (composer->marks == COMPOSER_MAX_MARKS) return false;
    /* Canonical ordering is a stable sort of the run by class. */
    int32_t *run = composer->points + composer->pending++ - composer->marks;
    size_t place = composer->marks++;
    for (; place > 0 && composer->classes[place - 1] > class; place--) {
        run[place] = run[place - 1];
        composer->classes[place] = composer->classes[place - 1];
    }
    run[place] = point;
    composer->classes[place] = class;
    return true;
}

static bool decompose(struct composer *composer, int32_t point) {
    int32_t parts[MAX_DECOMPOSITION];
    utf8proc_ssize_t count = utf8proc_decompose_char(point, parts, MAX_DECOMPOSITION, NFC, NULL);
    for (utf8proc_ssize_t i = 0; i < count && i < MAX_DECOMPOSITION; i++)
        if (!add_decomposed(composer, parts[i])) return false;
    return true;
}

/* Whether a code point is in NFC and joins nothing before it. Of the basic plane, only marks and
 * Hangul's vowels and finals do join. */
static bool stands_alone(int32_t point) {
    if (point < 0x300) return true;
    if (point > 0xffff || (point >= 0x1160 && point <= 0x11ff)) return false;
    const utf8proc_property_t *property = utf8proc_get_property(point);
    return property->decomp_seqindex == UINT16_MAX && property->category != UTF8PROC_CATEGORY_MN &&
           property->category != UTF8PROC_CATEGORY_MC;
}

/* Makes the last code point written pending again, since the next may join it. */
static void take_back(struct composer *composer) {
    struct path *out = composer->out;
    if (out->count == composer->start || out->out_of_memory) return;
    utf8proc_ssize_t bytes = 1;
    while ((out->steps[--out->count] & 0xc0) == 0x80) bytes++;
    int32_t point = 0;
    utf8proc_iterate(out->steps + out->count, bytes, &point);
    decompose(composer, point);
}

bool composer_add(struct composer *composer, int32_t point) {
    if (stands_alone(point)) {
        composer_flush(composer);
        write_point(composer->out, point);
        return true;
    }
    if (composer->pending == 0) take_back(composer);
    return decompose(composer, point);
}
