/* The request of /solve and /hint, which solve.c reads and runs, and solve_reply.c answers. */
#ifndef TAQUIN_API_OPERATIONS_SOLVE_REPLY_H
#define TAQUIN_API_OPERATIONS_SOLVE_REPLY_H

#include "api/reply.h"

struct solve_request {
    struct api_request request;
    int64_t mode, max_nodes, max_solutions;
    bool is_hint;
};

/* Its fields as the library takes them, but for its budget, style and moves. */
taquin_solve_options solve_options_of(const struct solve_request *solve);

void write_solve(const struct api_request *request, struct writer *writer);
bool print_solve(const struct api_request *request, const struct api_plain *plain);
bool print_hint(const struct api_request *request, const struct api_plain *plain);

#endif
