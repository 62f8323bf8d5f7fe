#include "http/work.h"

#include "app/encoding.h"
#include "http/body.h"

#include <stdlib.h>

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

struct reservation {
    struct work *work;
    size_t bytes;
    bool is_granted;
};

static bool try_reserving(void *context) {
    struct reservation *reservation = context;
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
    struct reservation reservation = {.work = work, .bytes = bytes};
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
    if (!body_needs_converting(exchange)) return true;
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

void work_explain_stop(const struct work *work) {
    if (work->problem->code == API_SHUTTING_DOWN) fail_stopped(work);
}

struct growing_reply {
    const struct booked_reply *reply;
    size_t booked_bytes;
};

static bool book_growth(void *context, size_t bytes) {
    struct growing_reply *growing = context;
    const taquin_budget *budget = growing->reply->budget;
    if (!memory_resize(growing->reply->account, growing->booked_bytes, bytes)) return false;
    growing->booked_bytes = bytes;
    /* A reply is always finished: this is only a chance to be paused. */
    if (budget && bytes > UNBOOKED_WORK_BYTES) budget->should_stop(budget->context);
    return true;
}

bool work_write(struct booked_reply *reply, const struct api_request *request, struct api_slice id,
                struct api_problem *problem) {
    struct growing_reply growing = {reply, 0};
    struct growth_watch watch = {book_growth, &growing};
    bool is_written = api_request_json(request, id, &watch, &reply->json, problem);
    memory_resize(reply->account, growing.booked_bytes, is_written ? reply->json.bytes : 0);
    return is_written;
}
