/* Work runs at most a window ahead of what the client has taken, so a slow reader slows it. */
#include "http/batch.h"

#include "http/reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WINDOW_LINES = 1024, WINDOW_BYTES = 256 << 10, SEND_BLOCK_BYTES = 32 << 10 };

struct slot {
    const char *line;
    size_t line_bytes;
    struct api_reply reply; /* without JSON when memory ran out */
    bool is_done;
};

struct batch {
    struct feed feed; /* first, so that a feed leads to its batch */
    struct server *server;
    struct exchange *exchange; /* NULL once abandoned */
    char *body;
    size_t body_bytes, held_bytes, line_count;
    size_t sent_of_line; /* bytes of the next reply that are out already */
    LIST_ENTRY(batch) link;
    /* The pool's lock guards the rest. */
    size_t offset, claimed, sent, waiting_bytes;
    struct slot slots[WINDOW_LINES];
};

static const char NO_MEMORY[] =
    "{\"id\":null,\"error\":{\"status\":500,\"title\":\"Out of memory\","
    "\"detail\":\"out of memory\",\"code\":\"out_of_memory\"}}";

static bool is_window_full(const struct batch *batch) {
    return batch->claimed - batch->sent == WINDOW_LINES || batch->waiting_bytes > WINDOW_BYTES;
}

static bool claim_line(struct feed *feed, void **job) {
    struct batch *batch = (struct batch *)feed;
    if (batch->claimed == batch->line_count || is_window_full(batch)) return false;
    struct slot *slot = *job = &batch->slots[batch->claimed++ % WINDOW_LINES];
    return api_batch_next_line(batch->body, batch->body_bytes, &batch->offset, &slot->line,
                               &slot->line_bytes);
}

static void refuse_line(struct slot *slot, enum api_code code, const char *detail) {
    struct api_problem problem;
    api_fail(&problem, code, NULL, "%s", detail);
    free(slot->reply.json);
    slot->reply = (struct api_reply){0};
    api_batch_refuse_line(slot->line, slot->line_bytes, &problem, &slot->reply);
}

static void run_line(struct feed *feed, void *job, const taquin_budget *budget) {
    struct server *server = ((struct batch *)feed)->server;
    struct slot *slot = job;
    slot->reply = (struct api_reply){.outcome = API_CUT_SHORT};
    if (!pool_is_hurried(server->pool) &&
        !api_batch_run_line(&server->service, slot->line, slot->line_bytes, budget, &slot->reply))
        slot->reply = (struct api_reply){0};
    server->metrics.nodes += slot->reply.nodes;
    server->metrics.batch_lines++;
    if (slot->reply.outcome == API_CUT_SHORT && pool_is_hurried(server->pool))
        refuse_line(slot, API_SHUTTING_DOWN, "the server stopped before this line ended");
    else if (!server_hold(server, 0, slot->reply.json_bytes))
        refuse_line(slot, API_OVERLOADED, "the memory for large replies is in use");
}

/* The loop looks every few milliseconds anyway, which saves a wake-up for each line. */
static bool finish_line(struct feed *feed, void *job) {
    struct batch *batch = (struct batch *)feed;
    struct slot *slot = job;
    slot->is_done = true;
    batch->waiting_bytes += slot->reply.json_bytes;
    return batch->claimed == batch->line_count || is_window_full(batch);
}

static void release_slot(struct batch *batch, struct slot *slot) {
    batch->waiting_bytes -= slot->reply.json_bytes;
    server_hold(batch->server, slot->reply.json_bytes, 0);
    free(slot->reply.json);
    *slot = (struct slot){0};
}

static size_t copy_replies(struct batch *batch, char *block, size_t room) {
    size_t used = 0;
    for (struct slot *slot = NULL;
         used < room && (slot = &batch->slots[batch->sent % WINDOW_LINES])->is_done;) {
        const char *json = slot->reply.json ? slot->reply.json : NO_MEMORY;
        size_t left =
            (slot->reply.json ? slot->reply.json_bytes : strlen(json)) - batch->sent_of_line;
        size_t bytes = left < room - used ? left : room - used;
        memcpy(block + used, json + batch->sent_of_line, bytes);
        used += bytes;
        batch->sent_of_line += bytes;
        if (used == room) break;
        block[used++] = '\n';
        batch->exchange->reply.nodes += slot->reply.nodes;
        release_slot(batch, slot);
        batch->sent++;
        batch->sent_of_line = 0;
    }
    return used;
}

