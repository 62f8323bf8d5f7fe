/* /scatter: the request and its result. */
#ifndef TAQUIN_API_OPERATIONS_SCATTER_H
#define TAQUIN_API_OPERATIONS_SCATTER_H

#include "api/api.h"

struct scatter_request {
    struct api_request request;
    bool wants_heuristics;
    /* Once it has run: */
    int64_t scatter;
    int64_t linear_conflict, pattern_database; /* if wanted; the second may be TAQUIN_UNKNOWN */
    uint16_t *distances;                       /* of the tile on each cell */
};

#endif
