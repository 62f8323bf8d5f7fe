#include "http/exchange.h"

#include "app/encoding.h"
#include "http/connection.h"

#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/eventfd.h>

enum { WATCH_GROUP = 256 };

bool method_is_get(const char *method) {
    return strcmp(method, MHD_HTTP_METHOD_GET) == 0 || strcmp(method, MHD_HTTP_METHOD_HEAD) == 0;
}

const char *exchange_header(const struct exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->handle, MHD_HEADER_KIND, name);
}

bool exchange_book(struct exchange *exchange, size_t bytes) {
    if (!memory_resize(&exchange->account, exchange->buffer_bytes, bytes))
        return api_fail_no_buffer(&exchange->problem);
    exchange->buffer_bytes = bytes;
    return true;
}

bool exchange_needs_converting(const struct exchange *exchange) {
    return exchange->body && *exchange->charset && encoding_needs_converting(exchange->charset);
}

void exchange_drop_body(struct exchange *exchange) {
    exchange_book(exchange, 0);
    free(exchange->body);
    exchange->body = NULL;
}

/* ---- Between the I/O thread and the scheduler ------------------------------------------------ */

/* The I/O thread only ever takes the whole stack, so pushing needs no lock. */
static void hand_back(struct job *job) {
    struct exchange *exchange = (struct exchange *)job;
    struct server *server = exchange->server;
    struct exchange *top = server->returned;
    do {
        exchange->next_returned = top;
    } while (!atomic_compare_exchange_weak(&server->returned, &top, exchange));
    if (!top) eventfd_write(server->wake_fd, 1);
}

bool exchange_submit(struct exchange *exchange, void (*run)(struct job *, const taquin_budget *)) {
    struct server *server = exchange->server;
    if (server->job_count + server->batch_count >=
        2 * server->settings.workers + server->settings.queue)
        return api_fail(&exchange->problem, API_OVERLOADED, NULL,
                        "the queue is full; try again shortly");
    server->job_count++;
    exchange->job.run = run;
    exchange->job.finish = hand_back;
    exchange->job.is_cancelled = &exchange->is_cancelled;
    exchange_suspend(exchange);
    scheduler_submit(server->scheduler, &exchange->job);
    return true;
}

void exchanges_collect(struct server *server) {
    for (struct exchange *exchange = atomic_exchange(&server->returned, NULL); exchange;
         exchange = exchange->next_returned) {
        server->job_count--;
        exchange_resume(exchange);
    }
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

/* A client that has closed only its sending half looks like one that has left, until it is sent
 * something. A stream can find out that way. Other work is stopped, and its reply is still sent. */
static void note_closing(struct exchange *exchange, short events) {
    exchange->has_half_closed = true;
    bool is_gone = events & (POLLHUP | POLLERR);
    if (is_gone || !exchange->route.is_streamed) exchange->is_cancelled = true;
}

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
            if (polls[i].revents) note_closing(group[i], polls[i].revents);
    }
}

/* ---- The access log -------------------------------------------------------------------------- */

static enum MHD_Result keep_forwarded(void *last, enum MHD_ValueKind kind, const char *name,
                                      const char *value) {
    (void)kind;
    if (strcasecmp(name, "X-Forwarded-For") == 0) *(const char **)last = value;
    return MHD_YES;
}

static void write_client(struct writer *writer, const struct exchange *exchange) {
    char client[NI_MAXHOST] = "";
    const char *forwarded = NULL;
    if (exchange->server->settings.trust_proxy)
        MHD_get_connection_values(exchange->handle, MHD_HEADER_KIND, keep_forwarded, &forwarded);
    if (forwarded) {
        /* Only the last address of the last such header is the proxy's own word. */
        const char *last = strrchr(forwarded, ',') ? strrchr(forwarded, ',') + 1 : forwarded;
        snprintf(client, sizeof client, "%.63s", last + strspn(last, " \t"));
    } else {
        const struct sockaddr *address =
            MHD_get_connection_info(exchange->handle, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
                ->client_addr;
        getnameinfo(address, sizeof(struct sockaddr_in6), client, sizeof client, NULL, 0,
                    NI_NUMERICHOST);
    }
    write_string(writer, "client", client);
}

void exchange_record(const struct exchange *exchange, bool is_whole) {
    /* The status that nginx made known for a client that left. */
    bool is_delivered = exchange->is_sent_directly || (is_whole && !exchange->is_cancelled);
    unsigned status = is_delivered ? exchange->status : 499;
    int64_t elapsed_us = clock_now_us() - exchange->start_us;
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
    write_integer(writer, "bytes_in", (int64_t)exchange->received_bytes);
    write_integer(writer, "bytes_out", (int64_t)exchange->sent_bytes);
    write_integer(writer, "nodes", (int64_t)exchange->nodes);
    log_end(exchange->server->log, &line);
}
