#include "http/call.h"

#include "http/reply.h"

#include <stdlib.h>

/* Even reading a larger body is left to the pool. */
enum { MAX_INLINE_BODY_BYTES = 8192, MAX_ARGUMENTS = 64 };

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
    if (!exchange->arguments)
        return api_fail(&exchange->problem, API_OUT_OF_MEMORY, NULL, "out of memory");
    MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, add_argument, exchange);
    return true;
}

static bool read_request(struct exchange *exchange, bool is_impatient) {
    struct api_input input = {exchange->body ? exchange->body : "", exchange->body_bytes,
                              exchange->arguments, exchange->argument_count, is_impatient};
    exchange->request = api_request_read(&exchange->server->service, exchange->route.operation,
                                         &input, &exchange->problem);
    if (!exchange->request) return false;
    int64_t limit_ms = api_request_time_limit_ms(exchange->request);
    if (limit_ms >= 0) exchange->task.deadline_ms = exchange->start_us / 1000 + limit_ms;
    /* The request may be as large as the body, so that stays in the account. */
    free(exchange->body);
    exchange->body = NULL;
    return true;
}

static bool run_request(struct exchange *exchange, const taquin_budget *budget) {
    int64_t waited_ms = (machine_now_us() - exchange->start_us) / 1000;
    if (!api_request_run(exchange->request, budget, waited_ms, &exchange->reply,
                         &exchange->problem))
        return false;
    exchange->server->metrics.nodes += exchange->reply.nodes;
    return true;
}

static bool hold_reply(struct exchange *exchange) {
    exchange_drop_body(exchange);
    if (exchange->reply.outcome == API_CUT_SHORT && pool_is_hurried(exchange->server->pool))
        return api_fail(&exchange->problem, API_SHUTTING_DOWN, NULL,
                        "the server stopped before the search ended; try again");
    if (server_hold(exchange->server, 0, exchange->reply.json_bytes)) {
        exchange->held_bytes = exchange->reply.json_bytes;
        return true;
    }
    return api_fail(&exchange->problem, API_OVERLOADED, NULL,
                    "the memory for large replies is in use; try again shortly");
}

static void drop_reply(struct exchange *exchange) {
    free(exchange->reply.json);
    exchange->reply.json = NULL;
}

static bool run_in_pool(struct task *task, const taquin_budget *budget) {
    struct exchange *exchange = (struct exchange *)task;
    bool has_run =
        (exchange->request || read_request(exchange, false)) && run_request(exchange, budget);
    if (has_run && task->must_yield && exchange->reply.could_improve) {
        drop_reply(exchange);
        return false;
    }
    exchange->is_refused = !has_run || !hold_reply(exchange);
    if (exchange->is_refused) drop_reply(exchange);
    exchange->has_run = true;
    return true;
}

static enum MHD_Result send_reply(struct exchange *exchange) {
    char *json = exchange->reply.json;
    exchange->reply.json = NULL;
    return reply_line(exchange, MHD_HTTP_OK, JSON_TYPE, json, exchange->reply.json_bytes);
}

enum MHD_Result call_answer(struct exchange *exchange) {
    if (exchange->has_run) return send_reply(exchange);
    exchange->task.run = run_in_pool;
    exchange->task.deadline_ms = POOL_NO_DEADLINE;
    if (!collect_arguments(exchange)) return reply_problem(exchange);
    if (exchange->body_bytes <= MAX_INLINE_BODY_BYTES && !read_request(exchange, true) &&
        exchange->problem.code != API_OVERLOADED)
        return reply_problem(exchange);
    if (exchange->request && !api_request_needs_worker(exchange->request)) {
        bool has_run = run_request(exchange, &(taquin_budget)TAQUIN_BUDGET_INIT);
        return has_run && hold_reply(exchange) ? send_reply(exchange) : reply_problem(exchange);
    }
    /* Only this thread resumes, so suspending after the pool has the task is in time. */
    if (pool_submit(exchange->server->pool, &exchange->task)) {
        exchange_suspend(exchange);
        return MHD_YES;
    }
    api_fail(&exchange->problem, API_OVERLOADED, NULL, "the queue is full; try again shortly");
    return reply_problem(exchange);
}
