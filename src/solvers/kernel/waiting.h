/* Moving a worker's waiting nodes to its stack, in the order of their distance from the goal. */
#ifndef TAQUIN_SOLVERS_KERNEL_WAITING_H
#define TAQUIN_SOLVERS_KERNEL_WAITING_H

#include "solvers/kernel/fields.h"

/* More waiting nodes order the search better, but no longer fit the cache. */
enum { MAX_WAITING = 2000, WAITING_ROOM = MAX_WAITING + MAX_CHILDREN + MAX_LANES };
enum { MAX_H_TOTAL = SINGLE_VIEWS * MAX_TRAIL_WORDS * 16 };

/* Copies some fields of the waiting nodes at `places` to `target`. That may be the waiting nodes'
 * own start if the places rise. */
LANES_INLINE void copy_waiting(const struct node_stack *waiting, uint32_t fields,
                               const uint32_t *places, uint32_t count, uint32_t *target,
                               size_t stride) {
    for (uint32_t field = 0; field < fields; field++, target += stride) {
        const uint32_t *source = node_stack_field(waiting, field);
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++) target[i] = source[places[i]];
    }
}

/* Stacks the nearer half of the waiting nodes or, if `all`, every one. The nearest is on top. A
 * counting sort orders them by the total of their views' h. False when out of memory. */
LANES_INLINE bool stack_waiting(const struct kernel *kernel, struct shape shape,
                                struct worker *worker, bool all) {
    struct node_stack *waiting = &worker->waiting;
    uint32_t keys[WAITING_ROOM];
    for (uint32_t i = 0; i < waiting->count; i += LANES) {
        lanes total = lanes_all(0);
        for (uint32_t index = 0; index < SINGLE_VIEWS; index++) {
            uint32_t field = view_field(shape, index) + VIEW_DISTANCES;
            total += distances_h(shape, lanes_load(node_stack_field(waiting, field) + i));
        }
        lanes_store(keys + i, total);
    }
    uint16_t ends[MAX_H_TOTAL + 1];
    memset(ends, 0, (SINGLE_VIEWS * kernel->bound + 1) * sizeof *ends);
    for (uint32_t i = 0; i < waiting->count; i++) ends[keys[i]]++;
    uint32_t farthest = 0;
    uint32_t moved = ends[0];
    while (moved < (all ? waiting->count : waiting->count / 2)) moved += ends[++farthest];
    struct node_stack *stack = &worker->stack;
    if (!node_stack_reserve(stack, kernel->fields, stack->count + moved)) return false;
    for (uint32_t key = farthest; key > 0; key--) ends[key - 1] += ends[key];
    uint32_t places[WAITING_ROOM];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < waiting->count; i++) {
        /* The keys that have been read make room for the places of the nodes that stay. */
        uint32_t *place = keys[i] <= farthest ? &places[--ends[keys[i]]] : &keys[kept++];
        *place = i;
    }
    uint32_t fields = worker->waiting_fields;
    copy_waiting(waiting, fields, places, moved, stack->words + stack->count, stack->stride);
    copy_waiting(waiting, fields, keys, kept, waiting->words, waiting->stride);
    stack->count += moved;
    waiting->count = kept;
    if (kept == 0) worker->waiting_fields = 0;
    return true;
}

#endif
