#include "http/body.h"

#include "app/encoding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A reply cannot be sent in mid-upload, and many clients miss one that comes early. So a refused
 * body is read and thrown away, up to this much beyond its limit. */
enum { MAX_DISCARDED_BYTES = 16 << 20 };

static size_t body_limit(const struct exchange *exchange) {
    const struct settings *settings = &exchange->server->settings;
    return (size_t)(exchange->route.takes_large_body ? settings->max_large_body_bytes
                                                     : settings->max_body_bytes);
}

static bool check_size(struct exchange *exchange, const char *measure, size_t bytes) {
    return bytes <= body_limit(exchange) || api_fail(&exchange->problem, API_BODY_TOO_LARGE, NULL,
                                                     "the body is %s%zu bytes; the limit is %zu",
                                                     measure, bytes, body_limit(exchange));
}

static bool check_coding(struct exchange *exchange, const char *header, const char *plain) {
    const char *coding = exchange_header(exchange, header);
    return !coding || !*coding || strcasecmp(coding, plain) == 0 ||
           api_fail(&exchange->problem, API_UNSUPPORTED_ENCODING, NULL,
                    "%s is '%.40s'; send the body uncompressed", header, coding);
}

static void note_charset(struct exchange *exchange) {
    const char *type = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_TYPE);
    for (const char *at = type ? strchr(type, ';') : NULL; at; at = strchr(at, ';')) {
        at += strspn(at, "; \t");
        if (strncasecmp(at, "charset=", strlen("charset=")) != 0) continue;
        const char *name = at + strlen("charset=");
        name += *name == '"';
        snprintf(exchange->charset, sizeof exchange->charset, "%.*s", (int)strcspn(name, "\"; \t"),
                 name);
    }
}

bool body_needs_converting(const struct exchange *exchange) {
    return exchange->body && *exchange->charset && encoding_needs_converting(exchange->charset);
}

bool body_check_headers(struct exchange *exchange) {
    note_charset(exchange);
    return check_coding(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING, "identity") &&
           check_coding(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING, "chunked") &&
           check_size(exchange, "", exchange->announced_bytes);
}

bool body_is_spared(const struct exchange *exchange) {
    /* MHD cannot tell where a body of another transfer coding ends. */
    const char *coding = exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    return exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) ||
           (coding && strcasecmp(coding, "chunked") != 0) ||
           exchange->announced_bytes > body_limit(exchange) + MAX_DISCARDED_BYTES;
}

void body_drop(struct exchange *exchange) {
    exchange_book(exchange, 0);
    free(exchange->body);
    exchange->body = NULL;
}

/* It grows with what arrives, not with what is announced, so that silent clients hold nothing. */
static bool grow(struct exchange *exchange, size_t needed) {
    size_t most =
        exchange->announced_bytes >= needed ? exchange->announced_bytes : body_limit(exchange);
    size_t capacity = needed + needed / 4 < most ? needed + needed / 4 : most;
    if (!exchange_book(exchange, capacity)) return false;
    char *body = realloc(exchange->body, capacity + 1);
    if (!body) return api_fail_no_memory(&exchange->problem);
    exchange->body = body;
    return true;
}

bool body_receive(struct exchange *exchange, const char *data, size_t bytes) {
    size_t total = exchange->body_bytes + bytes;
    exchange->is_refused = exchange->is_refused || !check_size(exchange, "at least ", total) ||
                           (total > exchange->buffer_bytes && !grow(exchange, total));
    if (exchange->is_refused)
        body_drop(exchange);
    else
        *(char *)mempcpy(exchange->body + exchange->body_bytes, data, bytes) = '\0';
    exchange->received_bytes = exchange->body_bytes = total;
    return total <= body_limit(exchange) + MAX_DISCARDED_BYTES;
}
