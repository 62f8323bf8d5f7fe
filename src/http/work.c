#include "http/work.h"

enum { MEMORY_PATIENCE_MS = 10000 };

struct reservation {
    struct work *work;
    size_t bytes;
    bool is_granted;
};

static bool try_reserving(void *context) {
    struct reservation *reservation = context;
    struct work *work = reservation->work;
    reservation->is_granted =
        allowance_overdraw(&work->server->working_memory, &work->account, reservation->bytes);
    return reservation->is_granted || job_is_stopped(work->job) ||
           (work->arrival_us && machine_now_us() - work->arrival_us > MEMORY_PATIENCE_MS * 1000L);
}

static bool fail_shutting_down(const struct work *work) {
    return api_fail(work->problem, API_SHUTTING_DOWN, NULL,
                    "the server stopped before the work ended; try again");
}

/* It holds nothing while it waits, so two jobs never wait for each other. */
bool work_reserve(struct work *work, size_t bytes) {
    allowance_resize(&work->server->working_memory, &work->account, work->bytes, 0);
    struct reservation reservation = {.work = work, .bytes = bytes};
    job_sleep_until(work->job, try_reserving, &reservation);
    work->bytes = reservation.is_granted ? bytes : 0;
    if (reservation.is_granted) return true;
    if (scheduler_is_hurried(work->server->scheduler)) return fail_shutting_down(work);
    return api_fail(work->problem, API_OVERLOADED, NULL,
                    "the memory for large requests is in use; try again shortly");
}

bool work_answer(struct work *work, struct api_request *request, struct api_slice id,
                 struct api_json *reply) {
    if (!work_reserve(work, request->working_bytes)) return false;
    int64_t now_us = machine_now_us();
    int64_t start_us = work->arrival_us ? work->arrival_us : now_us;
    if (request->time_limit_ms >= 0)
        work->job->deadline_ms = start_us / 1000 + request->time_limit_ms;
    if (!api_request_run(request, work->budget, (now_us - start_us) / 1000, work->problem))
        return false;
    work->server->metrics.nodes += request->nodes;
    if (request->outcome == API_CUT_SHORT && scheduler_is_hurried(work->server->scheduler))
        return fail_shutting_down(work);
    return api_request_json(request, id, work->budget, reply, work->problem);
}
