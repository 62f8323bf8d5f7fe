#include "http/status.h"

#include "http/reply.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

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

/* ---- /metrics -------------------------------------------------------------------------------- */

static void print_value(struct text_sink out, const char *name, const char *type, const char *help,
                        uint64_t value) {
    metrics_print_head(out, name, type, help);
    sink_printf(out, "%s %" PRIu64 "\n", name, value);
}

static void print_tables(struct text_sink out, taquin_tables *tables) {
    taquin_table_info info;
    metrics_print_head(out, "taquin_table_ready", "gauge", "1 when a table is loaded.");
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
        sink_printf(out, "taquin_table_ready{table=\"%s\"} %d\n", info.name,
                    info.state == TAQUIN_TABLE_READY);
    metrics_print_head(out, "taquin_table_progress_ratio", "gauge",
                       "How much of a table is built.");
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
        sink_printf(out, "taquin_table_progress_ratio{table=\"%s\"} %.3f\n", info.name,
                    info.progress);
}

static uint64_t resident_bytes(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && !fgets(line, sizeof line, file)) line[0] = '\0';
    if (file) fclose(file);
    char *second = NULL;
    strtoull(line, &second, 10);
    return strtoull(second, NULL, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static void print_page(struct text_sink out, struct server *server) {
    struct scheduler_load load = scheduler_load(server->scheduler);
    metrics_print_requests(out, &server->metrics);
    print_value(out, "taquin_queue_depth", "gauge", "Jobs that wait for a core or for memory.",
                (uint64_t)load.waiting);
    print_value(out, "taquin_workers", "gauge", "Cores for searching.",
                (uint64_t)server->settings.workers);
    print_value(out, "taquin_workers_busy", "gauge", "Cores at work.", (uint64_t)load.busy);
    print_value(out, "taquin_setbacks_total", "counter", "Times that a job was paused for another.",
                load.pauses);
    print_value(out, "taquin_nodes_total", "counter", "Boards generated by finished searches.",
                server->metrics.nodes);
    print_value(out, "taquin_batch_lines_total", "counter", "Lines of batches that have run.",
                server->metrics.batch_lines);
    print_value(out, "taquin_connections", "gauge", "Open connections.",
                (uint64_t)server->connection_count);
    print_value(out, "taquin_buffer_bytes", "gauge", "Held in large bodies and replies.",
                memory_used(&server->memory, MEMORY_BUFFERS));
    print_value(out, "taquin_working_bytes", "gauge", "Reserved by large requests at work.",
                memory_used(&server->memory, MEMORY_WORK));
    print_value(out, "taquin_search_bytes", "gauge", "Borrowed by searches.",
                memory_used(&server->memory, MEMORY_SEARCH));
    print_value(out, "taquin_log_lines_dropped_total", "counter",
                "Log lines that could not be written.", log_dropped(server->log));
    print_value(out, "process_resident_memory_bytes", "gauge", "Resident memory, tables included.",
                resident_bytes());
    print_tables(out, server->service.tables);
}

enum MHD_Result status_answer_metrics(struct exchange *exchange) {
    struct text_buffer page = {0};
    print_page(text_sink_of_buffer(&page), exchange->server);
    if (page.lacks_memory) free(page.text);
    return reply_line(exchange, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                      page.lacks_memory ? NULL : page.text, page.bytes - 1);
}
