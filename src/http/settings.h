/* The server's settings: each is a flag, and a variable TAQUIN_NAME that the flag overrides. */
#ifndef TAQUIN_HTTP_SETTINGS_H
#define TAQUIN_HTTP_SETTINGS_H

#include "api/api.h"
#include "app/machine.h"

struct settings {
    const char *host, *tables, *cors_origin;
    int64_t port, workers, queue;
    int64_t search_memory_mb, buffer_memory_mb;
    int64_t max_connections, request_timeout_ms, idle_timeout_ms;
    int64_t drain_delay_ms, grace_ms;
    int64_t max_body_bytes, max_large_body_bytes;
    int64_t log_requests, trust_proxy; /* 0 or 1 */
    struct api_limits limits;
};

enum { SETTINGS_GO_ON = -1 };

/* Returns SETTINGS_GO_ON, or the exit status once it has printed help or a complaint. */
int settings_read(struct settings *settings, const char *command, char **words);

/* The default tables, with what searches derive from them. */
#define DEFAULT_TABLE_BYTES (UINT64_C(376) << 20)

/* Fits the settings to a machine. It fills in the workers, the queue and the connections where they
 * are not set, and lowers the limits on bodies and replies to the buffer memory. Returns the memory
 * that is left for tables and booked blocks, once every connection and job has what it may take
 * without booking. */
uint64_t settings_fit(struct settings *settings, struct machine machine);

#endif
