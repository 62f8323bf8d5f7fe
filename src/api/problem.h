/* Why a request was refused, as RFC 9457 describes it. */
#ifndef TAQUIN_API_PROBLEM_H
#define TAQUIN_API_PROBLEM_H

#include "app/writer.h"

enum api_code {
    API_BAD_REQUEST,
    API_INVALID_JSON,
    API_INVALID_FIELD,
    API_INVALID_BOARD,
    API_INVALID_MOVES,
    API_LIMIT_EXCEEDED,
    API_NOT_FOUND,
    API_METHOD_NOT_ALLOWED,
    API_BODY_TOO_LARGE,
    API_UNSUPPORTED_ENCODING,
    API_HEADERS_TOO_LARGE,
    API_OVERLOADED,
    API_SHUTTING_DOWN,
    API_INTERNAL,
    API_OUT_OF_MEMORY,
    API_MISSING /* a job has no answer for the request yet */
};

struct api_problem {
    enum api_code code;
    uint32_t line;  /* of the board's text, from 1; or 0 */
    char field[64]; /* at fault; or "" */
    char detail[640];
};

/* Each of these fills in a problem and returns false. Users' text in it is made printable. */
bool api_fail(struct api_problem *problem, enum api_code code, const char *field,
              const char *format, ...) __attribute__((format(printf, 4, 5)));
bool api_fail_as(struct api_problem *problem, const taquin_error *error);
bool api_fail_no_memory(struct api_problem *problem);
/* For a body or a reply that the server has no room for now. */
bool api_fail_no_buffer(struct api_problem *problem);

int api_problem_http_status(const struct api_problem *problem);

/* Writes the problem as an object. `key` is NULL unless that is a member of another. */
void write_problem(struct writer *writer, const char *key, const struct api_problem *problem);

/* Writes the problem's JSON without allocating, and returns its length. */
enum { API_PROBLEM_JSON_BYTES = 2048 };
size_t api_problem_json(const struct api_problem *problem, char json[API_PROBLEM_JSON_BYTES]);

#endif
