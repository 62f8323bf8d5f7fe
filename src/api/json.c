#include "api/json.h"

#include "api/problem.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

/* Each value costs cJSON about 100 bytes. Two of the largest boards stay below the limit. */
enum { MAX_DEPTH = 16, MAX_VALUES = 200000, PATIENCE_NS = 2000000, NS_PER_S = 1000000000 };

/* Every parse writes cJSON's global error record. */
static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;

struct scan {
    const char *text, *at, *end;
    struct api_problem *problem;
};

static bool fail_at(const struct scan *scan, const char *at, const char *fault) {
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

static const char *past_bom(const char *text, size_t bytes) {
    return bytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

bool json_starts_object(const char *text, size_t bytes) {
    const char *first = past_spaces(past_bom(text, bytes), text + bytes);
    return first < text + bytes && *first == '{';
}

static bool scan_escape(struct scan *scan) {
    const char *start = scan->at;
    if (scan->end - start < 2) return fail_at(scan, scan->end, "");
    scan->at += 2;
    if (start[1] != 'u') return true;
    for (; scan->at < start + 6; scan->at++)
        if (scan->at == scan->end || !isxdigit((unsigned char)*scan->at))
            return fail_at(scan, start, "a broken \\u escape");
    return memcmp(start, "\\u0000", 6) != 0 || fail_at(scan, start, "a NUL character");
}

static bool scan_string(struct scan *scan) {
    for (scan->at++; scan->at < scan->end && *scan->at != '"';) {
        utf8proc_int32_t point = (unsigned char)*scan->at;
        if (point == '\\') {
            if (!scan_escape(scan)) return false;
            continue;
        }
        utf8proc_ssize_t bytes = point < 0x80 ? 1
                                              : utf8proc_iterate((const utf8proc_uint8_t *)scan->at,
                                                                 scan->end - scan->at, &point);
        if (bytes < 1) return fail_at(scan, scan->at, "invalid UTF-8");
        if (point < ' ') return fail_at(scan, scan->at, "an unescaped control character");
        scan->at += bytes;
    }
    return scan->at++ < scan->end || fail_at(scan, scan->end, "");
}

static bool take(struct scan *scan, const char *characters) {
    bool is_there = scan->at < scan->end && *scan->at && strchr(characters, *scan->at);
    scan->at += is_there;
    return is_there;
}

static bool take_digits(struct scan *scan) {
    const char *start = scan->at;
    while (scan->at < scan->end && isdigit((unsigned char)*scan->at)) scan->at++;
    return scan->at > start;
}

static bool scan_number(struct scan *scan) {
    const char *start = scan->at;
    take(scan, "-");
    bool is_valid = take(scan, "0") ? !take_digits(scan) : take_digits(scan);
    if (is_valid && take(scan, ".")) is_valid = take_digits(scan);
    if (is_valid && take(scan, "eE")) is_valid = (take(scan, "+-"), take_digits(scan));
    return is_valid || fail_at(scan, start, "a malformed number");
}

static bool scan_token(struct scan *scan, int *depth, size_t *values) {
    char c = *scan->at;
    if (c == '"') return scan_string(scan);
    if (c == '-' || isdigit((unsigned char)c)) return scan_number(scan);
    if ((unsigned char)c < ' ' && !is_space(c))
        return fail_at(scan, scan->at, "a control character");
    *depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    *values += c == ',' || c == '[' || c == '{';
    if (*depth > MAX_DEPTH) return fail_at(scan, scan->at, "nesting deeper than 16 levels");
    scan->at++;
    return *values <= MAX_VALUES ||
           api_fail(
               scan->problem, API_LIMIT_EXCEEDED, NULL,
               "the JSON holds %zu values or more; the limit is %d, so send long lists as text",
               *values, MAX_VALUES);
}

static bool scan_text(struct scan *scan, struct json_slice *id) {
    int depth = 0;
    size_t values = 0;
    while (scan->at < scan->end) {
        const char *start = scan->at;
        if (depth == 1 && id->start && !id->bytes && (*start == ',' || *start == '}'))
            id->bytes = (size_t)(start - id->start);
        if (!scan_token(scan, &depth, &values)) return false;
        if (depth != 1 || id->start || scan->at - start != 4 || memcmp(start, "\"id\"", 4) != 0)
            continue;
        const char *colon = past_spaces(scan->at, scan->end);
        if (colon < scan->end && *colon == ':') id->start = past_spaces(colon + 1, scan->end);
    }
    while (id->bytes > 0 && is_space(id->start[id->bytes - 1])) id->bytes--;
    return depth <= 0 || fail_at(scan, scan->end, "");
}

static bool lock_parser(bool is_impatient) {
    if (!is_impatient) return pthread_mutex_lock(&parser_lock) == 0;
    if (pthread_mutex_trylock(&parser_lock) == 0) return true;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + PATIENCE_NS) / NS_PER_S;
    until.tv_nsec = (until.tv_nsec + PATIENCE_NS) % NS_PER_S;
    return pthread_mutex_timedlock(&parser_lock, &until) == 0;
}

cJSON *json_parse_object(const char *text, size_t bytes, bool is_impatient, struct json_slice *id,
                         struct api_problem *problem) {
    const char *start = past_spaces(past_bom(text, bytes), text + bytes);
    struct scan scan = {text, start, text + bytes, problem};
    struct json_slice found = {0};
    if (!json_starts_object(text, bytes)) fail_at(&scan, start, "no JSON object");
    if (!json_starts_object(text, bytes) || !scan_text(&scan, &found)) return NULL;
    if (!lock_parser(is_impatient)) {
        api_fail(problem, API_OVERLOADED, NULL, "the JSON parser is busy");
        return NULL;
    }
    const char *stop = start;
    errno = 0;
    cJSON *json = cJSON_ParseWithLengthOpts(start, (size_t)(scan.end - start), &stop, false);
    bool lacks_memory = errno == ENOMEM;
    pthread_mutex_unlock(&parser_lock);
    if (json && past_spaces(stop, scan.end) == scan.end) {
        if (id) *id = found;
        return json;
    }
    if (!json && lacks_memory)
        api_fail_no_memory(problem);
    else if (json)
        fail_at(&scan, past_spaces(stop, scan.end),
                "more text after the JSON (use /batch for many)");
    else
        fail_at(&scan, stop, "a syntax error");
    cJSON_Delete(json);
    return NULL;
}

cJSON *json_parse_own(const char *text) {
    pthread_mutex_lock(&parser_lock);
    cJSON *json = cJSON_Parse(text);
    pthread_mutex_unlock(&parser_lock);
    return json;
}

bool api_text_from_utf16(const char *text, size_t *text_bytes, char **converted,
                         struct api_problem *problem) {
    *converted = NULL;
    size_t left = *text_bytes;
    if (left < 2 || (memcmp(text, "\xff\xfe", 2) != 0 && memcmp(text, "\xfe\xff", 2) != 0))
        return true;
    size_t room = left / 2 * 3;
    char *start = malloc(room + 1);
    if (!start) return api_fail_no_memory(problem);
    char *end = start;
    char *source = (char *)text;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool is_open = (intptr_t)converter != -1;
    bool is_valid = is_open && iconv(converter, &source, &left, &end, &room) != (size_t)-1;
    if (is_open) iconv_close(converter);
    if (!is_valid) {
        free(start);
        return api_fail(problem, API_INVALID_JSON, NULL, "invalid UTF-16 at byte %td",
                        source - text + 1);
    }
    *end = '\0';
    *converted = start;
    *text_bytes = (size_t)(end - start);
    return true;
}
