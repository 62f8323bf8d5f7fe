#include "http/access_log.h"

#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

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

void access_log_record(const struct exchange *exchange, bool is_whole) {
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
