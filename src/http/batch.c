/* A batch is indexed by one job, and its lines then pass through an ordered window. That runs only
 * a little ahead of what the client has taken, so a slow reader slows it. */
#include "http/batch.h"

#include "app/window.h"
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
    uint64_t nodes;
};

struct batch {
    struct server *server;
    struct exchange *exchange; /* NULL once abandoned */
    atomic_bool is_cancelled;
    char *body;
    enum encoding encoding; /* of its lines */
    size_t buffer_bytes;    /* booked for the body */
    struct account account;
    struct api_slice *lines;
    size_t line_count, line_capacity;
    struct window *window; /* NULL until the lines are indexed */
    size_t sent_of_line;   /* bytes of the next reply that are out already */
    LIST_ENTRY(batch) link;
    struct line_reply replies[WINDOW_ITEMS];
};

static const char NO_MEMORY[] =
    "{\"id\":null,\"error\":{\"type\":\"urn:taquin:problem:out_of_memory\",\"status\":500,"
    "\"title\":\"Out of memory\",\"detail\":\"out of memory\",\"code\":\"out_of_memory\"}}";

static bool book(struct batch *batch, size_t old_bytes, size_t new_bytes,
                 struct api_problem *problem) {
    return allowance_resize(&batch->server->buffer_memory, &batch->account, old_bytes, new_bytes) ||
           api_fail(problem, API_OVERLOADED, NULL,
                    "the memory for large bodies and replies is in use; try again shortly");
}

/* ---- Running the lines ----------------------------------------------------------------------- */

static size_t run_line(void *context, size_t number, struct job *job, const taquin_budget *budget) {
    struct batch *batch = context;
    struct server *server = batch->server;
    struct api_problem problem;
    struct work work = {.server = server, .job = job, .budget = budget, .problem = &problem};
    struct api_slice line = batch->lines[number];
    struct api_slice id = {0};
    struct api_request *request = NULL;
    struct utf8_text text = {0};
    if (work_reserve(&work, api_reading_bytes(line.bytes)) &&
        api_decode(&text, line, batch->encoding, budget, &problem))
        request = api_line_read(&server->service, (struct api_slice){text.start, text.bytes},
                                budget, &id, &problem);
    struct line_reply reply = {0};
    bool is_answered = false;
    if (scheduler_is_hurried(server->scheduler))
        api_fail(&problem, API_SHUTTING_DOWN, NULL, "the server stopped before this line began");
    else if (request)
        is_answered = work_answer(&work, request, id, &reply.json) &&
                      book(batch, 0, reply.json.bytes, &problem);
    if (!is_answered) {
        free(reply.json.text);
        api_line_refusal(id, &problem, &reply.json); /* too small to need booking */
    }
    reply.nodes = request ? request->nodes : 0;
    api_request_free(request);
    free(text.copy);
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
    book(batch, reply->json.bytes, 0, NULL);
    free(reply->json.text);
    *reply = (struct line_reply){0};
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
    batch->exchange->sent_bytes += used;
    if (used > 0) return (ssize_t)used;
    if (number == batch->line_count) return MHD_CONTENT_READER_END_OF_STREAM;
    if (batch->is_cancelled) return MHD_CONTENT_READER_END_WITH_ERROR;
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

static bool convert_utf16(struct batch *batch, struct work *work, size_t *bytes) {
    batch->encoding = encoding_of(batch->body, *bytes);
    if (!encoding_is_utf16(batch->encoding)) return true;
    struct utf8_text text;
    if (!work_reserve(work, encoding_copy_bytes(batch->encoding, *bytes)) ||
        !api_decode(&text, (struct api_slice){batch->body, *bytes}, batch->encoding, work->budget,
                    work->problem))
        return false;
    free(batch->body);
    batch->body = text.copy;
    batch->encoding = ENCODING_UTF_8;
    *bytes = text.bytes;
    if (!book(batch, batch->buffer_bytes, *bytes, work->problem)) return false;
    batch->buffer_bytes = *bytes;
    return true;
}

static bool add_line(struct batch *batch, struct api_slice line) {
    if (batch->line_count == batch->line_capacity) {
        size_t capacity = 2 * batch->line_capacity + 16;
        struct api_slice *lines = realloc(batch->lines, capacity * sizeof *lines);
        if (!lines) return false;
        batch->lines = lines;
        batch->line_capacity = capacity;
    }
    batch->lines[batch->line_count++] = line;
    return true;
}

static bool index_lines(struct batch *batch, const struct work *work, struct api_slice rest) {
    size_t limit = (size_t)batch->server->settings.limits.max_batch_lines;
    const char *polled = rest.start;
    for (struct api_slice line; api_batch_next_line(&rest, &line);) {
        if (batch->line_count == limit)
            return api_fail(work->problem, API_LIMIT_EXCEEDED, NULL,
                            "the batch has at least %zu lines; the limit is %zu", limit + 1, limit);
        if (!add_line(batch, line)) return api_fail_no_memory(work->problem);
        if (rest.start - polled < INDEXED_BYTES_PER_POLL) continue;
        polled = rest.start;
        work->budget->should_stop(work->budget->context); /* only to pause: this is soon over */
    }
    /* The index counts as part of the body. */
    size_t bytes = batch->buffer_bytes + batch->line_count * sizeof *batch->lines;
    if (!book(batch, batch->buffer_bytes, bytes, work->problem)) return false;
    batch->buffer_bytes = bytes;
    return true;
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
                        .arrival_us = machine_now_us()};
    size_t bytes = exchange->body_bytes;
    exchange->is_refused =
        bytes > 0 && (!convert_utf16(batch, &work, &bytes) ||
                      !check_start((struct api_slice){batch->body, bytes}, work.problem) ||
                      !index_lines(batch, &work, (struct api_slice){batch->body, bytes}));
    work_reserve(&work, 0);
}

/* ---- A batch's life -------------------------------------------------------------------------- */

/* The batch takes over the body, and what is booked for it, since it may outlive its exchange. */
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
    batch->body = exchange->body;
    batch->buffer_bytes = exchange->buffer_bytes;
    batch->account = exchange->account;
    exchange->body = NULL;
    exchange->buffer_bytes = 0;
    exchange->account = (struct account){0};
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
    book(batch, batch->buffer_bytes, 0, NULL);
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
            if (exchange->is_suspended &&
                (batch->is_cancelled || window_peek(batch->window, &(size_t){0})))
                exchange_resume(exchange);
        }
    }
}
