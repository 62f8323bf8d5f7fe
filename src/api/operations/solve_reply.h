/* The JSON reply of /solve and /hint. */
#ifndef TAQUIN_API_OPERATIONS_SOLVE_REPLY_H
#define TAQUIN_API_OPERATIONS_SOLVE_REPLY_H

#include "api/api.h"
#include "app/writer.h"

/* An api_handler's `write`, for a struct solve_request. */
void solve_reply_write(const struct api_request *request, struct writer *writer);

#endif
