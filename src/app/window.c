#include "app/window.h"

#include <pthread.h>
#include <stdlib.h>

struct item_job {
    struct job job; /* first, so that a job leads to its item */
    struct window *window;
    size_t number, output_bytes;
    bool is_in_use;
};

struct window {
    struct window_options options;
    pthread_mutex_t lock; /* guards the rest; taken before the scheduler's */
    pthread_cond_t changed;
    size_t supplied, started, delivered; /* running totals */
    size_t undelivered_bytes;
    struct {
        size_t output_bytes;
        bool is_done;
    } items[WINDOW_ITEMS];
    int running, cores;
    struct item_job jobs[];
};

static bool has_startable(const struct window *window) {
    return window->started < window->supplied && !*window->options.is_cancelled &&
           window->started - window->delivered < WINDOW_ITEMS &&
           window->undelivered_bytes <= window->options.max_output_bytes;
}

/* Among many waiting jobs a sequence counts as one client, however many items it has. */
static bool may_run_another(const struct window *window) {
    return window->running == 0 ||
           (window->running < window->cores &&
            scheduler_load(window->options.scheduler).waiting < window->cores);
}

static void start_items(struct window *window) {
    for (struct item_job *item = window->jobs; has_startable(window) && may_run_another(window);) {
        while (item->is_in_use) item++;
        item->is_in_use = true;
        item->number = window->started++;
        item->job.deadline_ms = JOB_NO_DEADLINE;
        window->running++;
        scheduler_submit(window->options.scheduler, &item->job);
    }
}

static void run_item(struct job *job, const taquin_budget *budget) {
    struct item_job *item = (struct item_job *)job;
    const struct window_options *options = &item->window->options;
    item->output_bytes = options->run(options->context, item->number, job, budget);
}

static void finish_item(struct job *job) {
    struct item_job *item = (struct item_job *)job;
    struct window *window = item->window;
    pthread_mutex_lock(&window->lock);
    window->items[item->number % WINDOW_ITEMS].output_bytes = item->output_bytes;
    window->items[item->number % WINDOW_ITEMS].is_done = true;
    window->undelivered_bytes += item->output_bytes;
    if (window->items[window->delivered % WINDOW_ITEMS].is_done) {
        /* The item still counts as running, which keeps the window and its owner alive. */
        bool is_stalled = !has_startable(window);
        pthread_mutex_unlock(&window->lock);
        window->options.on_ready(window->options.context, is_stalled);
        pthread_mutex_lock(&window->lock);
    }
    item->is_in_use = false;
    window->running--;
    start_items(window);
    /* Waking the supplier for every item would cost more than a cheap item does. */
    if (window->running == 0 || window->supplied - window->delivered <= WINDOW_ITEMS / 2)
        pthread_cond_broadcast(&window->changed);
    pthread_mutex_unlock(&window->lock);
}

struct window *window_new(const struct window_options *options) {
    int cores = scheduler_cores(options->scheduler);
    struct window *window = calloc(1, sizeof *window + (size_t)cores * sizeof *window->jobs);
    if (!window) return NULL;
    window->options = *options;
    window->cores = cores;
    pthread_mutex_init(&window->lock, NULL);
    pthread_cond_init(&window->changed, NULL);
    for (int i = 0; i < cores; i++)
        window->jobs[i] = (struct item_job){
            .job = {.run = run_item, .finish = finish_item, .is_cancelled = options->is_cancelled},
            .window = window};
    return window;
}

void window_free(struct window *window) {
    if (!window) return;
    pthread_cond_destroy(&window->changed);
    pthread_mutex_destroy(&window->lock);
    free(window);
}

void window_supply(struct window *window, size_t count) {
    pthread_mutex_lock(&window->lock);
    window->supplied += count;
    start_items(window);
    pthread_mutex_unlock(&window->lock);
}

bool window_peek(struct window *window, size_t *number) {
    pthread_mutex_lock(&window->lock);
    *number = window->delivered;
    bool is_done = window->items[*number % WINDOW_ITEMS].is_done;
    pthread_mutex_unlock(&window->lock);
    return is_done;
}

void window_advance(struct window *window) {
    pthread_mutex_lock(&window->lock);
    size_t index = window->delivered++ % WINDOW_ITEMS;
    window->items[index].is_done = false;
    window->undelivered_bytes -= window->items[index].output_bytes;
    start_items(window);
    pthread_mutex_unlock(&window->lock);
}

bool window_is_idle(struct window *window) {
    pthread_mutex_lock(&window->lock);
    bool is_idle = window->running == 0;
    pthread_mutex_unlock(&window->lock);
    return is_idle;
}

bool window_await_room(struct window *window) {
    pthread_mutex_lock(&window->lock);
    while (window->supplied - window->delivered == WINDOW_ITEMS && !*window->options.is_cancelled)
        pthread_cond_wait(&window->changed, &window->lock);
    pthread_mutex_unlock(&window->lock);
    return !*window->options.is_cancelled;
}

void window_await_idle(struct window *window) {
    pthread_mutex_lock(&window->lock);
    while (window->running > 0) pthread_cond_wait(&window->changed, &window->lock);
    pthread_mutex_unlock(&window->lock);
}
