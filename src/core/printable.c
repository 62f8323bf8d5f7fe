#include "core/printable.h"

#include <string.h>
#include <utf8proc.h>

bool is_unprintable(int32_t code_point) {
    static const struct {
        int32_t first, last;
    } RANGES[] = {
        {0x007f, 0x009f}, /* DEL, and the second set of control characters */
        {0x061c, 0x061c}, /* the Arabic letter mark */
        {0x200e, 0x200f}, /* the other two direction marks */
        {0x2028, 0x202e}, /* line and paragraph separators, embeddings and overrides */
        {0x2066, 0x2069}, /* isolates */
    };
    if (code_point < 0x7f) return code_point < ' ';
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++)
        if (code_point >= RANGES[i].first && code_point <= RANGES[i].last) return true;
    return false;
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
