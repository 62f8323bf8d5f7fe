#include "call.h"

#include "runtime/clock.h"

#include <stdlib.h>

/* Taking the GIL may mean waiting 5 ms for another Python thread, so it is not done more often. */
enum { SIGNALS_EVERY_MS = 20, JOIN_POLL_MS = 5 };
enum { MAX_SEARCH_BYTES = 256 << 20 };

/* Releases the lines. A stream that cannot be written is no reason to give up the work. */
static bool print_news(char *lines) {
    PyObject *stream = lines ? PySys_GetObject("stderr") : NULL;
    bool is_fine = !stream || PyFile_WriteString(lines, stream) == 0;
    free(lines);
    if (!is_fine && PyErr_ExceptionMatches(PyExc_Exception)) PyErr_Clear();
    return !PyErr_Occurred();
}

/* On the caller's thread. Python runs signal handlers only on its main thread. */
static void attend_to_python(struct call *call) {
    char *lines = service_take_news();
    if (!lines && (!call->is_main_thread || clock_coarse_ms() < call->next_signals_ms)) return;
    PyEval_RestoreThread(call->state);
    call->has_raised = !print_news(lines) || PyErr_CheckSignals() != 0;
    call->state = PyEval_SaveThread();
    call->next_signals_ms = clock_coarse_ms() + SIGNALS_EVERY_MS;
}

static bool should_stop(void *context) {
    struct call *call = context;
    if (!call->has_raised && pthread_equal(pthread_self(), call->caller)) attend_to_python(call);
    return call->has_raised;
}

static bool borrow_core(void *context) {
    struct cores *cores = ((struct call *)context)->cores;
    int busy = cores->busy;
    return busy < cores->count && atomic_compare_exchange_strong(&cores->busy, &busy, busy + 1);
}

static bool keep_core(void *context) {
    const struct cores *cores = ((struct call *)context)->cores;
    return cores->busy <= cores->count;
}

static void return_core(void *context) {
    ((struct call *)context)->cores->busy--;
}

struct call *call_begin(bool is_main_thread, int workers) {
    struct call *call = malloc(sizeof *call);
    struct service *service = call ? service_enter() : NULL;
    if (!service) {
        free(call);
        PyErr_NoMemory();
        return NULL;
    }
    *call = (struct call){.service = service,
                          .budget = TAQUIN_BUDGET_INIT,
                          .cores = workers ? &call->own_cores : &service->cores,
                          .own_cores = {.count = workers},
                          .caller = pthread_self(),
                          .holders = 1,
                          .is_main_thread = is_main_thread,
                          .next_signals_ms = clock_coarse_ms() + SIGNALS_EVERY_MS};
    call->budget.max_threads = call->cores->count;
    call->budget.max_memory_bytes = MAX_SEARCH_BYTES;
    call->budget.should_stop = should_stop;
    call->budget.borrow_core = borrow_core;
    call->budget.keep_core = keep_core;
    call->budget.return_core = return_core;
    call->budget.context = call;
    call->cores->busy++;
    call->state = PyEval_SaveThread();
    return call;
}

static void release(struct call *call) {
    if (--call->holders > 0) return;
    call->cores->busy--;
    service_leave(call->service);
    free(call->answer.json);
    free(call);
}

PyObject *call_end(struct call *call) {
    PyEval_RestoreThread(call->state);
    PyObject *text = NULL;
    if (!call->has_raised && print_news(service_take_news())) {
        struct span json = api_answer_json(&call->answer);
        text = PyUnicode_FromStringAndSize(json.start, (Py_ssize_t)json.bytes);
    }
    release(call);
    return text;
}

/* ---- Other threads --------------------------------------------------------------------------- */

/* Attends to Python, and waits a moment for the thread. True once it has ended. */
static bool try_joining(struct call *call, pthread_t thread) {
    should_stop(call);
    struct timespec wake = clock_timespec(clock_now_ns() + JOIN_POLL_MS * NS_PER_MS);
    return pthread_clockjoin_np(thread, NULL, CLOCK_MONOTONIC, &wake) == 0;
}

static void *answer_and_release(void *argument) {
    struct call *call = argument;
    call->answer = api_call_finish(call->request, &call->budget, NULL);
    release(call);
    return NULL;
}

void call_run_apart(struct call *call, struct api_request *request) {
    call->request = request;
    call->holders++;
    pthread_t thread;
    if (pthread_create(&thread, NULL, answer_and_release, call) != 0) {
        answer_and_release(call);
        return;
    }
    while (!call->has_raised)
        if (try_joining(call, thread)) return;
    pthread_detach(thread);
}

struct spread {
    struct call *call;
    void (*work)(void *context, const taquin_budget *budget);
    void *context;
};

/* A thread that has finished leaves its core to the searches of the others. */
static void *work_and_leave(void *argument) {
    const struct spread *spread = argument;
    spread->work(spread->context, &spread->call->budget);
    return_core(spread->call);
    return NULL;
}

void call_spread(struct call *call, size_t threads,
                 void (*work)(void *context, const taquin_budget *budget), void *context) {
    struct spread spread = {call, work, context};
    size_t wanted = threads < (size_t)call->cores->count ? threads : (size_t)call->cores->count;
    pthread_t *others = wanted > 1 ? calloc(wanted - 1, sizeof *others) : NULL;
    size_t started = 0;
    /* If the system refuses a thread, the others do its share. */
    while (others && started + 1 < wanted &&
           pthread_create(&others[started], NULL, work_and_leave, &spread) == 0) {
        call->cores->busy++;
        started++;
    }
    work_and_leave(&spread);
    for (size_t joined = 0; joined < started;) joined += try_joining(call, others[joined]);
    call->cores->busy++;
    free(others);
}
