/* Filling in a taquin_error. */
#ifndef TAQUIN_CORE_ERROR_H
#define TAQUIN_CORE_ERROR_H

#include "taquin.h"

/* Writes the error unless it is NULL, and returns false. `field` may be NULL. The message goes
 * through make_printable, so that users' text in it is safe to show. */
bool error_set(taquin_error *error, taquin_code code, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* The same for a failed allocation. */
bool error_no_memory(taquin_error *error);

#endif
