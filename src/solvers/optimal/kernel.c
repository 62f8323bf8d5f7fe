/* A batch passes through stages. Each stage asks for one table entry for every child that is still
 * alive, then reads them and drops the children that cannot reach the goal within the bound. The
 * likeliest entry to drop a child comes first, so most children cost one read. */
#include "solvers/optimal/kernel.h"

#include "core/random.h"

#include <stdlib.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* Nearer the goal, what lies below a node is too small to repay a look at the visited boards. */
enum { VISITED_MIN_LEFT = 20, MULTI_PARTS = 4 };
enum { MAX_REMOTENESS = MAX_VIEWS * TRAIL_WORDS * 32 };

/* Constants in each compiled copy of the loop. */
struct shape {
    taquin_metric metric;
    uint32_t parts_per_view;
};

struct child {
    struct entry entry;
    struct placement moved[MULTI_PARTS]; /* by stage */
    uint8_t parts[MULTI_PARTS], distances[MULTI_PARTS];
    uint8_t parent, step, target;
    int8_t slack; /* how far the distance being read may rise */
};

struct batch {
    struct node parents[KERNEL_BATCH];
    /* For each parent: by how much each view's sum, or each part, may rise in a child. */
    int8_t slacks[KERNEL_BATCH][MULTI_PARTS];
    uint8_t firsts[KERNEL_BATCH];
    struct child children[KERNEL_MAX_CHILDREN];
    uint8_t alive[KERNEL_MAX_CHILDREN];
    uint32_t alive_count;
};

bool pile_reserve(struct pile *pile, size_t count) {
    if (count <= pile->capacity) return true;
    struct node *nodes = realloc(pile->nodes, (count + count / 2) * sizeof *nodes);
    if (!nodes) return false;
    pile->nodes = nodes;
    pile->capacity = count + count / 2;
    return true;
}

INLINE void copy_node(struct shape shape, struct node *copy, const struct node *node) {
    memcpy(copy, node,
           offsetof(struct node, parts) + MAX_VIEWS * shape.parts_per_view * sizeof *node->parts);
}

INLINE int view_sum(struct shape shape, const struct node *node, uint32_t view) {
    int sum = 0;
    for (uint32_t i = 0; i < shape.parts_per_view; i++)
        sum += node->distances[view * shape.parts_per_view + i];
    return sum;
}

INLINE uint32_t stage_count(const struct kernel *kernel, struct shape shape) {
    return shape.metric == TAQUIN_METRIC_MULTI ? MULTI_PARTS : (uint32_t)kernel->view_count;
}

INLINE void weigh_parent(const struct kernel *kernel, struct shape shape, struct batch *batch,
                         uint32_t index) {
    const struct node *parent = &batch->parents[index];
    int left = kernel->bound - parent->depth - 1;
    int highest = -1;
    uint32_t first = 0;
    bool is_multi = shape.metric == TAQUIN_METRIC_MULTI;
    for (uint32_t i = 0; i < (is_multi ? MULTI_PARTS : MAX_VIEWS); i++) {
        int estimate = is_multi ? parent->distances[i] : view_sum(shape, parent, i);
        batch->slacks[index][i] = (int8_t)(left - estimate > 1 ? 1 : left - estimate);
        first = estimate > highest ? i : first;
        highest = estimate > highest ? estimate : highest;
    }
    batch->firsts[index] = (uint8_t)first;
}

/* Takes parents off the stack and lists their children. */
INLINE void open_batch(const struct kernel *kernel, struct shape shape, struct lane *lane,
                       struct batch *batch) {
    uint32_t parents = lane->stack.count < KERNEL_BATCH ? (uint32_t)lane->stack.count : KERNEL_BATCH;
    uint32_t most_moves = shape.metric == TAQUIN_METRIC_MULTI ? KERNEL_MAX_MOVES : STEP_COUNT;
    lane->stack.count -= parents;
    uint32_t count = 0;
    for (uint32_t index = 0; index < parents; index++) {
        const struct node *parent = &lane->stack.nodes[lane->stack.count + index];
        copy_node(shape, &batch->parents[index], parent);
        weigh_parent(kernel, shape, batch, index);
        const struct moves *moves = &kernel->moves[parent->blank][parent->after];
        /* Writing spare children costs less than a loop whose end is mispredicted. */
        for (uint32_t i = 0; i < most_moves; i++) {
            struct child *child = &batch->children[count + i];
            child->parent = (uint8_t)index;
            child->step = moves->steps[i];
            child->target = moves->targets[i];
            batch->alive[count + i] = (uint8_t)(count + i);
        }
        count += moves->count;
    }
    batch->alive_count = count;
}

