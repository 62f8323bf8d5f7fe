/* /solve, and /hint, which adds the next moves to it: the request and its result. */
#ifndef TAQUIN_API_OPERATIONS_SOLVE_REQUEST_H
#define TAQUIN_API_OPERATIONS_SOLVE_REQUEST_H

#include "api/move_text.h"

struct solve_request {
    struct api_request request;
    taquin_solve_options options; /* a front end may set `on_bound` before the run */
    struct move_text in_hand;     /* its text is NULL when there is no such solution */
    taquin_style style;
    bool wants_route;
    /* Once it has run: */
    taquin_result *result;
};

#endif
