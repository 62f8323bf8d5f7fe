/* A batch is indexed by one job, and its lines then pass through an ordered window. That runs only
 * a little ahead of what the client has taken, so a slow reader slows it. */
#include "http/batch.h"

#include "app/window.h"
#include "core/array.h"
#include "http/connection.h"
#include "http/reply.h"
#include "http/work.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>

enum {
    MAX_UNSENT_BYTES = 256 << 10,
    SEND_BLOCK_BYTES = 32 << 10,
    INDEXED_BYTES_PER_POLL = 256 << 10
};

struct line_reply {
    struct api_json json; /* without text when memory ran out */
    size_t booked_bytes;  /* a refusal is too small to need any */
    uint64_t nodes;
};

struct batch {
    struct server *server;
    struct exchange *exchange; /* NULL once abandoned */
    atomic_bool is_cancelled;
    char *body;
    size_t buffer_bytes; /* booked for the body */
    struct memory_account account;
    struct api_slice *lines;
    size_t line_count, line_capacity;
    struct window *window; /* NULL until the lines are indexed */
    size_t sent_of_line;   /* bytes of the next reply that are out already */
    bool has_probed;       /* whether its client, which has half closed, is still there */
    LIST_ENTRY(batch) link;
    struct line_reply replies[WINDOW_ITEMS];
};

static const char NO_MEMORY[] =
    "{\"id\":null,\"error\":{\"type\":\"urn:taquin:problem:out_of_memory\",\"status\":500,"
    "\"title\":\"Out of memory\",\"detail\":\"out of memory\",\"code\":\"out_of_memory\"}}";

/* ---- Running the lines ----------------------------------------------------------------------- */

static size_t run_line(void *context, size_t number, struct job *job, const taquin_budget *budget) {
    struct batch *batch = context;
    struct server *server = batch->server;
    struct api_problem problem;
    struct work work = {.server = server, .job = job, .budget = budget, .problem = &problem};
    struct api_slice line = batch->lines[number];
    struct api_slice id = {0};
    struct api_request *request = NULL;
    if (work_reserve(&work, api_memory_for(api_size_of_text(line.bytes))))
        request = api_line_read(&server->service, line, budget, &id, &problem);
    struct booked_reply booked = {.account = &batch->account, .budget = budget};
    bool is_answered = false;
    if (scheduler_is_hurried(server->scheduler))
        api_fail(&problem, API_SHUTTING_DOWN, NULL, "the server stopped before this line began");
    else if (request)
        is_answered = work_run(&work, request) && work_write(&booked, request, id, &problem);
    struct line_reply reply = {.json = booked.json,
                               .booked_bytes = booked.json.bytes,
                               .nodes = request ? request->nodes : 0};
    if (!is_answered) api_line_refusal(id, &problem, &reply.json);
    api_request_free(request);
    work_reserve(&work, 0);
    server->metrics.batch_lines++;
    batch->replies[number % WINDOW_ITEMS] = reply;
    return reply.json.bytes;
}

/* The loop looks every few milliseconds anyway, which saves a wake-up for each line. */
static void wake_if_stalled(void *batch, bool is_stalled) {
    if (is_stalled) eventfd_write(((struct batch *)batch)->server->wake_fd, 1);
}

/* ---- Sending the replies --------------------------------------------------------------------- */

static void release_reply(struct batch *batch, struct line_reply *reply) {
    memory_resize(&batch->account, reply->booked_bytes, 0);
    free(reply->json.text);
    *reply = (struct line_reply){0};
}

static bool needs_probing(const struct batch *batch) {
    return batch->exchange->has_half_closed && !batch->has_probed;
}

static ssize_t read_replies(void *context, uint64_t position, char *block, size_t room) {
    (void)position;
    struct batch *batch = context;
    size_t number = 0;
    size_t used = 0;
    while (window_peek(batch->window, &number) && used < room) {
        struct line_reply *reply = &batch->replies[number % WINDOW_ITEMS];
        struct api_slice json = {reply->json.text, reply->json.bytes};
        if (!json.start) json = (struct api_slice){NO_MEMORY, strlen(NO_MEMORY)};
        size_t left = json.bytes - batch->sent_of_line;
        size_t bytes = left < room - used ? left : room - used;
        memcpy(block + used, json.start + batch->sent_of_line, bytes);
        used += bytes;
        batch->sent_of_line += bytes;
        if (used == room) break;
        block[used++] = '\n';
        batch->exchange->nodes += reply->nodes;
        batch->sent_of_line = 0;
        release_reply(batch, reply);
        window_advance(batch->window);
    }
    connection_enter(batch->exchange->handle, CONNECTION_STREAMING);
    if (used == 0 && number == batch->line_count) return MHD_CONTENT_READER_END_OF_STREAM;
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

static enum MHD_Result start_stream(struct batch *batch) {
    struct exchange *exchange = batch->exchange;
    batch->window = window_new(&(struct window_options){.scheduler = batch->server->scheduler,
                                                        .run = run_line,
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

static bool index_lines(struct batch *batch, const struct work *work, struct api_slice rest) {
    size_t limit = (size_t)batch->server->settings.limits.max_batch_lines;
    const char *polled = rest.start;
    for (struct api_slice line; api_batch_next_line(&rest, &line);) {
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

static bool check_start(struct api_slice rest, struct api_problem *problem) {
    struct api_slice first;
    struct api_slice second;
    return !api_batch_next_line(&rest, &first) ||
           api_batch_check_start(first, !api_batch_next_line(&rest, &second), problem);
}

static void run_indexing(struct job *job, const taquin_budget *budget) {
    struct exchange *exchange = (struct exchange *)job;
    struct batch *batch = exchange->batch;
    struct work work = {.server = batch->server,
                        .job = job,
                        .budget = budget,
                        .problem = &exchange->problem,
                        .arrival_us = clock_now_us()};
    bool is_converted = work_convert_body(&work, exchange);
    struct api_slice body = {exchange->body ? exchange->body : "", exchange->body_bytes};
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
    struct batch *batch = exchange->batch = calloc(1, sizeof *batch);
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

void batch_abandon(struct batch *batch) {
    batch->exchange = NULL;
    batch->is_cancelled = true;
    eventfd_write(batch->server->wake_fd, 1);
}

static void release(struct batch *batch) {
    for (size_t i = 0; i < WINDOW_ITEMS; i++) release_reply(batch, &batch->replies[i]);
    memory_resize(&batch->account, batch->buffer_bytes, 0);
    LIST_REMOVE(batch, link);
    batch->server->batch_count--;
    window_free(batch->window);
    free(batch->lines);
    free(batch->body);
    free(batch);
}

void batches_tend(struct server *server) {
    for (struct batch *batch = LIST_FIRST(&server->batches), *next = NULL; batch; batch = next) {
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