/* One tile moves, which changes one part of the view. */
INLINE uint32_t move_tile(const struct kernel *kernel, struct shape shape,
                          const struct node *parent, uint32_t view, struct child *child,
                          uint32_t stage) {
    const uint8_t *cells = kernel->views[view].cells;
    uint32_t from = cells[child->target];
    const struct placement *parts = &parent->parts[view * shape.parts_per_view];
    uint32_t index = 0;
    for (uint32_t i = 1; i < shape.parts_per_view; i++) index += i * (parts[i].cells >> from & 1);
    child->moved[stage] = placement_moved(parts[index], from, cells[parent->blank]);
    return view * shape.parts_per_view + index;
}

/* A slide changes every part, if only by where the blank is. */
INLINE void slide_tiles(const struct kernel *kernel, const struct node *parent, uint32_t part,
                        struct child *child, uint32_t stage) {
    const uint8_t *cells = kernel->views[part / 2].cells;
    int offset = kernel->offsets[child->step];
    struct placement placement = parent->parts[part];
    for (int cell = parent->blank; cell != child->target; cell += offset) {
        struct placement moved = placement_moved(placement, cells[cell + offset], cells[cell]);
        bool is_held = placement.cells >> cells[cell + offset] & 1;
        placement.cells = is_held ? moved.cells : placement.cells;
        placement.order = is_held ? moved.order : placement.order;
    }
    child->moved[stage] = placement;
}

INLINE void ask_entries(const struct kernel *kernel, struct shape shape, struct batch *batch,
                        uint32_t stage) {
    for (uint32_t i = 0; i < batch->alive_count; i++) {
        struct child *child = &batch->children[batch->alive[i]];
        const struct node *parent = &batch->parents[child->parent];
        uint32_t turn = batch->firsts[child->parent] ^ stage;
        uint32_t part = turn;
        if (shape.metric == TAQUIN_METRIC_MULTI)
            slide_tiles(kernel, parent, part, child, stage);
        else
            part = move_tile(kernel, shape, parent, turn, child, stage);
        uint32_t blank = kernel->views[part / shape.parts_per_view].cells[child->target];
        child->entry =
            pattern_entry(&kernel->patterns[part], shape.metric, child->moved[stage], blank);
        __builtin_prefetch(child->entry.word);
        child->parts[stage] = (uint8_t)part;
        child->distances[stage] = parent->distances[part];
        child->slack = batch->slacks[child->parent][turn];
    }
}

INLINE void read_entries(struct shape shape, struct batch *batch, uint32_t stage) {
    uint32_t kept = 0;
    for (uint32_t i = 0, count = batch->alive_count; i < count; i++) {
        uint8_t number = batch->alive[i];
        struct child *child = &batch->children[number];
        int change = entry_change(child->entry, shape.metric, child->distances[stage]);
        child->distances[stage] = (uint8_t)(child->distances[stage] + change);
        batch->alive[kept] = number;
        kept += change <= child->slack;
    }
    batch->alive_count = kept;
}

/* On boards too large to pack the result means nothing, and nothing reads it. */
INLINE uint64_t packed_step(uint64_t packed, int blank, int target) {
    uint64_t tile = packed >> (4 * target & 63) & 15;
    return packed ^ tile << (4 * target & 63) ^ tile << (4 * blank & 63);
}

/* Writes a child as a node, and says whether it is the goal. */
INLINE bool make_node(const struct kernel *kernel, struct shape shape, const struct batch *batch,
                      const struct child *child, struct node *node) {
    const struct node *parent = &batch->parents[child->parent];
    bool is_multi = shape.metric == TAQUIN_METRIC_MULTI;
    copy_node(shape, node, parent);
    for (uint32_t stage = 0; stage < stage_count(kernel, shape); stage++) {
        node->parts[child->parts[stage]] = child->moved[stage];
        node->distances[child->parts[stage]] = child->distances[stage];
    }
    uint32_t place = parent->depth * trail_bits(shape.metric);
    uint64_t move = is_multi ? child->target : child->step;
    node->trail[place / 64] = parent->trail[place / 64] | move << place % 64;
    node->blank = child->target;
    node->depth = parent->depth + 1;
    node->after = child->step;
    if (!is_multi) {
        node->packed = packed_step(parent->packed, parent->blank, child->target);
        return parent->depth + 1 == kernel->bound;
    }
    int offset = kernel->offsets[child->step];
    for (int cell = parent->blank; cell != child->target; cell += offset)
        node->packed = packed_step(node->packed, cell, cell + offset);
    return node->packed == kernel->packed_goal;
}

