/* The server's state. Only the I/O thread touches it, but for what is constant, atomic or has a
 * lock.
 */
#ifndef TAQUIN_HTTP_SERVER_H
#define TAQUIN_HTTP_SERVER_H

#include "app/scheduler.h"
#include "http/log.h"
#include "http/metrics.h"
#include "http/settings.h"

#include <microhttpd.h>

enum phase {
    PHASE_SERVING,
    PHASE_DRAINING,  /* not ready, but still listening */
    PHASE_FINISHING, /* not listening; accepted requests go on */
    PHASE_HURRYING   /* their searches have been stopped */
};

struct server {
    struct settings settings;
    struct api_service service;
    struct MHD_Daemon *daemon;
    struct scheduler *scheduler;
    struct log *log;
    struct metrics metrics;
    enum phase phase;
    uint64_t id_prefix, id_count;
    struct memory memory;
    int wake_fd;                       /* an eventfd: a job has something for the I/O thread */
    struct exchange *_Atomic returned; /* a stack of those whose jobs have ended */
    LIST_HEAD(, connection) connections;
    LIST_HEAD(, exchange) suspended; /* whose clients MHD does not watch */
    LIST_HEAD(, http_batch) batches;
    int connection_count, exchange_count;
    int job_count, batch_count; /* accepted, and not over yet */
};

#endif
