/* What an operation is made of. A new one is a file in operations/ and a row in request.c. */
#ifndef TAQUIN_API_OPERATION_H
#define TAQUIN_API_OPERATION_H

#include "api/fields.h"
#include "api/problem.h"

/* The first member of each operation's own request. */
struct api_request {
    const struct api_operation *operation;
    const struct api_service *service;
    bool needs_worker;
    int64_t time_limit_ms;
    taquin_puzzle *puzzle; /* released with the request */
};

struct api_handler {
    size_t request_bytes;
    /* Fills in a request that is zeroed beyond its first two members. */
    bool (*read)(struct api_request *, const struct fields *, struct api_problem *);
    /* Writes the members of the reply's object, and sets its outcome and nodes. */
    bool (*run)(const struct api_request *, const taquin_budget *, struct writer *,
                struct api_reply *, struct api_problem *);
    void (*release)(struct api_request *); /* may be NULL */
};

extern const struct api_operation SCATTER_OPERATION, SOLVE_OPERATION, HINT_OPERATION,
    VERIFY_OPERATION, SCRAMBLE_OPERATION, MAGIC_BOARD_OPERATION;

/* Reads a request from fields, and releases them. */
struct api_request *request_from_fields(const struct api_service *service, struct fields *fields,
                                        bool were_read, struct api_problem *problem);
/* api_request_run, for a reply that starts with `id` unless that is empty. */
bool request_run(const struct api_request *request, const taquin_budget *budget, int64_t waited_ms,
                 struct json_slice id, struct api_reply *reply, struct api_problem *problem);

#endif
