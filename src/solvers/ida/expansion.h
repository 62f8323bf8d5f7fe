/* Listing a batch's children, and sifting them through the views.
 *
 * Each stage makes every living child's move in one view and asks for one table entry, then reads
 * the entries and drops the children that cannot reach the goal within the bound. The view
 * likeliest to drop a child comes first, so most children cost one read. */
#ifndef TAQUIN_SOLVERS_IDA_EXPANSION_H
#define TAQUIN_SOLVERS_IDA_EXPANSION_H

#include "solvers/ida/batch.h"

enum { ORDER_MASK = (1 << ORDER_DISTANCE_SHIFT) - 1 };

/* Copies the stack's top nodes, but only the fields that they and their children use. */
LANES_INLINE void take_parents(const struct kernel *kernel, struct shape shape,
                               struct node_stack *stack, uint32_t parents,
                               struct batch *restrict batch) {
    stack->count -= parents;
    lanes words = lanes_all(0); /* a bit for each word of the trail that a child's move goes into */
    for (uint32_t i = 0; i < parents; i += LANES) {
        lanes depth =
            lanes_load(node_stack_field(stack, FIELD_HEAD) + stack->count + i) >> HEAD_DEPTH_SHIFT &
            255;
        words |= lanes_all(1) << (depth * trail_bits(shape.metric) >> 5) &
                 lanes_below(lanes_from(i), lanes_all(parents));
    }
    batch->fields = kernel->first_trail + 1;
    while (lanes_bits(lanes_below(lanes_all(0), words >> (batch->fields - kernel->first_trail))))
        batch->fields++;
    for (uint32_t field = 0; field < batch->fields; field++) {
        if (field == FIELD_BOARD && !keeps_boards(kernel, shape)) field = FIELD_VIEWS;
        const uint32_t *source = node_stack_field(stack, field) + stack->count;
        for (uint32_t i = 0; i < parents; i += MAX_LANES)
            memcpy(batch->parents[field] + i, source + i, MAX_LANES * sizeof *source);
    }
}

/* Brings each parent's view with the highest sum to the front. */
LANES_INLINE void lead_with_tightest(const struct kernel *kernel, struct shape shape,
                                     uint32_t parents, struct batch *restrict batch) {
    uint32_t(*first)[MAX_BATCH] = batch->parents + FIELD_VIEWS;
    for (uint32_t view = 1; view < views_of(kernel, shape); view++) {
        uint32_t(*other)[MAX_BATCH] = batch->parents + view_at(shape, view);
        for (uint32_t i = 0; i < parents; i += LANES) {
            lanes is_higher = lanes_below(lanes_load(*first + i) >> TAG_SUM_SHIFT,
                                          lanes_load(*other + i) >> TAG_SUM_SHIFT);
#pragma GCC unroll 7
            for (uint32_t field = 0; field < view_fields(shape.patterns); field++) {
                lanes front = lanes_load(first[field] + i);
                lanes back = lanes_load(other[field] + i);
                lanes_store(first[field] + i, lanes_select(is_higher, back, front));
                lanes_store(other[field] + i, lanes_select(is_higher, front, back));
            }
        }
    }
}

/* Takes parents off the stack, and names their children. */
LANES_INLINE void open_batch(const struct kernel *kernel, struct shape shape,
                             struct node_stack *stack, struct batch *restrict batch) {
    uint32_t parents = stack->count < kernel->batch ? stack->count : kernel->batch;
    take_parents(kernel, shape, stack, parents, batch);
    lead_with_tightest(kernel, shape, parents, batch);
    uint32_t stems[MAX_BATCH]; /* what a parent's children have in common in their names */
    for (uint32_t i = 0; i < parents; i += LANES) {
        lanes left = kernel->bound - 1 -
                     (lanes_load(batch->parents[FIELD_HEAD] + i) >> HEAD_DEPTH_SHIFT & 255);
        lanes_store(stems + i, lanes_from(i) | left << NAME_LEFT_SHIFT);
    }
    uint32_t count = 0;
    for (uint32_t slide = 0;
         slide < (shape.metric == TAQUIN_METRIC_MULTI ? kernel->longest_slide : 1); slide++)
        for (uint32_t step = 0; step < STEP_COUNT; step++)
            for (uint32_t i = 0; i < parents; i += LANES) {
                lanes blank = lanes_load(batch->parents[FIELD_HEAD] + i) & CELL_MASK;
                lanes is_legal = lanes_load(batch->parents[FIELD_STATE] + i) >> step &
                                 kernel->rooms[slide][step] >> blank & 1;
                uint32_t bits = lanes_bits(-is_legal) & lanes_within(i, parents);
                lanes_pack(batch->names + count,
                           lanes_load(stems + i) | step << NAME_STEP_SHIFT |
                               slide << NAME_SLIDE_SHIFT,
                           bits);
                count += lanes_count(bits);
            }
    end_list(batch, count);
}

