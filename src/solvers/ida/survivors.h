/* Making nodes of the children that every view has let pass, and dropping the repeats among them.
 */
#ifndef TAQUIN_SOLVERS_IDA_SURVIVORS_H
#define TAQUIN_SOLVERS_IDA_SURVIVORS_H

#include "core/random.h"
#include "solvers/ida/batch.h"

/* Nearer the goal, what lies below a node is too small to repay a look at the transposition table.
 */
enum { TRANSPOSITIONS_MIN_LEFT = 20 };

LANES_INLINE void move_boards(const struct kernel *kernel, struct shape shape,
                              struct batch *batch) {
    for (uint32_t i = 0; i < batch->count; i += LANES) {
        lanes name = lanes_load(batch->names + i);
        lanes low = parent_field(batch, FIELD_BOARD, name);
        lanes high = parent_field(batch, FIELD_BOARD + 1, name);
        lanes blank = parent_field(batch, FIELD_HEAD, name) & CELL_MASK;
        lanes offset = lanes_pick(kernel->offsets, step_of(name));
        for (uint32_t made = 0;
             made < (shape.metric == TAQUIN_METRIC_MULTI ? kernel->longest_slide : 1); made++) {
            /* A slide that is over moves the blank's 0 onto itself. */
            lanes from = (blank + (offset & lanes_below(lanes_all(made),
                                                        (name >> NAME_SLIDE_SHIFT & 7) + 1))) &
                         CELL_MASK;
            lanes leaves_low = lanes_below(from, lanes_all(8));
            lanes enters_low = lanes_below(blank, lanes_all(8));
            lanes tile = lanes_select(leaves_low, low, high) >> 4 * (from & 7) & 15;
            lanes leaving = tile << 4 * (from & 7);
            lanes entering = tile << 4 * (blank & 7);
            low ^= (leaving & leaves_low) ^ (entering & enters_low);
            high ^= (leaving & ~leaves_low) ^ (entering & ~enters_low);
            blank = from;
        }
        lanes_store(batch->boards[0] + i, low);
        lanes_store(batch->boards[1] + i, high);
    }
}

/* Marks the children that have been expanded with as many moves left, and records the others.
 *
 * Dropping a repeat relies on the first visit, whichever thread makes it, to find any solution
 * below the node. The automaton might prune that solution there for what came before the node, so a
 * recorded node starts the automaton anew. From such a node the earliest of its shortest solutions
 * is then followed either to the goal, or to a repeat of another recorded node that is nearer the
 * goal, and so on. Only the step back stays forbidden: a solution that took it would be shorter
 * than the bound, and smaller bounds have been refuted. */
LANES_INLINE void mark_repeats(const struct kernel *kernel, struct shape shape, struct batch *batch,
                               struct worker *worker) {
    uint32_t places[CHILD_ROOM];
    uint32_t count = 0;
    for (uint32_t i = 0; i < batch->count; i += LANES) {
        lanes left = left_of(lanes_load(batch->names + i));
        lanes slack = lanes_all(0);
        for (uint32_t stage = 0; stage < views_of(kernel, shape); stage++)
            slack += left - (lanes_load(batch->moved[stage][MOVED_TAG] + i) >> TAG_SUM_SHIFT);
        lanes is_small = lanes_below(left, lanes_all(TRANSPOSITIONS_MIN_LEFT)) |
                         lanes_below(slack, lanes_all(kernel->transpositions_min_slack));
        uint32_t bits = lanes_bits(~is_small) & lanes_within(i, batch->count);
        lanes_pack(places + count, lanes_from(i), bits);
        count += lanes_count(bits);
    }
    uint64_t hashes[CHILD_ROOM];
    for (uint32_t i = 0; i < count; i++) {
        hashes[i] =
            random_mix((uint64_t)batch->boards[1][places[i]] << 32 | batch->boards[0][places[i]]);
        __builtin_prefetch(transpositions_entry(&kernel->transpositions, hashes[i]));
    }
    worker->looks += count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *name = &batch->names[places[i]];
        bool is_new = transpositions_enter(&kernel->transpositions, hashes[i],
                                           *name >> NAME_LEFT_SHIFT & 255);
        *name |= is_new ? NAME_RECORDED : NAME_REPEATED;
        worker->repeats += !is_new;
    }
}

/* Where the next nodes go: some lanes onto the stack, and some among the waiting. */
struct sink {
    uint32_t *stack, *waiting;
    size_t stack_stride, waiting_stride;
    uint32_t stack_bits, waiting_bits;
};

LANES_INLINE void put_field(struct sink sink, uint32_t field, lanes value) {
    lanes_pack(sink.stack + field * sink.stack_stride, value, sink.stack_bits);
    if (LANES > 1 && sink.waiting_bits)
        lanes_pack(sink.waiting + field * sink.waiting_stride, value, sink.waiting_bits);
}

LANES_INLINE lanes state_after(const struct kernel *kernel, struct shape shape,
                               const struct batch *batch, lanes name) {
    /* Slides alternate between the axes. Opposite steps differ by 2. */
    if (shape.metric == TAQUIN_METRIC_MULTI) return lanes_all(0xa) >> (step_of(name) & 1);
    lanes state = parent_field(batch, FIELD_STATE, name) >> AUTOMATON_STATE_SHIFT;
    lanes fresh = AUTOMATON_ANY_STEP ^ lanes_all(1) << (step_of(name) ^ 2);
    return lanes_select(lanes_equal(name & NAME_RECORDED, lanes_all(0)),
                        lanes_gather(kernel->automaton, STEP_COUNT * state + step_of(name)), fresh);
}

