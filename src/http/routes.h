/* Which code answers a path. */
#ifndef TAQUIN_HTTP_ROUTES_H
#define TAQUIN_HTTP_ROUTES_H

#include "api/api.h"

#include <microhttpd.h>

struct exchange;

struct route {
    const char *label;   /* in metrics; one of a few static strings */
    const char *methods; /* for the header Allow */
    enum MHD_Result (*answer)(struct exchange *exchange);
    bool takes_large_body;
    const struct api_operation *operation;
    const struct asset *asset;
};

/* False, with the problem, for an unknown path or a wrong method. The label is set either way. */
bool route_find(const char *path, const char *method, struct route *route,
                struct api_problem *problem);

#endif
