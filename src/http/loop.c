/* MHD's own epoll threads stall when exactly 128 or 256 sockets are ready, and can abort on a busy
 * shutdown. So this loop drives it instead. */
#include "http/loop.h"

#include "http/batch.h"
#include "http/connection.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <unistd.h>

enum { TICK_MS = 5, SWEEP_MS = 250, LAST_SEND_MS = 2000 };
enum { POLL_DAEMON, POLL_WAKE, POLL_SIGNAL, POLL_COUNT };

struct loop {
    struct server *server;
    int listener;
    int64_t phase_end_ms, next_tick_ms, next_sweep_ms;
};

static void enter_next_phase(struct loop *loop, int64_t now_ms) {
    struct server *server = loop->server;
    if (server->phase == PHASE_SERVING) {
        log_message(server->log, "stopping", "a signal asked the server to stop");
        loop->phase_end_ms = now_ms + server->settings.drain_delay_ms;
    } else if (server->phase == PHASE_DRAINING) {
        /* Without the shutdown, new clients would hang in the kernel's backlog. */
        MHD_quiesce_daemon(server->daemon);
        shutdown(loop->listener, SHUT_RDWR);
        loop->phase_end_ms = now_ms + server->settings.grace_ms;
    } else if (server->phase == PHASE_FINISHING) {
        scheduler_hurry(server->scheduler);
        loop->phase_end_ms = now_ms + LAST_SEND_MS;
    }
    if (server->phase != PHASE_HURRYING) server->phase++;
}

static bool has_work(const struct server *server) {
    return !LIST_EMPTY(&server->suspended) || !LIST_EMPTY(&server->batches);
}

static bool is_over(struct loop *loop, int64_t now_ms) {
    struct server *server = loop->server;
    if (server->phase < PHASE_FINISHING) return false;
    if (server->phase == PHASE_HURRYING && now_ms >= loop->phase_end_ms) {
        /* Whoever has not taken a reply by now is cut off. */
        const struct connection *connection = NULL;
        LIST_FOREACH (connection, &server->connections, link) shutdown(connection->fd, SHUT_RDWR);
    }
    return !has_work(server) && server->exchange_count == 0 && !connections_expect_request(server);
}

static int wait_ms(const struct server *server) {
    MHD_UNSIGNED_LONG_LONG wanted_ms = 0;
    int most_ms = has_work(server) || server->phase != PHASE_SERVING ? TICK_MS : SWEEP_MS;
    bool has_wish = MHD_get_timeout(server->daemon, &wanted_ms) == MHD_YES;
    return has_wish && wanted_ms < (unsigned)most_ms ? (int)wanted_ms : most_ms;
}

static void tend(struct loop *loop, bool is_woken, int64_t now_ms) {
    struct server *server = loop->server;
    bool is_tick = now_ms >= loop->next_tick_ms && has_work(server);
    if (is_tick) {
        loop->next_tick_ms = now_ms + TICK_MS;
        exchanges_watch_clients(server);
        scheduler_tick(server->scheduler);
    }
    if (is_woken) exchanges_collect(server);
    if (is_tick || is_woken) batches_tend(server);
    if (now_ms >= loop->next_sweep_ms) {
        loop->next_sweep_ms = now_ms + SWEEP_MS;
        connections_sweep(server);
    }
}

void loop_run(struct server *server, int listener, int signal_fd) {
    struct loop loop = {.server = server, .listener = listener};
    struct pollfd polls[POLL_COUNT] = {
        {MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
        {server->wake_fd, POLLIN, 0},
        {signal_fd, POLLIN, 0}};
    for (int64_t now_ms = clock_now_ms(); !is_over(&loop, now_ms);) {
        if (poll(polls, POLL_COUNT, wait_ms(server)) < 0) continue;
        now_ms = clock_now_ms();
        eventfd_t wakes = 0;
        if (polls[POLL_WAKE].revents) eventfd_read(server->wake_fd, &wakes);
        tend(&loop, wakes > 0, now_ms);
        MHD_run(server->daemon);
        /* Each further signal skips the rest of a wait. */
        struct signalfd_siginfo signal;
        bool is_signalled =
            polls[POLL_SIGNAL].revents && read(signal_fd, &signal, sizeof signal) > 0;
        bool has_timed_phase = server->phase == PHASE_DRAINING || server->phase == PHASE_FINISHING;
        bool is_phase_over = has_timed_phase && now_ms >= loop.phase_end_ms;
        if (is_signalled || is_phase_over) enter_next_phase(&loop, now_ms);
    }
}
