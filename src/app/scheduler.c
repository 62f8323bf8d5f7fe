#include "app/scheduler.h"

#include "app/machine.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Hundreds of jobs may be paused at once, so their stacks are far below the usual 8 MB. No input
 * decides how deep a stack gets. */
enum { STACK_BYTES = 1 << 20 };
enum { IDLE_THREADS_PER_CORE = 2, SLEEP_US = 5000, OVERRUN_US = 3 * POLICY_SLICE_US };

struct job_thread {
    struct scheduler *scheduler;
    struct job *job; /* NULL while idle */
    pthread_t id;
    pthread_cond_t wake; /* it has been given a job, or its job a core */
    SLIST_ENTRY(job_thread) link;
};

struct scheduler {
    struct scheduler_options options;
    int thread_niceness;
    atomic_bool is_hurried;
    atomic_int lent_cores, sleeping_jobs;
    /* The lock guards the rest. What is atomic may be read without it. */
    pthread_mutex_t lock;
    struct policy policy;
    LIST_HEAD(, job) running;
    atomic_int held_cores, queued_jobs;
    _Atomic uint64_t pauses;
    SLIST_HEAD(, job_thread) idle;
    int thread_count, idle_count;
    bool is_closing;
    pthread_cond_t has_no_threads;
};

static void *serve_jobs(void *argument);

static void make_idle(struct scheduler *scheduler, struct job_thread *thread) {
    thread->job = NULL;
    SLIST_INSERT_HEAD(&scheduler->idle, thread, link);
    scheduler->idle_count++;
}

/* Adds an idle thread. False when the system refuses. */
static bool add_thread(struct scheduler *scheduler) {
    struct job_thread *thread = malloc(sizeof *thread);
    if (!thread) return false;
    *thread = (struct job_thread){.scheduler = scheduler, .wake = PTHREAD_COND_INITIALIZER};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    bool has_started = pthread_create(&thread->id, &attributes, serve_jobs, thread) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_started) {
        free(thread);
        return false;
    }
    scheduler->thread_count++;
    make_idle(scheduler, thread);
    return true;
}

/* The thread that fell idle last is taken first, so one that ends a job starts the next itself. */
static bool assign_thread(struct scheduler *scheduler, struct job *job) {
    if (SLIST_EMPTY(&scheduler->idle) && !add_thread(scheduler)) return false;
    job->thread = SLIST_FIRST(&scheduler->idle);
    job->thread->job = job;
    SLIST_REMOVE_HEAD(&scheduler->idle, link);
    scheduler->idle_count--;
    return true;
}

/* Gives the free cores to waiting jobs. */
static void dispatch(struct scheduler *scheduler) {
    while (scheduler->held_cores < scheduler->options.cores && scheduler->queued_jobs > 0) {
        struct job *job = (struct job *)policy_pick(&scheduler->policy);
        if (!job->thread && !assign_thread(scheduler, job)) {
            /* Charged, it lets the jobs that have threads go first, and so free one. */
            policy_charge(&scheduler->policy, &job->ticket, POLICY_SLICE_US);
            policy_requeue(&scheduler->policy, &job->ticket);
            return;
        }
        scheduler->queued_jobs--;
        scheduler->held_cores++;
        LIST_INSERT_HEAD(&scheduler->running, job, link);
        job->slice_start_us = clock_now_us();
        job->has_core = true;
        pthread_cond_signal(&job->thread->wake);
    }
}

static void enqueue(struct scheduler *scheduler, struct job *job) {
    policy_requeue(&scheduler->policy, &job->ticket);
    scheduler->queued_jobs++;
}

/* Ends a job's slice. Its core stays counted in held_cores. */
static void end_slice(struct scheduler *scheduler, struct job *job) {
    policy_charge(&scheduler->policy, &job->ticket, clock_now_us() - job->slice_start_us);
    LIST_REMOVE(job, link);
    job->has_core = false;
}

/* Makes a job that has a core compete for it again. If it loses, it pauses at its next poll. */
static void preempt(struct scheduler *scheduler, struct job *job) {
    end_slice(scheduler, job);
    scheduler->held_cores--;
    enqueue(scheduler, job);
    dispatch(scheduler);
    scheduler->pauses += !job->has_core;
}

/* Takes a started job out of the running list or the queue. True if it had a core, which stays
 * counted in held_cores. */
