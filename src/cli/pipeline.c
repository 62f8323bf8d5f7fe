#include "cli/pipeline.h"

#include "app/window.h"
#include "cli/interrupt.h"
#include "runtime/clock.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_UNPRINTED_BYTES = 64 << 20, MAX_KEPT_BUFFER_BYTES = 4 << 10 };
/* So many items are read before the window is told of them. */
enum { SUPPLY_GROUP = 128 };
enum { SLOW_ITEM_MS = 1000 };

/* An item, and its output once it has run. */
struct item_slot {
    struct context *context;
    struct item item;
    double progress;
    struct text_buffer answer; /* the slot's next item uses it again */
    char *notes;               /* NULL if there are none */
    uint32_t line;
    int64_t start_ms;
    int status;
    bool is_unreadable, has_request;
    struct unsolvable_board unsolvable;
};

/* The faults of the first items, which wait until some item has been read. */
struct held_faults {
    bool is_holding;
    size_t count;
    struct text_buffer messages; /* each ends with 0 */
};

struct pipeline {
    struct context *context;
    struct source *source;
    struct detour detour; /* a copy of the context's members; or zeroed */
    struct window *window;
    /* The context's lock guards these four. */
    struct unsolvable_tally unsolvable;
    struct held_faults held;
    int status;
    bool has_failed;
    struct item_slot slots[WINDOW_ITEMS];
};

/* ---- Running --------------------------------------------------------------------------------- */

/* One job's run of items. */
struct running {
    struct pipeline *pipeline;
    struct item_run *run;
    const taquin_budget *budget;
};

static void open_output(const struct pipeline *pipeline, struct item_slot *slot,
                        struct item_output *output) {
    bool is_direct = !pipeline->source->next && !pipeline->detour.deliver;
    /* Most of the struct is room for notes, which need not be cleared. */
    output->answer = is_direct ? text_sink_of_file(stdout) : text_sink_of_buffer(&slot->answer);
    output->notes.bytes = 0;
    output->line = slot->item.line;
    output->status = EXIT_SUCCESS;
    output->is_unreadable = false;
    output->unsolvable = (struct unsolvable_board){0};
}

static void keep_output(const struct running *running, struct item_slot *slot,
                        const struct item_output *output) {
    slot->notes = output->notes.bytes > 0 ? strdup(output->notes.text) : NULL;
    slot->answer.lacks_memory |= output->notes.bytes > 0 && !slot->notes;
    slot->line = output->line;
    slot->status = output->status;
    slot->is_unreadable = output->is_unreadable;
    slot->unsolvable = output->unsolvable;
    window_finish(running->run, (size_t)(slot - running->pipeline->slots), slot->answer.bytes);
}

static void show_bound(void *context, int64_t lower_bound) {
    const struct item_slot *slot = context;
    char label[80] = "";
    int used = slot->item.line ? snprintf(label, sizeof label, "line %u: ", slot->item.line) : 0;
    snprintf(label + used, sizeof label - (size_t)used,
             "at least %" PRId64 " moves; still searching", lower_bound);
    /* A file of easy boards would give several lines for each. */
    bool is_notable = slot->item.number == 0 || clock_coarse_ms() - slot->start_ms >= SLOW_ITEM_MS;
    context_show_progress(slot->context, label, is_notable ? PROGRESS_MILESTONE : PROGRESS_UNKNOWN);
}

static struct api_request *read_next(void *context) {
    const struct running *running = context;
    struct pipeline *pipeline = running->pipeline;
    for (size_t number = 0; window_take(running->run, &number);) {
        struct item_slot *slot = &pipeline->slots[number % WINDOW_ITEMS];
        struct item_output output;
        open_output(pipeline, slot, &output);
        struct api_request *request =
            pipeline->source->read(pipeline->source, &slot->item, running->budget, &output);
        slot->has_request = request != NULL;
        if (!request) {
            keep_output(running, slot, &output);
            continue;
        }
        slot->context = pipeline->context;
        slot->start_ms = clock_coarse_ms();
        bool shows_bounds = context_shows_progress(pipeline->context) && !pipeline->context->detour;
        request->on_bound = shows_bounds ? show_bound : NULL;
        request->context = slot;
        return request;
    }
    return NULL;
}

