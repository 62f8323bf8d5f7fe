#include "cli/pipeline.h"

#include "api/machine.h"

#include <stdlib.h>

enum { WINDOW = 1024, WINDOW_BYTES = 64 << 20, MAX_SEARCH_BYTES = 256 << 20 };

struct pipeline {
    struct context *context;
    struct source *source;
    size_t search_bytes;
    atomic_int busy; /* workers at work, and the threads that they have borrowed */
    atomic_bool has_failed;
    pthread_mutex_t input_lock;
    size_t taken;
    bool is_drained;
    pthread_mutex_t output_lock;
    pthread_cond_t has_room;
    size_t printed, waiting_bytes;
    int status;
    struct item items[WINDOW];
    bool is_done[WINDOW];
};

static bool should_stop(void *argument) {
    return ((struct pipeline *)argument)->has_failed;
}

/* While a table is built, the other workers are only waiting for it. */
static bool keep_core(void *argument) {
    struct pipeline *pipeline = argument;
    return pipeline->busy <= pipeline->context->workers || pipeline->context->is_building;
}

static void return_core(void *argument) {
    ((struct pipeline *)argument)->busy--;
}

static bool borrow_core(void *argument) {
    ((struct pipeline *)argument)->busy++;
    if (keep_core(argument)) return true;
    return_core(argument);
    return false;
}

static void print_item(struct pipeline *pipeline, struct item *item) {
    if (!pipeline->has_failed) {
        if (item->output) fwrite(item->output, 1, item->output_bytes, stdout);
        if (item->note) fflush(stdout);
        if (item->note && item->line) complain("line %u: %s", item->line, item->note);
        if (item->note && !item->line) complain("%s", item->note);
        if (item->status > pipeline->status) pipeline->status = item->status;
    }
    if (item->is_fatal || ferror(stdout)) pipeline->has_failed = true;
    pipeline->waiting_bytes -= item->output_bytes;
    free(item->text);
    free(item->output);
    free(item->note);
}

static void hand_in(struct pipeline *pipeline, size_t number, const struct item *item) {
    pthread_mutex_lock(&pipeline->output_lock);
    pipeline->items[number % WINDOW] = *item;
    pipeline->is_done[number % WINDOW] = true;
    pipeline->waiting_bytes += item->output_bytes;
    if (number == pipeline->printed) {
        double progress = 0;
        context_begin_output(pipeline->context);
        for (size_t slot = 0; pipeline->is_done[slot = pipeline->printed % WINDOW];
             pipeline->printed++) {
            pipeline->is_done[slot] = false;
            progress = pipeline->items[slot].progress;
            print_item(pipeline, &pipeline->items[slot]);
        }
        fflush(stdout);
        context_end_output(pipeline->context);
        char label[32];
        snprintf(label, sizeof label, "%zu done", pipeline->printed);
        if (progress < 1) context_show_progress(pipeline->context, label, progress);
        pthread_cond_broadcast(&pipeline->has_room);
    }
    pthread_mutex_unlock(&pipeline->output_lock);
}

/* The end of the input is an item too, so that its failure is printed in turn. */
static bool take(struct pipeline *pipeline, struct item *item, size_t *number) {
    pthread_mutex_lock(&pipeline->input_lock);
    pthread_mutex_lock(&pipeline->output_lock);
    while (!pipeline->is_drained && (pipeline->taken - pipeline->printed == WINDOW ||
                                     pipeline->waiting_bytes > WINDOW_BYTES))
        pthread_cond_wait(&pipeline->has_room, &pipeline->output_lock);
    pthread_mutex_unlock(&pipeline->output_lock);
    bool is_taken = !pipeline->is_drained && !pipeline->has_failed;
    if (is_taken) {
        *item = (struct item){.progress = 1};
        *number = pipeline->taken++;
        pipeline->is_drained = !pipeline->source->next(pipeline->source, item);
    }
    pthread_mutex_unlock(&pipeline->input_lock);
    return is_taken;
}

static void *work(void *argument) {
    struct pipeline *pipeline = argument;
    const taquin_budget budget = {sizeof budget,
                                  TAQUIN_UNLIMITED,
                                  pipeline->search_bytes,
                                  pipeline->context->workers,
                                  should_stop,
                                  borrow_core,
                                  keep_core,
                                  return_core,
                                  pipeline};
    struct item item;
    for (size_t number = 0; take(pipeline, &item, &number); hand_in(pipeline, number, &item)) {
        pipeline->busy++;
        if (item.text) pipeline->source->run(pipeline->source, &item, &budget);
        pipeline->busy--;
    }
    return NULL;
}

int pipeline_run(struct context *context, struct source *source) {
    struct pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        complain("out of memory");
        return EXIT_USAGE;
    }
    int64_t share = machine_measure("").memory_bytes / 4 / context->workers;
    pipeline->context = context;
    pipeline->source = source;
    pipeline->search_bytes = share < MAX_SEARCH_BYTES ? (size_t)share : MAX_SEARCH_BYTES;
    pthread_mutex_init(&pipeline->input_lock, NULL);
    pthread_mutex_init(&pipeline->output_lock, NULL);
    pthread_cond_init(&pipeline->has_room, NULL);
    pthread_t threads[MAX_WORKERS];
    int count = 0;
    while (count + 1 < context->workers &&
           pthread_create(&threads[count], NULL, work, pipeline) == 0)
        count++;
    work(pipeline);
    while (count > 0) pthread_join(threads[--count], NULL);
    int status = pipeline->status;
    free(pipeline);
    return status;
}
