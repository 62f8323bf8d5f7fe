#include "api/problem.h"

#include "core/printable.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    int status;
    const char *code, *title;
} PROBLEMS[] = {
    [API_BAD_REQUEST] = {400, "bad_request", "Bad request"},
    [API_INVALID_JSON] = {400, "invalid_json", "Invalid JSON"},
    [API_INVALID_FIELD] = {400, "invalid_field", "Invalid field"},
    [API_INVALID_BOARD] = {400, "invalid_board", "Invalid board"},
    [API_INVALID_MOVES] = {400, "invalid_moves", "Invalid moves"},
    [API_LIMIT_EXCEEDED] = {400, "limit_exceeded", "Limit exceeded"},
    [API_NOT_FOUND] = {404, "not_found", "Not found"},
    [API_METHOD_NOT_ALLOWED] = {405, "method_not_allowed", "Method not allowed"},
    [API_BODY_TOO_LARGE] = {413, "body_too_large", "Body too large"},
    [API_UNSUPPORTED_ENCODING] = {415, "unsupported_encoding", "Unsupported encoding"},
    [API_HEADERS_TOO_LARGE] = {431, "headers_too_large", "Headers too large"},
    [API_OVERLOADED] = {503, "overloaded", "Overloaded"},
    [API_SHUTTING_DOWN] = {503, "shutting_down", "Shutting down"},
    [API_INTERNAL] = {500, "internal", "Internal error"},
    [API_OUT_OF_MEMORY] = {500, "out_of_memory", "Out of memory"},
    [API_MISSING] = {404, "missing", "No answer yet"},
};

bool api_fail(struct api_problem *problem, enum api_code code, const char *field,
              const char *format, ...) {
    *problem = (struct api_problem){.code = code};
    snprintf(problem->field, sizeof problem->field, "%s", field ? field : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
    make_printable(problem->field);
    make_printable(problem->detail);
    return false;
}

bool api_fail_as(struct api_problem *problem, const taquin_error *error) {
    static const enum api_code codes[] = {
        [TAQUIN_OK] = API_INTERNAL,
        [TAQUIN_INVALID_ARGUMENT] = API_INVALID_FIELD,
        [TAQUIN_INVALID_BOARD] = API_INVALID_BOARD,
        [TAQUIN_INVALID_MOVES] = API_INVALID_MOVES,
        [TAQUIN_LIMIT_EXCEEDED] = API_LIMIT_EXCEEDED,
        [TAQUIN_OUT_OF_MEMORY] = API_OUT_OF_MEMORY,
        [TAQUIN_STOPPED] = API_SHUTTING_DOWN,
        [TAQUIN_BAD_TABLE] = API_INTERNAL,
        [TAQUIN_INTERNAL] = API_INTERNAL,
        [TAQUIN_OUTDATED_TABLE] = API_INTERNAL,
    };
    api_fail(problem, codes[error->code], error->field, "%s", error->message);
    problem->line = error->line;
    return false;
}

bool api_fail_no_memory(struct api_problem *problem) {
    return api_fail(problem, API_OUT_OF_MEMORY, NULL, "out of memory");
}

bool api_fail_no_buffer(struct api_problem *problem) {
    return api_fail(problem, API_OVERLOADED, NULL,
                    "the memory for large bodies and replies is in use; try again shortly");
}

int api_problem_http_status(const struct api_problem *problem) {
    return PROBLEMS[problem->code].status;
}

void write_problem(struct writer *writer, const char *key, const struct api_problem *problem) {
    char type[64];
    snprintf(type, sizeof type, "urn:taquin:problem:%s", PROBLEMS[problem->code].code);
    write_open(writer, key, '{');
    write_string(writer, "type", type);
    write_integer(writer, "status", PROBLEMS[problem->code].status);
    write_string(writer, "title", PROBLEMS[problem->code].title);
    write_string(writer, "detail", problem->detail);
    write_string(writer, "code", PROBLEMS[problem->code].code);
    if (problem->field[0]) write_string(writer, "field", problem->field);
    write_close(writer, '}');
}

size_t api_problem_json(const struct api_problem *problem, char json[API_PROBLEM_JSON_BYTES]) {
    struct writer writer = {.capacity = API_PROBLEM_JSON_BYTES, .is_fixed = true};
    writer.text = json;
    write_problem(&writer, NULL, problem);
    return writer.bytes;
}
