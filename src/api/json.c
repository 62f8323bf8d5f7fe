/* A strict scan of the tokens, which also limits depth and size and finds the id; then cJSON. */
#include "api/json.h"

#include "text/utf8.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { MAX_DEPTH = 16 };
enum { BYTES_PER_POLL = 128 << 10 };

struct json_scan {
    const char *text, *at, *end;
    const char *polled; /* up to here */
    const taquin_budget *budget;
    struct api_problem *problem;
};

static bool may_go_on(struct json_scan *scan) {
    if (scan->at - scan->polled < BYTES_PER_POLL) return true;
    scan->polled = scan->at;
    const taquin_budget *budget = scan->budget;
    bool is_stopped = budget && budget->should_stop && budget->should_stop(budget->context);
    return !is_stopped ||
           api_fail(scan->problem, API_SHUTTING_DOWN, NULL, "stopped while reading the request");
}

static bool fail_at(const struct json_scan *scan, const char *at, const char *fault) {
    int shown = scan->end - at < 20 ? (int)(scan->end - at) : 20;
    if (shown == 0)
        return api_fail(scan->problem, API_INVALID_JSON, NULL, "the JSON ends too soon");
    return api_fail(scan->problem, API_INVALID_JSON, NULL, "%s at byte %td, near '%.*s'", fault,
                    at - scan->text + 1, shown, at);
}

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

static const char *past_spaces(const char *at, const char *end) {
    while (at < end && is_space(*at)) at++;
    return at;
}

static const char *past_bom(struct span text) {
    return text.bytes >= 3 && memcmp(text.start, "\xef\xbb\xbf", 3) == 0 ? text.start + 3
                                                                         : text.start;
}

static bool starts_with(const char *at, const char *end, const char *prefix) {
    return (size_t)(end - at) >= strlen(prefix) && memcmp(at, prefix, strlen(prefix)) == 0;
}

/* Passes opening braces, white space, and the comments that a hand-written object may hold. */
static const char *first_word(const char *at, const char *end) {
    while (at < end) {
        if (*at == '{' || is_space(*at)) {
            at++;
        } else if (starts_with(at, end, "//") || starts_with(at, end, "/*")) {
            const char *closer = at[1] == '/' ? "\n" : "*/";
            const char *close = memmem(at + 2, (size_t)(end - at - 2), closer, strlen(closer));
            at = close ? close + strlen(closer) : end;
        } else {
            break;
        }
    }
    return at;
}

static const char *past_quoted(const char *at, const char *end) {
    char quote = *at++;
    while (at < end && *at != quote) at += *at == '\\' && end - at > 1 ? 2 : 1;
    return at < end ? at + 1 : end;
}

static const char *past_bare(const char *at, const char *end) {
    for (at++; at < end && !is_space(*at) && !strchr(":=,}", *at);) at++;
    return at;
}

bool json_starts_object(struct span text) {
    const char *end = span_end(text);
    const char *brace = past_spaces(past_bom(text), end);
    if (brace == end || *brace != '{') return false;
    const char *word = first_word(brace, end);
    if (word == end || *word == '}') return true;
    bool is_quoted = *word == '"' || *word == '\'';
    const char *next = past_spaces((is_quoted ? past_quoted : past_bare)(word, end), end);
    if (next == end || *next == ':' || *next == '=') return true;
    /* The usual first key, with its colon forgotten. */
    word += is_quoted;
    return *next != ',' && (starts_with(word, end, "board") || starts_with(word, end, "target"));
}

static bool scan_escape(struct json_scan *scan) {
    const char *start = scan->at;
    if (scan->end - start < 2) return fail_at(scan, scan->end, "");
    scan->at += 2;
    if (start[1] != 'u') return true;
    for (; scan->at < start + 6; scan->at++)
        if (scan->at == scan->end || !isxdigit((unsigned char)*scan->at))
            return fail_at(scan, start, "a broken \\u escape");
    return memcmp(start, "\\u0000", 6) != 0 || fail_at(scan, start, "a NUL character");
}

static bool scan_string(struct json_scan *scan) {
    for (scan->at++; scan->at < scan->end && *scan->at != '"';) {
        if (!may_go_on(scan)) return false;
        if ((unsigned char)*scan->at < ' ')
            return fail_at(scan, scan->at, "an unescaped control character");
        if (*scan->at != '\\')
            scan->at++;
        else if (!scan_escape(scan))
            return false;
    }
    return scan->at++ < scan->end || fail_at(scan, scan->end, "");
}

static bool take(struct json_scan *scan, const char *characters) {
    bool is_there = scan->at < scan->end && *scan->at && strchr(characters, *scan->at);
    scan->at += is_there;
    return is_there;
}

