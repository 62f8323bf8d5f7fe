/* A lane's work between batches: dropping repeats, and ordering the rest. */
#include "solvers/optimal/kernel.h"

#include "core/random.h"
#include "solvers/optimal/batch.h"

#include <stdlib.h>

/* Nearer the goal, what lies below a node is too small to repay a look at the visited boards. */
enum { VISITED_MIN_LEFT = 20 };
/* More waiting nodes order the search better, but no longer fit the cache. */
enum { MAX_WAITING = 2000 };
enum { MAX_REMOTENESS = MAX_VIEWS * TRAIL_WORDS * 32 };

bool pile_reserve(struct pile *pile, size_t node_size, size_t count) {
    if (count <= pile->capacity) return true;
    /* The spare node lets the last one be addressed as a whole struct. */
    char *bytes = realloc(pile->bytes, 2 * count * node_size + sizeof(struct node));
    if (!bytes) return false;
    pile->bytes = bytes;
    pile->capacity = 2 * count;
    return true;
}

INLINE int remoteness(struct shape shape, const struct node *node) {
    return view_sum(shape, node, 0) + view_sum(shape, node, 1);
}

/* By how much the views' estimates, together, may still rise. */
INLINE int slack_of(const struct kernel *kernel, struct shape shape, const struct node *node) {
    return MAX_VIEWS * (kernel->bound - node->depth) - remoteness(shape, node);
}

/* Drops the nodes from `first` on that have been expanded with as many moves left. */
INLINE void drop_visited(const struct kernel *kernel, struct shape shape, struct lane *lane,
                         size_t first) {
    struct pile *stack = &lane->stack;
    size_t places[KERNEL_MAX_CHILDREN];
    size_t count = 0;
    for (size_t i = first; i < stack->count; i++) {
        const struct node *node = node_in(shape, stack, i);
        places[count] = i;
        count += (kernel->bound - node->depth >= VISITED_MIN_LEFT) &
                 (shape.metric == TAQUIN_METRIC_MULTI ||
                  slack_of(kernel, shape, node) >= kernel->visited_min_slack);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(visited_entry(&kernel->visited,
                                         random_mix(node_in(shape, stack, places[i])->packed[0])));
    lane->looks += count;
    while (count-- > 0) {
        struct node *node = node_in(shape, stack, places[count]);
        uint32_t left = (uint32_t)(kernel->bound - node->depth);
        if (visited_enter(&kernel->visited, random_mix(node->packed[0]), left)) continue;
        lane->repeats++;
        if (places[count] != --stack->count)
            copy_node(shape, node, node_in(shape, stack, stack->count));
    }
}

/* Moves to the waiting pile the nodes from `first` on that have no slack, if their parents had. */
INLINE void set_aside(const struct kernel *kernel, struct shape shape, struct lane *lane,
                      size_t first) {
    size_t kept = first;
    for (size_t i = first; i < lane->stack.count; i++) {
        struct node *node = node_in(shape, &lane->stack, i);
        int left = kernel->bound - node->depth;
        bool waits = !node->is_tight &&
                     (view_sum(shape, node, 0) == left || view_sum(shape, node, 1) == left);
        node->is_tight |= waits;
        struct node *place = waits ? node_in(shape, &lane->waiting, lane->waiting.count++)
                                   : node_in(shape, &lane->stack, kept++);
        if (place != node) copy_node(shape, place, node);
    }
    lane->stack.count = kept;
}

/* Stacks the nearer half of the waiting nodes or, if `all`, every one, with the nearest on top. */
INLINE bool call_up(struct shape shape, struct lane *lane, bool all) {
    struct pile *waiting = &lane->waiting;
    size_t ends[MAX_REMOTENESS + 1] = {0};
    for (size_t i = 0; i < waiting->count; i++)
        ends[remoteness(shape, node_in(shape, waiting, i))]++;
    int farthest = 0;
    size_t called = ends[0];
    while (called < (all ? waiting->count : waiting->count / 2)) called += ends[++farthest];
    if (!pile_reserve(&lane->stack, size_of(shape), lane->stack.count + called)) return false;
    for (int key = farthest; key >= 0; key--) ends[key] = lane->stack.count += ends[key];
    size_t kept = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        const struct node *node = node_in(shape, waiting, i);
        int key = remoteness(shape, node);
        struct node *place = key <= farthest ? node_in(shape, &lane->stack, --ends[key])
                                             : node_in(shape, waiting, kept++);
        if (place != node) copy_node(shape, place, node);
    }
    waiting->count = kept;
    return true;
}

