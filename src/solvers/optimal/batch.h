/* Expanding one batch of nodes. It is a header so that kernel.c can compile a copy for each shape.
 *
 * A batch passes through stages. Each stage asks for one table entry for every child that is still
 * alive, then reads them and drops the children that cannot reach the goal within the bound. The
 * likeliest entry to drop a child comes first, so most children cost one read. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_BATCH_H
#define TAQUIN_SOLVERS_OPTIMAL_BATCH_H

#include "solvers/optimal/kernel.h"

#include <string.h>

#define HIGH_BITS UINT64_C(0x8888888888888888)

enum { MULTI_PARTS = 4 };
/* A child is known by its move's code, with its parent's number above that. */
enum { PARENT_SHIFT = 7 };

/* Constants in each compiled copy. */
struct shape {
    taquin_metric metric;
    uint32_t parts_per_view;
    bool extracts;
};

/* By stage: what the child's move made of one part. */
struct child {
    union {
        struct placement placement;
        uint64_t packed;
    } moved[MULTI_PARTS];
    const uint64_t *word;
    uint32_t name;
    uint8_t parts[MULTI_PARTS], distances[MULTI_PARTS];
    uint8_t bit;
    int8_t slack; /* how far the distance being read may rise */
};

struct parent {
    struct node node;
    int8_t slacks[MULTI_PARTS]; /* by how much each view's sum, or each part, may rise in a child */
    uint32_t first;             /* the one with the least */
};

struct batch {
    struct parent parents[KERNEL_BATCH];
    uint16_t names[KERNEL_MAX_CHILDREN + 8];
    struct child children[KERNEL_MAX_CHILDREN];
    struct child *alive[KERNEL_MAX_CHILDREN];
    uint32_t alive_count;
};

typedef uint16_t code_list __attribute__((vector_size(16), aligned(2), may_alias));
typedef uint64_t half_line __attribute__((vector_size(32), aligned(8), may_alias));

INLINE size_t size_of(struct shape shape) {
    return node_bytes(shape.extracts, (int)shape.parts_per_view);
}

INLINE struct node *node_in(struct shape shape, const struct pile *pile, size_t index) {
    return pile_node(pile, size_of(shape), index);
}

INLINE void copy_node(struct shape shape, struct node *copy, const struct node *node) {
    if (shape.extracts) {
        ((half_line *)copy)[0] = ((const half_line *)node)[0];
        ((half_line *)copy)[1] = ((const half_line *)node)[1];
        return;
    }
    memcpy(copy, node, size_of(shape));
}

INLINE int view_sum(struct shape shape, const struct node *node, uint32_t view) {
    int sum = 0;
    for (uint32_t i = 0; i < shape.parts_per_view; i++)
        sum += node->distances[view * shape.parts_per_view + i];
    return sum;
}

INLINE uint32_t stage_count(const struct kernel *kernel, struct shape shape) {
    if (shape.metric == TAQUIN_METRIC_MULTI) return MULTI_PARTS;
    return shape.extracts ? MAX_VIEWS : (uint32_t)kernel->view_count;
}

INLINE uint32_t target_of(uint32_t name) {
    return name % (1 << PARENT_SHIFT) / STEP_COUNT;
}

INLINE void weigh_parent(struct shape shape, int bound, const struct node *node,
                         struct parent *parent) {
    bool is_multi = shape.metric == TAQUIN_METRIC_MULTI;
    int left = bound - node->depth - 1;
    int highest = -1;
    uint32_t first = 0;
    for (uint32_t i = 0; i < (is_multi ? MULTI_PARTS : MAX_VIEWS); i++) {
        int estimate = is_multi ? node->distances[i] : view_sum(shape, node, i);
        parent->slacks[i] = (int8_t)(left - estimate > 1 ? 1 : left - estimate);
        first = estimate > highest ? i : first;
        highest = estimate > highest ? estimate : highest;
    }
    parent->first = first;
}