static ssize_t read_replies(void *context, uint64_t position, char *block, size_t room) {
    (void)position;
    struct batch *batch = context;
    if (batch->sent == batch->line_count) return MHD_CONTENT_READER_END_OF_STREAM;
    if (batch->feed.is_cancelled) return MHD_CONTENT_READER_END_WITH_ERROR;
    pool_lock(batch->server->pool);
    size_t bytes = copy_replies(batch, block, room);
    pool_unlock(batch->server->pool);
    batch->exchange->sent_bytes += bytes;
    /* A reader that returns nothing is called again at once, unless it suspends. */
    if (bytes == 0) exchange_suspend(batch->exchange);
    return (ssize_t)bytes;
}

static bool check_body(struct exchange *exchange, size_t *line_count) {
    struct api_problem *problem = &exchange->problem;
    if (MHD_get_connection_values_n(exchange->handle, MHD_GET_ARGUMENT_KIND, NULL, NULL) > 0)
        return api_fail(problem, API_INVALID_FIELD, NULL,
                        "/batch takes no query string; put the fields in each line");
    char *converted = NULL;
    if (!api_text_from_utf16(exchange->body, &exchange->body_bytes, &converted, problem))
        return false;
    if (converted) free(exchange->body);
    if (converted) exchange->body = converted;
    const char *line = NULL;
    int64_t limit = exchange->server->settings.limits.max_batch_lines;
    for (size_t offset = 0, bytes = 0;
         (int64_t)*line_count <= 10 * limit &&
         api_batch_next_line(exchange->body, exchange->body_bytes, &offset, &line, &bytes);)
        ++*line_count;
    return (int64_t)*line_count <= limit ||
           api_fail(
               problem, API_LIMIT_EXCEEDED, NULL, "the batch has %s%zu lines; the limit is %lld",
               (int64_t)*line_count > 10 * limit ? "at least " : "", *line_count, (long long)limit);
}

static struct batch *start_batch(struct exchange *exchange, size_t line_count) {
    struct server *server = exchange->server;
    struct batch *batch = calloc(1, sizeof *batch);
    if (!batch) {
        api_fail(&exchange->problem, API_OUT_OF_MEMORY, NULL, "out of memory");
        return NULL;
    }
    batch->feed = (struct feed){.claim = claim_line, .run = run_line, .finish = finish_line};
    batch->server = server;
    batch->exchange = exchange;
    batch->body = exchange->body;
    batch->body_bytes = exchange->body_bytes;
    batch->held_bytes = exchange->body_capacity;
    batch->line_count = line_count;
    if (!pool_add_feed(server->pool, &batch->feed)) {
        free(batch);
        api_fail(&exchange->problem, API_OVERLOADED, NULL, "the queue is full; try again shortly");
        return NULL;
    }
    exchange->body = NULL;
    exchange->body_capacity = 0;
    LIST_INSERT_HEAD(&server->batches, batch, link);
    return batch;
}

enum MHD_Result batch_answer(struct exchange *exchange) {
    size_t line_count = 0;
    if (check_body(exchange, &line_count)) exchange->batch = start_batch(exchange, line_count);
    if (!exchange->batch) return reply_problem(exchange);
    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, SEND_BLOCK_BYTES, read_replies, exchange->batch, NULL);
    if (!response) return MHD_NO;
    char count[24];
    snprintf(count, sizeof count, "%zu", line_count);
    MHD_add_response_header(response, "X-Batch-Count", count);
    /* Without this, nginx holds the stream until its end. */
    MHD_add_response_header(response, "X-Accel-Buffering", "no");
    return reply_queue(exchange, MHD_HTTP_OK, "application/x-ndjson", response);
}

void batch_abandon(struct batch *batch) {
    batch->exchange = NULL;
    batch->feed.is_cancelled = true;
}

static void release(struct batch *batch) {
    for (size_t i = 0; i < WINDOW_LINES; i++) release_slot(batch, &batch->slots[i]);
    server_hold(batch->server, batch->held_bytes, 0);
    LIST_REMOVE(batch, link);
    free(batch->body);
    free(batch);
}

void batches_tend(struct server *server) {
    for (struct batch *batch = LIST_FIRST(&server->batches), *next = NULL; batch; batch = next) {
        next = LIST_NEXT(batch, link);
        struct exchange *exchange = batch->exchange;
        if (!exchange && pool_remove_feed(server->pool, &batch->feed)) release(batch);
        if (!exchange || !exchange->is_suspended) continue;
        if (exchange->task.is_cancelled) batch->feed.is_cancelled = true;
        pool_lock(server->pool);
        bool has_reply = batch->slots[batch->sent % WINDOW_LINES].is_done;
        pool_unlock(server->pool);
        if (has_reply || batch->feed.is_cancelled) exchange_resume(exchange);
    }
}
