/* The threads that run searches, and the order in which work gets them.
 *
 * There are two threads for each worker, so that a new request can start beside long searches. When
 * one still finds no thread, the youngest of the searches beyond the number of workers is stopped
 * and set back; it starts anew when a worker is free, or shortly before its time runs out. Batches
 * and a search's extra threads get only workers that would otherwise idle. */
#ifndef TAQUIN_HTTP_POOL_H
#define TAQUIN_HTTP_POOL_H

#include "taquin.h"

#include <stdatomic.h>
#include <sys/queue.h>

#define POOL_NO_DEADLINE INT64_MAX

struct pool;

/* One request. The pool owns it from pool_submit until pool_collect returns it. */
struct task {
    /* Called on a pool thread. False when `must_yield` cut it short, and it must run again. */
    bool (*run)(struct task *task, const taquin_budget *budget);
    _Atomic int64_t deadline_ms;
    atomic_bool is_cancelled;
    /* The rest is the pool's. */
    atomic_bool must_yield;
    TAILQ_ENTRY(task) link;
};

/* A source of many small jobs. Its hooks are called with the pool's lock held, but for `run`. */
struct feed {
    bool (*claim)(struct feed *feed, void **job); /* false when it has nothing for now */
    void (*run)(struct feed *feed, void *job, const taquin_budget *budget);
    bool (*finish)(struct feed *feed, void *job); /* true to wake the server */
    atomic_bool is_cancelled;
    /* The rest is the pool's. */
    int running;
    TAILQ_ENTRY(feed) link;
};

struct pool_load {
    int queued, busy;
    uint64_t setbacks;
};

/* `wake_fd` is an eventfd that it writes when there is something to collect. NULL on a failure. */
struct pool *pool_new(int workers, int queue, size_t search_bytes, int wake_fd);
/* Cancels and joins. Tasks that were never collected stay their owners'. */
void pool_free(struct pool *pool);

/* These two are false when the queue is full. */
bool pool_submit(struct pool *pool, struct task *task);
bool pool_add_feed(struct pool *pool, struct feed *feed);
/* Removes a feed, unless one of its jobs is still running. */
bool pool_remove_feed(struct pool *pool, struct feed *feed);
/* A finished task, or NULL. */
struct task *pool_collect(struct pool *pool);

/* The lock that guards feeds. Unlocking lets idle threads look for work. */
void pool_lock(struct pool *pool);
void pool_unlock(struct pool *pool);

/* Call it every few milliseconds while there is work. */
void pool_tick(struct pool *pool);
/* From now on every search stops at its first poll. */
void pool_hurry(struct pool *pool);
bool pool_is_hurried(struct pool *pool);
struct pool_load pool_load(struct pool *pool);

#endif
