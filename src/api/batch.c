/* The framing of a batch: JSON Lines in, and a line for each refusal out. */
#include "api/problem.h"
#include "text/utf8.h"

#include <ctype.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

bool api_batch_next_line(struct api_slice *rest, struct api_slice *line) {
    const char *end = rest->start + rest->bytes;
    const char *at = rest->start + strspn(rest->start, " \t\r\n");
    while (strncmp(at, "\xef\xbb\xbf", 3) == 0) at += 3 + strspn(at + 3, " \t\r\n");
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    if (!line_end) line_end = end;
    *line = (struct api_slice){at, (size_t)(line_end - at)};
    *rest = (struct api_slice){line_end, (size_t)(end - line_end)};
    return at < end;
}

static bool leaves_bracket_open(struct api_slice line) {
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < line.bytes; i++)
        depth += (line.start[i] == '[') - (line.start[i] == ']');
    return depth > 0;
}

bool api_batch_check_start(struct api_slice line, bool is_alone, struct api_problem *problem) {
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

bool api_line_refusal(struct api_slice id, const struct api_problem *problem,
                      struct api_json *reply) {
    struct writer writer = {0};
    write_open(&writer, NULL, '{');
    if (id.bytes == 0) id = (struct api_slice){"null", 4};
    write_echo(&writer, "id", id.start, id.bytes);
    write_problem(&writer, "error", problem);
    write_close(&writer, '}');
    if (writer_failed(&writer)) free(writer.text);
    *reply = writer_failed(&writer) ? (struct api_json){0}
                                    : (struct api_json){writer.text, writer.bytes};
    return reply->text != NULL;
}
