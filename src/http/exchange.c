#include "http/exchange.h"

#include <string.h>

#include "http/connection.h"

#include <poll.h>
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
