#include "http/access_log.h"

#include <netdb.h>
#include <stdio.h>
#include <string.h>

static void write_client(struct writer *writer, const struct exchange *exchange) {
    char client[NI_MAXHOST] = "";
    const char *forwarded = exchange->server->settings.trust_proxy
                                ? exchange_header(exchange, "X-Forwarded-For")
                                : NULL;
    if (forwarded) {
        /* Only the last address is the proxy's own word. */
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

void access_log_record(const struct exchange *exchange, bool is_whole) {
    /* The status that nginx made known for a client that left. */
    unsigned status = is_whole && !exchange->is_cancelled ? exchange->status : 499;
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
    write_integer(writer, "nodes", (int64_t)exchange->nodes);
    log_end(exchange->server->log, &line);
}
