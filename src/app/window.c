#include "app/window.h"

#include "runtime/clock.h"

#include <pthread.h>
#include <stdlib.h>

/* A run ends with the item that passes its time, or a quarter of the window's output. */
enum { MAX_RUN_ITEMS = 128, MAX_RUN_US = 8000 };

enum item_state { ITEM_WAITING, ITEM_TAKEN, ITEM_DONE };

/* A job, and the consecutive items that it has taken. */
struct item_run {
    struct job job; /* first, so that a job leads to its run */
    struct window *window;
    size_t first, count;
    size_t done_count; /* of those that it has begun */
    size_t output_bytes;
    int64_t start_us;
    bool was_quick; /* a run of twice its length would have stayed within the limits */
    bool is_in_use;
};

struct window {
    struct window_options options;
    size_t output_bytes[WINDOW_ITEMS]; /* each is written by the job that has taken the item */
    pthread_mutex_t lock;              /* guards the rest; taken before the scheduler's */
    pthread_cond_t changed;
    size_t supplied, delivered; /* running totals */
    size_t first_waiting;       /* the number of the first item that is still to start */
    size_t undelivered_bytes;
    size_t run_length;
    uint8_t states[WINDOW_ITEMS]; /* of enum item_state */
    int running, cores;
    struct item_run runs[];
};

static uint8_t *state_of(struct window *window, size_t number) {
    return &window->states[number % WINDOW_ITEMS];
}

static bool is_in_reach(const struct window *window, size_t number) {
    return number < window->supplied && number - window->delivered < WINDOW_ITEMS;
}

static bool has_startable(const struct window *window) {
    if (*window->options.is_cancelled || !is_in_reach(window, window->first_waiting)) return false;
    bool holds_up_delivery = window->first_waiting == window->delivered;
    return holds_up_delivery || window->undelivered_bytes <= window->options.max_output_bytes;
}

/* Among many waiting jobs a sequence counts as one client, however many items it has. */
static bool may_run_another(const struct window *window) {
    if (window->running == 0) return true;
    if (window->running >= window->cores) return false;
    return scheduler_load(window->options.scheduler).waiting < window->cores;
}

static void take_items(struct window *window, struct item_run *run) {
    size_t number = window->first_waiting;
    run->first = number;
    while (number - run->first < window->run_length && is_in_reach(window, number) &&
           *state_of(window, number) == ITEM_WAITING)
        *state_of(window, number++) = ITEM_TAKEN;
    run->count = number - run->first;
    while (is_in_reach(window, number) && *state_of(window, number) != ITEM_WAITING) number++;
    window->first_waiting = number;
}

static void start_runs(struct window *window) {
    for (struct item_run *run = window->runs; has_startable(window) && may_run_another(window);) {
        while (run->is_in_use) run++;
        run->is_in_use = true;
        take_items(window, run);
        run->job.deadline_ms = JOB_NO_DEADLINE;
        window->running++;
        scheduler_submit(window->options.scheduler, &run->job);
    }
}

/* Whether the run would be within its limits with so many times its time and its output. */
static bool is_within_limits(const struct item_run *run, int times) {
    return times * (clock_now_us() - run->start_us) < MAX_RUN_US &&
           (size_t)times * run->output_bytes < run->window->options.max_output_bytes / 4;
}

bool window_take(struct item_run *run, size_t *number) {
    if (run->done_count == run->count) return false;
    if (run->done_count > 0 && (!is_within_limits(run, 1) || *run->window->options.is_cancelled))
        return false;
    *number = run->first + run->done_count++;
    return true;
}

void window_finish(struct item_run *run, size_t number, size_t output_bytes) {
    run->window->output_bytes[number % WINDOW_ITEMS] = output_bytes;
    run->output_bytes += output_bytes;
}

static void run_items(struct job *job, const taquin_budget *budget) {
    struct item_run *run = (struct item_run *)job;
    const struct window_options *options = &run->window->options;
    run->start_us = clock_now_us();
    run->done_count = run->output_bytes = 0;
    options->run(options->context, run, job, budget);
    run->was_quick = is_within_limits(run, 2);
}