static bool take_digits(struct json_scan *scan) {
    const char *start = scan->at;
    while (scan->at < scan->end && isdigit((unsigned char)*scan->at)) scan->at++;
    return scan->at > start;
}

static bool scan_number(struct json_scan *scan) {
    const char *start = scan->at;
    take(scan, "-");
    bool is_valid = take(scan, "0") ? !take_digits(scan) : take_digits(scan);
    if (is_valid && take(scan, ".")) is_valid = take_digits(scan);
    if (is_valid && take(scan, "eE")) {
        take(scan, "+-");
        is_valid = take_digits(scan);
    }
    return is_valid || fail_at(scan, start, "a malformed number");
}

static bool scan_token(struct json_scan *scan, int *depth, size_t *values) {
    char c = *scan->at;
    if (c == '"') return scan_string(scan);
    if (c == '-' || isdigit((unsigned char)c)) return scan_number(scan);
    if ((unsigned char)c < ' ' && !is_space(c))
        return fail_at(scan, scan->at, "a control character");
    *depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    *values += c == ',' || c == '[' || c == '{';
    if (*depth > MAX_DEPTH) return fail_at(scan, scan->at, "nesting deeper than 16 levels");
    scan->at++;
    return *values <= JSON_MAX_VALUES ||
           api_fail(
               scan->problem, API_LIMIT_EXCEEDED, NULL,
               "the JSON holds %zu values or more; the limit is %d, so send long lists as text",
               *values, JSON_MAX_VALUES);
}

/* Whether a token is the string "id", in which either letter may be an escape. */
static bool spells_id(const char *token, size_t bytes) {
    static const char *const spellings[] = {"\"id\"", "\"\\u0069d\"", "\"i\\u0064\"",
                                            "\"\\u0069\\u0064\""};
    for (size_t i = 0; *token == '"' && i < sizeof spellings / sizeof *spellings; i++)
        if (bytes == strlen(spellings[i]) && memcmp(token, spellings[i], bytes) == 0) return true;
    return false;
}

static bool scan_text(struct json_scan *scan, struct span *id) {
    int depth = 0;
    size_t values = 0;
    while (scan->at < scan->end) {
        const char *start = scan->at;
        bool ends_member = depth == 1 && (*start == ',' || *start == '}');
        if (ends_member && id->start && id->bytes == 0) id->bytes = (size_t)(start - id->start);
        if (!may_go_on(scan) || !scan_token(scan, &depth, &values)) return false;
        if (depth != 1 || id->start || !spells_id(start, (size_t)(scan->at - start))) continue;
        const char *colon = past_spaces(scan->at, scan->end);
        if (colon < scan->end && *colon == ':') id->start = past_spaces(colon + 1, scan->end);
    }
    while (id->bytes > 0 && is_space(id->start[id->bytes - 1])) id->bytes--;
    return depth <= 0 || fail_at(scan, scan->end, "");
}

cJSON *json_parse_object(struct span text, const taquin_budget *budget, struct span *id,
                         struct api_problem *problem) {
    const char *start = past_spaces(past_bom(text), span_end(text));
    struct json_scan scan = {.text = text.start,
                             .at = start,
                             .end = span_end(text),
                             .polled = start,
                             .budget = budget,
                             .problem = problem};
    struct span found = {0};
    taquin_error error;
    if (!utf8_check(text.start, text.bytes, TAQUIN_INVALID_ARGUMENT, NULL, &error)) {
        api_fail(problem, API_INVALID_JSON, NULL, "%s", error.message);
        return NULL;
    }
    bool is_object = start < scan.end && *start == '{';
    if (!is_object) fail_at(&scan, start, "no JSON object");
    if (!is_object || !scan_text(&scan, &found)) return NULL;
    /* cJSON cannot poll, so it must hold no lock: one long text would stall every other request. It
     * is thread-safe as long as nothing calls cJSON_GetErrorPtr, the only reader of the global
     * error record that each parse writes. */
    const char *stop = start;
    errno = 0;
    cJSON *json = cJSON_ParseWithLengthOpts(start, (size_t)(scan.end - start), &stop, false);
    bool lacks_memory = errno == ENOMEM;
    if (json && past_spaces(stop, scan.end) == scan.end) {
        if (id) *id = found;
        return json;
    }
    if (!json && lacks_memory)
        api_fail_no_memory(problem);
    else if (json)
        fail_at(&scan, past_spaces(stop, scan.end),
                "more text after the JSON (for many, one a line, use /batch or taquin batch)");
    else
        fail_at(&scan, stop, "a syntax error");
    cJSON_Delete(json);
    return NULL;
}
