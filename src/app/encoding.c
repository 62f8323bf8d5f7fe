#include "app/encoding.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool encoding_needs_converting(const char *name) {
    return name && strcasecmp(name, "utf-8") != 0 && strcasecmp(name, "utf8") != 0;
}

static struct conversion run_iconv(iconv_t converter, const char *name, const char *raw,
                                   size_t raw_bytes) {
    size_t room = ENCODING_MAX_GROWTH * raw_bytes;
    char *text = malloc(room + 1);
    if (!text) return (struct conversion){CONVERSION_NO_MEMORY, .message = "out of memory"};
    char *in = (char *)raw;
    char *out = text;
    /* The second call writes a last letter that the converter holds back for an accent. */
    bool is_whole = iconv(converter, &in, &raw_bytes, &out, &room) != (size_t)-1 &&
                    iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    *out = '\0';
    if (is_whole) return (struct conversion){CONVERTED, text, (size_t)(out - text), ""};
    size_t line = 1;
    for (const char *at = text; at < out; at++) line += *at == '\n';
    free(text);
    struct conversion failure = {.outcome = CONVERSION_BAD_BYTE};
    snprintf(failure.message, sizeof failure.message,
             "the text is not in the encoding '%.40s': its line %zu cannot be read, at byte %td",
             name, line, in - raw + 1);
    return failure;
}

struct conversion encoding_convert(const char *name, const char *raw, size_t raw_bytes) {
    /* To iconv, "" is the locale's encoding, and a slash starts options such as //IGNORE. */
    iconv_t converter = iconv_open("UTF-8", *name && !strchr(name, '/') ? name : "no such name");
    if ((intptr_t)converter == -1) {
        struct conversion failure = {.outcome = CONVERSION_UNKNOWN_NAME};
        snprintf(failure.message, sizeof failure.message,
                 "unknown encoding '%.40s'; use a name such as UTF-16, Windows-1252 or Shift_JIS",
                 name);
        return failure;
    }
    struct conversion conversion = run_iconv(converter, name, raw, raw_bytes);
    iconv_close(converter);
    return conversion;
}
