#include "http/exchange.h"

#include "http/batch.h"
#include "http/connection.h"
#include "http/reply.h"

#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

/* A reply cannot be sent in mid-upload, and many clients miss one that comes early. So a refused
 * body is read and thrown away, up to this much beyond its limit. */
enum { MAX_DISCARDED_BYTES = 16 << 20, WATCH_GROUP = 256 };

const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->handle, MHD_HEADER_KIND, name);
}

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

static size_t body_limit(const struct exchange *exchange) {
    const struct settings *settings = &exchange->server->settings;
    return (size_t)(exchange->route.takes_large_body ? settings->max_large_body_bytes
                                                     : settings->max_body_bytes);
}

void exchange_drop_body(struct exchange *exchange) {
    server_hold(exchange->server, exchange->body_capacity, 0);
    free(exchange->body);
    exchange->body = NULL;
    exchange->body_capacity = 0;
}

static void refuse_size(struct exchange *exchange, const char *measure, size_t bytes) {
    api_fail(&exchange->problem, API_BODY_TOO_LARGE, NULL,
             "the body is %s%zu bytes; the limit is %zu", measure, bytes, body_limit(exchange));
    exchange->is_refused = true;
}

/* It grows with what arrives, not with what is announced, so that silent clients hold nothing. */
static bool grow_body(struct exchange *exchange, size_t needed) {
    size_t capacity = exchange->body ? needed + needed / 4 : needed;
    if (capacity > body_limit(exchange) + 1) capacity = body_limit(exchange) + 1;
    if (!server_hold(exchange->server, exchange->body_capacity, capacity))
        return api_fail(&exchange->problem, API_OVERLOADED, NULL,
                        "the memory for large bodies is in use; try again shortly");
    char *body = realloc(exchange->body, capacity);
    exchange->body_capacity = capacity;
    if (!body) return api_fail(&exchange->problem, API_OUT_OF_MEMORY, NULL, "out of memory");
    exchange->body = body;
    return true;
}

static enum MHD_Result receive(struct exchange *exchange, const char *data, size_t bytes) {
    size_t total = exchange->body_bytes + bytes;
    if (!exchange->is_refused && total > body_limit(exchange))
        refuse_size(exchange, "at least ", total);
    if (!exchange->is_refused && total >= exchange->body_capacity)
        exchange->is_refused = !grow_body(exchange, total + 1);
    if (exchange->is_refused)
        exchange_drop_body(exchange);
    else
        *(char *)mempcpy(exchange->body + exchange->body_bytes, data, bytes) = '\0';
    exchange->body_bytes = total;
    return total > body_limit(exchange) + MAX_DISCARDED_BYTES ? MHD_NO : MHD_YES;
}

/* Replying on this first call closes the connection, so it is done only to spare an upload. */
static enum MHD_Result begin(struct exchange *exchange, const char *path, const char *method) {
    exchange->start_us = machine_now_us();
    copy_start(exchange->method, sizeof exchange->method, method);
    copy_start(exchange->path, sizeof exchange->path, path);
    choose_id(exchange);
    exchange->is_refused = !route_find(path, method, &exchange->route, &exchange->problem);
    const char *length = exchange_header(exchange, MHD_HTTP_HEADER_CONTENT_LENGTH);
    size_t announced = length ? strtoull(length, NULL, 10) : 0;
    if (!exchange->is_refused && announced > body_limit(exchange))
        refuse_size(exchange, "", announced);
    bool is_spared =
        exchange->is_refused && (exchange_header(exchange, MHD_HTTP_HEADER_EXPECT) ||
                                 announced > body_limit(exchange) + MAX_DISCARDED_BYTES);
    return is_spared ? reply_problem(exchange) : MHD_YES;
}

enum MHD_Result exchange_handle(void *server, struct MHD_Connection *handle, const char *path,
                                const char *method, const char *version, const char *data,
                                size_t *data_bytes, void **context) {
    (void)version;
    struct exchange *exchange = *context;
    if (!exchange) {
        *context = exchange = calloc(1, sizeof *exchange);
        if (!exchange) return MHD_NO;
        exchange->server = server;
        exchange->handle = handle;
        exchange->server->exchange_count++;
        return begin(exchange, path, method);
    }
    size_t bytes = *data_bytes;
    *data_bytes = 0;
    if (bytes > 0) return receive(exchange, data, bytes);
    return exchange->is_refused ? reply_problem(exchange) : exchange->route.answer(exchange);
}