LANES_INLINE void put_views(const struct kernel *kernel, struct shape shape,
                            const struct batch *restrict batch, uint32_t i, struct sink sink) {
    lanes name = lanes_load(batch->names + i);
    uint32_t planes = planes_for(shape.patterns);
    for (uint32_t stage = 0; stage < views_of(kernel, shape); stage++) {
        const uint32_t(*moved)[CHILD_ROOM] = batch->moved[stage];
        uint32_t first = view_at(shape, stage);
        lanes tag = lanes_load(moved[MOVED_TAG] + i);
        lanes order = lanes_load(moved[MOVED_ORDER] + i);
        put_field(sink, first, tag & ~(uint32_t)TAG_SPARE_BITS);
        for (uint32_t plane = 0; plane < planes; plane++)
            put_field(sink, first + 1 + plane, lanes_load(moved[MOVED_PLANES + plane] + i));
        first += 1 + planes;
        lanes pattern = tag >> TAG_PATTERN_SHIFT & (shape.patterns - 1);
        for (uint32_t p = 0; p < shape.patterns; p++)
            put_field(sink, first + p,
                      lanes_select(lanes_equal(pattern, lanes_all(p)), order,
                                   parent_field(batch, first + p, name)));
    }
}

/* Writes the vector of children from the i-th on, and says whether one is the goal; that one is
 * then the stack's first node. */
LANES_INLINE bool put_nodes(const struct kernel *restrict kernel, struct shape shape,
                            const struct batch *restrict batch, uint32_t i,
                            struct worker *restrict worker) {
    bool is_multi = shape.metric == TAQUIN_METRIC_MULTI;
    lanes name = lanes_load(batch->names + i);
    lanes head = parent_field(batch, FIELD_HEAD, name);
    uint32_t living =
        lanes_bits(lanes_equal(name & NAME_REPEATED, lanes_all(0))) & lanes_within(i, batch->count);
    lanes is_goal =
        is_multi ? lanes_equal(lanes_load(batch->boards[0] + i), lanes_all(kernel->goal[0])) &
                       lanes_equal(lanes_load(batch->boards[1] + i), lanes_all(kernel->goal[1]))
                 : lanes_equal(left_of(name), lanes_all(0));
    uint32_t goals = lanes_bits(is_goal) & living;
    lanes is_tight = lanes_all(0);
    for (uint32_t stage = 0; stage < views_of(kernel, shape) && !is_multi; stage++)
        is_tight |= lanes_equal(lanes_load(batch->moved[stage][MOVED_TAG] + i) >> TAG_SUM_SHIFT,
                                left_of(name));
    uint32_t waiting = lanes_bits(is_tight & lanes_equal(head & HEAD_TIGHT, lanes_all(0))) & living;
    /* Without a move left, a node that is not the goal has no use. */
    if (is_multi) living &= ~lanes_bits(lanes_equal(left_of(name), lanes_all(0)));
    if (goals) living = goals, waiting = 0, worker->stack.count = 0;
    struct node_stack *stack = LANES == 1 && waiting ? &worker->waiting : &worker->stack;
    struct sink sink = {.stack = stack->words + stack->count,
                        .waiting = worker->waiting.words + worker->waiting.count,
                        .stack_stride = stack->stride,
                        .waiting_stride = worker->waiting.stride,
                        .stack_bits = living & ~waiting,
                        .waiting_bits = waiting};
    worker->stack.count += lanes_count(sink.stack_bits);
    worker->waiting.count += lanes_count(waiting);

    lanes slide = is_multi ? (name >> NAME_SLIDE_SHIFT & 7) + 1 : lanes_all(1);
    lanes blank = (head + slide * lanes_pick(kernel->offsets, step_of(name))) & CELL_MASK;
    put_field(sink, FIELD_HEAD,
              ((head & ~(uint32_t)CELL_MASK) + (1 << HEAD_DEPTH_SHIFT)) | blank |
                  (is_tight & HEAD_TIGHT));
    put_field(sink, FIELD_STATE, state_after(kernel, shape, batch, name));
    for (uint32_t half = 0; half < 2 && keeps_boards(kernel, shape); half++)
        put_field(sink, FIELD_BOARD + half, lanes_load(batch->boards[half] + i));
    put_views(kernel, shape, batch, i, sink);
    lanes place = (head >> HEAD_DEPTH_SHIFT & 255) * trail_bits(shape.metric);
    lanes move = (is_multi ? blank : step_of(name)) << (place & 31);
    lanes earlier = (lanes_all(1) << (place & 31)) - 1;
    for (uint32_t field = kernel->first_trail; field < batch->fields; field++) {
        lanes word = parent_field(batch, field, name);
        put_field(sink, field,
                  lanes_select(lanes_equal(place >> 5, lanes_all(field - kernel->first_trail)),
                               (word & earlier) | move, word));
    }
    return goals != 0;
}

/* Hands the batch's living children to the worker, and says whether one is the goal. */
LANES_INLINE bool close_batch(const struct kernel *kernel, struct shape shape, struct batch *batch,
                              struct worker *worker) {
    if (keeps_boards(kernel, shape)) move_boards(kernel, shape, batch);
    if (kernel->transpositions.count > 0) mark_repeats(kernel, shape, batch, worker);
    for (uint32_t i = 0; i < batch->count; i += LANES)
        if (put_nodes(kernel, shape, batch, i, worker)) return true;
    return false;
}

#endif
