/* Both directions of the one quoting rule. */
#include "text/quoting.h"

#include "text/meter.h"

#include <string.h>

static bool put_to_file(void *file, const char *text, size_t bytes) {
    return fwrite(text, 1, bytes, file) == bytes;
}

struct text_sink text_sink_of_file(FILE *file) {
    return (struct text_sink){.put = put_to_file, .context = file};
}

static bool needs_quotes(const char *label, enum label_setting setting) {
    if (setting == LABEL_AMONG_MOVES) return strpbrk(label, " \t\n,;[]#\"'") != NULL;
    /* In a board, a quote matters only at the start, and a row of strokes would be a border. */
    return strpbrk(label, " \t,;|/()[]{}#:=") || is_quote(*label) ||
           (*label && !label[strspn(label, "+-`~")]);
}

bool label_write(const char *label, enum label_setting setting, struct text_sink sink) {
    return needs_quotes(label, setting) ? label_write_quoted(label, strlen(label), sink)
                                        : sink.put(sink.context, label, strlen(label));
}

bool label_write_quoted(const char *label, size_t bytes, struct text_sink sink) {
    const char *quote = memchr(label, '"', bytes) && !memchr(label, '\'', bytes) ? "'" : "\"";
    const char *end = label + bytes;
    if (!sink.put(sink.context, quote, 1)) return false;
    for (const char *inner; (inner = memchr(label, *quote, (size_t)(end - label)));
         label = inner + 1)
        if (!sink.put(sink.context, label, (size_t)(inner + 1 - label)) ||
            !sink.put(sink.context, quote, 1))
            return false;
    return sink.put(sink.context, label, (size_t)(end - label)) && sink.put(sink.context, quote, 1);
}

const char *label_closing_quote(const char *open, const char *end, struct meter *meter) {
    for (const char *at = open + 1; at < end && meter_spend(meter, WORK_BYTE); at++) {
        if (*at != *open) continue;
        if (*at != '"' || at + 1 == end || at[1] != '"') return at;
        at++;
    }
    return NULL;
}

size_t label_unquote(char *out, const char *inside, size_t bytes) {
    size_t count = 0;
    for (size_t i = 0; i < bytes; i++) {
        out[count++] = inside[i];
        if (inside[i] == '"') i++;
    }
    return count;
}
