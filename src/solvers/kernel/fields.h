/* The fields of nodes.h by name, for a vector of nodes. */
#ifndef TAQUIN_SOLVERS_KERNEL_FIELDS_H
#define TAQUIN_SOLVERS_KERNEL_FIELDS_H

#include "runtime/lanes.h"
#include "solvers/kernel/kernel.h"

LANES_INLINE bool is_multi(struct shape shape) {
    return shape.metric == TAQUIN_METRIC_MULTI;
}

LANES_INLINE uint32_t view_count(const struct kernel *kernel, struct shape shape) {
    return is_multi(shape) ? kernel->views : SINGLE_VIEWS;
}

/* The first field of a node's index-th view. */
LANES_INLINE uint32_t view_field(struct shape shape, uint32_t index) {
    return FIELD_VIEWS + index * view_fields(shape.patterns);
}

/* ---- The head -------------------------------------------------------------------------------- */

LANES_INLINE lanes head_column(lanes head) {
    return head & 15;
}
LANES_INLINE lanes head_row(lanes head) {
    return head >> HEAD_ROW_SHIFT & 15;
}
LANES_INLINE lanes head_g(lanes head) {
    return head >> HEAD_G_SHIFT & 255;
}
LANES_INLINE lanes head_step(lanes head) {
    return head >> HEAD_STEP_SHIFT & 3;
}
LANES_INLINE lanes head_slide(lanes head) {
    return head >> HEAD_SLIDE_SHIFT & 7;
}
LANES_INLINE lanes head_has(lanes head, uint32_t flag) {
    return lanes_have(head, lanes_all(flag));
}

/* Whether the last step was east or west. */
LANES_INLINE lanes head_went_across(lanes head) {
    return head_has(head, 1 << HEAD_STEP_SHIFT);
}

/* The lanes of a vector of children that are not pruned, as bits. It starts at the child `first`.
 */
LANES_INLINE uint32_t living_bits(const struct batch *batch, lanes head, uint32_t first) {
    return ~lanes_bits(head_has(head, HEAD_PRUNED)) & lanes_within(first, batch->child_count);
}

/* ---- A view ---------------------------------------------------------------------------------- */

/* Only the fields that its shape has are defined. */
struct view_lanes {
    lanes fields[MAX_VIEW_FIELDS];
};

/* `first` is in the array of the view's first field, and the others follow `stride` apart. */
LANES_INLINE struct view_lanes view_load(struct shape shape, const uint32_t *first, size_t stride) {
    struct view_lanes view;
#pragma GCC unroll 8
    for (uint32_t field = 0; field < view_fields(shape.patterns); field++)
        view.fields[field] = lanes_load(first + field * stride);
    return view;
}

LANES_INLINE struct view_lanes child_view(struct shape shape, const struct batch *batch,
                                          uint32_t index, uint32_t child) {
    const uint32_t *words = (const uint32_t *)batch->children;
    return view_load(shape, words + (size_t)view_field(shape, index) * CHILD_ROOM + child,
                     CHILD_ROOM);
}

LANES_INLINE void set_child_view(struct shape shape, struct batch *batch, uint32_t index,
                                 uint32_t child, const struct view_lanes *view) {
#pragma GCC unroll 8
    for (uint32_t field = 0; field < view_fields(shape.patterns); field++)
        lanes_store(batch->children[view_field(shape, index) + field] + child, view->fields[field]);
}

LANES_INLINE lanes view_blank(const struct view_lanes *view) {
    return view->fields[VIEW_CELLS] >> CELLS_BLANK_SHIFT & CELL_MASK;
}
LANES_INLINE lanes view_number(const struct view_lanes *view) {
    return view->fields[VIEW_CELLS] >> CELLS_VIEW_SHIFT;
}

/* The heuristic that a view's distances make. */
LANES_INLINE lanes distances_h(struct shape shape, lanes distances) {
    return is_multi(shape) ? distances : lanes_sum_bytes(distances);
}

#endif
