#include "http/pool.h"

#include "api/machine.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

/* How long a search runs before it counts as long; less when many requests are waiting. */
enum { SLICE_MS = 100, CROWDED_SLICE_MS = 20 };
/* Searches give way to the thread that serves connections. */
enum { SEARCH_NICENESS = 5 };

TAILQ_HEAD(tasks, task);

struct seat {
    struct pool *pool;
    pthread_t thread;
    struct task *task; /* or else the feed, or neither */
    struct feed *feed;
    int64_t since_ms;
};

struct pool {
    int workers, queue, wake_fd;
    size_t search_bytes;
    pthread_mutex_t lock;
    pthread_cond_t has_work;
    struct tasks fresh, set_back, finished;
    TAILQ_HEAD(, feed) feeds;
    int waiting, feed_count, feed_jobs;
    uint64_t setbacks;
    atomic_int running, lent;
    atomic_bool is_hurried;
    bool is_closing;
    int seat_count;
    struct seat seats[];
};

static bool should_stop(void *context) {
    const struct seat *seat = context;
    if (seat->pool->is_hurried) return true;
    return seat->task ? seat->task->is_cancelled || seat->task->must_yield
                      : seat->feed->is_cancelled;
}

static bool borrow_core(void *context) {
    struct pool *pool = ((struct seat *)context)->pool;
    if (++pool->lent + pool->running <= pool->workers) return true;
    pool->lent--;
    return false;
}

static bool keep_core(void *context) {
    struct pool *pool = ((struct seat *)context)->pool;
    return pool->lent + pool->running <= pool->workers;
}

static void return_core(void *context) {
    ((struct seat *)context)->pool->lent--;
}

static bool take_task(struct pool *pool, struct seat *seat) {
    struct tasks *queue = &pool->fresh;
    if (TAILQ_EMPTY(queue) && pool->running - pool->feed_jobs < pool->workers)
        queue = &pool->set_back;
    seat->task = TAILQ_FIRST(queue);
    if (!seat->task) return false;
    TAILQ_REMOVE(queue, seat->task, link);
    seat->task->must_yield = false;
    pool->waiting--;
    return true;
}

/* Feeds take turns. One job at a time may run even beside long searches. */
static bool take_job(struct pool *pool, struct seat *seat, void **job) {
    if (pool->running >= pool->workers && (pool->feed_jobs > 0 || pool->workers == 1)) return false;
    for (int turn = 0; turn < pool->feed_count; turn++) {
        struct feed *feed = TAILQ_FIRST(&pool->feeds);
        TAILQ_REMOVE(&pool->feeds, feed, link);
        TAILQ_INSERT_TAIL(&pool->feeds, feed, link);
        if (feed->is_cancelled || !feed->claim(feed, job)) continue;
        seat->feed = feed;
        feed->running++;
        pool->feed_jobs++;
        return true;
    }
    return false;
}

/* Returns whether the server has something to collect. */
static bool put_down(struct pool *pool, struct seat *seat, void *job, bool is_finished) {
    struct task *task = seat->task;
    struct feed *feed = seat->feed;
    seat->task = NULL;
    seat->feed = NULL;
    pool->running--;
    if (feed) {
        feed->running--;
        pool->feed_jobs--;
        return feed->finish(feed, job);
    }
    struct tasks *queue = is_finished ? &pool->finished : &pool->set_back;
    TAILQ_INSERT_TAIL(queue, task, link);
    pool->waiting += !is_finished;
    pool->setbacks += !is_finished;
    return is_finished;
}

static void *work(void *argument) {
    struct seat *seat = argument;
    struct pool *pool = seat->pool;
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + SEARCH_NICENESS);
    const taquin_budget budget = {sizeof budget, TAQUIN_UNLIMITED, pool->search_bytes,
                                  pool->workers, should_stop,      borrow_core,
                                  keep_core,     return_core,      seat};
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        void *job = NULL;
        if (!take_task(pool, seat) && !take_job(pool, seat, &job)) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        pool->running++;
        seat->since_ms = machine_now_ms();
        pthread_mutex_unlock(&pool->lock);
        bool is_finished = seat->task && seat->task->run(seat->task, &budget);
        if (seat->feed) seat->feed->run(seat->feed, job, &budget);
        pthread_mutex_lock(&pool->lock);
        if (!put_down(pool, seat, job, is_finished)) continue;
        pthread_mutex_unlock(&pool->lock);
        eventfd_write(pool->wake_fd, 1);
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct pool *pool_new(int workers, int queue, size_t search_bytes, int wake_fd) {
    struct pool *pool = calloc(1, sizeof *pool + 2 * (size_t)workers * sizeof *pool->seats);
    if (!pool) return NULL;
    pool->workers = workers;
    pool->queue = queue;
    pool->search_bytes = search_bytes;
    pool->wake_fd = wake_fd;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    TAILQ_INIT(&pool->fresh);
    TAILQ_INIT(&pool->set_back);
    TAILQ_INIT(&pool->finished);
    TAILQ_INIT(&pool->feeds);
    for (; pool->seat_count < 2 * workers; pool->seat_count++) {
        struct seat *seat = &pool->seats[pool->seat_count];
        seat->pool = pool;
        if (pthread_create(&seat->thread, NULL, work, seat) == 0) continue;
        pool_free(pool);
        return NULL;
    }
    return pool;
}

