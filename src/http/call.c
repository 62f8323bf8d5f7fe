#include "http/call.h"

#include "app/encoding.h"
#include "http/reply.h"

#include <stdlib.h>

/* ---- The steps of a job ---------------------------------------------------------------------- */

enum { MEMORY_PATIENCE_MS = 10000 };

/* Only the stream of a batch can tell a client that has left from one that has not. */
static const char CLIENT_CLOSED[] =
    "the work was stopped because the client closed its sending half of the connection, which "
    "looks like leaving; keep the connection open until the reply comes";

static bool fail_stopped(const struct work *work) {
    if (!scheduler_is_hurried(work->server->scheduler))
        return api_fail(work->problem, API_BAD_REQUEST, NULL, "%s", CLIENT_CLOSED);
    return api_fail(work->problem, API_SHUTTING_DOWN, NULL,
                    "the server stopped before the work ended; try again");
}

struct work_reservation {
    struct work *work;
    size_t bytes;
    bool is_granted;
};

static bool try_reserving(void *context) {
    struct work_reservation *reservation = context;
    struct work *work = reservation->work;
    reservation->is_granted = memory_resize(&work->account, 0, reservation->bytes);
    if (reservation->is_granted) return true;
    return work->arrival_us && clock_now_us() - work->arrival_us > MEMORY_PATIENCE_MS * 1000L;
}

/* It holds nothing while it waits, so two jobs never wait for each other. */
bool work_reserve(struct work *work, size_t bytes) {
    struct memory *memory = &work->server->memory;
    if (work->bytes > 0) memory_resize(&work->account, work->bytes, 0);
    work->bytes = 0;
    work->account = memory_account(memory, MEMORY_WORK);
    if (bytes <= UNBOOKED_WORK_BYTES) return true;
    uint64_t largest = memory_largest_block(memory);
    if (bytes > largest)
        return api_fail(work->problem, API_LIMIT_EXCEEDED, NULL,
                        "this request needs %.0f MB of memory, but the server has only %.0f MB for "
                        "requests",
                        (double)bytes / 1e6, (double)largest / 1e6);
    struct work_reservation reservation = {.work = work, .bytes = bytes};
    job_sleep_until(work->job, try_reserving, &reservation);
    if (reservation.is_granted) {
        work->bytes = bytes;
        return true;
    }
    if (job_is_stopped(work->job)) return fail_stopped(work);
    return api_fail(work->problem, API_OVERLOADED, NULL,
                    "the memory for large requests is in use; try again shortly");
}

bool work_convert_body(struct work *work, struct exchange *exchange) {
    static const enum api_code codes[] = {[CONVERSION_UNKNOWN_NAME] = API_UNSUPPORTED_ENCODING,
                                          [CONVERSION_BAD_BYTE] = API_BAD_REQUEST,
                                          [CONVERSION_NO_MEMORY] = API_OUT_OF_MEMORY};
    if (!exchange_needs_converting(exchange)) return true;
    if (!work_reserve(work, ENCODING_MAX_GROWTH * exchange->body_bytes)) return false;
    struct conversion conversion =
        encoding_convert(exchange->charset, exchange->body, exchange->body_bytes);
    if (conversion.outcome != CONVERTED)
        return api_fail(work->problem, codes[conversion.outcome], NULL, "%s", conversion.message);
    free(exchange->body);
    exchange->body = conversion.text;
    exchange->body_bytes = conversion.bytes;
    return exchange_book(exchange, conversion.bytes);
}

bool work_run(struct work *work, struct api_request *request) {
    if (!work_reserve(work, api_memory_for(request->size))) return false;
    int64_t now_us = clock_now_us();
    int64_t start_us = work->arrival_us ? work->arrival_us : now_us;
    if (request->time_limit_ms >= 0)
        work->job->deadline_ms = start_us / 1000 + request->time_limit_ms;
    bool has_run =
        api_request_run(request, work->budget, (now_us - start_us) / 1000, work->problem);
    work->server->metrics.nodes += request->nodes;
    if (!has_run) return false;
    if (request->outcome == API_CUT_SHORT && scheduler_is_hurried(work->server->scheduler))
        return fail_stopped(work);
    request->stop_reason = CLIENT_CLOSED;
    return true;
}

/* If the work's problem is that it was stopped, makes it say why. */
static void work_explain_stop(const struct work *work) {
    if (work->problem->code == API_SHUTTING_DOWN) fail_stopped(work);
}

static bool book_growth(void *context, size_t bytes) {
    struct reply_booking *booking = context;
    if (!memory_resize(booking->account, booking->bytes, bytes)) return false;
    booking->bytes = bytes;
    /* A reply is always finished: this is only a chance to be paused. */
    if (booking->budget && bytes > UNBOOKED_WORK_BYTES)
        booking->budget->should_stop(booking->budget->context);
    return true;
}

void reply_booking_start(struct reply_booking *booking, struct memory_account *account,
                         const taquin_budget *budget) {
    *booking = (struct reply_booking){
        .watch = {book_growth, booking}, .account = account, .budget = budget};
}

void reply_booking_end(struct reply_booking *booking, size_t kept_bytes) {
    memory_resize(booking->account, booking->bytes, kept_bytes);
}

/* ---- A request to a route -------------------------------------------------------------------- */

/* Even reading a larger request, body and query together, is left to a job. */
enum { MAX_INLINE_BYTES = 1024, MAX_ARGUMENTS = 64 };

/* The strings stay in MHD's memory for the connection until the request ends. */
static enum MHD_Result add_argument(void *context, enum MHD_ValueKind kind, const char *name,
                                    size_t name_bytes, const char *value, size_t value_bytes) {
    (void)kind;
    struct exchange *exchange = context;
    if (name_bytes > 0 || value)
        exchange->arguments[exchange->argument_count++] =
            (struct api_argument){{name, name_bytes}, {value, value_bytes}};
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
        bytes += exchange->arguments[i].value.bytes;
    return bytes;
}

static bool read_request(struct exchange *exchange, const taquin_budget *budget) {
    struct api_input input = {.body = {exchange->body ? exchange->body : "", exchange->body_bytes},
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
    exchange_drop_body(exchange);
    struct reply_booking booking;
    reply_booking_start(&booking, &exchange->account, budget);
    struct writer writer = {.watch = &booking.watch};
    exchange->is_refused =
        !has_run || !api_request_write(request, (struct span){0}, &writer, &exchange->problem);
    reply_booking_end(&booking, writer.bytes);
    exchange->reply = writer.text;
    exchange->reply_bytes = exchange->buffer_bytes = writer.bytes;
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
    char *text = exchange->reply;
    const char *type = exchange->route.operation->media_type;
    exchange->reply = NULL;
    return reply_line(exchange, MHD_HTTP_OK, type ? type : JSON_TYPE, text, exchange->reply_bytes);
}

/* A cache knows a GET by its address alone. */
static bool check_no_body(struct exchange *exchange) {
    return exchange->body_bytes == 0 || !method_is_get(exchange->method) ||
           api_fail(&exchange->problem, API_INVALID_FIELD, NULL,
                    "a GET takes no body; put every field in the query string, or use POST");
}

enum MHD_Result call_answer(struct exchange *exchange) {
    if (exchange->reply) return send_reply(exchange);
    if (!check_no_body(exchange) || !collect_arguments(exchange)) return reply_problem(exchange);
    bool is_short =
        request_bytes(exchange) <= MAX_INLINE_BYTES && !exchange_needs_converting(exchange);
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
