#include "app/escape.h"

#include "core/printable.h"

#include <stdio.h>
#include <utf8proc.h>

bool escape_unprintable(const char *text, size_t bytes, struct text_sink sink) {
    const char *end = text + bytes;
    const char *unsent = text;
    for (const char *at = text; at < end;) {
        if (*at >= ' ' && *at <= '~') {
            at++;
            continue;
        }
        utf8proc_int32_t point = 0;
        utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)at, end - at, &point);
        if (length > 0 && !is_unprintable(point)) {
            at += length;
            continue;
        }
        char escape[16] = "?";
        int escape_bytes = length > 0 ? snprintf(escape, sizeof escape, "\\u%04x", point) : 1;
        if (!sink.put(sink.context, unsent, (size_t)(at - unsent)) ||
            !sink.put(sink.context, escape, (size_t)escape_bytes))
            return false;
        unsent = at += length > 0 ? length : 1;
    }
    return sink.put(sink.context, unsent, (size_t)(end - unsent));
}

bool escape_json_string(const char *text, size_t bytes, struct text_sink sink) {
    for (const char *end = text + bytes; text < end;) {
        const char *plain = text;
        while (text < end && *text != '"' && *text != '\\') text++;
        if (!escape_unprintable(plain, (size_t)(text - plain), sink)) return false;
        if (text < end && !sink_put(sink, (char[]){'\\', *text++}, 2)) return false;
    }
    return true;
}