void pool_free(struct pool *pool) {
    if (!pool) return;
    pool_lock(pool);
    pool->is_closing = true;
    pool->is_hurried = true;
    pool_unlock(pool);
    for (int i = 0; i < pool->seat_count; i++) pthread_join(pool->seats[i].thread, NULL);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static bool has_room(const struct pool *pool) {
    int accepted = pool->waiting + pool->running - pool->feed_jobs + pool->feed_count;
    return accepted < pool->seat_count + pool->queue;
}

bool pool_submit(struct pool *pool, struct task *task) {
    pthread_mutex_lock(&pool->lock);
    bool is_accepted = has_room(pool);
    if (is_accepted) TAILQ_INSERT_TAIL(&pool->fresh, task, link);
    pool->waiting += is_accepted;
    pthread_mutex_unlock(&pool->lock);
    if (is_accepted) pthread_cond_signal(&pool->has_work);
    return is_accepted;
}

/* Batches may fill only half of the queue. */
bool pool_add_feed(struct pool *pool, struct feed *feed) {
    pool_lock(pool);
    bool is_accepted = has_room(pool) && pool->feed_count < pool->workers + pool->queue / 2;
    if (is_accepted) TAILQ_INSERT_TAIL(&pool->feeds, feed, link);
    pool->feed_count += is_accepted;
    pool_unlock(pool);
    return is_accepted;
}

bool pool_remove_feed(struct pool *pool, struct feed *feed) {
    pthread_mutex_lock(&pool->lock);
    bool is_idle = feed->running == 0;
    if (is_idle) TAILQ_REMOVE(&pool->feeds, feed, link);
    pool->feed_count -= is_idle;
    pthread_mutex_unlock(&pool->lock);
    return is_idle;
}

struct task *pool_collect(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    struct task *task = TAILQ_FIRST(&pool->finished);
    if (task) TAILQ_REMOVE(&pool->finished, task, link);
    pthread_mutex_unlock(&pool->lock);
    return task;
}

void pool_lock(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
}

void pool_unlock(struct pool *pool) {
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->has_work);
}

/* Moves to the very front the tasks that will end within `lead_ms` of starting. */
static void promote_due(struct pool *pool, struct tasks *queue, int64_t now_ms, int64_t lead_ms) {
    for (struct task *task = TAILQ_FIRST(queue), *next = NULL; task; task = next) {
        next = TAILQ_NEXT(task, link);
        if (!task->is_cancelled && !pool->is_hurried && task->deadline_ms - lead_ms > now_ms)
            continue;
        TAILQ_REMOVE(queue, task, link);
        TAILQ_INSERT_HEAD(&pool->fresh, task, link);
    }
}

static void make_way(struct pool *pool, int64_t now_ms, int64_t slice_ms) {
    struct seat *youngest = NULL;
    int long_ones = 0;
    for (struct seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++) {
        if (!seat->feed && (!seat->task || seat->task->must_yield)) return;
        if (now_ms - seat->since_ms < slice_ms) continue;
        long_ones++;
        bool may_yield = seat->task && seat->task->deadline_ms - slice_ms > now_ms;
        if (may_yield && (!youngest || seat->since_ms > youngest->since_ms)) youngest = seat;
    }
    if (youngest && long_ones > pool->workers) youngest->task->must_yield = true;
}

void pool_tick(struct pool *pool) {
    int64_t now_ms = machine_now_ms();
    pthread_mutex_lock(&pool->lock);
    int fresh = 0;
    for (struct task *task = TAILQ_FIRST(&pool->fresh); task; task = TAILQ_NEXT(task, link))
        fresh++;
    int64_t slice_ms = fresh > pool->workers ? CROWDED_SLICE_MS : SLICE_MS;
    promote_due(pool, &pool->fresh, now_ms, 0);
    promote_due(pool, &pool->set_back, now_ms, slice_ms);
    bool is_wanted = !TAILQ_EMPTY(&pool->fresh);
    if (is_wanted) make_way(pool, now_ms, slice_ms);
    bool may_start = pool->running < pool->workers && (pool->waiting > 0 || pool->feed_count > 0);
    pthread_mutex_unlock(&pool->lock);
    if (is_wanted || may_start) pthread_cond_broadcast(&pool->has_work);
}

void pool_hurry(struct pool *pool) {
    pool->is_hurried = true;
}

bool pool_is_hurried(struct pool *pool) {
    return pool->is_hurried;
}

struct pool_load pool_load(struct pool *pool) {
    pthread_mutex_lock(&pool->lock);
    struct pool_load load = {pool->waiting, pool->running + pool->lent, pool->setbacks};
    pthread_mutex_unlock(&pool->lock);
    return load;
}
