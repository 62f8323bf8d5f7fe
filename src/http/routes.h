/* Which code answers a path. */
#ifndef TAQUIN_HTTP_ROUTES_H
#define TAQUIN_HTTP_ROUTES_H

#include "http/exchange.h"

/* False, with the problem, for an unknown path or a wrong method. The label is set either way. */
bool route_find(const char *path, bool has_query, const char *method, struct route *route,
                struct api_problem *problem);

#endif
