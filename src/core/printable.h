/* Keeping users' text from steering a terminal or forging a line of a log. */
#ifndef TAQUIN_CORE_PRINTABLE_H
#define TAQUIN_CORE_PRINTABLE_H

#include <stdbool.h>
#include <stdint.h>

/* Whether a code point is a control character (C0, DEL or C1, so tab and line feed too), the line
 * or paragraph separator, or one that sets the direction of text (Unicode's Bidi_Control). */
bool is_unprintable(int32_t code_point);

/* Whether a string is valid UTF-8 without such a character. */
bool is_printable(const char *text);

/* Replaces, in place, each unprintable character and each byte of broken UTF-8 with one '?'. The
 * string may get shorter. */
void make_printable(char *text);

#endif
