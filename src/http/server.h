/* The server's state. Only the thread of the loop touches it, but for what is atomic or constant.
 */
#ifndef TAQUIN_HTTP_SERVER_H
#define TAQUIN_HTTP_SERVER_H

#include "http/log.h"
#include "http/metrics.h"
#include "http/pool.h"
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
    struct pool *pool;
    struct log *log;
    struct metrics metrics;
    enum phase phase;
    uint64_t id_prefix, id_count;
    _Atomic int64_t buffer_bytes; /* held in large bodies and replies */
    LIST_HEAD(, connection) connections;
    LIST_HEAD(, exchange) suspended; /* whose clients MHD does not watch */
    LIST_HEAD(, batch) batches;
    int connection_count, exchange_count;
};

/* Up to here a body or a reply counts as its connection's own, so that large ones cannot crowd out
 * ordinary requests. */
enum { SMALL_BUFFER_BYTES = 16384 };

/* Accounts for a buffer that changes size. False, and no change, when there is no room to grow. */
static inline bool server_hold(struct server *server, size_t old_bytes, size_t new_bytes) {
    int64_t change = (new_bytes > SMALL_BUFFER_BYTES ? (int64_t)new_bytes : 0) -
                     (old_bytes > SMALL_BUFFER_BYTES ? (int64_t)old_bytes : 0);
    if (change == 0) return true;
    int64_t total = atomic_fetch_add(&server->buffer_bytes, change) + change;
    if (change < 0 || total <= server->settings.buffer_memory_mb << 20) return true;
    server->buffer_bytes -= change;
    return false;
}

#endif
