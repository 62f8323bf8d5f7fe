/* /scramble: the request and its result. */
#ifndef TAQUIN_API_OPERATIONS_SCRAMBLE_H
#define TAQUIN_API_OPERATIONS_SCRAMBLE_H

#include "api/api.h"

enum { MAX_SEED_BYTES = 256 };

struct scramble_request {
    struct api_request request;
    /* A front end that sets `on_board` before the run takes the boards itself, as they come. */
    taquin_scramble_options options;
    char seed[MAX_SEED_BYTES + 1];
    bool is_seeded;
    taquin_deal *deal; /* once it has run */
};

/* Why a deal is partial; NULL when it is complete. */
const char *scramble_reason(const struct scramble_request *scramble);

#endif