LANES_INLINE lanes bit_at(lanes place) {
    return lanes_all(1) << place;
}

/* The order once the tile on `from` has moved to `to`, as placement_moved gives it. `others` are
 * the cells of the pattern's other tiles. The distance above the order is kept. */
LANES_INLINE lanes order_moved(lanes word, lanes others, lanes from, lanes to) {
    lanes order = word & ORDER_MASK;
    lanes old_place = 3 * lanes_popcount(others & (bit_at(from) - 1));
    lanes new_place = 3 * lanes_popcount(others & (bit_at(to) - 1));
    lanes rest = lanes_select(bit_at(old_place) - 1, order, order >> 3);
    lanes head = rest & (bit_at(new_place) - 1);
    return (word ^ order) | head | (order >> old_place & 7) << new_place | (rest ^ head) << 3;
}

/* One pattern of a view after a move. */
struct moved {
    lanes pattern, cells, order, blank;
};

/* One tile moves, and with it one pattern of the view. Writes the planes. */
LANES_INLINE struct moved move_tile(struct shape shape, struct batch *restrict batch,
                                    uint32_t stage, uint32_t i, lanes to, lanes offset,
                                    lanes all_cells) {
    uint32_t(*out)[CHILD_ROOM] = batch->moved[stage];
    lanes name = lanes_load(batch->names + i);
    lanes from = (to + offset) & CELL_MASK;
    lanes both = bit_at(from) | bit_at(to);
    lanes others = all_cells & ~both;
    lanes pattern = lanes_all(0);
    for (uint32_t plane = 0; plane < planes_for(shape.patterns); plane++) {
        lanes bits = parent_field(batch, view_at(shape, stage) + 1 + plane, name);
        lanes bit = bits >> from & 1;
        others &= bits ^ (bit - 1); /* the cells that agree with the tile's in this plane */
        pattern |= bit << plane;
        lanes_store(out[MOVED_PLANES + plane] + i, bits ^ (both & -bit));
    }
    lanes order = parent_order(batch, shape, stage, pattern, name);
    return (struct moved){.pattern = pattern,
                          .cells = others | bit_at(to),
                          .order = order_moved(order, others, from, to),
                          .blank = from};
}

/* A slide changes every view, if only by where the blank is. Writes the plane. */
LANES_INLINE struct moved slide_tiles(const struct kernel *kernel, struct shape shape,
                                      struct batch *restrict batch, uint32_t stage, uint32_t i,
                                      lanes to, lanes offset) {
    lanes name = lanes_load(batch->names + i);
    struct moved moved = {.cells = parent_field(batch, view_at(shape, stage) + 1, name),
                          .order = parent_order(batch, shape, stage, lanes_all(0), name),
                          .blank = to};
    lanes last = name >> NAME_SLIDE_SHIFT & 7;
    for (uint32_t made = 0; made < kernel->longest_slide; made++) {
        lanes goes_on = lanes_below(lanes_all(made), last + 1);
        if (!lanes_bits(goes_on)) break;
        lanes from = (moved.blank + (offset & goes_on)) & CELL_MASK;
        lanes is_held = -(moved.cells >> from & 1);
        lanes others = moved.cells & ~bit_at(from);
        moved.order =
            lanes_select(is_held, order_moved(moved.order, others, from, moved.blank), moved.order);
        moved.cells = others | (bit_at(moved.blank) & is_held);
        moved.blank = from;
    }
    lanes_store(batch->moved[stage][MOVED_PLANES] + i, moved.cells);
    return moved;
}

