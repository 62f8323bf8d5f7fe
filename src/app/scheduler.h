/* Runs jobs on a fixed number of cores, in the order that app/policy.h chooses.
 *
 * A job that has started has a thread of its own until it ends. When its slice is over and another
 * job waits, it is paused inside its budget's stop hook, and later goes on from there: no job is
 * ever started again. Cores that no job wants are lent to searches for their helper threads. */
#ifndef TAQUIN_APP_SCHEDULER_H
#define TAQUIN_APP_SCHEDULER_H

#include "app/memory.h"
#include "app/policy.h"
#include "taquin.h"

#include <stdatomic.h>

#define JOB_NO_DEADLINE INT64_MAX

struct scheduler;

/* The scheduler owns a job from scheduler_submit until it calls `finish`. */
struct job {
    struct ticket ticket; /* first, so that a ticket leads to its job */
    /* The budget has no time limit. It stops when the job is cancelled or the scheduler hurried. */
    void (*run)(struct job *job, const taquin_budget *budget);
    /* Called next, on the same thread. It may submit jobs, and release this one. */
    void (*finish)(struct job *job);
    const atomic_bool *is_cancelled;
    _Atomic int64_t deadline_ms; /* from which it is due; enforcing it is up to `run` */
    /* The rest is the scheduler's. */
    struct scheduler *scheduler;
    struct job_thread *thread; /* NULL until it starts */
    atomic_bool has_core;
    _Atomic int64_t slice_start_us;
    bool was_due;
    struct memory_account search_memory;
    LIST_ENTRY(job) link;
};

struct scheduler_options {
    int cores;
    struct memory *memory; /* from which searches borrow; one may take a core's share */
    int niceness;          /* added to that of the calling thread, for the jobs' threads */
};

struct scheduler_load {
    int waiting;     /* jobs that have not started, or are paused */
    int busy;        /* cores at work, lent ones included */
    uint64_t pauses; /* so far */
};

/* NULL on a failure. */
struct scheduler *scheduler_new(const struct scheduler_options *options);
/* Hurries the jobs that are left, and waits for them. Accepts NULL. */
void scheduler_free(struct scheduler *scheduler);

/* The caller has set the job's first five members but its ticket. */
void scheduler_submit(struct scheduler *scheduler, struct job *job);

/* Marks the jobs that are due, and takes the core from any that overruns its slice without polling.
 * Call it every few milliseconds while more jobs than cores may exist. */
void scheduler_tick(struct scheduler *scheduler);

/* From a job's `run`: gives up its core until `is_over`, asked every few milliseconds, says so or
 * the job is stopped. */
void job_sleep_until(struct job *job, bool (*is_over)(void *context), void *context);
/* Whether the job is cancelled, or the scheduler hurried. It never pauses. */
bool job_is_stopped(const struct job *job);

/* From now on every job's budget is stopped. */
void scheduler_hurry(struct scheduler *scheduler);
bool scheduler_is_hurried(const struct scheduler *scheduler);
struct scheduler_load scheduler_load(const struct scheduler *scheduler);
int scheduler_cores(const struct scheduler *scheduler);

#endif