static void write_client(struct writer *writer, const struct exchange *exchange) {
    char client[NI_MAXHOST] = "";
    const char *forwarded = exchange->server->settings.trust_proxy
                                ? exchange_header(exchange, "X-Forwarded-For")
                                : NULL;
    if (forwarded) {
        /* Only the last address is the proxy's own word. */
        const char *last = strrchr(forwarded, ',') ? strrchr(forwarded, ',') + 1 : forwarded;
        copy_start(client, 64, last + strspn(last, " \t"));
    } else {
        const struct sockaddr *address =
            MHD_get_connection_info(exchange->handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                ->client_addr;
        getnameinfo(address, sizeof(struct sockaddr_in6), client, sizeof client, NULL, 0,
                    NI_NUMERICHOST);
    }
    write_string(writer, "client", client);
}

static void record(const struct exchange *exchange, bool is_whole) {
    /* The status that nginx made known for a client that left. */
    unsigned status = is_whole && !exchange->task.is_cancelled ? exchange->status : 499;
    int64_t elapsed_us = machine_now_us() - exchange->start_us;
    metrics_count(&exchange->server->metrics, exchange->route.label, status, elapsed_us);
    if (!exchange->server->settings.log_requests) return;
    struct log_line line;
    struct writer *writer = log_begin(&line, "request");
    write_string(writer, "id", exchange->id);
    write_client(writer, exchange);
    write_string(writer, "method", exchange->method);
    write_string(writer, "path", exchange->path);
    write_integer(writer, "status", status);
    write_decimal(writer, "elapsed_ms", (double)elapsed_us / 1000);
    write_integer(writer, "bytes_in", (int64_t)exchange->body_bytes);
    write_integer(writer, "bytes_out", (int64_t)exchange->sent_bytes);
    write_integer(writer, "nodes", (int64_t)exchange->reply.nodes);
    log_end(exchange->server->log, &line);
}

void exchange_complete(void *server, struct MHD_Connection *handle, void **context,
                       enum MHD_RequestTerminationCode code) {
    struct exchange *exchange = *context;
    connection_enter(handle, CONNECTION_IDLE);
    if (!exchange) return;
    *context = NULL;
    if (exchange->batch) batch_abandon(exchange->batch);
    record(exchange, code == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    exchange_drop_body(exchange);
    server_hold(server, exchange->held_bytes, 0);
    exchange->server->exchange_count--;
    api_request_free(exchange->request);
    free(exchange->arguments);
    free(exchange->reply.json);
    free(exchange);
}

void exchange_suspend(struct exchange *exchange) {
    exchange->fd =
        MHD_get_connection_info(exchange->handle, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    exchange->is_suspended = true;
    LIST_INSERT_HEAD(&exchange->server->suspended, exchange, link);
    connection_enter(exchange->handle, CONNECTION_WORKING);
    MHD_suspend_connection(exchange->handle);
}

void exchange_resume(struct exchange *exchange) {
    exchange->is_suspended = false;
    LIST_REMOVE(exchange, link);
    MHD_resume_connection(exchange->handle);
}

/* A client that only closed its sending half looks the same, so it is still sent a reply. */
void exchanges_watch_clients(struct server *server) {
    for (struct exchange *next = LIST_FIRST(&server->suspended); next;) {
        struct pollfd polls[WATCH_GROUP];
        struct exchange *group[WATCH_GROUP];
        nfds_t count = 0;
        for (; next && count < WATCH_GROUP; next = LIST_NEXT(next, link)) {
            group[count] = next;
            polls[count++] = (struct pollfd){next->fd, POLLRDHUP, 0};
        }
        if (poll(polls, count, 0) <= 0) continue;
        for (nfds_t i = 0; i < count; i++)
            if (polls[i].revents) group[i]->task.is_cancelled = true;
    }
}
