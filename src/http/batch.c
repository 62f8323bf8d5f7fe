/* A batch is indexed by one job, and its lines then pass through an ordered window. That runs only
 * a little ahead of what the client has taken, so a slow reader slows it. */
#include "http/batch.h"

#include "app/window.h"
#include "core/array.h"
#include "http/call.h"
#include "http/connection.h"
#include "http/reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

enum {
    MAX_UNSENT_BYTES = 256 << 10,
    SEND_BLOCK_BYTES = 32 << 10,
    INDEXED_BYTES_PER_POLL = 256 << 10
};

struct http_batch {
    struct server *server;
    struct exchange *exchange; /* NULL once abandoned */
    atomic_bool is_cancelled;
    char *body;
    size_t buffer_bytes; /* booked for the body */
    struct memory_account account;
    struct span *lines;
    size_t line_count, line_capacity;
    struct window *window; /* NULL until the lines are indexed */
    size_t sent_lines;
    size_t sent_of_line; /* bytes of the next reply that are out already */
    bool has_probed;     /* whether its client, which has half closed, is still there */
    LIST_ENTRY(http_batch) link;
    struct api_answer answers[WINDOW_ITEMS]; /* each is booked, unless it is a refusal */
};

/* ---- Running the lines ----------------------------------------------------------------------- */

static bool fail_not_begun(struct api_problem *problem) {
    return api_fail(problem, API_SHUTTING_DOWN, NULL, "the server stopped before this line began");
}

static bool run_request(void *context, struct api_request *request, struct api_problem *problem) {
    struct work *work = context;
    work->problem = problem;
    return !request->result && scheduler_is_hurried(work->server->scheduler)
               ? fail_not_begun(problem)
               : work_run(work, request);
}

/* One job's run of lines. */
struct running {
    struct http_batch *batch;
    struct item_run *run;
    struct work work;
};

static void keep_answer(struct running *running, struct api_answer *place,
                        struct api_answer answer) {
    *place = answer;
    work_reserve(&running->work, 0);
    running->batch->server->metrics.batch_lines++;
    window_finish(running->run, (size_t)(place - running->batch->answers), answer.bytes);
}

static struct api_request *read_next(void *context) {
    struct running *running = context;
    struct http_batch *batch = running->batch;
    struct work *work = &running->work;
    struct api_request *request = NULL;
    for (size_t number = 0; !request && window_take(running->run, &number);) {
        struct span line = batch->lines[number];
        struct api_answer *place = &batch->answers[number % WINDOW_ITEMS];
        struct api_answer refusal;
        struct api_problem problem;
        work->problem = &problem;
        work->job->deadline_ms = JOB_NO_DEADLINE;
        if (work_reserve(work, api_memory_for(api_size_of_text(line.bytes))))
            request = api_call_read(&batch->server->service, NULL, line, work->budget, &refusal);
        else
            refusal = api_refuse_line(&problem);
        work->problem = NULL;
        if (request)
            request->context = place;
        else
            keep_answer(running, place, refusal);
    }
    /* Its search may begin before it runs. */
    if (request && request->time_limit_ms >= 0)
        work->job->deadline_ms = clock_now_us() / 1000 + request->time_limit_ms;
    return request;
}

static void answer_line(void *context, struct api_request *request) {
    struct running *running = context;
    struct api_answer *place = request->context;
    struct reply_booking booking;
    reply_booking_start(&booking, &running->batch->account, running->work.budget);
    struct api_host host = {run_request, &running->work, &booking.watch};
    struct api_answer answer = api_call_finish(request, running->work.budget, &host);
    reply_booking_end(&booking, answer.is_refused ? 0 : answer.bytes);
    keep_answer(running, place, answer);
}

static void run_lines(void *context, struct item_run *run, struct job *job,
                      const taquin_budget *budget) {
    struct http_batch *batch = context;
    struct running running = {batch, run, {.server = batch->server, .job = job, .budget = budget}};
    api_run_many(&batch->server->service, &(struct api_feed){read_next, answer_line, &running},
                 budget);
}

/* The loop looks every few milliseconds anyway, which saves a wake-up for each line. */
static void wake_if_stalled(void *batch, bool is_stalled) {
    if (is_stalled) eventfd_write(((struct http_batch *)batch)->server->wake_fd, 1);
}

