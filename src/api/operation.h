/* What an operation is made of. A new one is a file in operations/ and a row in operations.c. */
#ifndef TAQUIN_API_OPERATION_H
#define TAQUIN_API_OPERATION_H

#include "api/fields.h"
#include "api/problem.h"

/* An operation's own request begins with a struct api_request, and holds its typed result too. */
struct api_handler {
    size_t request_bytes;
    /* Fills in a request that is zeroed but for its operation, service and time limit. */
    bool (*read)(struct api_request *, const struct fields *, struct api_problem *);
    /* Finds the result, and sets the outcome and nodes. */
    bool (*run)(struct api_request *, const taquin_budget *, struct api_problem *);
    /* Writes the members of the reply's object; or for a bare reply, all of it. */
    void (*write)(const struct api_request *, struct writer *);
    void (*release)(struct api_request *);
};

extern const struct api_operation SCATTER_OPERATION, SOLVE_OPERATION, HINT_OPERATION,
    VERIFY_OPERATION, SCRAMBLE_OPERATION, MAGIC_BOARD_OPERATION, RENDER_OPERATION;

#endif
