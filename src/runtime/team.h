/* A thread team: fork-join parallel loops over one call's own thread and helper threads, on the
 * cores that its budget can borrow. Helpers join when a core falls idle, and leave between tasks
 * when it is wanted back. The caller works too, so a round ends even if no helper comes. */
#ifndef TAQUIN_RUNTIME_TEAM_H
#define TAQUIN_RUNTIME_TEAM_H

#include "runtime/budget.h"

#include <pthread.h>

enum { TEAM_MAX_WORKERS = 64 };

/* `worker` is below team->size and is held by one thread at a time; 0 is the caller's. */
typedef void team_task(void *context, size_t index, int worker);

/* The place of one worker, which helper threads hold one after another. */
struct team_seat {
    struct team *team;
    pthread_t thread;
    bool taken;       /* `thread` is yet to be joined */
    atomic_bool left; /* it has returned its core */
};

struct team {
    struct budget *budget;
    int size; /* the most workers that it can have */
    /* The rest is private. */
    int64_t next_recruit_ns;
    team_task *task;
    void *context;
    _Atomic size_t count, claimed, finished; /* running totals over all rounds */
    size_t first;                            /* `count` before this round */
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct team_seat seats[TEAM_MAX_WORKERS];
};

/* Starts no thread yet. */
void team_open(struct team *team, struct budget *budget);
/* Runs task(context, index, worker) once for each index below `count`, starting them in order, and
 * returns when all have ended. A round costs about a microsecond. Tasks poll the budget themselves
 * and should take a few milliseconds at most, since cores change hands only between them. */
void team_run(struct team *team, size_t count, team_task *task, void *context);
/* Ends the helpers and returns their cores. */
void team_close(struct team *team);

#endif
