/* /render: the request and its result. */
#ifndef TAQUIN_API_OPERATIONS_RENDER_H
#define TAQUIN_API_OPERATIONS_RENDER_H

#include "api/move_text.h"
#include "api/picture.h"

struct render_request {
    struct api_request request;
    int64_t cell_px;
    bool is_tinted;
    struct move_text moves; /* its text is NULL for a still picture */
    taquin_style style;
    taquin_metric metric;
    /* Once it has run: */
    taquin_verdict *verdict; /* on the moves, which may be none */
    uint16_t *distances;     /* for a tint: before the moves, and then after them */
};

/* Draws the picture of a request that has run. False when out of memory. */
bool render_draw(const struct render_request *render, struct text_sink out);

#endif
