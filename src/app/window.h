/* The ordered window of jobs: a sequence of items that run side by side and are delivered in order.
 * A batch over HTTP and a file of boards on the command line are both such a sequence.
 *
 *     delivered | done or running | supplied, not started | to come
 *               |<-- at most WINDOW_ITEMS -->|
 *
 * The window knows items by their numbers, from 0. Their owner keeps what they hold, at index
 * number % WINDOW_ITEMS. Every function may be called from any thread.
 *
 * Handing a job to a core costs more than a quick item does. So one job takes a run of items, whose
 * length follows from how long the last ones took. When an item turns out to be slow, the job hands
 * the rest of its run back. */
#ifndef TAQUIN_APP_WINDOW_H
#define TAQUIN_APP_WINDOW_H

#include "app/scheduler.h"

enum { WINDOW_ITEMS = 1024 };

struct window;
struct item_run;

struct window_options {
    struct scheduler *scheduler;
    /* The work of a job. It takes items until there are no more, and finishes each. */
    void (*run)(void *context, struct item_run *run, struct job *job, const taquin_budget *budget);
    /* Called on a job's thread when the job has ended and the next one to deliver is done.
     * `is_stalled`: no further item can start, so there is no point in gathering more. */
    void (*on_ready)(void *context, bool is_stalled);
    void *context;
    /* Once set, running items are stopped and no other starts. It must outlive the window. */
    const atomic_bool *is_cancelled;
    /* No item starts while more output than this awaits delivery, so a slow reader slows work. */
    size_t max_output_bytes;
};

/* NULL when out of memory. */
struct window *window_new(const struct window_options *options);
/* Only once it is idle. Accepts NULL. */
void window_free(struct window *window);

/* Says that `count` more items exist, and starts those that it can. A window runs at most one job
 * for each core, and only one while the scheduler is crowded; 0 makes it look again. */
void window_supply(struct window *window, size_t count);

/* Gives the number of a job's next item; false if the job is to take no more. */
bool window_take(struct item_run *run, size_t *number);
/* Says that an item is done, and how large its output is. The order does not matter, and
 * `number` may be given modulo WINDOW_ITEMS. */
void window_finish(struct item_run *run, size_t number, size_t output_bytes);

/* How many items can be delivered now. *first receives the number of the next to deliver. */
size_t window_peek(struct window *window, size_t *first);
/* Says that so many of those have been delivered. */
void window_advance(struct window *window, size_t count);

/* Whether no item is running. */
bool window_is_idle(struct window *window);
/* For an owner that holds supplied items too: blocks until fewer than WINDOW_ITEMS are undelivered.
 * Returns how many more may be supplied; 0 when the window is cancelled. */
size_t window_await_room(struct window *window);
/* Blocks until no item is running, after which none starts by itself. */
void window_await_idle(struct window *window);

#endif
