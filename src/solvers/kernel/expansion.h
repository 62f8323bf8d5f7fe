/* Generating the children of a batch, and pruning them view by view. The view with the highest h
 * comes first, so most children cost one read. */
#ifndef TAQUIN_SOLVERS_KERNEL_EXPANSION_H
#define TAQUIN_SOLVERS_KERNEL_EXPANSION_H

#include "solvers/kernel/entries.h"

enum { MAX_NARROW_BATCH = 48 };

/* The pruning test of IDA*. */
LANES_INLINE lanes exceeds_bound(const struct kernel *kernel, lanes g, lanes h) {
    lanes bound = lanes_all(kernel->bound);
    return lanes_above(g + h, bound);
}

/* The head of each parent's child of this turn: the blank goes left, straight on, or right. It is
 * pruned if the parent's state does not allow that step. */
LANES_INLINE lanes head_after_step(lanes head, lanes state, uint32_t turn) {
    static const uint32_t CHANGES[PICKS] = {-(1U << HEAD_ROW_SHIFT), 1, 1 << HEAD_ROW_SHIFT, -1U};
    lanes step = (head_step(head) + turn - 1) & 3;
    head = (head & ~(uint32_t)HEAD_MOVE_BITS) + lanes_pick(CHANGES, STEP_COUNT, step) +
           (1 << HEAD_G_SHIFT);
    return head | step << HEAD_STEP_SHIFT | (~lanes_have(state, lanes_bit(step)) & HEAD_PRUNED);
}

/* The same for slides, which take turns between the axes. The first turns slide 1, 2, ... tiles on
 * the blank's longer side, and the others do so on its shorter side. So the children of one turn
 * mostly slide equally many. */
LANES_INLINE lanes head_after_slide(const struct kernel *kernel, lanes head, uint32_t turn) {
    lanes is_down = head_went_across(head);
    lanes before = lanes_select(is_down, head_row(head), head_column(head));
    lanes others = lanes_select(is_down, lanes_all(kernel->height), lanes_all(kernel->width)) - 1;
    lanes has_more_before = lanes_above(2 * before, others);
    lanes longer = lanes_select(has_more_before, before, others - before);
    lanes is_on_longer = lanes_above(longer, lanes_all(turn));
    lanes slide = turn + 1 - (longer & ~is_on_longer);
    lanes is_back = ~(has_more_before ^ is_on_longer);
    lanes change = (slide ^ is_back) - is_back;
    lanes step = lanes_select(is_down, lanes_all(TAQUIN_SOUTH), lanes_all(TAQUIN_EAST));
    head = (head & ~(uint32_t)HEAD_MOVE_BITS) + (1 << HEAD_G_SHIFT) +
           lanes_select(is_down, change << HEAD_ROW_SHIFT, change);
    return head | (step ^ (is_back & 2)) << HEAD_STEP_SHIFT | slide << HEAD_SLIDE_SHIFT |
           (~lanes_above(others, lanes_all(turn)) & HEAD_PRUNED);
}

/* Whether a move that takes a tile away from its home is pruned without a read. No distance is
 * below its pattern's Manhattan sum. So where the two are equal, such a move must raise h. The
 * view's distances and sums are still the parent's, and the head is the child's. */
LANES_INLINE lanes forbids_moving_away(const struct kernel *kernel, struct shape shape,
                                       const struct view_lanes *view, lanes unit, lanes head) {
    lanes distances = view->fields[VIEW_DISTANCES];
    lanes excess = (distances - view->fields[VIEW_MANHATTANS]) & ((unit << 8) - unit);
    return lanes_equal(excess, lanes_all(0)) &
           exceeds_bound(kernel, head_g(head), distances_h(shape, distances) + 1);
}

LANES_INLINE void update_manhattans(struct view_lanes *view, lanes unit, lanes head) {
    view->fields[VIEW_MANHATTANS] += (2 * unit & head_has(head, HEAD_AWAY)) - unit;
}

/* Takes the top nodes off the stack. They stay in their places until keep_survivors has run. */
LANES_INLINE void take_parents(const struct kernel *kernel, struct shape shape,
                               struct node_stack *stack, uint32_t most,
                               struct batch *restrict batch) {
    uint32_t parents = stack->count < most ? stack->count : most;
    stack->count -= parents;
    batch->parent_count = parents;
    /* A child's move may go into a further word of the trail. */
    uint32_t moves_per_word = 32 / trail_bits(shape.metric);
    uint32_t words = 1;
    for (uint32_t i = 0; i < parents; i += LANES) {
        lanes g = head_g(lanes_load(node_stack_field(stack, FIELD_HEAD) + stack->count + i));
        while (lanes_bits(lanes_above(g + 1, lanes_all(words * moves_per_word))) &
               lanes_within(i, parents))
            words++;
    }
    batch->fields = kernel->first_trail + words;
}

/* Generates the children of one turn, from the place `child` on. Each has a head and its first
 * view. `readers` is the number of the chunk's requests so far, and the new number is returned. */
