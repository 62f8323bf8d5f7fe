/* The threads of one call: its own, plus helpers on the cores that its budget can borrow. Helpers
 * join when a core falls idle and leave between tasks when it is wanted back. */
#ifndef TAQUIN_CORE_CREW_H
#define TAQUIN_CORE_CREW_H

#include "core/budget.h"

#include <pthread.h>

enum { CREW_MAX_MEMBERS = 64 };

/* `member` is below crew->size and is held by one thread at a time; 0 is the caller's. */
typedef void crew_task(void *context, size_t index, int member);

struct crew_seat {
    struct crew *crew;
    pthread_t thread;
    bool taken;
    atomic_bool left;
};

struct crew {
    struct budget *budget;
    int size; /* the most members that it can have */
    /* The rest is private. */
    int64_t next_recruit_ns;
    crew_task *task;
    void *context;
    _Atomic size_t count, claimed, finished; /* running totals over all rounds */
    size_t first;
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct crew_seat seats[CREW_MAX_MEMBERS];
};

/* Starts no thread yet. */
void crew_open(struct crew *crew, struct budget *budget);
/* Runs task(context, index, member) once for each index below `count`, starting them in order, and
 * returns when all have ended. A round costs about a microsecond. Tasks poll the budget themselves
 * and should take a few milliseconds at most, since cores change hands only between them. */
void crew_run(struct crew *crew, size_t count, crew_task *task, void *context);
/* Ends the helpers and returns their cores. */
void crew_close(struct crew *crew);

#endif
