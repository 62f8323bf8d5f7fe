#include "http/assets.h"

#include "http/reply.h"

#include <string.h>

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

const struct asset *asset_named(const char *name) {
    const struct asset *asset = ASSETS;
    while (asset->name && strcmp(asset->name, *name ? name : "index.html") != 0) asset++;
    return asset->name ? asset : NULL;
}

enum MHD_Result asset_answer(struct exchange *exchange) {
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