LANES_INLINE uint32_t generate_turn(const struct kernel *restrict kernel, struct shape shape,
                                    const struct node_stack *stack, struct batch *restrict batch,
                                    uint32_t turn, uint32_t child, uint32_t readers) {
    const uint32_t *parent = stack->words + stack->count;
    size_t stride = stack->stride;
    for (uint32_t i = 0, count = batch->parent_count; i < count;
         i += LANES, parent += LANES, child += LANES) {
        lanes head = lanes_load(parent + FIELD_HEAD * stride);
        head = is_multi(shape)
                   ? head_after_slide(kernel, head, turn)
                   : head_after_step(head, lanes_load(parent + FIELD_STATE * stride), turn);
        lanes_store(batch->children[FIELD_HEAD] + child, head);
        if (LANES == 1 && lanes_bits(head_has(head, HEAD_PRUNED))) continue;
        struct view_lanes view = view_load(shape, parent + FIELD_VIEWS * stride, stride);
        struct moved_pattern pattern = make_move(kernel, shape, &view, head);
        if (shape.patterns == MAX_PATTERNS) {
            lanes is_forbidden = forbids_moving_away(kernel, shape, &view, pattern.unit, head);
            head |= moves_away(kernel, &pattern, head) & (HEAD_AWAY | (is_forbidden & HEAD_PRUNED));
            update_manhattans(&view, pattern.unit, head);
            lanes_store(batch->children[FIELD_HEAD] + child, head);
        }
        set_child_view(shape, batch, 0, child, &view);
        uint32_t living = ~lanes_bits(head_has(head, HEAD_PRUNED)) & lanes_within(i, count);
        readers = request_entries(batch, 0, child, &pattern, living, readers);
    }
    return readers;
}

LANES_INLINE uint32_t turn_count(const struct kernel *kernel, struct shape shape) {
    return is_multi(shape) ? kernel->turns : STEP_COUNT - 1;
}

/* How far apart the children of two turns are in the batch. */
LANES_INLINE uint32_t turn_stride(const struct batch *batch) {
    return (batch->parent_count + LANES - 1) & -(uint32_t)LANES;
}

/* Generates all children of the stack's top nodes, and requests the entries of their first view. */
LANES_INLINE void generate_children(const struct kernel *kernel, struct shape shape,
                                    struct worker *worker, struct batch *restrict batch) {
    struct node_stack *stack = &worker->stack;
    take_parents(kernel, shape, stack, worker->is_near_goal ? MAX_LANES : kernel->batch, batch);
    batch->requests[0].count = 0;
    bool is_narrow = batch->parent_count <= MAX_NARROW_BATCH;
    batch->chunk_count = is_narrow ? 1 : turn_count(kernel, shape);
    batch->chunk_turns = is_narrow ? turn_count(kernel, shape) : 1;
    for (uint32_t chunk = 0; chunk < batch->chunk_count; chunk++) {
        uint32_t readers = 0;
        for (uint32_t turn = chunk; turn < chunk + batch->chunk_turns; turn++)
            readers = generate_turn(kernel, shape, stack, batch, turn, turn * turn_stride(batch),
                                    readers);
        prefetch_entries(kernel, shape, batch, 0, chunk, readers);
    }
}

/* Gives the marked children, from the place `kept` on, the fields that come from their parents. The
 * trail gets the last move, and the state becomes the index of the next one in the automaton. */
LANES_INLINE void inherit(const struct kernel *restrict kernel, struct shape shape,
                          const uint32_t *parent, size_t stride, struct batch *restrict batch,
                          uint32_t kept, lanes head, uint32_t marked) {
    uint32_t(*children)[CHILD_ROOM] = batch->children;
    lanes move = head_step(head);
    if (is_multi(shape)) {
        move =
            lanes_select(head_went_across(head), head_column(head) | TRAIL_ACROSS, head_row(head));
    } else {
        lanes state = lanes_load(parent + FIELD_STATE * stride) >> AUTOMATON_STATE_SHIFT;
        lanes_pack(children[FIELD_STATE] + kept, STEP_COUNT * state + move, marked);
    }
    uint32_t field = view_field(shape, 1);
#pragma GCC unroll 8
    for (; field < view_field(shape, view_count(kernel, shape)); field++)
        lanes_pack(children[field] + kept, lanes_load(parent + field * stride), marked);
    for (; field < kernel->first_trail; field++)
        lanes_pack(children[field] + kept, lanes_load(parent + field * stride), marked);
    for (uint32_t fields = batch->fields; field < fields; field++) {
        lanes word = lanes_load(parent + field * stride);
        lanes_pack(children[field] + kept, word << trail_bits(shape.metric) | move, marked);
        move = word >> (32 - trail_bits(shape.metric));
    }
}

/* Prunes one turn's children by the first view, and moves the others together, with all their
 * fields. */
