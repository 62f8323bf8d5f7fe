/* Making nodes of the children that every view has let pass, and dropping the repeats among them.
 */
#ifndef TAQUIN_SOLVERS_KERNEL_SURVIVORS_H
#define TAQUIN_SOLVERS_KERNEL_SURVIVORS_H

#include "core/random.h"
#include "solvers/kernel/moves.h"

/* With fewer moves left, a subtree is too small to repay a look at the transposition table. */
enum { TRANSPOSITIONS_MIN_LEFT = 20 };

/* Turns each child's index in the automaton into its state. */
LANES_INLINE void advance_automaton(const struct kernel *kernel, struct batch *restrict batch) {
    uint32_t *states = batch->children[FIELD_STATE];
    const uint32_t *automaton = kernel->automaton;
    for (size_t i = 0, count = batch->child_count; i < count; i++) states[i] = automaton[states[i]];
}

LANES_INLINE lanes child_h(struct shape shape, const struct batch *batch, uint32_t index,
                           uint32_t child) {
    const uint32_t *distances = batch->children[view_field(shape, index) + VIEW_DISTANCES];
    return distances_h(shape, lanes_load(distances + child));
}

/* Lists the living children that are worth recording, and returns their number. */
LANES_INLINE uint32_t choose_recorded(const struct kernel *kernel, struct shape shape,
                                      struct batch *restrict batch) {
    uint32_t count = 0;
    for (uint32_t child = 0; child < batch->child_count; child += LANES) {
        lanes head = lanes_load(batch->children[FIELD_HEAD] + child);
        lanes left = kernel->bound - head_g(head);
        lanes slack = lanes_all(0);
        for (uint32_t index = 0; index < view_count(kernel, shape); index++)
            slack += left - child_h(shape, batch, index, child);
        lanes is_small = lanes_above(lanes_all(TRANSPOSITIONS_MIN_LEFT), left) |
                         lanes_above(lanes_all(kernel->transpositions_min_slack), slack);
        uint32_t chosen = ~lanes_bits(is_small) & living_bits(batch, head, child);
        lanes_pack(batch->recorded + count, lanes_from(child), chosen);
        count += lanes_count(chosen);
    }
    return count;
}

/* A number that only the child's board has. With two patterns it is made of the fields of view 0.
 * The last tile of an order follows from the others, and so three bits for seven tiles are enough.
 */
LANES_INLINE uint64_t board_key(const struct kernel *kernel, struct shape shape,
                                const struct batch *batch, uint32_t child) {
    if (is_multi(shape)) {
        const uint32_t(*board)[CHILD_ROOM] = batch->children + kernel->board_field;
        return (uint64_t)board[1][child] << 32 | board[0][child];
    }
    uint32_t first_number = batch->children[FIELD_VIEWS + VIEW_CELLS][child] >> CELLS_VIEW_SHIFT;
    const uint32_t(*view)[CHILD_ROOM] = batch->children + view_field(shape, first_number);
    uint64_t key =
        (uint64_t)(view[VIEW_ORDERS][child] >> 4) << 32 | view[VIEW_ORDERS + 1][child] >> 4;
    /* Closing the gaps leaves 21 bits in each half. */
    key = (key & 0x0707070707070707) | (key >> 1 & 0x3838383838383838);
    key = (key & 0x003f003f003f003f) | (key >> 2 & 0x0fc00fc00fc00fc0);
    key = (key & 0x00000fff00000fff) | (key >> 4 & 0x00fff00000fff000);
    uint64_t cells = view[VIEW_CELLS][child];
    return key | (cells & 0x7ff) << 21 | (cells >> 11 & 31) << 53 |
           cells >> CELLS_BLANK_SHIFT << 58;
}

/* Prunes the children that have been expanded with as many moves left, and records the others.
 *
 * Dropping a repeat relies on the first visit, whichever thread makes it, to find any solution
 * below the node. The automaton might prune that solution there for what came before the node, so a
 * recorded node starts the automaton anew. From such a node the earliest of its shortest solutions
 * is then followed either to the goal, or to a repeat of another recorded node that is nearer the
 * goal, and so on. Only the step back stays forbidden. A node on a shortest solution cannot have
 * been visited with a lower g, and from such a visit the step back leads away from the goal. */
LANES_INLINE void prune_repeats(const struct kernel *kernel, struct shape shape,
                                struct batch *restrict batch, struct worker *worker) {
    uint32_t count = choose_recorded(kernel, shape, batch);
    const struct transpositions *table = &kernel->transpositions;
    uint64_t *hashes = batch->hashes;
    for (uint32_t i = 0; i < count; i++) {
        hashes[i] = random_mix(board_key(kernel, shape, batch, batch->recorded[i]));
        __builtin_prefetch(transpositions_entry(table, hashes[i]));
    }
    worker->looks += count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *head = &batch->children[FIELD_HEAD][batch->recorded[i]];
        uint32_t g = *head >> HEAD_G_SHIFT & 255;
        bool is_new = transpositions_enter(table, hashes[i], kernel->bound - g);
        *head |= is_new ? HEAD_RECORDED : HEAD_PRUNED;
        worker->repeats += !is_new;
    }
}

