#include "http/status.h"

#include "http/reply.h"

#include <stdlib.h>

static enum MHD_Result send_object(struct exchange *exchange, struct writer *writer) {
    write_close(writer, '}');
    if (writer_failed(writer)) free(writer->text);
    return reply_line(exchange, MHD_HTTP_OK, JSON_TYPE, writer_failed(writer) ? NULL : writer->text,
                      writer->bytes);
}

static enum MHD_Result send_status(struct exchange *exchange, const char *status) {
    struct writer writer = {0};
    write_open(&writer, NULL, '{');
    write_string(&writer, "status", status);
    return send_object(exchange, &writer);
}

enum MHD_Result status_answer_health(struct exchange *exchange) {
    return send_status(exchange, "alive");
}

enum MHD_Result status_answer_ready(struct exchange *exchange) {
    if (exchange->server->phase != PHASE_SERVING)
        api_fail(&exchange->problem, API_SHUTTING_DOWN, NULL, "the server is shutting down");
    else if (!taquin_tables_ready(exchange->server->service.tables))
        api_fail(&exchange->problem, API_OVERLOADED, NULL,
                 "the default tables are not loaded yet; /info shows their progress");
    else
        return send_status(exchange, "ready");
    return reply_problem(exchange);
}

static void write_limits(struct writer *writer, struct server *server) {
    const struct settings *settings = &server->settings;
    int64_t search_bytes = (int64_t)memory_limit(&server->memory, MEMORY_SEARCH);
    int64_t buffer_bytes = (int64_t)memory_limit(&server->memory, MEMORY_BUFFERS);
    write_open(writer, "limits", '{');
    write_integer(writer, "max_side", settings->limits.max_side);
    write_integer(writer, "max_body_bytes", settings->max_body_bytes);
    write_integer(writer, "max_large_body_bytes", settings->max_large_body_bytes);
    write_integer(writer, "max_time_limit_ms", settings->limits.max_time_limit_ms);
    write_integer(writer, "max_batch_lines", settings->limits.max_batch_lines);
    write_integer(writer, "max_moves_in", settings->limits.max_moves_in);
    write_integer(writer, "max_count", settings->limits.max_count);
    write_integer(writer, "max_reply_cells", settings->limits.max_reply_cells);
    write_integer(writer, "max_reply_bytes", settings->limits.max_reply_bytes);
    write_integer(writer, "workers", settings->workers);
    write_integer(writer, "queue", settings->queue);
    write_integer(writer, "max_connections", settings->max_connections);
    write_integer(writer, "search_memory_mb", search_bytes / settings->workers >> 20);
    write_integer(writer, "buffer_memory_mb", buffer_bytes >> 20);
    write_close(writer, '}');
}

enum MHD_Result status_answer_info(struct exchange *exchange) {
    static const char *const states[] = {"missing", "stored", "building", "ready"};
    struct server *server = exchange->server;
    struct writer writer = {0};
    write_open(&writer, NULL, '{');
    write_string(&writer, "version", taquin_version());
    write_string(&writer, "cpu", taquin_cpu_level());
    write_limits(&writer, server);
    write_open(&writer, "tables", '[');
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(server->service.tables, i, &info); i++) {
        write_open(&writer, NULL, '{');
        write_string(&writer, "name", info.name);
        write_string(&writer, "purpose", info.purpose);
        write_boolean(&writer, "default", info.is_default);
        write_string(&writer, "state", states[info.state]);
        write_decimal(&writer, "progress", info.progress);
        write_integer(&writer, "bytes", (int64_t)info.bytes);
        write_boolean(&writer, "in_memory_only", info.in_memory_only);
        write_close(&writer, '}');
    }
    write_close(&writer, ']');
    return send_object(exchange, &writer);
}
