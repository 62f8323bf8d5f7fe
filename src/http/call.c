#include "http/call.h"

#include "http/reply.h"
#include "http/work.h"

#include <stdlib.h>

/* Even reading a larger request, body and query together, is left to a job. */
enum { MAX_INLINE_BYTES = 1024, MAX_ARGUMENTS = 64 };
/* So is running a cheap request whose long labels make a long reply. */
enum { MAX_INLINE_WORKING_BYTES = 256 << 10 };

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

/* Exchanges the request for its reply, or for its problem. */
static void conclude(struct exchange *exchange, bool is_answered) {
    if (exchange->request) exchange->nodes = exchange->request->nodes;
    exchange->is_lasting = exchange->request && exchange->request->is_lasting;
    api_request_free(exchange->request);
    exchange->request = NULL;
    exchange->is_refused = !is_answered || !exchange_book(exchange, exchange->reply.bytes);
    if (!exchange->is_refused) return;
    free(exchange->reply.text);
    exchange->reply.text = NULL;
}

static void run_as_job(struct job *job, const taquin_budget *budget) {
    struct exchange *exchange = (struct exchange *)job;
    struct work work = {.server = exchange->server,
                        .job = job,
                        .budget = budget,
                        .problem = &exchange->problem,
                        .arrival_us = exchange->start_us};
    bool is_read =
        exchange->request || (work_reserve(&work, api_reading_bytes(request_bytes(exchange))) &&
                              read_request(exchange, budget));
    conclude(exchange, is_read && work_answer(&work, exchange->request, (struct api_slice){0},
                                              &exchange->reply));
    work_reserve(&work, 0);
}

static bool run_inline(struct exchange *exchange) {
    return api_request_run(exchange->request, &(taquin_budget)TAQUIN_BUDGET_INIT, 0,
                           &exchange->problem) &&
           api_request_json(exchange->request, (struct api_slice){0}, NULL, &exchange->reply,
                            &exchange->problem);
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
    if (!check_no_body(exchange) || !collect_arguments(exchange) ||
        (request_bytes(exchange) <= MAX_INLINE_BYTES && !read_request(exchange, NULL)))
        return reply_problem(exchange);
    const struct api_request *request = exchange->request;
    if (request && !request->needs_worker && request->working_bytes <= MAX_INLINE_WORKING_BYTES) {
        conclude(exchange, run_inline(exchange));
        return send_reply(exchange);
    }
    if (request && request->time_limit_ms >= 0)
        exchange->job.deadline_ms = exchange->start_us / 1000 + request->time_limit_ms;
    return exchange_submit(exchange, run_as_job) ? MHD_YES : reply_problem(exchange);
}
