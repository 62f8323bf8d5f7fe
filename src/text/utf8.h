/* The one check of a text's bytes: boards, moves, JSON bodies and batches all pass here. */
#ifndef TAQUIN_TEXT_UTF8_H
#define TAQUIN_TEXT_UTF8_H

#include "taquin.h"

/* Whether a text is UTF-8 without a NUL. If not, writes an error of this code and field, with the
 * line of the first bad byte and advice on other encodings. `field` may be NULL. */
bool utf8_check(const char *text, size_t bytes, taquin_code code, const char *field,
                taquin_error *error);

#endif