/* Pushes the batch's surviving children, and says whether one is the goal. */
INLINE bool close_batch(const struct kernel *kernel, struct shape shape, const struct batch *batch,
                        struct lane *lane) {
    size_t first = lane->stack.count;
    bool any_slack = false;
    for (uint32_t i = 0; i < batch->alive_count; i++) {
        struct node *node = node_in(shape, &lane->stack, first + i);
        if (make_node(kernel, shape, batch, batch->alive[i], node)) {
            if (first + i > 0) copy_node(shape, node_in(shape, &lane->stack, 0), node);
            return true;
        }
        any_slack |= !node->is_tight;
    }
    lane->stack.count += batch->alive_count;
    if (kernel->visited.count) drop_visited(kernel, shape, lane, first);
    if (any_slack && shape.metric == TAQUIN_METRIC_SINGLE) set_aside(kernel, shape, lane, first);
    return false;
}

INLINE enum lane_state run(const struct kernel *kernel, struct shape shape, struct lane *lane,
                           uint64_t *nodes) {
    struct batch batch;
    uint64_t wanted = *nodes;
    for (*nodes = 0; lane->stack.count + lane->waiting.count > 0;) {
        bool is_dry = lane->stack.count == 0;
        if ((is_dry || lane->waiting.count > MAX_WAITING) && !call_up(shape, lane, is_dry))
            return LANE_OUT_OF_MEMORY;
        if (*nodes >= wanted) return LANE_WORKING;
        if (!pile_reserve(&lane->stack, size_of(shape), lane->stack.count + KERNEL_MAX_CHILDREN) ||
            !pile_reserve(&lane->waiting, size_of(shape),
                          lane->waiting.count + KERNEL_MAX_CHILDREN))
            return LANE_OUT_OF_MEMORY;
        open_batch(kernel, shape, &lane->stack, &batch);
        *nodes += batch.alive_count;
        sift_children(kernel, shape, &batch);
        if (close_batch(kernel, shape, &batch, lane)) return LANE_FOUND;
    }
    return LANE_DRY;
}

INLINE enum lane_state run_any_shape(const struct kernel *kernel, struct lane *lane,
                                     uint64_t *nodes) {
    if (kernel->metric == TAQUIN_METRIC_MULTI)
        return run(kernel, (struct shape){TAQUIN_METRIC_MULTI, 2, false}, lane, nodes);
    if (kernel->parts_per_view == 2)
        return run(kernel, (struct shape){TAQUIN_METRIC_SINGLE, 2, false}, lane, nodes);
    return run(kernel, (struct shape){TAQUIN_METRIC_SINGLE, 4, false}, lane, nodes);
}

#ifdef CPU_X86
CPU_TARGET_AVX2 static enum lane_state run_avx2(const struct kernel *kernel, struct lane *lane,
                                                uint64_t *nodes) {
    if (kernel->extracts)
        return run(kernel, (struct shape){TAQUIN_METRIC_SINGLE, 2, true}, lane, nodes);
    return run_any_shape(kernel, lane, nodes);
}
#endif

enum lane_state kernel_run(const struct kernel *kernel, enum cpu_level level, struct lane *lane,
                           uint64_t *nodes) {
#ifdef CPU_X86
    if (level >= CPU_AVX2) return run_avx2(kernel, lane, nodes);
#endif
    (void)level;
    return run_any_shape(kernel, lane, nodes);
}
