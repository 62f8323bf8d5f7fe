#include "http/handler.h"

#include "http/access_log.h"
#include "http/batch.h"
#include "http/body.h"
#include "http/connection.h"
#include "http/reply.h"
#include "http/routes.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

/* Replying on this first call closes the connection, so it is done only to spare an upload. */
static enum MHD_Result begin(struct exchange *exchange, const char *path, const char *method) {
    exchange->start_us = machine_now_us();
    copy_start(exchange->method, sizeof exchange->method, method);
    copy_start(exchange->path, sizeof exchange->path, path);
    choose_id(exchange);
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    exchange->announced_bytes = length ? strtoull(length, NULL, 10) : 0;
    bool has_query =
        MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0;
    exchange->is_refused =
        !route_find(path, has_query, method, &exchange->route, &exchange->problem) ||
        !body_check_headers(exchange);
    return exchange->is_refused && body_is_spared(exchange) ? reply_problem(exchange) : MHD_YES;
}

/* MHD copies the first Cookie header to take it apart, which would halve the room for cookies. No
 * route reads any, so it is given an empty one first. */
void *handler_start(void *server, const char *uri, struct MHD_Connection *handle) {
    (void)server;
    (void)uri;
    MHD_set_connection_value(handle, MHD_HEADER_KIND, MHD_HTTP_HEADER_COOKIE, "");
    connection_enter(handle, CONNECTION_RECEIVING);
    return NULL;
}

enum MHD_Result handler_receive(void *server, struct MHD_Connection *handle, const char *target,
                                const char *method, const char *version, const char *data,
                                size_t *data_bytes, void **context) {
    (void)version;
    struct exchange *exchange = *context;
    if (!exchange) {
        *context = exchange = calloc(1, sizeof *exchange);
        if (!exchange) return MHD_NO;
        exchange->server = server;
        exchange->handle = handle;
        exchange->job.deadline_ms = JOB_NO_DEADLINE;
        exchange->server->exchange_count++;
        return begin(exchange, path_of(target), method);
    }
    size_t bytes = *data_bytes;
    *data_bytes = 0;
    if (bytes > 0) return body_receive(exchange, data, bytes) ? MHD_YES : MHD_NO;
    return exchange->is_refused ? reply_problem(exchange) : exchange->route.answer(exchange);
}

void handler_complete(void *server, struct MHD_Connection *handle, void **context,
                      enum MHD_RequestTerminationCode code) {
    struct exchange *exchange = *context;
    connection_enter(handle, CONNECTION_IDLE);
    if (!exchange) return;
    *context = NULL;
    if (exchange->batch) batch_abandon(exchange->batch);
    access_log_record(exchange, code == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    body_drop(exchange);
    ((struct server *)server)->exchange_count--;
    api_request_free(exchange->request);
    free(exchange->arguments);
    free(exchange->reply.text);
    free(exchange);
}