static bool unlist(struct scheduler *scheduler, struct job *job) {
    if (job->has_core) {
        end_slice(scheduler, job);
        return true;
    }
    policy_withdraw(&scheduler->policy, &job->ticket);
    scheduler->queued_jobs--;
    return false;
}

static void await_core(struct job *job) {
    while (!job->has_core) pthread_cond_wait(&job->thread->wake, &job->scheduler->lock);
}

/* ---- The hooks of a job's budget ------------------------------------------------------------- */

bool job_is_stopped(const struct job *job) {
    return job->scheduler->is_hurried || *job->is_cancelled;
}

static bool must_give_way(const struct job *job) {
    return !job->has_core || (job->scheduler->queued_jobs > 0 &&
                              clock_now_us() - job->slice_start_us >= POLICY_SLICE_US);
}

/* Only the job's own thread pauses. Its helpers leave instead, when keep_core tells them to. */
static bool should_stop(void *context) {
    struct job *job = context;
    if (must_give_way(job) && pthread_equal(pthread_self(), job->thread->id)) {
        pthread_mutex_lock(&job->scheduler->lock);
        if (job->has_core) preempt(job->scheduler, job);
        await_core(job);
        pthread_mutex_unlock(&job->scheduler->lock);
    }
    return job_is_stopped(job);
}

static bool keep_core(void *context) {
    const struct scheduler *scheduler = ((struct job *)context)->scheduler;
    return scheduler->held_cores + scheduler->lent_cores <= scheduler->options.cores;
}

static void return_core(void *context) {
    ((struct job *)context)->scheduler->lent_cores--;
}

static bool borrow_core(void *context) {
    ((struct job *)context)->scheduler->lent_cores++;
    if (keep_core(context)) return true;
    return_core(context);
    return false;
}

static void return_memory(void *context, size_t bytes) {
    memory_resize(&((struct job *)context)->search_memory, bytes, 0);
}

static bool borrow_memory(void *context, size_t bytes) {
    return memory_resize(&((struct job *)context)->search_memory, 0, bytes);
}

/* A helper thread's core is only lent, so it just takes a nap; its caller asks again. */
static void sleep_until(void *context, bool (*is_over)(void *argument), void *argument) {
    struct job *job = context;
    if (pthread_equal(pthread_self(), job->thread->id))
        job_sleep_until(job, is_over, argument);
    else
        usleep(SLEEP_US);
}

/* ---- Threads --------------------------------------------------------------------------------- */

/* Called with the lock held, which it drops meanwhile. */
static void run_job(struct scheduler *scheduler, struct job *job) {
    uint64_t search_bytes = memory_limit(scheduler->options.memory, MEMORY_SEARCH);
    const taquin_budget budget = {.size = sizeof budget,
                                  .time_limit_ms = TAQUIN_UNLIMITED,
                                  .max_memory_bytes =
                                      search_bytes / (uint64_t)scheduler->options.cores,
                                  .max_threads = scheduler->options.cores,
                                  .should_stop = should_stop,
                                  .borrow_core = borrow_core,
                                  .keep_core = keep_core,
                                  .return_core = return_core,
                                  .context = job,
                                  .borrow_memory = borrow_memory,
                                  .return_memory = return_memory,
                                  .sleep_until = sleep_until};
    pthread_mutex_unlock(&scheduler->lock);
    job->run(job, &budget);
    pthread_mutex_lock(&scheduler->lock);
    /* The core is kept through `finish`, so that a job which that submits wakes no other thread. */
    bool had_core = unlist(scheduler, job);
    pthread_mutex_unlock(&scheduler->lock);
    job->finish(job);
    pthread_mutex_lock(&scheduler->lock);
    scheduler->held_cores -= had_core;
}

static void *serve_jobs(void *argument) {
    struct job_thread *thread = argument;
    struct scheduler *scheduler = thread->scheduler;
    setpriority(PRIO_PROCESS, (id_t)gettid(), scheduler->thread_niceness);
    pthread_mutex_lock(&scheduler->lock);
    for (bool is_needed = true; is_needed;) {
        while (!thread->job && !scheduler->is_closing)
            pthread_cond_wait(&thread->wake, &scheduler->lock);
        if (!thread->job) break;
        run_job(scheduler, thread->job);
        make_idle(scheduler, thread);
        dispatch(scheduler);
        is_needed = thread->job ||
                    scheduler->idle_count <= IDLE_THREADS_PER_CORE * scheduler->options.cores;
    }
    SLIST_REMOVE(&scheduler->idle, thread, job_thread, link);
    scheduler->idle_count--;
    if (--scheduler->thread_count == 0) pthread_cond_signal(&scheduler->has_no_threads);
    pthread_mutex_unlock(&scheduler->lock);
    pthread_cond_destroy(&thread->wake);
    free(thread);
    return NULL;
}

