#include "text/utf8.h"

#include "core/error.h"

#include <string.h>
#include <utf8proc.h>

#define LOW_BITS UINT64_C(0x0101010101010101)
#define HIGH_BITS UINT64_C(0x8080808080808080)

/* Passes ASCII other than NUL, eight bytes at a time while it can. */
static const uint8_t *past_ascii(const uint8_t *at, const uint8_t *end) {
    for (uint64_t word = 0; end - at >= 8; at += 8) {
        memcpy(&word, at, sizeof word);
        /* Taking 1 from a zero byte sets its high bit. */
        if ((word | (word - LOW_BITS)) & HIGH_BITS) break;
    }
    while (at<end && * at> 0 && *at < 0x80) at++;
    return at;
}

/* `end` if there is none. */
static const uint8_t *first_bad_byte(const uint8_t *at, const uint8_t *end) {
    for (at = past_ascii(at, end); at < end && *at != 0; at = past_ascii(at, end)) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t bytes = utf8proc_iterate(at, end - at, &point);
        if (bytes < 1) break;
        at += bytes;
    }
    return at;
}

bool utf8_check(const char *text, size_t bytes, taquin_code code, const char *field,
                taquin_error *error) {
    if (bytes == 0) return true;
    const uint8_t *start = (const uint8_t *)text;
    const uint8_t *bad = first_bad_byte(start, start + bytes);
    if (bad == start + bytes) return true;
    uint32_t line = 1;
    for (const uint8_t *at = start; at < bad; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    error_set(error, code, field,
              "the text is not UTF-8: its line %u has the byte 0x%02X%s. Save it as UTF-8, or name "
              "its encoding with --encoding, or with charset= in the Content-Type header",
              line, *bad, *bad == 0 ? " (NUL)" : "");
    if (error) error->line = line;
    return false;
}
