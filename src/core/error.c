#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

static void make_printable(char *text) {
    for (size_t left = strlen(text); left > 0;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t bytes =
            utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)left, &point);
        if (bytes < 1 || utf8proc_category(point) == UTF8PROC_CATEGORY_CC) {
            *text = '?';
            bytes = 1;
        }
        text += bytes;
        left -= (size_t)bytes;
    }
}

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
