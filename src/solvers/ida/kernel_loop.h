/* A worker's loop: batch after batch, with the waiting nodes called up in between. It is a header
 * so that each level of processor can compile it, with a copy for each shape. */
#ifndef TAQUIN_SOLVERS_IDA_KERNEL_LOOP_H
#define TAQUIN_SOLVERS_IDA_KERNEL_LOOP_H

#include "solvers/ida/expansion.h"
#include "solvers/ida/survivors.h"

/* More waiting nodes order the search better, but no longer fit the cache. */
enum { MAX_WAITING = 2000, WAITING_ROOM = MAX_WAITING + MAX_CHILDREN + MAX_LANES };
enum { MAX_REMOTENESS = MAX_VIEWS * MAX_TRAIL_WORDS * 16 };

/* Copies the waiting nodes at `places` to `target`, which may be the waiting nodes' own start if
 * the places rise. */
LANES_INLINE void gather_nodes(const struct kernel *kernel, const struct node_stack *waiting,
                               uint32_t *places, uint32_t count, uint32_t *target, size_t stride) {
    lanes_store(places + count, lanes_all(0));
    for (uint32_t field = 0; field < kernel->fields; field++, target += stride) {
        bool is_unused = field - FIELD_BOARD < 2 && kernel->transpositions.count == 0;
        const uint32_t *source = node_stack_field(waiting, field);
        for (uint32_t i = 0; i < count && !is_unused; i += LANES)
            lanes_store(target + i, lanes_gather(source, lanes_load(places + i)));
    }
}

/* Stacks the nearer half of the waiting nodes or, if `all`, every one, with the nearest on top. A
 * counting sort orders them by the total of their views' sums. */
LANES_INLINE bool call_up(const struct kernel *kernel, struct shape shape, struct worker *worker,
                          bool all) {
    struct node_stack *waiting = &worker->waiting;
    uint32_t keys[WAITING_ROOM];
    for (uint32_t i = 0; i < waiting->count; i += LANES) {
        lanes total = lanes_all(0);
        for (uint32_t view = 0; view < views_of(kernel, shape); view++)
            total += lanes_load(node_stack_field(waiting,
                                                 FIELD_VIEWS + view * view_fields(shape.patterns)) +
                                i) >>
                     TAG_SUM_SHIFT;
        lanes_store(keys + i, total);
    }
    uint16_t ends[MAX_REMOTENESS + 1];
    memset(ends, 0, (views_of(kernel, shape) * kernel->bound + 1) * sizeof *ends);
    for (uint32_t i = 0; i < waiting->count; i++) ends[keys[i]]++;
    uint32_t farthest = 0;
    uint32_t called = ends[0];
    while (called < (all ? waiting->count : waiting->count / 2)) called += ends[++farthest];
    if (!node_stack_reserve(&worker->stack, kernel->fields, worker->stack.count + called))
        return false;
    for (uint32_t key = farthest; key > 0; key--) ends[key - 1] += ends[key];
    uint32_t places[WAITING_ROOM];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiting->count; i++) {
        bool is_called = keys[i] <= farthest;
        /* The keys that have been read make room for the places of the nodes that stay. */
        uint32_t *place = is_called ? &places[--ends[keys[i]]] : &keys[kept++];
        *place = i;
    }
    gather_nodes(kernel, waiting, places, called, worker->stack.words + worker->stack.count,
                 worker->stack.stride);
    gather_nodes(kernel, waiting, keys, kept, waiting->words, waiting->stride);
    worker->stack.count += called;
    waiting->count = kept;
    return true;
}

LANES_INLINE enum worker_state run(const struct kernel *kernel, struct shape shape,
                                   struct worker *worker, uint64_t *nodes) {
    struct batch batch;
    uint64_t wanted = *nodes;
    for (*nodes = 0; worker->stack.count + worker->waiting.count > 0;) {
        bool is_dry = worker->stack.count == 0;
        if ((is_dry || worker->waiting.count > MAX_WAITING) &&
            !call_up(kernel, shape, worker, is_dry))
            return WORKER_OUT_OF_MEMORY;
        if (*nodes >= wanted) return WORKER_WORKING;
        open_batch(kernel, shape, &worker->stack, &batch);
        *nodes += batch.count;
        sift_children(kernel, shape, &batch);
        if (!node_stack_reserve(&worker->stack, kernel->fields,
                                worker->stack.count + batch.count) ||
            !node_stack_reserve(&worker->waiting, kernel->fields,
                                worker->waiting.count + batch.count))
            return WORKER_OUT_OF_MEMORY;
        if (close_batch(kernel, shape, &batch, worker)) return WORKER_FOUND;
    }
    return WORKER_DRY;
}

LANES_INLINE enum worker_state run_any_shape(const struct kernel *kernel, struct worker *worker,
                                             uint64_t *nodes) {
    if (kernel->metric == TAQUIN_METRIC_MULTI)
        return run(kernel, (struct shape){.metric = TAQUIN_METRIC_MULTI, .patterns = 1}, worker,
                   nodes);
    if (kernel->patterns == 2)
        return run(kernel, (struct shape){.metric = TAQUIN_METRIC_SINGLE, .patterns = 2}, worker,
                   nodes);
    return run(kernel, (struct shape){.metric = TAQUIN_METRIC_SINGLE, .patterns = 4}, worker,
               nodes);
}

#endif