static void answer_slot(void *context, struct api_request *request) {
    const struct running *running = context;
    struct source *source = running->pipeline->source;
    struct item_slot *slot = request->context;
    struct item_output output;
    open_output(running->pipeline, slot, &output);
    if (running->pipeline->detour.answer)
        running->pipeline->detour.answer(slot->context->detour, source, &slot->item, request,
                                         running->budget, &output);
    else
        source->answer(source, &slot->item, request, running->budget, &output);
    keep_output(running, slot, &output);
}

static void run_slots(void *context, struct item_run *run, struct job *job,
                      const taquin_budget *budget) {
    (void)job;
    struct running running = {context, run, budget};
    if (running.pipeline->detour.answer) {
        for (struct api_request *request; (request = read_next(&running));)
            answer_slot(&running, request);
        return;
    }
    api_run_many(&running.pipeline->context->service,
                 &(struct api_feed){read_next, answer_slot, &running}, budget);
}

/* ---- Printing -------------------------------------------------------------------------------- */

static void release_held_faults(struct held_faults *held) {
    held->is_holding = false;
    if (held->count > 0) fflush(stdout);
    for (size_t at = 0; at < held->messages.bytes; at += strlen(held->messages.text + at) + 1)
        complain("%s", held->messages.text + at);
}

/* For an input of which no item could be read. */
static void sum_up_held_faults(const struct held_faults *held) {
    if (held->count == 1 || held->messages.lacks_memory)
        complain("%s", held->messages.text ? held->messages.text : "out of memory");
    else
        complain("%s (and %zu more %s; no board could be read)", held->messages.text,
                 held->count - 1, held->count == 2 ? "fault" : "faults");
}

static void print_notes(struct held_faults *held, const struct item_slot *slot) {
    char message[sizeof(struct api_notes) + 32] = "";
    int used = slot->line ? snprintf(message, sizeof message, "line %u: ", slot->line) : 0;
    snprintf(message + used, sizeof message - (size_t)used, "%s", slot->notes);
    if (held->is_holding) {
        held->count++;
        sink_put(text_sink_of_buffer(&held->messages), message, strlen(message) + 1);
        return;
    }
    fflush(stdout);
    complain("%s", message);
}

/* False after a complaint. */
static bool deliver_answer(const struct pipeline *pipeline, const struct item_slot *slot) {
    struct span answer = {slot->answer.text, slot->answer.bytes};
    if (slot->answer.lacks_memory) return complain("out of memory");
    if (pipeline->detour.deliver)
        return pipeline->detour.deliver(pipeline->context->detour, pipeline->source, &slot->item,
                                        answer, slot->has_request);
    if (answer.bytes > 0) fwrite_unlocked(answer.start, 1, answer.bytes, stdout);
    return true;
}

static void print_slot(struct pipeline *pipeline, const struct item_slot *slot) {
    if (pipeline->held.is_holding && !slot->is_unreadable) release_held_faults(&pipeline->held);
    if (!deliver_answer(pipeline, slot)) {
        pipeline->status = EXIT_USAGE;
        is_stopping = pipeline->has_failed = true;
        return;
    }
    if (slot->notes) print_notes(&pipeline->held, slot);
    if (slot->unsolvable.is_unsolvable) unsolvable_count(&pipeline->unsolvable, &slot->unsolvable);
    if (slot->status > pipeline->status) pipeline->status = slot->status;
}

static void clear_output(struct item_slot *slot) {
    free(slot->notes);
    slot->notes = NULL;
    slot->answer.bytes = 0;
    if (slot->answer.capacity <= MAX_KEPT_BUFFER_BYTES) return;
    free(slot->answer.text);
    slot->answer = (struct text_buffer){0};
}

