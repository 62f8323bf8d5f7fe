#include "http/call.h"

#include "http/body.h"
#include "http/reply.h"
#include "http/work.h"

#include <stdlib.h>

/* Even reading a larger request, body and query together, is left to a job. */
enum { MAX_INLINE_BYTES = 1024, MAX_ARGUMENTS = 64 };

/* The strings stay in MHD's memory for the connection until the request ends. */
static enum MHD_Result add_argument(void *context, enum MHD_ValueKind kind, const char *name,
                                    size_t name_bytes, const char *value, size_t value_bytes) {
    (void)kind;
    struct exchange *exchange = context;
    if (name_bytes > 0 || value)
        exchange->arguments[exchange->argument_count++] =
            (struct api_argument){name, name_bytes, value, value_bytes};
    return exchange->argument_count < MAX_ARGUMENTS ? MHD_YES : MHD_NO;
}

/* No operation has as many fields as are kept, so a longer query is refused all the same. */
static bool collect_arguments(struct exchange *exchange) {
    if (MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, NULL, NULL) <= 0)
        return true;
    exchange->arguments = malloc(MAX_ARGUMENTS * sizeof *exchange->arguments);
    if (!exchange->arguments) return api_fail_no_memory(&exchange->problem);
    MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, add_argument, exchange);
    return true;
}

static size_t request_bytes(const struct exchange *exchange) {
    size_t bytes = exchange->body_bytes;
    for (size_t i = 0; i < exchange->argument_count; i++)
        bytes += exchange->arguments[i].value_bytes;
    return bytes;
}

static bool read_request(struct exchange *exchange, const taquin_budget *budget) {
    struct api_input input = {.body = exchange->body ? exchange->body : "",
                              .body_bytes = exchange->body_bytes,
                              .arguments = exchange->arguments,
                              .argument_count = exchange->argument_count,
                              .budget = budget};
    exchange->request = api_request_read(&exchange->server->service, exchange->route.operation,
                                         &input, &exchange->problem);
    /* The request may be as large as the body, so that stays booked. */
    free(exchange->body);
    exchange->body = NULL;
    if (exchange->request) exchange->request->is_bare = true;
    return exchange->request != NULL;
}

/* Exchanges the request for its reply, or for its problem. `budget` is NULL on the I/O thread. */
static void conclude(struct exchange *exchange, bool has_run, const taquin_budget *budget) {
    const struct api_request *request = exchange->request;
    struct booked_reply reply = {.account = &exchange->account, .budget = budget};
    body_drop(exchange);
    exchange->is_refused =
        !has_run || !work_write(&reply, request, (struct api_slice){0}, &exchange->problem);
    exchange->reply = reply.json;
    exchange->buffer_bytes = reply.json.bytes;
    exchange->nodes = request ? request->nodes : 0;
    exchange->is_lasting = request && request->is_lasting;
    api_request_free(exchange->request);
    exchange->request = NULL;
}

static bool read_as_job(struct exchange *exchange, struct work *work) {
    if (!work_convert_body(work, exchange)) return false;
    size_t bytes = api_memory_for(api_size_of_text(request_bytes(exchange)));
    return work_reserve(work, bytes) && read_request(exchange, work->budget);
}

static void run_as_job(struct job *job, const taquin_budget *budget) {
    struct exchange *exchange = (struct exchange *)job;
    struct work work = {.server = exchange->server,
                        .job = job,
                        .budget = budget,
                        .problem = &exchange->problem,
                        .arrival_us = exchange->start_us};
    bool is_read = exchange->request || read_as_job(exchange, &work);
    bool has_run = is_read && work_run(&work, exchange->request);
    if (!has_run) work_explain_stop(&work);
    conclude(exchange, has_run, budget);
    work_reserve(&work, 0);
}

static void run_inline(struct exchange *exchange) {
    const taquin_budget budget = TAQUIN_BUDGET_INIT;
    conclude(exchange, api_request_run(exchange->request, &budget, 0, &exchange->problem), NULL);
}

static enum MHD_Result send_reply(struct exchange *exchange) {
    if (exchange->is_refused) return reply_problem(exchange);
    char *text = exchange->reply.text;
    const char *type = exchange->route.operation->media_type;
    exchange->reply.text = NULL;
    return reply_line(exchange, MHD_HTTP_OK, type ? type : JSON_TYPE, text, exchange->reply.bytes);
}

/* A cache knows a GET by its address alone. */
static bool check_no_body(struct exchange *exchange) {
    return exchange->body_bytes == 0 || !method_is_get(exchange->method) ||
           api_fail(&exchange->problem, API_INVALID_FIELD, NULL,
                    "a GET takes no body; put every field in the query string, or use POST");
}

enum MHD_Result call_answer(struct exchange *exchange) {
    if (exchange->reply.text) return send_reply(exchange);
    if (!check_no_body(exchange) || !collect_arguments(exchange)) return reply_problem(exchange);
    bool is_short = request_bytes(exchange) <= MAX_INLINE_BYTES && !body_needs_converting(exchange);
    if (is_short && !read_request(exchange, NULL)) return reply_problem(exchange);
    const struct api_request *request = exchange->request;
    if (request && !request->needs_worker) {
        run_inline(exchange);
        return send_reply(exchange);
    }
    if (request && request->time_limit_ms >= 0)
        exchange->job.deadline_ms = exchange->start_us / 1000 + request->time_limit_ms;
    return exchange_submit(exchange, run_as_job) ? MHD_YES : reply_problem(exchange);
}
