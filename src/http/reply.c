#include "http/reply.h"

#include "http/connection.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

/* The request's origin, or "*", if the settings allow it; else NULL. */
static const char *allowed_origin(const struct exchange *exchange) {
    const char *list = exchange->server->settings.cors_origin;
    const char *origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
    if (!origin) return NULL;
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        size_t bytes = strcspn(list, ", ");
        if (bytes == 1 && *list == '*') return "*";
        size_t bytes_without_slash = bytes - (list[bytes - 1] == '/');
        if (span_equals((struct span){list, bytes_without_slash}, span_of(origin))) return origin;
        list += bytes;
    }
    return NULL;
}

static void add_cors_headers(const struct exchange *exchange, struct MHD_Response *response) {
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY, "Origin");
    const char *origin = allowed_origin(exchange);
    if (!origin) return;
    MHD_add_response_header(response, "Access-Control-Allow-Origin", origin);
    MHD_add_response_header(response, "Access-Control-Expose-Headers",
                            "X-Request-Id, X-Batch-Count, Retry-After");
    if (strcmp(exchange->method, MHD_HTTP_METHOD_OPTIONS) != 0) return;
    MHD_add_response_header(response, "Access-Control-Allow-Methods", exchange->route.methods);
    MHD_add_response_header(response, "Access-Control-Allow-Headers",
                            "Authorization, Content-Type, X-Request-Id");
    MHD_add_response_header(response, "Access-Control-Max-Age", "7200");
}

/* A reply that a cache may keep can reach another caller, so it carries no request id. Without
 * `public`, a shared cache keeps none that was asked for with credentials (RFC 9111, 3.5). */
static void add_cache_headers(const struct exchange *exchange, unsigned status,
                              struct MHD_Response *response) {
    bool is_get = method_is_get(exchange->method);
    bool is_good = is_get && (status == MHD_HTTP_OK || status == MHD_HTTP_NOT_MODIFIED);
    if (is_good && exchange->route.asset) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    } else if (is_good && exchange->is_lasting) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "max-age=86400");
    } else {
        if (is_get) MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
        MHD_add_response_header(response, "X-Request-Id", exchange->id);
    }
}

/* A picture can be opened as a document, and holds users' labels. Firefox animates its fills only
 * if inline styles are allowed. */
static void add_picture_headers(struct MHD_Response *response) {
    MHD_add_response_header(response, "Content-Security-Policy",
                            "default-src 'none'; style-src 'unsafe-inline'");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
}

enum MHD_Result reply_queue(struct exchange *exchange, unsigned status, const char *type,
                            struct MHD_Response *response) {
    if (!response) return MHD_NO;
    const struct server *server = exchange->server;
    if (type) MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    add_cache_headers(exchange, status, response);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, "1");
    if (status == MHD_HTTP_UNSUPPORTED_MEDIA_TYPE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ACCEPT_ENCODING, "identity");
    if (status == MHD_HTTP_METHOD_NOT_ALLOWED || status == MHD_HTTP_NO_CONTENT) {
        char methods[48];
        snprintf(methods, sizeof methods, "%s, OPTIONS", exchange->route.methods);
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, methods);
    }
    if (exchange->route.operation && exchange->route.operation->media_type)
        add_picture_headers(response);
    if (server->settings.cors_origin) add_cors_headers(exchange, response);
    if (server->phase >= PHASE_FINISHING)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
    exchange->status = status;
    connection_enter(exchange->handle, CONNECTION_SENDING);
    enum MHD_Result result = MHD_queue_response(exchange->handle, status, response);
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result reply_stream(struct exchange *exchange, const char *type,
                             struct MHD_Response *response) {
    enum MHD_Result result = reply_queue(exchange, MHD_HTTP_OK, type, response);
    connection_enter(exchange->handle, CONNECTION_STREAMING);
    return result;
}

enum MHD_Result reply_line(struct exchange *exchange, unsigned status, const char *type, char *text,
                           size_t bytes) {
    struct MHD_Response *response = NULL;
    if (text) {
        text[bytes++] = '\n';
        response = MHD_create_response_from_buffer(bytes, text, MHD_RESPMEM_MUST_FREE);
    }
    if (!response) {
        free(text);
        api_fail_no_memory(&exchange->problem);
        return reply_problem(exchange);
    }
    exchange->sent_bytes = bytes;
    return reply_queue(exchange, status, type, response);
}

enum MHD_Result reply_problem(struct exchange *exchange) {
    char json[API_PROBLEM_JSON_BYTES];
    size_t bytes = api_problem_json(&exchange->problem, json);
    json[bytes++] = '\n';
    exchange->sent_bytes = bytes;
    return reply_queue(exchange, (unsigned)api_problem_http_status(&exchange->problem),
                       "application/problem+json",
                       MHD_create_response_from_buffer(bytes, json, MHD_RESPMEM_MUST_COPY));
}

enum MHD_Result reply_problem_and_close(struct exchange *exchange) {
    char json[API_PROBLEM_JSON_BYTES];
    char text[API_PROBLEM_JSON_BYTES + 512];
    exchange->sent_bytes = api_problem_json(&exchange->problem, json) + 1;
    exchange->status = (unsigned)api_problem_http_status(&exchange->problem);
    exchange->is_sent_directly = true;
    int bytes = snprintf(text, sizeof text,
                         "HTTP/1.1 %u %s\r\nContent-Type: application/problem+json\r\n"
                         "Content-Length: %zu\r\nCache-Control: no-store\r\nX-Request-Id: %s\r\n"
                         "Connection: close\r\n\r\n%s\n",
                         exchange->status, MHD_get_reason_phrase_for(exchange->status),
                         exchange->sent_bytes, exchange->id, json);
    int fd =
        MHD_get_connection_info(exchange->handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    send(fd, text, (size_t)bytes, MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(fd, SHUT_WR); /* nothing that MHD may send must follow */
    return MHD_NO;
}

enum MHD_Result reply_options(struct exchange *exchange) {
    return reply_queue(exchange, MHD_HTTP_NO_CONTENT, NULL,
                       MHD_create_response_from_buffer(0, "", MHD_RESPMEM_PERSISTENT));
}
