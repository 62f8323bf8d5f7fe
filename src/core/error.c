#include "core/error.h"

#include "core/printable.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(taquin_error *error, taquin_code code, const char *field, const char *format, ...) {
    if (!error) return false;
    taquin_error fresh = {.code = code}; /* the arguments may point into *error */
    snprintf(fresh.field, sizeof fresh.field, "%s", field ? field : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    make_printable(fresh.message);
    *error = fresh;
    return false;
}

bool error_no_memory(taquin_error *error) {
    return error_set(error, TAQUIN_OUT_OF_MEMORY, NULL, "out of memory");
}
