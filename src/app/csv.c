#include "app/csv.h"

#include "app/escape.h"
#include "text/characters.h"
#include "text/quoting.h"

/* A number with a sign, such as -1 or +2.5, is harmless. */
static bool could_be_formula(struct span text) {
    if (text.bytes > 0 && (*text.start == '\t' || *text.start == '\r')) return true;
    text = span_trimmed(text);
    if (text.bytes == 0 || !strchr("=+-@", character_at(text.start).kin)) return false;
    bool is_number = text.bytes > 1 && (*text.start == '-' || *text.start == '+');
    for (size_t i = 1; i < text.bytes && is_number; i++)
        is_number = is_digit(text.start[i]) || text.start[i] == '.';
    return !is_number;
}

/* Some spreadsheets cut a row at semicolons or tabs. */
static bool needs_quotes(struct span text) {
    for (size_t i = 0; i < text.bytes; i++)
        if (text.start[i] <= ';' && text.start[i] > 0 && strchr("\",;\t\r\n", text.start[i]))
            return true;
    return text.bytes > 0 && (*text.start == ' ' || span_end(text)[-1] == ' ');
}

void csv_put_text(struct text_sink out, struct span text, const char *end) {
    bool is_quoted = needs_quotes(text);
    if (is_quoted) sink_puts(out, "\"");
    if (could_be_formula(text)) sink_puts(out, "'");
    const char *unsent = text.start;
    for (size_t i = 0; is_quoted && i < text.bytes; i++) {
        const char *at = text.start + i;
        bool is_crlf = i + 1 < text.bytes && memcmp(at, "\r\n", 2) == 0;
        bool is_line_break = *at == '\n' || is_crlf;
        if (*at != '"' && *at != '\t' && !is_line_break) continue;
        escape_unprintable(unsent, (size_t)(at - unsent), out);
        sink_put(out, at, 1);
        if (*at == '"') sink_put(out, at, 1);
        unsent = at + 1;
    }
    if (text.bytes > 0) escape_unprintable(unsent, (size_t)(span_end(text) - unsent), out);
    if (is_quoted) sink_puts(out, "\"");
    sink_puts(out, end);
}

void csv_put_json(struct text_sink out, const char *json, const char *end) {
    if (*json != '"') {
        if (*json != 'n') sink_put(out, json, strcspn(json, ",}"));
        sink_puts(out, end);
        return;
    }
    struct span text = {json + 1, 0};
    while (text.start[text.bytes] != '"') text.bytes += text.start[text.bytes] == '\\' ? 2 : 1;
    struct string_pool pool = {0};
    quote_undo(&text, QUOTES_OF_JSON, &pool);
    csv_put_text(out, text, end);
    pool_free(&pool);
}