/* Takes parents off the stack and names their children. */
INLINE void open_batch(const struct kernel *kernel, struct shape shape, struct pile *stack,
                       struct batch *batch) {
    uint32_t parents = stack->count < KERNEL_BATCH ? (uint32_t)stack->count : KERNEL_BATCH;
    stack->count -= parents;
    const struct pile taken = {(char *)node_in(shape, stack, stack->count), parents, parents};
    int bound = kernel->bound;
    uint32_t count = 0;
    for (uint32_t index = 0; index < parents; index++) {
        const struct node *node = node_in(shape, &taken, index);
        const struct moves *moves = &kernel->moves[node->blank][node->after];
        copy_node(shape, &batch->parents[index].node, node);
        weigh_parent(shape, bound, node, &batch->parents[index]);
        /* Writing spare names costs less than a loop whose end is mispredicted. */
        *(code_list *)&batch->names[count] =
            *(const code_list *)moves->codes + (uint16_t)(index << PARENT_SHIFT);
        count += moves->count;
    }
    batch->alive_count = count;
}

/* On boards too large to pack the result means nothing, and nothing reads it. */
INLINE uint64_t packed_step(uint64_t packed, uint32_t blank, uint32_t target) {
    uint64_t tile = packed >> (4 * target & 63) & 15;
    return packed ^ tile << (4 * target & 63) ^ tile << (4 * blank & 63);
}

/* The bits of `word` that `mask` marks, moved together. Only a kernel that extracts gets here. */
INLINE uint32_t extracted(uint64_t word, uint64_t mask) {
#ifdef CPU_X86
    __asm__("pext %2, %1, %0" : "=r"(word) : "r"(word), "r"(mask));
#endif
    (void)mask;
    return (uint32_t)word;
}

/* These three make the child's move in the view or part `turn`, and return the entry to read. */

INLINE struct entry move_packed(const struct kernel *kernel, const struct node *parent,
                                uint32_t turn, struct child *child, uint32_t target,
                                uint32_t stage) {
    uint32_t from = kernel->views[turn].cells[target];
    uint64_t in_second = (parent->packed[turn] >> 4 * from >> 3 & 1) - 1;
    uint64_t packed =
        packed_step(parent->packed[turn], kernel->views[turn].cells[parent->blank], from);
    uint64_t marks = (packed ^ in_second) & HIGH_BITS & ~(UINT64_C(8) << 4 * from);
    uint32_t cells = extracted(marks, HIGH_BITS);
    uint32_t order = extracted(packed, marks - (marks >> 3)) - (01111111 & (uint32_t)in_second);
    uint32_t part = 2 * turn - (uint32_t)in_second;
    const struct pattern *pattern = &kernel->patterns[part];
    const struct space *space = pattern->space;
    uint64_t set =
        space->short_sets[space->set_by_high[cells >> 8] + space->set_by_low[cells & 255]];
    uint32_t bit = space_column(space, order) * space->row_bits +
                   (uint32_t)(set >> SHORT_SET_ROW_SHIFT) + (set >> 3 * from & 7);
    child->moved[stage].packed = packed;
    child->parts[stage] = (uint8_t)part;
    child->distances[stage] = parent->distances[part];
    return (struct entry){pattern->words + bit / 64, bit % 64};
}

/* One tile moves, which changes one part of the view. */
INLINE struct entry move_tile(const struct kernel *kernel, struct shape shape,
                              const struct node *parent, uint32_t turn, struct child *child,
                              uint32_t target, uint32_t stage) {
    const uint8_t *cells = kernel->views[turn].cells;
    uint32_t from = cells[target];
    uint32_t part = turn * shape.parts_per_view;
    const struct placement *parts = &parent->parts[part];
    for (uint32_t i = 1; i < shape.parts_per_view; i++) part += i * (parts[i].cells >> from & 1);
    struct placement moved = placement_moved(parent->parts[part], from, cells[parent->blank]);
    child->moved[stage].placement = moved;
    child->parts[stage] = (uint8_t)part;
    child->distances[stage] = parent->distances[part];
    return pattern_entry(&kernel->patterns[part], TAQUIN_METRIC_SINGLE, moved, from);
}

