#include "http/routes.h"

#include "http/assets.h"
#include "http/batch.h"
#include "http/call.h"
#include "http/metrics_page.h"
#include "http/reply.h"
#include "http/status.h"

#include <string.h>

static const char GET[] = "GET, HEAD";
static const char POST[] = "POST";
static const char GET_OR_POST[] = "GET, HEAD, POST";

static const struct route FIXED_ROUTES[] = {
    {.label = "batch",
     .methods = POST,
     .answer = batch_answer,
     .takes_large_body = true,
     .is_streamed = true},
    {.label = "healthz", .methods = GET, .answer = status_answer_health},
    {.label = "readyz", .methods = GET, .answer = status_answer_ready},
    {.label = "info", .methods = GET, .answer = status_answer_info},
    {.label = "metrics", .methods = GET, .answer = metrics_page_answer},
};

static bool find_by_name(const char *name, bool has_query, struct route *route) {
    const struct api_operation *operation = api_operation_named(name);
    if (operation) {
        *route = (struct route){.label = operation->name,
                                .methods = has_query ? GET_OR_POST : POST,
                                .answer = call_answer,
                                .takes_large_body = operation->takes_large_body,
                                .operation = operation};
        return true;
    }
    for (size_t i = 0; i < sizeof FIXED_ROUTES / sizeof *FIXED_ROUTES; i++) {
        *route = FIXED_ROUTES[i];
        if (strcmp(route->label, name) == 0) return true;
    }
    *route = (struct route){
        .label = "page", .methods = GET, .answer = asset_answer, .asset = asset_named(name)};
    return route->asset != NULL;
}

bool route_find(const char *path, bool has_query, const char *method, struct route *route,
                struct api_problem *problem) {
    if (*path != '/' || !find_by_name(path + 1, has_query, route)) {
        *route = (struct route){.label = "unknown"};
        return api_fail(problem, API_NOT_FOUND, NULL,
                        "there is no route '%.80s'; /openapi.yaml lists them", path);
    }
    if (strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0) {
        route->answer = reply_options;
        return true;
    }
    bool is_allowed = method_is_get(method) ? route->methods != POST
                                            : strcmp(method, POST) == 0 && route->methods != GET;
    return is_allowed || api_fail(problem, API_METHOD_NOT_ALLOWED, NULL, "%s takes %s, not %.20s%s",
                                  path, route->methods, method,
                                  route->operation && method_is_get(method)
                                      ? ", unless its fields are in the query string"
                                      : "");
}