/* A child's state as a node: with only legal steps, and started anew if it has been recorded. */
LANES_INLINE lanes final_state(const struct kernel *kernel, lanes state, lanes head) {
    lanes fresh = AUTOMATON_ANY_STEP ^ lanes_bit(head_step(head) ^ 2);
    lanes legal = lanes_pick(kernel->row_steps, PICKS, head_row(head)) |
                  lanes_pick(kernel->column_steps, PICKS, head_column(head));
    return lanes_select(head_has(head, HEAD_RECORDED), fresh, state) &
           (legal | ~(uint32_t)AUTOMATON_ANY_STEP);
}

/* The multi-tile metric knows the goal by its board, since a tile may be in no pattern. */
LANES_INLINE lanes is_goal(const struct kernel *kernel, struct shape shape,
                           const struct batch *batch, uint32_t child, lanes h) {
    if (!is_multi(shape)) return lanes_equal(h, lanes_all(0));
    const uint32_t(*board)[CHILD_ROOM] = batch->children + kernel->board_field;
    return lanes_equal(lanes_load(board[0] + child), lanes_all(kernel->goal[0])) &
           lanes_equal(lanes_load(board[1] + child), lanes_all(kernel->goal[1]));
}

/* Appends the marked children, from `child` on, to a stack that has the room. */
LANES_INLINE void push_children(const struct kernel *kernel, struct shape shape,
                                const struct batch *restrict batch, uint32_t child, lanes head,
                                lanes state, uint32_t marked, struct node_stack *restrict stack) {
    uint32_t *node = stack->words + stack->count;
    size_t stride = stack->stride;
    stack->count += lanes_count(marked);
    lanes_pack(node + FIELD_HEAD * stride, head, marked);
    lanes_pack(node + FIELD_STATE * stride, state, marked);
    uint32_t field = FIELD_VIEWS;
#pragma GCC unroll 16
    for (; field < view_field(shape, view_count(kernel, shape)); field++)
        lanes_pack(node + field * stride, lanes_load(batch->children[field] + child), marked);
    for (uint32_t fields = batch->fields; field < fields; field++)
        lanes_pack(node + field * stride, lanes_load(batch->children[field] + child), marked);
}

/* Hands the worker those of the batch's living children that are near the goal, or the others.
 * Returns whether it has left any out. */
LANES_INLINE bool push_part(const struct kernel *restrict kernel, struct shape shape,
                            const struct batch *restrict batch, struct worker *restrict worker,
                            bool wants_near) {
    uint32_t left_out = 0;
    for (uint32_t child = 0; child < batch->child_count; child += LANES) {
        lanes head = lanes_load(batch->children[FIELD_HEAD] + child);
        uint32_t living = living_bits(batch, head, child);
        lanes h = child_h(shape, batch, 0, child);
        lanes is_at_goal = is_goal(kernel, shape, batch, child, h);
        lanes is_near = is_multi(shape) ? is_at_goal : ~lanes_above(h, lanes_all(kernel->near_h));
        uint32_t chosen = living & (wants_near ? lanes_bits(is_near) : ~lanes_bits(is_near));
        left_out |= living ^ chosen;
        lanes bound = lanes_all(kernel->bound);
        lanes is_tight = lanes_equal(head_g(head) + h, bound);
        lanes state = lanes_all(0);
        if (!is_multi(shape))
            state = final_state(kernel, lanes_load(batch->children[FIELD_STATE] + child), head);
        uint32_t waiting = 0;
        if (!is_multi(shape) && !wants_near && kernel->lets_nodes_wait)
            waiting = lanes_bits(is_tight & ~head_has(head, HEAD_TIGHT)) & chosen;
        /* With no move left, a node that is not the goal has no use. */
        if (is_multi(shape) && !wants_near) chosen &= ~lanes_bits(lanes_equal(head_g(head), bound));
        head = (head & ~(uint32_t)(HEAD_AWAY | HEAD_RECORDED)) | (is_tight & HEAD_TIGHT);
        uint32_t goals = wants_near ? chosen & lanes_bits(is_at_goal) : 0;
        if (goals) worker->stack.count = 0;
        uint32_t stacked = goals ? goals : chosen & ~waiting;
        if (LANES > 1 || stacked)
            push_children(kernel, shape, batch, child, head, state, stacked, &worker->stack);
        if (goals) worker->state = WORKER_FOUND;
        if (goals) break;
        if (waiting)
            push_children(kernel, shape, batch, child, head, state, waiting, &worker->waiting);
    }
    return left_out != 0;
}

/* Hands the batch's living children to the worker. If one is the goal, the worker has found it. */
LANES_INLINE void push_survivors(const struct kernel *restrict kernel, struct shape shape,
                                 struct batch *restrict batch, struct worker *restrict worker) {
    for (uint32_t child = 0; child < batch->child_count && is_multi(shape); child += LANES)
        move_board(kernel, batch, child, lanes_load(batch->children[FIELD_HEAD] + child));
    if (shape.patterns < MAX_PATTERNS && kernel->transpositions.count > 0)
        prune_repeats(kernel, shape, batch, worker);
    worker->is_near_goal = push_part(kernel, shape, batch, worker, false);
    if (worker->is_near_goal) push_part(kernel, shape, batch, worker, true);
}

#endif
