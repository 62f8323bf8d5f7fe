/* The framing of a batch, which is JSON Lines. */
#include "api/fields.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

bool api_batch_next_line(struct span *rest, struct span *line) {
    const char *end = rest->start + rest->bytes;
    const char *at = rest->start + strspn(rest->start, " \t\r\n");
    while (strncmp(at, "\xef\xbb\xbf", 3) == 0) at += 3 + strspn(at + 3, " \t\r\n");
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    if (!line_end) line_end = end;
    *line = (struct span){at, (size_t)(line_end - at)};
    *rest = (struct span){line_end, (size_t)(end - line_end)};
    return at < end;
}

static bool leaves_bracket_open(struct span line) {
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < line.bytes; i++)
        depth += (line.start[i] == '[') - (line.start[i] == ']');
    return depth > 0;
}

bool api_batch_check_start(struct span line, bool is_alone, struct api_problem *problem) {
    /* A NUL stands in every line of UTF-16, in which not even the lines' ends can be trusted. */
    taquin_error error;
    if (memchr(line.start, 0, line.bytes)) {
        utf8_check(line.start, line.bytes, TAQUIN_INVALID_ARGUMENT, NULL, &error);
        return api_fail(problem, API_INVALID_JSON, NULL, "%s", error.message);
    }
    if (line.bytes == 0 || *line.start != '[') return true;
    size_t first = 1;
    while (first < line.bytes && isspace((unsigned char)line.start[first])) first++;
    bool holds_objects = first < line.bytes && line.start[first] == '{';
    if (!is_alone && !holds_objects && !leaves_bracket_open(line)) return true;
    return api_fail(problem, API_INVALID_JSON, NULL,
                    "this is a JSON array, but a batch takes one request a line (JSON Lines); "
                    "jq -c '.[]' converts it");
}

static bool has_only_fields(const struct api_operation *operation, const cJSON *object) {
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, object)
        if (field_index(operation, span_of(item->string)) < 0) return false;
    return true;
}

enum api_form api_form_of(const struct api_operation *operation, struct span text) {
    if (!json_starts_object(text)) return API_FORM_BOARDS;
    struct span line;
    api_batch_next_line(&text, &line);
    struct api_problem problem;
    cJSON *first = json_parse_object(line, NULL, NULL, &problem);
    bool has_op = first && cJSON_GetObjectItemCaseSensitive(first, "op");
    bool is_row = first && !has_only_fields(operation, first);
    cJSON_Delete(first);
    if (has_op) return API_FORM_BATCH;
    /* Each further object starts a line with its brace and a key. */
    for (const char *at = strstr(text.start, "\n{"); at; at = strstr(at + 1, "\n{"))
        if (at[2 + strspn(at + 2, " \t\r\n")] == '"') return API_FORM_BOARDS;
    return is_row ? API_FORM_ROW : API_FORM_REQUEST;
}
