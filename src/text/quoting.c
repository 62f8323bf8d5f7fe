#include "text/quoting.h"

#include "core/array.h"
#include "text/characters.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

static bool needs_quotes(const char *label, enum label_setting setting) {
    const char *marks = setting == LABEL_IN_BOARD ? ",;|/()[]{}#:=>" : ",;[]#\"'";
    /* A row of strokes would be a border. */
    bool has_only_strokes = setting == LABEL_IN_BOARD;
    if (is_quote(character_at(label).kin)) return true;
    for (const char *at = label; *at; at += character_at(at).bytes) {
        uint8_t kin = character_at(at).kin;
        if (kin <= ' ' || strchr(marks, kin)) return true;
        has_only_strokes = has_only_strokes && (kin == KIN_STROKE || strchr("+-`~", kin));
    }
    return has_only_strokes;
}

bool label_write(const char *label, enum label_setting setting, struct text_sink sink) {
    bool is_number = label[strspn(label, "0123456789")] == '\0';
    if (!is_number && needs_quotes(label, setting)) return label_write_quoted(span_of(label), sink);
    return sink_puts(sink, label);
}

bool label_write_quoted(struct span label, struct text_sink sink) {
    const char *quote = span_has(label, '"') && !span_has(label, '\'') ? "'" : "\"";
    bool is_written = sink_puts(sink, quote);
    while (is_written && label.bytes > 0) {
        const char *inner = memchr(label.start, *quote, label.bytes);
        struct span piece = inner ? span_between(label.start, inner + 1) : label;
        is_written = sink_put(sink, piece.start, piece.bytes) && (!inner || sink_puts(sink, quote));
        label = span_between(span_end(piece), span_end(label));
    }
    return is_written && sink_puts(sink, quote);
}

const char *quote_closing(const char *open, const char *end, enum quote_style style) {
    struct character opener = character_at(open);
    for (const char *at = open + opener.bytes; at < end; at += character_at(at).bytes) {
        /* Between ASCII quotes, a typographic one is an ordinary character. */
        bool closes = opener.bytes == 1 ? *at == *open : character_at(at).kin == opener.kin;
        bool may_escape = *open == '"' && at + 1 < end;
        bool is_doubled = may_escape && closes && at[1] == '"';
        bool is_escape = may_escape && style == QUOTES_OF_JSON && *at == '\\';
        if (is_doubled || is_escape)
            at++;
        else if (closes)
            return at;
    }
    return NULL;
}

const char *quote_finder_closing(struct quote_finder *finder, const char *open, const char *end) {
    struct character opener = character_at(open);
    const char **scanned_until = &finder->scanned_until[opener.kin == '"'][opener.bytes == 1];
    if (*scanned_until && open < *scanned_until) return NULL;
    const char *close = quote_closing(open, end, QUOTES_OF_CSV);
    *scanned_until = close ? close : end;
    return close;
}

bool pool_keep(struct string_pool *pool, char *string, struct span *text) {
    if (!string || !ARRAY_RESERVE(pool->strings, pool->capacity, pool->count + 1)) {
        free(string);
        return false;
    }
    pool->strings[pool->count++] = string;
    *text = span_of(string);
    return true;
}

void pool_free(struct string_pool *pool) {
    for (size_t i = 0; i < pool->count; i++) free(pool->strings[i]);
    free(pool->strings);
    *pool = (struct string_pool){0};
}

static bool undo_escapes(struct span *inside, struct string_pool *pool) {
    if (memmem(inside->start, inside->bytes, "\\u0000", 6)) return true;
    cJSON *json = cJSON_ParseWithLength(inside->start - 1, inside->bytes + 2);
    bool has_memory = !json || pool_keep(pool, strdup(json->valuestring), inside);
    cJSON_Delete(json);
    return has_memory;
}

bool quote_undo(struct span *inside, enum quote_style style, struct string_pool *pool) {
    if (style == QUOTES_OF_JSON && span_has(*inside, '\\')) return undo_escapes(inside, pool);
    if (!span_has(*inside, '"')) return true;
    char *plain = calloc(inside->bytes + 1, 1);
    for (size_t from = 0, to = 0; plain && from < inside->bytes; from++) {
        plain[to++] = inside->start[from];
        if (inside->start[from] == '"') from++;
    }
    return pool_keep(pool, plain, inside);
}

/* Whether the line that starts at `at` holds only white space. */
static bool is_empty_line(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r')) at++;
    return at == end || *at == '\n';
}

const char *bracket_closing(const char *open, const char *end, const char **reached) {
    size_t depth = 0;
    uint8_t last = ' ';
    const char *at = open;
    for (; at < end; at += character_at(at).bytes) {
        bool starts_word = last <= ' ' || is_opening_bracket(last) || strchr(",;:", last);
        last = character_at(at).kin;
        if (is_opening_bracket(last)) depth++;
        if (is_closing_bracket(last) && --depth == 0) return at + character_at(at).bytes;
        if (last == '\n' && is_empty_line(at + 1, end)) break;
        if (!starts_word || at + 1 == end) continue;
        bool starts_comment = (last == '#' && at[1] == ' ') || (last == '/' && at[1] == '/');
        const char *close = is_quote(last) ? quote_closing(at, end, QUOTES_OF_JSON) : NULL;
        if (starts_comment) at = character_before(end_of_line(at, end));
        if (close && !span_has(span_between(at, close), '\n')) at = close;
    }
    *reached = at;
    return NULL;
}
