#include "core/printable.h"

#include <string.h>
#include <utf8proc.h>

bool is_unprintable(int32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7f && code_point <= 0x9f) ||
           code_point == 0x061c ||                           /* the Arabic letter mark */
           code_point == 0x200e || code_point == 0x200f ||   /* the other two direction marks */
           code_point == 0x2028 || code_point == 0x2029 ||   /* the separators */
           (code_point >= 0x202a && code_point <= 0x202e) || /* embeddings and overrides */
           (code_point >= 0x2066 && code_point <= 0x2069);   /* isolates */
}

void make_printable(char *text) {
    const char *end = text + strlen(text);
    for (const char *at = text; at < end;) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &point);
        if (bytes < 1 || is_unprintable(point)) {
            *text++ = '?';
        } else {
            memmove(text, at, (size_t)bytes);
            text += bytes;
        }
        at += bytes < 1 ? 1 : bytes;
    }
    *text = '\0';
}

bool is_printable(const char *text) {
    while (*text) {
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t bytes = utf8proc_iterate((const uint8_t *)text, -1, &point);
        if (bytes < 1 || is_unprintable(point)) return false;
        text += bytes;
    }
    return true;
}
