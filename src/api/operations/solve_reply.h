/* The JSON reply of /solve and /hint. */
#ifndef TAQUIN_API_OPERATIONS_SOLVE_REPLY_H
#define TAQUIN_API_OPERATIONS_SOLVE_REPLY_H

#include "api/api.h"
#include "app/writer.h"

/* An api_handler's `write`, for a struct solve_request. */
void solve_reply_write(const struct api_request *request, struct writer *writer);

enum { REASON_BYTES = 300 };

/* Writes why a request's result is undecided into `reason`, and returns that. */
const char *solve_undecided_reason(const struct api_request *request, char reason[REASON_BYTES]);

#endif
