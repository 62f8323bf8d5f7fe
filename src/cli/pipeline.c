#include "cli/pipeline.h"

#include "app/window.h"
#include "cli/interrupt.h"

#include <stdlib.h>

enum { MAX_UNPRINTED_BYTES = 64 << 20 };

/* An item, with its answer and notes once it has run. */
struct slot {
    struct item item;
    char *answer, *notes;
    size_t answer_bytes, notes_bytes;
    bool lacks_memory;
};

struct pipeline {
    struct context *context;
    struct source *source;
    struct window *window;
    /* The context's lock guards these three. */
    struct unsolvable_tally unsolvable;
    int status;
    bool has_failed;
    struct slot slots[WINDOW_ITEMS];
};

/* False if anything that was written to the stream is lost. Accepts NULL. */
static bool close_stream(FILE *stream) {
    bool is_whole = stream && !ferror(stream);
    return stream && fclose(stream) == 0 && is_whole;
}

static size_t run_slot(void *context, size_t number, struct job *job, const taquin_budget *budget) {
    (void)job;
    struct pipeline *pipeline = context;
    struct source *source = pipeline->source;
    struct slot *slot = &pipeline->slots[number % WINDOW_ITEMS];
    struct output output = {
        .answer = source->is_single ? stdout : open_memstream(&slot->answer, &slot->answer_bytes),
        .notes = open_memstream(&slot->notes, &slot->notes_bytes)};
    if (output.answer && output.notes) source->run(source, &slot->item, budget, output);
    slot->lacks_memory = !source->is_single && !close_stream(output.answer);
    slot->lacks_memory |= !close_stream(output.notes);
    return slot->answer_bytes;
}

static void print_slot(struct pipeline *pipeline, const struct slot *slot) {
    const char *notes = slot->lacks_memory ? "out of memory" : slot->notes;
    int status = slot->lacks_memory ? EXIT_USAGE : slot->item.status;
    if (slot->answer && !slot->lacks_memory) fwrite(slot->answer, 1, slot->answer_bytes, stdout);
    if (*notes) fflush(stdout);
    if (*notes && slot->item.line) complain("line %u: %s", slot->item.line, notes);
    if (*notes && !slot->item.line) complain("%s", notes);
    unsolvable_count(&pipeline->unsolvable, &slot->item.unsolvable);
    if (status > pipeline->status) pipeline->status = status;
    if (slot->item.is_fatal || ferror(stdout)) is_stopping = pipeline->has_failed = true;
}

static void clear_slot(struct slot *slot) {
    free(slot->item.text);
    taquin_record_free(slot->item.record);
    free(slot->answer);
    free(slot->notes);
    *slot = (struct slot){0};
}

static void print_ready(void *context, bool is_stalled) {
    (void)is_stalled;
    struct pipeline *pipeline = context;
    double progress = 1;
    size_t number = 0;
    context_begin_output(pipeline->context);
    for (; window_peek(pipeline->window, &number); window_advance(pipeline->window)) {
        struct slot *slot = &pipeline->slots[number % WINDOW_ITEMS];
        if (!pipeline->has_failed) print_slot(pipeline, slot);
        progress = slot->item.progress;
        clear_slot(slot);
    }
    fflush(stdout);
    context_end_output(pipeline->context);
    char label[32];
    snprintf(label, sizeof label, "%zu done", number);
    if (progress < 1) context_show_progress(pipeline->context, label, progress);
}

/* Returns the source's fault, or NULL. */
static const char *supply_items(struct pipeline *pipeline) {
    const char *fault = NULL;
    for (size_t number = 0; window_await_room(pipeline->window); number++) {
        struct item *item = &pipeline->slots[number % WINDOW_ITEMS].item;
        item->progress = 1;
        if (!pipeline->source->next(pipeline->source, item, &fault)) break;
        window_supply(pipeline->window, 1);
    }
    return fault;
}

int pipeline_run(struct context *context, struct source *source) {
    struct pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (pipeline)
        pipeline->window =
            window_new(&(struct window_options){.scheduler = context->scheduler,
                                                .run = run_slot,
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
    const char *fault = supply_items(pipeline);
    window_await_idle(pipeline->window);
    int status = pipeline->status;
    context_begin_output(context);
    unsolvable_report(&pipeline->unsolvable);
    if (fault && !is_stopping) {
        complain("%s", fault);
        status = EXIT_USAGE;
    }
    context_end_output(context);
    for (size_t i = 0; i < WINDOW_ITEMS; i++) clear_slot(&pipeline->slots[i]);
    window_free(pipeline->window);
    free(pipeline);
    return status;
}