static void print_ready(void *context, bool is_stalled) {
    (void)is_stalled;
    struct pipeline *pipeline = context;
    double progress = 1;
    size_t number = 0;
    context_begin_output(pipeline->context);
    for (size_t count = window_peek(pipeline->window, &number); count > 0;
         count = window_peek(pipeline->window, &number)) {
        for (size_t i = 0; i < count; i++) {
            struct item_slot *slot = &pipeline->slots[(number + i) % WINDOW_ITEMS];
            if (!pipeline->has_failed) print_slot(pipeline, slot);
            progress = slot->progress;
            clear_output(slot);
        }
        window_advance(pipeline->window, count);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) is_stopping = pipeline->has_failed = true;
    context_end_output(pipeline->context);
    if (progress >= 1 || pipeline->source->is_quiet || !context_shows_progress(pipeline->context))
        return;
    char label[32];
    snprintf(label, sizeof label, "%zu done", number);
    context_show_progress(pipeline->context, label, progress);
}

/* ---- Supplying ------------------------------------------------------------------------------- */

/* The thread that allocated an item also releases it, which spares the allocator a lock. */
static void clear_item(struct item *item) {
    free(item->text);
    free(item->attachment);
    taquin_record_free(item->record);
    *item = (struct item){0};
}

static void show_to_detour(const struct pipeline *pipeline, struct item *item) {
    if (pipeline->detour.supply) pipeline->detour.supply(pipeline->context->detour, item);
}

/* Returns the source's fault, or NULL. */
static const char *supply_items(struct pipeline *pipeline) {
    struct source *source = pipeline->source;
    size_t group = source->may_block ? 1 : SUPPLY_GROUP;
    const char *fault = NULL;
    size_t number = 0;
    for (bool has_more = true; has_more;) {
        size_t room = window_await_room(pipeline->window);
        size_t count = 0;
        has_more = room > 0;
        while (has_more && count < room && count < group) {
            struct item_slot *slot = &pipeline->slots[(number + count) % WINDOW_ITEMS];
            clear_item(&slot->item);
            slot->item.number = number + count;
            has_more = source->next(source, &slot->item, &fault);
            if (has_more) show_to_detour(pipeline, &slot->item);
            slot->progress = source->progress;
            count += has_more;
        }
        window_supply(pipeline->window, count);
        number += count;
    }
    return fault;
}

/* Prints what stands at the end of all answers, and returns the exit status. */
static int conclude(struct pipeline *pipeline, const char *fault) {
    context_begin_output(pipeline->context);
    pipeline->source->was_unreadable = pipeline->held.is_holding && pipeline->held.count > 0;
    if (pipeline->source->was_unreadable) sum_up_held_faults(&pipeline->held);
    unsolvable_report(&pipeline->unsolvable);
    bool has_fault = fault && !is_stopping;
    if (has_fault) complain("%s", fault);
    context_end_output(pipeline->context);
    return has_fault ? EXIT_USAGE : pipeline->status;
}

int pipeline_run(struct context *context, struct source *source) {
    struct pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (pipeline)
        pipeline->window =
            window_new(&(struct window_options){.scheduler = context->scheduler,
                                                .run = run_slots,
                                                .on_ready = print_ready,
                                                .context = pipeline,
                                                .is_cancelled = &is_stopping,
                                                .max_output_bytes = MAX_UNPRINTED_BYTES});
    if (!pipeline || !pipeline->window) {
        free(pipeline);
        complain("out of memory");
        return EXIT_USAGE;
    }
    pipeline->context = context;
    pipeline->source = source;
    if (context->detour) pipeline->detour = *context->detour;
    pipeline->held.is_holding = true;
    pipeline->slots[0].progress = 1;
    const char *fault = source->next ? supply_items(pipeline) : NULL;
    if (!source->next) {
        show_to_detour(pipeline, &pipeline->slots[0].item);
        window_supply(pipeline->window, 1);
    }
    window_await_idle(pipeline->window);
    int status = conclude(pipeline, fault);
    if (context->detour) context->detour->has_read_all = !fault && !is_stopping;
    for (struct item_slot *slot = pipeline->slots; slot < pipeline->slots + WINDOW_ITEMS; slot++) {
        clear_item(&slot->item);
        free(slot->notes);
        free(slot->answer.text);
    }
    free(pipeline->held.messages.text);
    window_free(pipeline->window);
    free(pipeline);
    return status;
}
