/* What the WebAssembly module exports. src/engine.js calls it, one call at a time.
 *
 * A worker hears of an abort only through a message, and so only while no code runs. Shared memory
 * would avoid that, but browsers allow it only with special headers. So the stop hook pauses the
 * search from time to time: Emscripten's Asyncify saves the stack, and later restores it. */
#include "api/api.h"
#include "runtime/clock.h"

#include <stdlib.h>

enum { PAUSE_EVERY_MS = 15, MAX_SEARCH_BYTES = 64 << 20 };
/* Counts and sizes must fit the 32 bits of a size_t, and a reply must fit a string of JavaScript.
 */
enum { MAX_COUNT = 10000000, MAX_REPLY_BYTES = 256 << 20 };

/* From pause.js. It lets the worker read its messages, and says whether the call is aborted. */
bool pause_for_messages(void);

/* Each returns a reply or {"error": problem}, which lasts until the next call. */
const char *entry_call(const char *route, const char *json);
const char *entry_load_table(const char *name);
/* The index-th route, or NULL past the last. */
const char *entry_route(size_t index);

static struct api_service service;
static struct api_answer latest;

static struct {
    int64_t next_pause_ms;
    bool is_aborted;
} call;

static bool should_stop(void *context) {
    (void)context;
    if (call.is_aborted || clock_now_ms() < call.next_pause_ms) return call.is_aborted;
    call.is_aborted = pause_for_messages();
    call.next_pause_ms = clock_now_ms() + PAUSE_EVERY_MS;
    return call.is_aborted;
}

static taquin_budget begin_call(void) {
    /* If there is no memory even for this, searches go without tables. */
    if (!service.tables) service.tables = taquin_tables_open(NULL, NULL);
    service.limits = API_LOCAL_LIMITS;
    service.limits.max_count = MAX_COUNT;
    service.limits.max_reply_bytes = MAX_REPLY_BYTES;
    free(latest.json);
    call.is_aborted = false;
    call.next_pause_ms = clock_now_ms() + PAUSE_EVERY_MS;
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.max_memory_bytes = MAX_SEARCH_BYTES;
    budget.should_stop = should_stop;
    return budget;
}

static const char *end_call(struct api_answer answer) {
    latest = answer;
    /* The JSON has room for a line end. */
    if (latest.json) latest.json[latest.bytes] = '\0';
    return api_answer_json(&latest).start;
}

/* Nobody reads the reply of an aborted call, and a large one takes long to write. */
static bool run_unless_aborted(void *budget, struct api_request *request,
                               struct api_problem *problem) {
    return api_request_run(request, budget, 0, problem) &&
           (!call.is_aborted || api_fail(problem, API_SHUTTING_DOWN, NULL, "aborted"));
}

const char *entry_call(const char *route, const char *json) {
    taquin_budget budget = begin_call();
    struct api_host host = {.run = run_unless_aborted, .context = &budget};
    return end_call(api_call(&service, api_operation_named(route), span_of(json), &budget, &host));
}

const char *entry_load_table(const char *name) {
    taquin_budget budget = begin_call();
    return end_call(api_load_table(&service, name, &budget));
}

const char *entry_route(size_t index) {
    const struct api_operation *operation = api_operation_at(index);
    return operation ? operation->name : NULL;
}