/* The next three passes find the entry of each child from `first` up to `end`, as pdb_entry does.
 * Each is a loop of its own, since a processor overlaps only the gathers that stand close together
 * and do not depend on each other. */

LANES_INLINE void make_moves(const struct kernel *restrict kernel, struct shape shape,
                             struct batch *restrict batch, uint32_t stage, uint32_t first,
                             uint32_t end) {
    uint32_t(*out)[CHILD_ROOM] = batch->moved[stage];
    for (uint32_t i = first; i < end; i += LANES) {
        lanes name = lanes_load(batch->names + i);
        lanes tag = parent_field(batch, view_at(shape, stage), name);
        lanes view = tag >> TAG_VIEW_SHIFT & 7;
        lanes offset = lanes_pick(kernel->view_offsets, view) >> 8 * step_of(name);
        struct moved moved =
            shape.metric == TAQUIN_METRIC_MULTI
                ? slide_tiles(kernel, shape, batch, stage, i, tag & CELL_MASK, offset)
                : move_tile(shape, batch, stage, i, tag & CELL_MASK, offset,
                            lanes_all(kernel->all_cells));
        lanes number = view * shape.patterns + moved.pattern;
        lanes_store(batch->entries + i, lanes_pick(kernel->lookups, number));
        lanes_store(batch->sets + i, moved.cells);
        lanes_store(out[MOVED_ORDER] + i, moved.order);
        lanes_store(out[MOVED_TAG] + i, (tag & ~(uint32_t)CELL_MASK) | moved.blank |
                                            moved.pattern << TAG_PATTERN_SHIFT);
    }
}

/* Turns lookup words into the rows of the permutations, and cells into the numbers of their sets.
 */
LANES_INLINE void rank_placements(const struct kernel *restrict kernel,
                                  struct batch *restrict batch, uint32_t stage, uint32_t first,
                                  uint32_t end) {
    const uint32_t *words = kernel->gather.words;
    for (uint32_t i = first; i < end; i += LANES) {
        lanes lookup = lanes_load(batch->entries + i);
        lanes cells = lanes_load(batch->sets + i);
        lanes order = lanes_load(batch->moved[stage][MOVED_ORDER] + i) & ORDER_MASK;
        lanes slot = (lookup & (GATHER_MAX_SLOTS - 1)) << GATHER_SLOT_BITS;
        lanes_store(
            batch->sets + i,
            lanes_gather(words + GATHER_HIGH, slot + (cells >> kernel->low_cells)) +
                lanes_gather(words + GATHER_LOW, slot + (cells & ((1U << kernel->low_cells) - 1))));
        lanes_store(
            batch->entries + i,
            lanes_gather(words + GATHER_HEAD, slot + (order & ((1 << ORDER_HALF_BITS) - 1))) +
                lanes_gather(words + GATHER_TAIL, slot + (order >> ORDER_HALF_BITS)) +
                (lookup >> LOOKUP_LINE_SHIFT << LINE_WORD_BITS));
    }
}

/* Moves each entry along its row, to the word of its occupancy, and puts its bit in the tag. */
LANES_INLINE void add_occupancies(const struct kernel *restrict kernel, struct shape shape,
                                  struct batch *restrict batch, uint32_t stage, uint32_t first,
                                  uint32_t end) {
    uint32_t(*out)[CHILD_ROOM] = batch->moved[stage];
    bool is_multi = shape.metric == TAQUIN_METRIC_MULTI;
    for (uint32_t i = first; i < end && !is_multi; i += LANES)
        lanes_store(batch->sets + i,
                    lanes_gather(kernel->gather.words, lanes_load(batch->sets + i)));
    for (uint32_t i = first; i < end; i += LANES) {
        lanes set = lanes_load(batch->sets + i);
        lanes tag = lanes_load(out[MOVED_TAG] + i);
        lanes blank = tag & CELL_MASK;
        lanes occupancy =
            is_multi
                ? set + lanes_popcount(~lanes_load(out[MOVED_PLANES] + i) & (bit_at(blank) - 1))
                : (set & ((1 << GATHER_MAP_SHIFT) - 1)) +
                      lanes_gather_bytes(kernel->gather.maps,
                                         (set >> GATHER_MAP_SHIFT << kernel->gather.map_bits) +
                                             blank);
        /* The multi-tile metric's two planes alternate by 64 bits. */
        lanes word = is_multi ? (occupancy >> 6 << 2) + (occupancy >> 5 & 1) : occupancy >> 5;
        lanes_store(batch->entries + i, lanes_load(batch->entries + i) + word);
        lanes_store(out[MOVED_TAG] + i, tag | (occupancy & 31) << TAG_BIT_SHIFT);
    }
}

