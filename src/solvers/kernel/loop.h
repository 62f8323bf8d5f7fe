/* The kernel_function of kernel.h. The file that includes this has defined LANES, and KERNEL as the
 * function's name. Each batch goes through these steps:
 *
 *   1. Generate the children of the stack's top nodes, and make their moves in the first view.
 *   2. Read that view's entries, and keep the children with g + h <= bound.
 *   3. Do the same for each further view.
 *   4. Drop repeats, test for the goal, and push the survivors. */
#ifndef TAQUIN_SOLVERS_KERNEL_LOOP_H
#define TAQUIN_SOLVERS_KERNEL_LOOP_H

#include "solvers/kernel/expansion.h"
#include "solvers/kernel/survivors.h"
#include "solvers/kernel/waiting.h"

/* Sees to it that the worker's stack has nodes, if any are left. Returns its new state. */
LANES_INLINE enum worker_state refill(struct shape shape, struct worker *worker) {
    bool is_dry = worker->stack.count == 0;
    if (is_dry && worker->waiting.count == 0) return WORKER_DRY;
    if (is_multi(shape) || !(is_dry || worker->waiting.count > MAX_WAITING)) return WORKER_WORKING;
    return stack_waiting(worker->kernel, shape, worker, is_dry) ? WORKER_WORKING
                                                                : WORKER_OUT_OF_MEMORY;
}

/* Step 4. Returns the worker's new state. */
LANES_INLINE enum worker_state finish_batch(struct shape shape, struct worker *worker,
                                            struct batch *batch) {
    const struct kernel *kernel = worker->kernel;
    uint32_t count = batch->child_count;
    if (!node_stack_reserve(&worker->stack, kernel->fields, worker->stack.count + count) ||
        !node_stack_reserve(&worker->waiting, kernel->fields, worker->waiting.count + count))
        return WORKER_OUT_OF_MEMORY;
    uint32_t waiting = worker->waiting.count;
    push_survivors(kernel, shape, batch, worker);
    if (worker->state == WORKER_FOUND) return WORKER_FOUND;
    if (worker->waiting.count > waiting && batch->fields > worker->waiting_fields)
        worker->waiting_fields = batch->fields;
    return refill(shape, worker);
}

/* Step 2 or 3 for one view, and the requests for the next. */
LANES_INLINE void pass_view(struct shape shape, struct worker *worker, struct batch *batch,
                            uint32_t index) {
    const struct kernel *kernel = worker->kernel;
    for (uint32_t chunk = 0; chunk < batch->chunk_count; chunk++) {
        if (index == 0)
            keep_survivors(kernel, shape, &worker->stack, batch, chunk);
        else
            prune_by_view(kernel, shape, batch, index, chunk);
        if (index + 1 < view_count(kernel, shape))
            request_view(kernel, shape, batch, index + 1, chunk);
    }
    if (index == 0 && !is_multi(shape)) advance_automaton(kernel, batch);
}

LANES_INLINE void run(struct shape shape, struct worker *const *workers, struct batch *batches,
                      uint32_t count, uint64_t nodes) {
    uint32_t views = view_count(workers[0]->kernel, shape);
    for (uint32_t i = 0; i < count; i++) {
        workers[i]->nodes = 0;
        workers[i]->state = WORKER_WORKING;
    }
    for (bool goes_on = true; goes_on && workers[0]->nodes < nodes;) {
        for (uint32_t i = 0; i < count; i++) {
            generate_children(workers[i]->kernel, shape, workers[i], &batches[i]);
            workers[i]->nodes += batches[i].requests[0].count;
        }
        for (uint32_t index = 0; index < views; index++)
            for (uint32_t i = 0; i < count; i++) {
                pass_view(shape, workers[i], &batches[i], index);
                if (index + 1 < views) continue;
                workers[i]->state = finish_batch(shape, workers[i], &batches[i]);
                goes_on &= workers[i]->state == WORKER_WORKING;
            }
    }
}

/* Each shape has a function of its own, so that the compiler allots registers for each. */
#define SHAPED_RUN(name, metric, patterns)                                                         \
    LANES_TARGET __attribute__((noinline)) static void name(                                       \
        struct worker *const *workers, struct batch *batches, uint32_t count, uint64_t nodes) {    \
        run((struct shape){metric, patterns}, workers, batches, count, nodes);                     \
    }

SHAPED_RUN(run_slides, TAQUIN_METRIC_MULTI, 1)
SHAPED_RUN(run_two_patterns, TAQUIN_METRIC_SINGLE, 2)
SHAPED_RUN(run_four_patterns, TAQUIN_METRIC_SINGLE, MAX_PATTERNS)

void KERNEL(struct worker *const *workers, struct batch *batches, uint32_t count, uint64_t nodes) {
    uint32_t patterns = workers[0]->kernel->shape.patterns;
    if (patterns == 1) run_slides(workers, batches, count, nodes);
    if (patterns == 2) run_two_patterns(workers, batches, count, nodes);
    if (patterns == MAX_PATTERNS) run_four_patterns(workers, batches, count, nodes);
}

#endif