/* ---- Sending the replies --------------------------------------------------------------------- */

static void release_answer(struct http_batch *batch, struct api_answer *answer) {
    if (!answer->is_refused) memory_resize(&batch->account, answer->bytes, 0);
    free(answer->json);
    *answer = (struct api_answer){0};
}

/* Copies the answers that are ready into a block, and returns the bytes that they take of it. */
static size_t take_answers(struct http_batch *batch, char *block, size_t room) {
    size_t ready = window_peek(batch->window, &batch->sent_lines);
    size_t used = 0;
    size_t count = 0;
    for (; count < ready && used < room; count++) {
        struct api_answer *answer = &batch->answers[(batch->sent_lines + count) % WINDOW_ITEMS];
        struct span json = api_answer_json(answer);
        size_t left = json.bytes - batch->sent_of_line;
        size_t bytes = left < room - used ? left : room - used;
        memcpy(block + used, json.start + batch->sent_of_line, bytes);
        used += bytes;
        batch->sent_of_line += bytes;
        if (used == room) break;
        block[used++] = '\n';
        batch->exchange->nodes += answer->nodes;
        batch->sent_of_line = 0;
        release_answer(batch, answer);
    }
    window_advance(batch->window, count);
    batch->sent_lines += count;
    return used;
}

static bool needs_probing(const struct http_batch *batch) {
    return batch->exchange->has_half_closed && !batch->has_probed;
}

static ssize_t read_replies(void *context, uint64_t position, char *block, size_t room) {
    (void)position;
    struct http_batch *batch = context;
    size_t used = take_answers(batch, block, room);
    connection_enter(batch->exchange->handle, CONNECTION_STREAMING);
    if (used == 0 && batch->sent_lines == batch->line_count)
        return MHD_CONTENT_READER_END_OF_STREAM;
    if (used == 0 && batch->is_cancelled) return MHD_CONTENT_READER_END_WITH_ERROR;
    /* A client that has left answers any data with a reset. JSON allows a space before a line. */
    if (used == 0 && needs_probing(batch)) block[used++] = ' ';
    if (batch->exchange->has_half_closed) batch->has_probed = true;
    batch->exchange->sent_bytes += used;
    if (used > 0) return (ssize_t)used;
    /* A reader that returns nothing is called again at once, unless it suspends. */
    exchange_suspend(batch->exchange);
    return 0;
}

static enum MHD_Result start_stream(struct http_batch *batch) {
    struct exchange *exchange = batch->exchange;
    batch->window = window_new(&(struct window_options){.scheduler = batch->server->scheduler,
                                                        .run = run_lines,
                                                        .on_ready = wake_if_stalled,
                                                        .context = batch,
                                                        .is_cancelled = &batch->is_cancelled,
                                                        .max_output_bytes = MAX_UNSENT_BYTES});
    struct MHD_Response *response =
        batch->window ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, SEND_BLOCK_BYTES,
                                                          read_replies, batch, NULL)
                      : NULL;
    if (!response) {
        api_fail_no_memory(&exchange->problem);
        return reply_problem(exchange);
    }
    window_supply(batch->window, batch->line_count);
    char count[24];
    snprintf(count, sizeof count, "%zu", batch->line_count);
    MHD_add_response_header(response, "X-Batch-Count", count);
    /* Without this, nginx holds the stream until its end. */
    MHD_add_response_header(response, "X-Accel-Buffering", "no");
    return reply_stream(exchange, "application/x-ndjson", response);
}

/* ---- Indexing the body ----------------------------------------------------------------------- */

static bool index_lines(struct http_batch *batch, const struct work *work, struct span rest) {
    size_t limit = (size_t)batch->server->settings.limits.max_batch_lines;
    const char *polled = rest.start;
    for (struct span line; api_batch_next_line(&rest, &line);) {
        if (batch->line_count == limit)
            return api_fail(work->problem, API_LIMIT_EXCEEDED, NULL,
                            "the batch has at least %zu lines; the limit is %zu", limit + 1, limit);
        if (!ARRAY_RESERVE(batch->lines, batch->line_capacity, batch->line_count + 1))
            return api_fail_no_memory(work->problem);
        batch->lines[batch->line_count++] = line;
        if (rest.start - polled < INDEXED_BYTES_PER_POLL) continue;
        polled = rest.start;
        work->budget->should_stop(work->budget->context); /* only to pause: this is soon over */
    }
    /* The index counts as part of the body. */
    return exchange_book(batch->exchange,
                         batch->exchange->buffer_bytes + batch->line_count * sizeof *batch->lines);
}