/* A chunk's entries arrive while the next chunk's are found. */
LANES_INLINE void ask_entries(const struct kernel *restrict kernel, struct shape shape,
                              struct batch *restrict batch, uint32_t stage) {
    enum { CHUNK = 64 };
    for (uint32_t first = 0; first < batch->count; first += CHUNK) {
        uint32_t end = first + CHUNK < batch->count ? first + CHUNK : batch->count;
        make_moves(kernel, shape, batch, stage, first, end);
        rank_placements(kernel, batch, stage, first, end);
        add_occupancies(kernel, shape, batch, stage, first, end);
        for (uint32_t i = first; i < end; i++)
            __builtin_prefetch(kernel->image + batch->entries[i]);
    }
}

/* How the distances change, as in entry_change. */
LANES_INLINE lanes changes_of(const struct kernel *kernel, struct shape shape, lanes entry,
                              lanes bit, lanes distance) {
    lanes first = lanes_gather(kernel->image, entry) >> bit & 1;
    if (shape.metric == TAQUIN_METRIC_SINGLE) return 1 - 2 * ((first ^ (distance + 1) >> 1) & 1);
    lanes second = lanes_gather(kernel->image + 2, entry) >> bit & 1;
    return ((first + 2 * second - distance + 1) & 3) - 1;
}

LANES_INLINE void read_entries(const struct kernel *restrict kernel, struct shape shape,
                               struct batch *restrict batch, uint32_t stage) {
    uint32_t(*out)[CHILD_ROOM] = batch->moved[stage];
    uint32_t fields = MOVED_PLANES + planes_for(shape.patterns);
    uint32_t kept = 0;
    for (uint32_t i = 0, count = batch->count; i < count; i += LANES) {
        lanes name = lanes_load(batch->names + i);
        lanes tag = lanes_load(out[MOVED_TAG] + i);
        lanes order = lanes_load(out[MOVED_ORDER] + i);
        lanes change = changes_of(kernel, shape, lanes_load(batch->entries + i),
                                  tag >> TAG_BIT_SHIFT & 31, order >> ORDER_DISTANCE_SHIFT);
        tag += change << TAG_SUM_SHIFT;
        uint32_t bits =
            lanes_bits(~lanes_below(left_of(name), tag >> TAG_SUM_SHIFT)) & lanes_within(i, count);
        lanes_pack(batch->names + kept, name, bits);
        lanes_pack(out[MOVED_TAG] + kept, tag, bits);
        lanes_pack(out[MOVED_ORDER] + kept, order + (change << ORDER_DISTANCE_SHIFT), bits);
        for (uint32_t field = MOVED_PLANES; field < fields; field++)
            lanes_pack(out[field] + kept, lanes_load(out[field] + i), bits);
        for (uint32_t earlier = 0; earlier < stage; earlier++)
            for (uint32_t field = 0; field < fields; field++)
                lanes_pack(batch->moved[earlier][field] + kept,
                           lanes_load(batch->moved[earlier][field] + i), bits);
        kept += lanes_count(bits);
    }
    end_list(batch, kept);
}

LANES_INLINE void sift_children(const struct kernel *kernel, struct shape shape,
                                struct batch *batch) {
    for (uint32_t stage = 0; stage < views_of(kernel, shape); stage++) {
        ask_entries(kernel, shape, batch, stage);
        read_entries(kernel, shape, batch, stage);
    }
}

#endif
