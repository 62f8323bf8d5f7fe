#include "app/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { PIECE_BYTES = 8192 };

bool encoding_needs_converting(const char *name) {
    return name && strcasecmp(name, "utf-8") != 0 && strcasecmp(name, "utf8") != 0;
}

static struct conversion run_iconv(iconv_t converter, const char *name, struct span raw,
                                   struct text_sink out) {
    struct conversion conversion = {.outcome = CONVERTED};
    char *in = (char *)raw.start;
    size_t left = raw.bytes;
    size_t line = 1;
    for (bool has_ended = false; !has_ended;) {
        char piece[PIECE_BYTES];
        char *end = piece;
        size_t room = sizeof piece;
        /* A call without input writes a last letter that the converter holds back for an accent. */
        has_ended = left == 0;
        size_t status = iconv(converter, has_ended ? NULL : &in, &left, &end, &room);
        bool is_bad = status == (size_t)-1 && errno != E2BIG;
        line += count_line_feeds(span_between(piece, end));
        conversion.bytes += (size_t)(end - piece);
        if (!sink_put(out, piece, (size_t)(end - piece)))
            return (struct conversion){CONVERSION_NO_MEMORY, .message = "out of memory"};
        if (!is_bad) continue;
        conversion.outcome = CONVERSION_BAD_BYTE;
        snprintf(
            conversion.message, sizeof conversion.message,
            "the text is not in the encoding '%.40s': its line %zu cannot be read, at byte %td",
            name, line, in - raw.start + 1);
        break;
    }
    return conversion;
}

struct conversion encoding_convert_into(const char *name, struct span raw, struct text_sink out) {
    /* To iconv, "" is the locale's encoding, and a slash starts options such as //IGNORE. */
    iconv_t converter = iconv_open("UTF-8", *name && !strchr(name, '/') ? name : "no such name");
    if ((intptr_t)converter == -1) {
        struct conversion failure = {.outcome = CONVERSION_UNKNOWN_NAME};
        snprintf(failure.message, sizeof failure.message,
                 "unknown encoding '%.40s'; use a name such as UTF-16, Windows-1252 or Shift_JIS",
                 name);
        return failure;
    }
    struct conversion conversion = run_iconv(converter, name, raw, out);
    iconv_close(converter);
    return conversion;
}

struct conversion encoding_convert(const char *name, const char *raw, size_t raw_bytes) {
    /* With all the room at once, the buffer never grows past what the caller has reckoned with. */
    struct text_buffer text = {.capacity = ENCODING_MAX_GROWTH * raw_bytes + 1};
    text.text = malloc(text.capacity);
    if (!text.text) return (struct conversion){CONVERSION_NO_MEMORY, .message = "out of memory"};
    struct conversion conversion =
        encoding_convert_into(name, (struct span){raw, raw_bytes}, text_sink_of_buffer(&text));
    if (conversion.outcome == CONVERTED)
        conversion.text = text.text;
    else
        free(text.text);
    return conversion;
}
