/* One call from Python, which runs without the GIL.
 *
 * The caller's thread takes the GIL back for a moment from time to time: to run signal handlers,
 * and to print news of the tables. If that raises an exception, such as KeyboardInterrupt, the
 * budget's stop hook ends the work on all threads. */
#ifndef TAQUIN_PYTHON_CALL_H
#define TAQUIN_PYTHON_CALL_H

#include <Python.h>

#include "service.h"

#include <pthread.h>

struct call {
    struct service *service;
    taquin_budget budget;
    struct cores *cores; /* the service's, or `own_cores` */
    atomic_bool has_raised;
    /* The rest is private. */
    struct cores own_cores;
    pthread_t caller;
    PyThreadState *state;
    bool is_main_thread;
    int64_t next_signals_ms;
};

/* Releases the GIL. With `workers` 0 the call shares the machine's cores with other calls, and else
 * it has so many of its own. False, with an exception and the GIL, on a failure. */
bool call_begin(struct call *call, bool is_main_thread, int workers);
/* Takes the GIL back. False if an exception has been raised. */
bool call_end(struct call *call);

/* Runs `work` on up to `threads` threads at once, the caller's included, and waits for them all. */
void call_spread(struct call *call, size_t threads,
                 void (*work)(void *context, const taquin_budget *budget), void *context);

#endif