/* Drops the nodes from `first` on that have been expanded with as many moves left. */
INLINE void drop_visited(const struct kernel *kernel, struct shape shape, struct lane *lane,
                         size_t first) {
    int deepest = kernel->bound - VISITED_MIN_LEFT;
    for (size_t i = first; i < lane->stack.count; i++)
        if (lane->stack.nodes[i].depth <= deepest)
            __builtin_prefetch(visited_entry(&kernel->visited, random_mix(lane->stack.nodes[i].packed)));
    size_t kept = first;
    for (size_t i = first; i < lane->stack.count; i++) {
        const struct node *node = &lane->stack.nodes[i];
        bool is_new =
            node->depth > deepest || visited_enter(&kernel->visited, random_mix(node->packed),
                                                   (uint32_t)(kernel->bound - node->depth));
        if (kept != i) copy_node(shape, &lane->stack.nodes[kept], node);
        kept += is_new;
    }
    lane->stack.count = kept;
}

/* Moves to the waiting pile the nodes from `first` on that have no slack, if their parents had. */
INLINE void set_aside(const struct kernel *kernel, struct shape shape, struct lane *lane,
                      size_t first) {
    size_t kept = first;
    for (size_t i = first; i < lane->stack.count; i++) {
        struct node *node = &lane->stack.nodes[i];
        int left = kernel->bound - node->depth;
        bool waits = !node->is_tight && (view_sum(shape, node, 0) == left || view_sum(shape, node, 1) == left);
        node->is_tight |= waits;
        struct node *place = waits ? &lane->waiting.nodes[lane->waiting.count++] : &lane->stack.nodes[kept++];
        if (place != node) copy_node(shape, place, node);
    }
    lane->stack.count = kept;
}

INLINE int remoteness(struct shape shape, const struct node *node) {
    return view_sum(shape, node, 0) + view_sum(shape, node, 1);
}

/* Stacks the nearer half of the waiting nodes or, if `all`, every one, with the nearest on top. */
INLINE bool call_up(struct shape shape, struct lane *lane, bool all) {
    struct pile *waiting = &lane->waiting;
    size_t ends[MAX_REMOTENESS + 1] = {0};
    for (size_t i = 0; i < waiting->count; i++) ends[remoteness(shape, &waiting->nodes[i])]++;
    int farthest = 0;
    size_t called = ends[0];
    while (called < (all ? waiting->count : waiting->count / 2)) called += ends[++farthest];
    if (!pile_reserve(&lane->stack, lane->stack.count + called)) return false;
    for (int key = farthest; key >= 0; key--) ends[key] = lane->stack.count += ends[key];
    size_t kept = 0;
    for (size_t i = 0; i < waiting->count; i++) {
        const struct node *node = &waiting->nodes[i];
        int key = remoteness(shape, node);
        struct node *place = key <= farthest ? &lane->stack.nodes[--ends[key]] : &waiting->nodes[kept++];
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
        struct node *node = &lane->stack.nodes[first + i];
        if (make_node(kernel, shape, batch, &batch->children[batch->alive[i]], node)) {
            lane->stack.nodes[0] = *node;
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
        if ((is_dry || lane->waiting.count > kernel->max_waiting) && !call_up(shape, lane, is_dry))
            return LANE_OUT_OF_MEMORY;
        if (*nodes >= wanted) return LANE_WORKING;
        if (!pile_reserve(&lane->stack, lane->stack.count + KERNEL_MAX_CHILDREN) ||
            !pile_reserve(&lane->waiting, lane->waiting.count + KERNEL_MAX_CHILDREN))
            return LANE_OUT_OF_MEMORY;
        open_batch(kernel, shape, lane, &batch);
        *nodes += batch.alive_count;
        for (uint32_t stage = 0; stage < stage_count(kernel, shape); stage++) {
            ask_entries(kernel, shape, &batch, stage);
            read_entries(shape, &batch, stage);
        }
        if (close_batch(kernel, shape, &batch, lane)) return LANE_FOUND;
    }
    return LANE_DRY;
}

INLINE enum lane_state run_any_shape(const struct kernel *kernel, struct lane *lane,
                                     uint64_t *nodes) {
    if (kernel->metric == TAQUIN_METRIC_MULTI)
        return run(kernel, (struct shape){TAQUIN_METRIC_MULTI, 2}, lane, nodes);
    if (kernel->parts_per_view == 2)
        return run(kernel, (struct shape){TAQUIN_METRIC_SINGLE, 2}, lane, nodes);
    return run(kernel, (struct shape){TAQUIN_METRIC_SINGLE, 4}, lane, nodes);
}

#ifdef CPU_X86
CPU_TARGET_AVX2 static enum lane_state run_avx2(const struct kernel *kernel, struct lane *lane,
                                                uint64_t *nodes) {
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
