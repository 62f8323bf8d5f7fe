#include "http/routes.h"

#include "http/assets.h"
#include "http/batch.h"
#include "http/call.h"
#include "http/reply.h"
#include "http/status.h"

#include <string.h>

static const char GET[] = "GET, HEAD";
static const char POST[] = "POST";

static const struct route FIXED_ROUTES[] = {
    {"batch", POST, batch_answer, true, NULL, NULL},
    {"healthz", GET, status_answer_health, false, NULL, NULL},
    {"readyz", GET, status_answer_ready, false, NULL, NULL},
    {"info", GET, status_answer_info, false, NULL, NULL},
    {"metrics", GET, status_answer_metrics, false, NULL, NULL},
};

static const char *media_type(const char *name) {
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".yaml", "application/yaml"}};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcmp(strchrnul(name, '.'), types[i][0]) == 0) return types[i][1];
    return "application/octet-stream";
}

static enum MHD_Result answer_asset(struct exchange *exchange) {
    const struct asset *asset = exchange->route.asset;
    struct MHD_Response *response =
        MHD_create_response_from_buffer(asset->size, (void *)asset->bytes, MHD_RESPMEM_PERSISTENT);
    if (!response) return MHD_NO;
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'none'; script-src 'self'; style-src 'self'; "
                            "img-src 'self'; connect-src 'self'; base-uri 'none'; "
                            "form-action 'none'; frame-ancestors 'none'");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    exchange->sent_bytes = asset->size;
    return reply_queue(exchange, MHD_HTTP_OK, media_type(asset->name), response);
}

static bool find_by_name(const char *name, struct route *route) {
    const struct api_operation *operation = api_operation_named(name);
    if (operation) {
        *route = (struct route){operation->name, POST, call_answer, operation->takes_large_body,
                                operation,       NULL};
        return true;
    }
    for (size_t i = 0; i < sizeof FIXED_ROUTES / sizeof *FIXED_ROUTES; i++) {
        *route = FIXED_ROUTES[i];
        if (strcmp(route->label, name) == 0) return true;
    }
    const struct asset *asset = ASSETS;
    while (asset->name && strcmp(asset->name, *name ? name : "index.html") != 0) asset++;
    *route = (struct route){"page", GET, answer_asset, false, NULL, asset};
    return asset->name != NULL;
}

bool route_find(const char *path, const char *method, struct route *route,
                struct api_problem *problem) {
    if (*path != '/' || !find_by_name(path + 1, route)) {
        *route = (struct route){.label = "unknown"};
        return api_fail(problem, API_NOT_FOUND, NULL,
                        "there is no route '%.80s'; /openapi.yaml lists them", path);
    }
    if (strcmp(method, MHD_HTTP_METHOD_OPTIONS) == 0) {
        route->answer = reply_options;
        return true;
    }
    bool is_allowed = route->methods == POST ? strcmp(method, POST) == 0
                                             : strcmp(method, MHD_HTTP_METHOD_GET) == 0 ||
                                                   strcmp(method, MHD_HTTP_METHOD_HEAD) == 0;
    return is_allowed || api_fail(problem, API_METHOD_NOT_ALLOWED, NULL, "%s takes %s, not %.20s",
                                  path, route->methods, method);
}