/* Marks a run's items as done or as waiting again, and chooses the length of the next runs. */
static void settle(struct window *window, const struct item_run *run) {
    size_t past_done = run->first + run->done_count;
    for (size_t number = run->first; number < run->first + run->count; number++) {
        bool is_done = number < past_done;
        *state_of(window, number) = is_done ? ITEM_DONE : ITEM_WAITING;
        if (is_done) window->undelivered_bytes += window->output_bytes[number % WINDOW_ITEMS];
    }
    if (run->done_count < run->count) {
        if (past_done < window->first_waiting) window->first_waiting = past_done;
        window->run_length = (run->done_count + 1) / 2;
    } else if (run->was_quick && run->count == window->run_length) {
        window->run_length = 2 * run->count < MAX_RUN_ITEMS ? 2 * run->count : MAX_RUN_ITEMS;
    }
}

static void finish_run(struct job *job) {
    struct item_run *run = (struct item_run *)job;
    struct window *window = run->window;
    pthread_mutex_lock(&window->lock);
    settle(window, run);
    if (*state_of(window, window->delivered) == ITEM_DONE) {
        /* The job still counts as running, which keeps the window and its owner alive. */
        bool is_stalled = !has_startable(window);
        pthread_mutex_unlock(&window->lock);
        window->options.on_ready(window->options.context, is_stalled);
        pthread_mutex_lock(&window->lock);
    }
    run->is_in_use = false;
    window->running--;
    start_runs(window);
    /* The supplier is woken only when it has much to do. */
    if (window->running == 0 || window->supplied - window->delivered <= WINDOW_ITEMS / 2)
        pthread_cond_broadcast(&window->changed);
    pthread_mutex_unlock(&window->lock);
}

struct window *window_new(const struct window_options *options) {
    int cores = scheduler_cores(options->scheduler);
    struct window *window = calloc(1, sizeof *window + (size_t)cores * sizeof *window->runs);
    if (!window) return NULL;
    window->options = *options;
    window->cores = cores;
    window->run_length = 1;
    pthread_mutex_init(&window->lock, NULL);
    pthread_cond_init(&window->changed, NULL);
    for (int i = 0; i < cores; i++)
        window->runs[i] = (struct item_run){
            .job = {.run = run_items, .finish = finish_run, .is_cancelled = options->is_cancelled},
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
    start_runs(window);
    pthread_mutex_unlock(&window->lock);
}

size_t window_peek(struct window *window, size_t *first) {
    pthread_mutex_lock(&window->lock);
    *first = window->delivered;
    size_t count = 0;
    while (count < WINDOW_ITEMS && *state_of(window, *first + count) == ITEM_DONE) count++;
    pthread_mutex_unlock(&window->lock);
    return count;
}

void window_advance(struct window *window, size_t count) {
    pthread_mutex_lock(&window->lock);
    for (; count > 0; count--, window->delivered++) {
        *state_of(window, window->delivered) = ITEM_WAITING;
        window->undelivered_bytes -= window->output_bytes[window->delivered % WINDOW_ITEMS];
    }
    start_runs(window);
    pthread_mutex_unlock(&window->lock);
}

bool window_is_idle(struct window *window) {
    pthread_mutex_lock(&window->lock);
    bool is_idle = window->running == 0;
    pthread_mutex_unlock(&window->lock);
    return is_idle;
}

size_t window_await_room(struct window *window) {
    pthread_mutex_lock(&window->lock);
    while (window->supplied - window->delivered == WINDOW_ITEMS && !*window->options.is_cancelled)
        pthread_cond_wait(&window->changed, &window->lock);
    size_t room = WINDOW_ITEMS - (window->supplied - window->delivered);
    pthread_mutex_unlock(&window->lock);
    return *window->options.is_cancelled ? 0 : room;
}

void window_await_idle(struct window *window) {
    pthread_mutex_lock(&window->lock);
    while (window->running > 0) pthread_cond_wait(&window->changed, &window->lock);
    pthread_mutex_unlock(&window->lock);
}
