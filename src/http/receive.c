#include "http/receive.h"

#include "http/batch.h"
#include "http/connection.h"
#include "http/reply.h"
#include "http/routes.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- The body -------------------------------------------------------------------------------- */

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
    if (!coding || !*coding || strcasecmp(coding, plain) == 0) return true;
    return api_fail(&exchange->problem, API_UNSUPPORTED_ENCODING, NULL,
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

/* False, with the exchange's problem, for a body that is announced as too large or compressed. */
static bool body_check_headers(struct exchange *exchange) {
    note_charset(exchange);
    return check_coding(exchange, MHD_HTTP_HEADER_CONTENT_ENCODING, "identity") &&
           check_coding(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING, "chunked") &&
           check_size(exchange, "", exchange->announced_bytes);
}

/* For a refused request: whether to reply at once, and so spare the client its upload. */
static bool body_is_spared(const struct exchange *exchange) {
    /* MHD cannot tell where a body of another transfer coding ends. */
    const char *coding = exchange_header(exchange, MHD_HTTP_HEADER_TRANSFER_ENCODING);
    bool has_unknown_end = coding && strcasecmp(coding, "chunked") != 0;
    bool awaits_consent = exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) != NULL;
    bool is_huge = exchange->announced_bytes > body_limit(exchange) + MAX_DISCARDED_BYTES;
    return has_unknown_end || awaits_consent || is_huge;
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

/* Appends to the body; or refuses the exchange, and discards it. False when so much has been
 * discarded that the connection should close. */
static bool body_receive(struct exchange *exchange, const char *data, size_t bytes) {
    size_t total = exchange->body_bytes + bytes;
    if (!exchange->is_refused) exchange->is_refused = !check_size(exchange, "at least ", total);
    if (!exchange->is_refused && total > exchange->buffer_bytes)
        exchange->is_refused = !grow(exchange, total);
    if (exchange->is_refused)
        exchange_drop_body(exchange);
    else
        *(char *)mempcpy(exchange->body + exchange->body_bytes, data, bytes) = '\0';
    exchange->received_bytes = exchange->body_bytes = total;
    return total <= body_limit(exchange) + MAX_DISCARDED_BYTES;
}

/* ---- The head -------------------------------------------------------------------------------- */

/* A head may take so much of the pool, and so leaves room for the reply's. Beside its text, MHD
 * takes up to so many bytes for each header, cookie and query argument. */
enum { MAX_HEAD_BYTES = 21 << 10, BYTES_PER_VALUE = 64 };

static void copy_start(char *copy, size_t room, const char *text) {
    *(char *)mempcpy(copy, text, strnlen(text, room - 1)) = '\0';
}

static void choose_id(struct exchange *exchange) {
    const char *given = exchange_header(exchange, "X-Request-Id");
    size_t bytes = 0;
    while (given && given[bytes] > ' ' && given[bytes] <= '~') bytes++;
    if (bytes > 0 && bytes < sizeof exchange->id && !given[bytes]) {
        copy_start(exchange->id, sizeof exchange->id, given);
        return;
    }
    uint64_t number = exchange->server->id_prefix + exchange->server->id_count++;
    for (int digit = 0; digit < 16; digit++)
        exchange->id[digit] = "0123456789abcdef"[number >> (60 - 4 * digit) & 15];
}

/* A server must also take the absolute form, "http://host/path" (RFC 9112, section 3.2.2). */
static const char *path_of(const char *target) {
    if (strncasecmp(target, "http://", 7) != 0 && strncasecmp(target, "https://", 8) != 0)
        return target;
    const char *path = strchr(strchr(target, '/') + 2, '/');
    return path ? path : "/";
}

static enum MHD_Result add_cookie_bytes(void *total, enum MHD_ValueKind kind, const char *name,
                                        size_t name_bytes, const char *value, size_t value_bytes) {
    (void)kind, (void)name, (void)value;
    *(size_t *)total += name_bytes + value_bytes + 2;
    return MHD_YES;
}

static bool fail_head(struct exchange *exchange, size_t bytes) {
    return api_fail(&exchange->problem, API_HEADERS_TOO_LARGE, NULL,
                    "the request line and headers take %zu bytes; the limit is %d, so send long "
                    "fields in the body",
                    bytes, MAX_HEAD_BYTES);
}

/* MHD closes a connection without a reply when the reply's head does not fit its pool. */
static bool check_head_size(struct exchange *exchange) {
    struct MHD_Connection *handle = exchange->handle;
    size_t bytes =
        MHD_get_connection_info(handle, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    int values = MHD_get_connection_values_n(
        handle, MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND, NULL, NULL);
    bytes += BYTES_PER_VALUE * (size_t)values;
    /* It copies the cookies that it takes apart, and a reply repeats an allowed origin. */
    MHD_get_connection_values_n(handle, MHD_COOKIE_KIND, add_cookie_bytes, &bytes);
    if (exchange->server->settings.cors_origin) {
        const char *origin = exchange_header(exchange, MHD_HTTP_HEADER_ORIGIN);
        bytes += origin ? strlen(origin) : 0;
    }
    return bytes <= MAX_HEAD_BYTES || fail_head(exchange, bytes);
}

/* RFC 9112, section 3.2. */
static bool check_host(struct exchange *exchange, const char *version) {
    if (strcmp(version, MHD_HTTP_VERSION_1_0) == 0) return true;
    if (exchange_header(exchange, MHD_HTTP_HEADER_HOST)) return true;
    return api_fail(&exchange->problem, API_BAD_REQUEST, NULL,
                    "an HTTP/1.1 request must have a Host header");
}

/* Replying on this first call closes the connection, so it is done only to spare an upload. */
static enum MHD_Result begin(struct exchange *exchange, const char *path, const char *method,
                             const char *version) {
    exchange->start_us = clock_now_us();
    copy_start(exchange->method, sizeof exchange->method, method);
    copy_start(exchange->path, sizeof exchange->path, path);
    choose_id(exchange);
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    exchange->announced_bytes = length ? strtoull(length, NULL, 10) : 0;
    bool has_query =
        MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0;
    bool has_route = route_find(path, has_query, method, &exchange->route, &exchange->problem);
    if (!check_head_size(exchange)) return reply_problem_and_close(exchange);
    exchange->is_refused =
        !check_host(exchange, version) || !has_route || !body_check_headers(exchange);
    return exchange->is_refused && body_is_spared(exchange) ? reply_problem(exchange) : MHD_YES;
}

/* Decodes %XX in place, and keeps any other '%'. MHD 1.0 would empty a value that has one. */
size_t receive_unescape(void *server, struct MHD_Connection *handle, char *text) {
    (void)server, (void)handle;
    char *out = text;
    for (const char *at = text; *at; at++) {
        bool is_escape =
            at[0] == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        if (is_escape) {
            *out++ = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return (size_t)(out - text);
}

/* When the request line alone nearly fills the pool, MHD closes the connection without a reply and
 * before it calls receive_part. So such a request is answered here. */
static void refuse_long_target(struct server *server, struct MHD_Connection *handle, size_t bytes) {
    struct exchange exchange = {.server = server, .handle = handle};
    choose_id(&exchange);
    fail_head(&exchange, bytes);
    reply_problem_and_close(&exchange);
}

/* ---- MHD's calls ----------------------------------------------------------------------------- */

void *receive_start(void *server, const char *uri, struct MHD_Connection *handle) {
    size_t target_bytes = strlen(uri);
    if (target_bytes > MAX_HEAD_BYTES) refuse_long_target(server, handle, target_bytes);
    /* MHD 0.9 copies the first Cookie header to take it apart, which would halve the room for
     * cookies. No route reads any, so it is given an empty one first. */
    MHD_set_connection_value(handle, MHD_HEADER_KIND, MHD_HTTP_HEADER_COOKIE, "");
    connection_enter(handle, CONNECTION_RECEIVING);
    return NULL;
}

enum MHD_Result receive_part(void *server, struct MHD_Connection *handle, const char *target,
                             const char *method, const char *version, const char *data,
                             size_t *data_bytes, void **context) {
    struct exchange *exchange = *context;
    if (!exchange) {
        *context = exchange = calloc(1, sizeof *exchange);
        if (!exchange) return MHD_NO;
        exchange->server = server;
        exchange->handle = handle;
        exchange->account = memory_account(&exchange->server->memory, MEMORY_BUFFERS);
        exchange->job.deadline_ms = JOB_NO_DEADLINE;
        exchange->server->exchange_count++;
        return begin(exchange, path_of(target), method, version);
    }
    size_t bytes = *data_bytes;
    *data_bytes = 0;
    if (bytes > 0) return body_receive(exchange, data, bytes) ? MHD_YES : MHD_NO;
    return exchange->is_refused ? reply_problem(exchange) : exchange->route.answer(exchange);
}

void receive_complete(void *server, struct MHD_Connection *handle, void **context,
                      enum MHD_RequestTerminationCode code) {
    struct exchange *exchange = *context;
    connection_enter(handle, CONNECTION_IDLE);
    if (!exchange) return;
    *context = NULL;
    if (exchange->batch) batch_abandon(exchange->batch);
    exchange_record(exchange, code == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    exchange_drop_body(exchange);
    ((struct server *)server)->exchange_count--;
    api_request_free(exchange->request);
    free(exchange->arguments);
    free(exchange->reply);
    free(exchange);
}
