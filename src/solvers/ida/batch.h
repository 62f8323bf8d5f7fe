/* A batch of nodes on its way through the kernel: parents, and the list of their living children.
 */
#ifndef TAQUIN_SOLVERS_IDA_BATCH_H
#define TAQUIN_SOLVERS_IDA_BATCH_H

#include "runtime/lanes.h"
#include "solvers/ida/kernel.h"

/* Only a root, which is alone, has more children than a slide along the longest row of a table. */
enum { MAX_CHILDREN = 5 * MAX_BATCH, CHILD_ROOM = MAX_CHILDREN + MAX_LANES };

/* A child's name holds its parent's place in the batch, and these. */
enum {
    NAME_STEP_SHIFT = 8,
    NAME_SLIDE_SHIFT = 10,   /* the slide's length less one */
    NAME_LEFT_SHIFT = 16,    /* the moves left after this one */
    NAME_RECORDED = 1 << 24, /* in the transposition table, just now */
    NAME_REPEATED = 1 << 25  /* or earlier */
};

/* What a move makes of one view: its tag, the order of the pattern that moved, and its planes. */
enum { MOVED_TAG, MOVED_ORDER, MOVED_PLANES, MOVED_FIELDS = MOVED_PLANES + MAX_PLANES };
/* Until a child is a node, spare bits of its tag hold that pattern, and its entry's bit. */
enum { TAG_PATTERN_SHIFT = 8, TAG_BIT_SHIFT = 10, TAG_SPARE_BITS = 0xff00 };

/* Constants in each compiled copy. */
struct shape {
    taquin_metric metric;
    uint32_t patterns;
};

struct batch {
    _Alignas(64) uint32_t parents[MAX_FIELDS][MAX_BATCH];
    uint32_t names[CHILD_ROOM];
    uint32_t entries[CHILD_ROOM]; /* the words of the image that this stage reads */
    uint32_t sets[CHILD_ROOM];    /* on the way to those */
    uint32_t boards[2][CHILD_ROOM];
    uint32_t moved[MAX_VIEWS][MOVED_FIELDS][CHILD_ROOM]; /* by stage */
    uint32_t count;
    uint32_t fields; /* up to the last word of the trail that any child reaches */
};

LANES_INLINE uint32_t views_of(const struct kernel *kernel, struct shape shape) {
    return shape.metric == TAQUIN_METRIC_SINGLE ? SINGLE_VIEWS : kernel->views;
}

/* The multi-tile metric knows the goal by its board, since a tile may be in no pattern. */
LANES_INLINE bool keeps_boards(const struct kernel *kernel, struct shape shape) {
    return shape.metric == TAQUIN_METRIC_MULTI || kernel->transpositions.count > 0;
}

LANES_INLINE lanes step_of(lanes name) {
    return name >> NAME_STEP_SHIFT & 3;
}
LANES_INLINE lanes left_of(lanes name) {
    return name >> NAME_LEFT_SHIFT & 255;
}

/* A field of each child's parent. */
LANES_INLINE lanes parent_field(const struct batch *batch, uint32_t field, lanes name) {
    return lanes_look(batch->parents[field], name, MAX_BATCH);
}

/* The first field of the view that a stage reads. */
LANES_INLINE uint32_t view_at(struct shape shape, uint32_t stage) {
    return FIELD_VIEWS + stage * view_fields(shape.patterns);
}

/* The order of one pattern in that view of each child's parent. */
LANES_INLINE lanes parent_order(const struct batch *batch, struct shape shape, uint32_t stage,
                                lanes pattern, lanes name) {
    uint32_t first = view_at(shape, stage) + 1 + planes_for(shape.patterns);
    return lanes_look(&batch->parents[0][0] + (size_t)first * MAX_BATCH,
                      pattern * MAX_BATCH + (name & (MAX_BATCH - 1)), shape.patterns * MAX_BATCH);
}

/* Ends the list of children. Lanes past its end repeat the first, so that their gathers are safe.
 */
LANES_INLINE void end_list(struct batch *batch, uint32_t count) {
    batch->count = count;
    if (LANES > 1 && count > 0) lanes_store(batch->names + count, lanes_all(batch->names[0]));
}

#endif
