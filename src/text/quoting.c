#include "text/quoting.h"

#include "core/array.h"
#include "text/characters.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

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

/* Passes "\uXXXX" and returns its number; or -1. The closing quote ends any attempt. */
static int32_t pass_code_unit(const char **at) {
    char digits[5] = "";
    if (strncmp(*at, "\\u", 2) != 0) return -1;
    for (int i = 0; i < 4; i++) {
        digits[i] = (*at)[2 + i];
        if (!isxdigit((uint8_t)digits[i])) return -1;
    }
    *at += 6;
    return (int32_t)strtol(digits, NULL, 16);
}

/* Passes one escape of JSON, and returns its code point; 0 or less if it has none. */
static int32_t pass_escape(const char **at) {
    static const char LETTERS[] = "\"\\/bfnrt";
    static const char MEANINGS[] = "\"\\/\b\f\n\r\t";
    enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };
    const char *letter = strchr(LETTERS, (*at)[1]);
    if (letter) {
        *at += 2;
        return MEANINGS[letter - LETTERS];
    }
    int32_t high = pass_code_unit(at);
    if (high < 0 || utf8proc_codepoint_valid(high)) return high;
    int32_t low = high < LOW_SURROGATE ? pass_code_unit(at) : -1;
    if (low < LOW_SURROGATE || utf8proc_codepoint_valid(low)) return -1;
    return 0x10000 + ((high - HIGH_SURROGATE) << SURROGATE_BITS) + (low - LOW_SURROGATE);
}

/* cJSON is not used here: Debian has no static build of it, and the library must link statically.
 */
static bool undo_escapes(struct span *inside, struct string_pool *pool) {
    char *plain = calloc(inside->bytes + 1, 1);
    char *out = plain;
    for (const char *at = inside->start; plain && at < span_end(*inside);) {
        if (*at != '\\') {
            *out++ = *at;
            at += *at == '"' ? 2 : 1;
            continue;
        }
        int32_t point = pass_escape(&at);
        if (point <= 0) {
            free(plain);
            return true;
        }
        out += utf8proc_encode_char(point, (uint8_t *)out);
    }
    return pool_keep(pool, plain, inside);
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
