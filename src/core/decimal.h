/* Whole numbers as text, for paths on which snprintf is too slow. */
#ifndef TAQUIN_CORE_DECIMAL_H
#define TAQUIN_CORE_DECIMAL_H

#include <stdint.h>

/* Enough for any int64_t, with its sign and a final 0. */
enum { DECIMAL_BYTES = 21 };

/* Writes `value` at the end of `digits`, whose last byte is then 0, and returns its start. */
static inline const char *decimal_of(int64_t value, char digits[DECIMAL_BYTES]) {
    char *at = digits + DECIMAL_BYTES;
    *--at = '\0';
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--at = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (value < 0) *--at = '-';
    return at;
}

#endif
