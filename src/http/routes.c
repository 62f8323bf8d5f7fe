#include "http/routes.h"

#include "http/batch.h"
#include "http/call.h"
#include "http/reply.h"
#include "http/status.h"

/* ---- Files ----------------------------------------------------------------------------------- */

static const char *media_type(const char *name) {
    static const struct {
        const char *suffix, *type;
    } types[] = {{".html", "text/html; charset=utf-8"},
                 {".css", "text/css; charset=utf-8"},
                 {".js", "text/javascript; charset=utf-8"},
                 {".svg", "image/svg+xml"},
                 {".json", "application/json"},
                 {".yaml", "application/yaml"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(strchrnul(name, '.'), types[i].suffix) == 0) return types[i].type;
    return "application/octet-stream";
}

/* "" is the page itself. NULL when there is no such file. */
static const struct asset *asset_named(const char *name) {
    const struct asset *asset = ASSETS;
    while (asset->name && strcmp(asset->name, *name ? name : "index.html") != 0) asset++;
    return asset->name ? asset : NULL;
}

static enum MHD_Result asset_answer(struct exchange *exchange) {
    const struct asset *asset = exchange->route.asset;
    /* The header is a list, and a proxy that compresses marks the tags in it as weak. */
    const char *known = exchange_header(exchange, MHD_HTTP_HEADER_IF_NONE_MATCH);
    bool is_known = known && (strstr(known, asset->etag) || strcmp(known, "*") == 0);
    /* A 304 has the same Content-Length as a 200; MHD leaves the body out. */
    struct MHD_Response *response =
        MHD_create_response_from_buffer(asset->size, (void *)asset->bytes, MHD_RESPMEM_PERSISTENT);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'none'; script-src 'self'; style-src 'self'; "
                            "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                            "form-action 'none'; frame-ancestors 'none'");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, MHD_HTTP_HEADER_ETAG, asset->etag);
    if (is_known) return reply_queue(exchange, MHD_HTTP_NOT_MODIFIED, NULL, response);
    exchange->sent_bytes = asset->size;
    return reply_queue(exchange, MHD_HTTP_OK, media_type(asset->name), response);
}

/* ---- Routes ---------------------------------------------------------------------------------- */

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
    {.label = "metrics", .methods = GET, .answer = status_answer_metrics},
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
    bool is_get = method_is_get(method);
    if (is_get && route->methods != POST) return true;
    if (strcmp(method, POST) == 0 && route->methods != GET) return true;
    const char *exception =
        route->operation && is_get ? ", unless its fields are in the query string" : "";
    return api_fail(problem, API_METHOD_NOT_ALLOWED, NULL, "%s takes %s, not %.20s%s", path,
                    route->methods, method, exception);
}