/* A slide changes every part, if only by where the blank is. */
INLINE struct entry slide_tiles(const struct kernel *kernel, const struct node *parent,
                                uint32_t turn, struct child *child, uint32_t target,
                                uint32_t stage) {
    const uint8_t *cells = kernel->views[turn / 2].cells;
    int offset = kernel->offsets[child->name % STEP_COUNT];
    struct placement placement = parent->parts[turn];
    for (int cell = parent->blank; cell != (int)target; cell += offset) {
        struct placement moved = placement_moved(placement, cells[cell + offset], cells[cell]);
        bool is_held = placement.cells >> cells[cell + offset] & 1;
        placement.cells = is_held ? moved.cells : placement.cells;
        placement.order = is_held ? moved.order : placement.order;
    }
    child->moved[stage].placement = placement;
    child->parts[stage] = (uint8_t)turn;
    child->distances[stage] = parent->distances[turn];
    return pattern_entry(&kernel->patterns[turn], TAQUIN_METRIC_MULTI, placement, cells[target]);
}

INLINE void ask_entries(const struct kernel *restrict kernel, struct shape shape,
                        struct batch *restrict batch, uint32_t stage) {
    for (uint32_t i = 0, count = batch->alive_count; i < count; i++) {
        struct child *child = stage == 0 ? &batch->children[i] : batch->alive[i];
        uint32_t name = stage == 0 ? (child->name = batch->names[i]) : child->name;
        const struct parent *parent = &batch->parents[name >> PARENT_SHIFT];
        uint32_t turn = parent->first ^ stage;
        uint32_t target = target_of(name);
        child->slack = parent->slacks[turn];
        struct entry entry =
            shape.extracts ? move_packed(kernel, &parent->node, turn, child, target, stage)
            : shape.metric == TAQUIN_METRIC_MULTI
                ? slide_tiles(kernel, &parent->node, turn, child, target, stage)
                : move_tile(kernel, shape, &parent->node, turn, child, target, stage);
        __builtin_prefetch(entry.word);
        child->word = entry.word;
        child->bit = (uint8_t)entry.bit;
    }
}

INLINE void read_entries(struct shape shape, struct batch *batch, uint32_t stage) {
    uint32_t kept = 0;
    for (uint32_t i = 0, count = batch->alive_count; i < count; i++) {
        struct child *child = stage == 0 ? &batch->children[i] : batch->alive[i];
        int change = entry_change((struct entry){child->word, child->bit}, shape.metric,
                                  child->distances[stage]);
        child->distances[stage] = (uint8_t)(child->distances[stage] + change);
        batch->alive[kept] = child;
        kept += change <= child->slack;
    }
    batch->alive_count = kept;
}

INLINE void sift_children(const struct kernel *kernel, struct shape shape, struct batch *batch) {
#pragma GCC unroll 4
    for (uint32_t stage = 0; stage < MULTI_PARTS; stage++) {
        if (stage >= stage_count(kernel, shape)) break;
        ask_entries(kernel, shape, batch, stage);
        read_entries(shape, batch, stage);
    }
}

/* Writes a child as a node, and says whether it is the goal. */
INLINE bool make_node(const struct kernel *kernel, struct shape shape,
                      const struct batch *restrict batch, const struct child *restrict child,
                      struct node *restrict node) {
    const struct node *parent = &batch->parents[child->name >> PARENT_SHIFT].node;
    bool is_multi = shape.metric == TAQUIN_METRIC_MULTI;
    uint32_t step = child->name % STEP_COUNT;
    uint32_t target = target_of(child->name);
    copy_node(shape, node, parent);
    for (uint32_t stage = 0; stage < stage_count(kernel, shape); stage++) {
        uint32_t part = child->parts[stage];
        if (shape.extracts)
            node->packed[part / 2] = child->moved[stage].packed;
        else
            node->parts[part] = child->moved[stage].placement;
        node->distances[part] = child->distances[stage];
    }
    uint32_t place = parent->depth * trail_bits(shape.metric);
    node->trail[place / 64] = parent->trail[place / 64] | (uint64_t)(is_multi ? target : step)
                                                              << place % 64;
    node->blank = (uint8_t)target;
    node->depth = parent->depth + 1;
    node->after = (uint8_t)step;
    if (!is_multi) {
        if (!shape.extracts)
            node->packed[0] = packed_step(parent->packed[0], parent->blank, target);
        return parent->depth + 1 == kernel->bound;
    }
    uint32_t offset = (uint32_t)kernel->offsets[step];
    for (uint32_t cell = parent->blank; cell != target; cell += offset)
        node->packed[0] = packed_step(node->packed[0], cell, cell + offset);
    return node->packed[0] == kernel->packed_goal;
}

#endif
