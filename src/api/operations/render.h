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
    char *svg;
    size_t svg_bytes;
};

#endif
