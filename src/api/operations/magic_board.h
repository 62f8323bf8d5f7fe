/* /magic-board: the request and its result. */
#ifndef TAQUIN_API_OPERATIONS_MAGIC_BOARD_H
#define TAQUIN_API_OPERATIONS_MAGIC_BOARD_H

#include "api/fields.h"

/* Each place's tile, named by its place in the start. */
struct magic_tiles {
    uint8_t tiles[TAQUIN_MAGIC_CELLS];
};

extern const struct magic_tiles MAGIC_START;

struct magic_request {
    struct api_request request;
    taquin_magic *magic;
    int64_t max_moves;
    bool wants_route;
    bool has_moves; /* to check */
    /* Once it has run: */
    taquin_magic_result *result;
    taquin_status status; /* the result's, unless that exceeds max_moves */
    struct {
        bool solves, optimal;
        struct magic_tiles reached;
    } check;
};

#endif
