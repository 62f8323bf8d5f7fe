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
    struct api_answer answer; /* for the caller to set */
    /* The rest is private. */
    atomic_bool has_raised;
    struct cores *cores; /* the service's, or `own_cores` */
    struct cores own_cores;
    pthread_t caller;
    PyThreadState *state;
    bool is_main_thread;
    int64_t next_signals_ms;
    atomic_int holders; /* the caller, and perhaps the thread of call_run_apart */
    struct api_request *request;
};

/* Releases the GIL. With `workers` 0 the call shares the machine's cores with other calls, and else
 * it has so many of its own. NULL, with an exception and the GIL, on a failure. */
struct call *call_begin(bool is_main_thread, int workers);
/* Takes the GIL back, and releases the call. Returns the JSON of its answer; or NULL, if an
 * exception has been raised. */
PyObject *call_end(struct call *call);

/* Sets the call's answer to that of a request, which it releases. The work runs on another thread.
 * After an exception this returns at once, and that thread ends by itself a little later. */
void call_run_apart(struct call *call, struct api_request *request);

/* Runs `work` on up to `threads` threads at once, the caller's included, and waits for them all. */
void call_spread(struct call *call, size_t threads,
                 void (*work)(void *context, const taquin_budget *budget), void *context);

#endif