/* ---- The interface --------------------------------------------------------------------------- */

struct scheduler *scheduler_new(const struct scheduler_options *options) {
    struct scheduler *scheduler = malloc(sizeof *scheduler);
    if (!scheduler) return NULL;
    *scheduler =
        (struct scheduler){.options = *options,
                           .thread_niceness = getpriority(PRIO_PROCESS, 0) + options->niceness,
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .has_no_threads = PTHREAD_COND_INITIALIZER};
    policy_init(&scheduler->policy);
    /* With one thread that never leaves, every job runs in the end, whatever the system refuses. */
    pthread_mutex_lock(&scheduler->lock);
    bool has_thread = add_thread(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    if (has_thread) return scheduler;
    free(scheduler);
    return NULL;
}

void scheduler_free(struct scheduler *scheduler) {
    if (!scheduler) return;
    scheduler_hurry(scheduler);
    pthread_mutex_lock(&scheduler->lock);
    scheduler->is_closing = true;
    for (struct job_thread *thread = SLIST_FIRST(&scheduler->idle); thread;
         thread = SLIST_NEXT(thread, link))
        pthread_cond_signal(&thread->wake);
    while (scheduler->thread_count > 0)
        pthread_cond_wait(&scheduler->has_no_threads, &scheduler->lock);
    pthread_mutex_unlock(&scheduler->lock);
    pthread_cond_destroy(&scheduler->has_no_threads);
    pthread_mutex_destroy(&scheduler->lock);
    free(scheduler);
}

void scheduler_submit(struct scheduler *scheduler, struct job *job) {
    job->scheduler = scheduler;
    job->search_memory = memory_account(scheduler->options.memory, MEMORY_SEARCH);
    job->thread = NULL;
    job->has_core = job->was_due = false;
    pthread_mutex_lock(&scheduler->lock);
    policy_arrive(&scheduler->policy, &job->ticket);
    scheduler->queued_jobs++;
    dispatch(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_tick(struct scheduler *scheduler) {
    if (scheduler->queued_jobs == 0) return;
    pthread_mutex_lock(&scheduler->lock);
    int64_t now_us = clock_now_us();
    for (struct ticket *ticket = TAILQ_FIRST(&scheduler->policy.waiting); ticket;
         ticket = TAILQ_NEXT(ticket, link)) {
        struct job *job = (struct job *)ticket;
        /* Only once: work that cannot be stopped must not keep the front of the queue. */
        if (!job->was_due && (job_is_stopped(job) || job->deadline_ms <= now_us / 1000))
            job->was_due = ticket->is_due = true;
    }
    for (struct job *job = LIST_FIRST(&scheduler->running), *next = NULL; job; job = next) {
        next = LIST_NEXT(job, link);
        if (now_us - job->slice_start_us >= OVERRUN_US) preempt(scheduler, job);
    }
    dispatch(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
}

void job_sleep_until(struct job *job, bool (*is_over)(void *context), void *context) {
    if (is_over(context)) return;
    struct scheduler *scheduler = job->scheduler;
    pthread_mutex_lock(&scheduler->lock);
    scheduler->sleeping_jobs++;
    scheduler->held_cores -= unlist(scheduler, job);
    dispatch(scheduler);
    pthread_mutex_unlock(&scheduler->lock);
    do {
        usleep(SLEEP_US);
    } while (!is_over(context) && !job_is_stopped(job));
    pthread_mutex_lock(&scheduler->lock);
    enqueue(scheduler, job);
    scheduler->sleeping_jobs--;
    dispatch(scheduler);
    await_core(job);
    pthread_mutex_unlock(&scheduler->lock);
}

void scheduler_hurry(struct scheduler *scheduler) {
    scheduler->is_hurried = true;
}

bool scheduler_is_hurried(const struct scheduler *scheduler) {
    return scheduler->is_hurried;
}

struct scheduler_load scheduler_load(const struct scheduler *scheduler) {
    return (struct scheduler_load){.waiting = scheduler->queued_jobs + scheduler->sleeping_jobs,
                                   .busy = scheduler->held_cores + scheduler->lent_cores,
                                   .pauses = scheduler->pauses};
}

int scheduler_cores(const struct scheduler *scheduler) {
    return scheduler->options.cores;
}