LANES_INLINE void keep_turn(const struct kernel *restrict kernel, struct shape shape,
                            const struct node_stack *stack, struct batch *restrict batch,
                            uint32_t turn) {
    const uint32_t *parents = stack->words + stack->count;
    size_t stride = stack->stride;
    uint32_t count = batch->parent_count;
    uint32_t kept = turn > 0 ? batch->child_count : 0;
    for (uint32_t i = 0, child = turn * turn_stride(batch); i < count; i += LANES, child += LANES) {
        lanes head = lanes_load(batch->children[FIELD_HEAD] + child);
        struct view_lanes view = child_view(shape, batch, 0, child);
        lanes *distances = &view.fields[VIEW_DISTANCES];
        *distances = apply_entries(shape, &batch->requests[0], child, *distances);
        lanes is_pruned = head_has(head, HEAD_PRUNED) |
                          exceeds_bound(kernel, head_g(head), distances_h(shape, *distances));
        uint32_t living = ~lanes_bits(is_pruned) & lanes_within(i, count);
        if (LANES == 1 && !living) continue;
        lanes_pack(batch->children[FIELD_HEAD] + kept, head, living);
#pragma GCC unroll 8
        for (uint32_t field = 0; field < view_fields(shape.patterns); field++)
            lanes_pack(batch->children[FIELD_VIEWS + field] + kept, view.fields[field], living);
        inherit(kernel, shape, parents + i, stride, batch, kept, head, living);
        kept += lanes_count(living);
    }
    batch->child_count = kept;
}

LANES_INLINE void keep_survivors(const struct kernel *restrict kernel, struct shape shape,
                                 const struct node_stack *stack, struct batch *restrict batch,
                                 uint32_t chunk) {
    load_entries(kernel, shape, &batch->requests[0], chunk);
    for (uint32_t turn = chunk; turn < chunk + batch->chunk_turns; turn++)
        keep_turn(kernel, shape, stack, batch, turn);
    /* Later steps take whole vectors. So a chunk leaves its last few children to the next one. */
    bool is_last = chunk + 1 == batch->chunk_count;
    batch->chunk_ends[chunk] = is_last ? batch->child_count : batch->child_count & -(uint32_t)LANES;
}

LANES_INLINE uint32_t chunk_start(const struct batch *batch, uint32_t chunk) {
    return chunk > 0 ? batch->chunk_ends[chunk - 1] : 0;
}

/* Makes the moves of a chunk's living children in a later view, and requests its entries. */
LANES_INLINE void request_view(const struct kernel *restrict kernel, struct shape shape,
                               struct batch *restrict batch, uint32_t index, uint32_t chunk) {
    if (chunk == 0) requests_of(batch, index)->count = 0;
    uint32_t readers = 0;
    for (uint32_t child = chunk_start(batch, chunk); child < batch->chunk_ends[chunk];
         child += LANES) {
        lanes head = lanes_load(batch->children[FIELD_HEAD] + child);
        uint32_t living = living_bits(batch, head, child);
        if (LANES == 1 && !living) continue;
        struct view_lanes view = child_view(shape, batch, index, child);
        struct moved_pattern pattern = make_move(kernel, shape, &view, head);
        if (shape.patterns == MAX_PATTERNS) update_manhattans(&view, pattern.unit, head);
        set_child_view(shape, batch, index, child, &view);
        readers = request_entries(batch, index, child, &pattern, living, readers);
    }
    prefetch_entries(kernel, shape, batch, index, chunk, readers);
}

/* Prunes a chunk's children by a later view. That view comes first from now on, where its h is the
 * higher. */
LANES_INLINE void prune_by_view(const struct kernel *restrict kernel, struct shape shape,
                                struct batch *restrict batch, uint32_t index, uint32_t chunk) {
    load_entries(kernel, shape, requests_of(batch, index), chunk);
    for (uint32_t child = chunk_start(batch, chunk); child < batch->chunk_ends[chunk];
         child += LANES) {
        lanes head = lanes_load(batch->children[FIELD_HEAD] + child);
        struct view_lanes first = child_view(shape, batch, 0, child);
        struct view_lanes view = child_view(shape, batch, index, child);
        lanes *distances = &view.fields[VIEW_DISTANCES];
        *distances = apply_entries(shape, requests_of(batch, index), child, *distances);
        lanes h = distances_h(shape, *distances);
        head |= exceeds_bound(kernel, head_g(head), h) & HEAD_PRUNED;
        lanes_store(batch->children[FIELD_HEAD] + child, head);
        lanes is_higher = lanes_above(h, distances_h(shape, first.fields[VIEW_DISTANCES]));
#pragma GCC unroll 8
        for (uint32_t field = 0; field < view_fields(shape.patterns); field++) {
            lanes difference = (first.fields[field] ^ view.fields[field]) & is_higher;
            first.fields[field] ^= difference;
            view.fields[field] ^= difference;
        }
        set_child_view(shape, batch, 0, child, &first);
        set_child_view(shape, batch, index, child, &view);
    }
}

#endif