static bool check_start(struct span rest, struct api_problem *problem) {
    struct span first;
    struct span second;
    return !api_batch_next_line(&rest, &first) ||
           api_batch_check_start(first, !api_batch_next_line(&rest, &second), problem);
}

static void run_indexing(struct job *job, const taquin_budget *budget) {
    struct exchange *exchange = (struct exchange *)job;
    struct http_batch *batch = exchange->batch;
    struct work work = {.server = batch->server,
                        .job = job,
                        .budget = budget,
                        .problem = &exchange->problem,
                        .arrival_us = clock_now_us()};
    bool is_converted = work_convert_body(&work, exchange);
    struct span body = {exchange->body ? exchange->body : "", exchange->body_bytes};
    exchange->is_refused =
        !is_converted || !check_start(body, work.problem) || !index_lines(batch, &work, body);
    work_reserve(&work, 0);
    /* The batch takes over the body, and what is booked for it, since it may outlive its exchange.
     */
    batch->body = exchange->body;
    batch->buffer_bytes = exchange->buffer_bytes;
    batch->account = exchange->account;
    exchange->body = NULL;
    exchange->buffer_bytes = 0;
    exchange->account = memory_account(&batch->server->memory, MEMORY_BUFFERS);
}

/* ---- A batch's life -------------------------------------------------------------------------- */

static bool open_batch(struct exchange *exchange) {
    struct server *server = exchange->server;
    if (MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0)
        return api_fail(&exchange->problem, API_INVALID_FIELD, NULL,
                        "/batch takes no query string; put the fields in each line");
    /* Batches may fill only half of the queue. */
    if (server->batch_count >= server->settings.workers + server->settings.queue / 2)
        return api_fail(&exchange->problem, API_OVERLOADED, NULL,
                        "too many batches are running; try again shortly");
    struct http_batch *batch = exchange->batch = calloc(1, sizeof *batch);
    if (!batch) return api_fail_no_memory(&exchange->problem);
    batch->server = server;
    batch->exchange = exchange;
    batch->account = memory_account(&server->memory, MEMORY_BUFFERS);
    LIST_INSERT_HEAD(&server->batches, batch, link);
    bool is_submitted = exchange_submit(exchange, run_indexing);
    server->batch_count++;
    return is_submitted;
}

enum MHD_Result batch_answer(struct exchange *exchange) {
    if (exchange->batch) return start_stream(exchange->batch);
    return open_batch(exchange) ? MHD_YES : reply_problem(exchange);
}

void batch_abandon(struct http_batch *batch) {
    batch->exchange = NULL;
    batch->is_cancelled = true;
    eventfd_write(batch->server->wake_fd, 1);
}

static void release(struct http_batch *batch) {
    for (size_t i = 0; i < WINDOW_ITEMS; i++) release_answer(batch, &batch->answers[i]);
    memory_resize(&batch->account, batch->buffer_bytes, 0);
    LIST_REMOVE(batch, link);
    batch->server->batch_count--;
    window_free(batch->window);
    free(batch->lines);
    free(batch->body);
    free(batch);
}

void batches_tend(struct server *server) {
    for (struct http_batch *batch = LIST_FIRST(&server->batches), *next = NULL; batch;
         batch = next) {
        next = LIST_NEXT(batch, link);
        struct exchange *exchange = batch->exchange;
        if (!exchange) {
            if (!batch->window || window_is_idle(batch->window)) release(batch);
        } else if (batch->window) {
            if (exchange->is_cancelled) batch->is_cancelled = true;
            window_supply(batch->window, 0);
            bool has_news = batch->is_cancelled || needs_probing(batch) ||
                            window_peek(batch->window, &(size_t){0});
            if (exchange->is_suspended && has_news) exchange_resume(exchange);
        }
    }
}
