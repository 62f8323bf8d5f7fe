/* Making a move in one view, and finding the entry of the pattern that it changes. All of it is
 * computed in registers. pdb_index.h explains the terms. */
#ifndef TAQUIN_SOLVERS_KERNEL_MOVES_H
#define TAQUIN_SOLVERS_KERNEL_MOVES_H

#include "solvers/kernel/fields.h"

/* The one pattern of a view that a move has changed. */
struct moved_pattern {
    lanes place; /* in the kernel's pattern_places */
    lanes unit;  /* 1 in its byte of the view's distances */
    lanes cells, order, blank;
    lanes tile; /* in the single-tile metric: the one that moved, by its number in the pattern */
};

/* What the head's last step adds to a cell of the view. South and west undo north and east. */
LANES_INLINE lanes offset_in_view(const struct kernel *kernel, struct shape shape,
                                  const struct view_lanes *view, lanes head) {
    lanes offset = lanes_pick(kernel->view_offsets, 2 * most_views(shape.metric),
                              2 * view_number(view) + (head_step(head) & 1));
    lanes is_opposite = head_has(head, 2 << HEAD_STEP_SHIFT);
    return (offset ^ is_opposite) - is_opposite;
}

/* Moves the pattern's tile between two cells, in its order. Those cells and `others`, the cells of
 * its other tiles, are given as bits. */
LANES_INLINE void reorder(struct shape shape, struct moved_pattern *pattern, lanes others,
                          lanes from, lanes to) {
    /* A tile's place is the number of tiles after it, and -from has the bits from that cell on. */
    lanes old_shift;
    lanes new_shift;
    if (shape.patterns == MAX_PATTERNS) {
        old_shift = 4 * lanes_popcount(others & -from) & 28;
        new_shift = 4 * lanes_popcount(others & -to) & 28;
    } else {
        /* The board has at most 16 cells, so one word holds both sets. */
        lanes counts = lanes_popcount_bytes((others & -from) | (others & -to) << 16);
        counts += counts >> 8;
        old_shift = counts << 2 & 28;
        new_shift = counts >> 14 & 28;
    }
    pattern->tile = lanes_nibble(pattern->order, old_shift);
    lanes rest = lanes_select(lanes_bit(old_shift) - 1, pattern->order, pattern->order >> 4);
    lanes later = rest & (lanes_bit(new_shift) - 1);
    pattern->order = later | lanes_shift_left(pattern->tile, new_shift) | (rest ^ later) << 4;
}

/* The pattern that holds the tile on a cell, which is given as a bit: a mask for each bit of its
 * number, and its unit. */
struct holder {
    lanes is_odd, is_upper, unit;
};

LANES_INLINE struct holder holder_of(struct shape shape, const struct view_lanes *view,
                                     lanes cell) {
    struct holder holder = {.is_odd = lanes_have(view->fields[VIEW_CELLS], cell)};
    holder.unit = lanes_select(holder.is_odd, lanes_all(1 << 8), lanes_all(1));
    if (shape.patterns < MAX_PATTERNS) return holder;
    holder.is_upper = lanes_have(view->fields[VIEW_UPPER_CELLS], cell);
    holder.unit = lanes_select(holder.is_upper, holder.unit << 16, holder.unit);
    return holder;
}

/* Makes the head's last step in a view. Its distances are not changed yet. */
LANES_INLINE struct moved_pattern move_tile(const struct kernel *kernel, struct shape shape,
                                            struct view_lanes *view, lanes head) {
    lanes *cells = &view->fields[VIEW_CELLS];
    lanes *orders = &view->fields[VIEW_ORDERS];
    lanes old_blank = view_blank(view);
    lanes new_blank = (old_blank + offset_in_view(kernel, shape, view, head)) & CELL_MASK;
    lanes from = lanes_bit(new_blank);
    lanes to = lanes_bit(old_blank);
    struct holder holder = holder_of(shape, view, from);
    struct moved_pattern pattern = {.place = view_number(view) * shape.patterns - holder.is_odd,
                                    .unit = holder.unit,
                                    .order = lanes_select(holder.is_odd, orders[1], orders[0]),
                                    .blank = new_blank};
    lanes others = kernel->all_cells & ~((from | to) | (*cells ^ holder.is_odd));
    *cells ^= ((from | to) & holder.is_odd) | (old_blank ^ new_blank) << CELLS_BLANK_SHIFT;
    if (shape.patterns == MAX_PATTERNS) {
        others &= ~(view->fields[VIEW_UPPER_CELLS] ^ holder.is_upper);
        view->fields[VIEW_UPPER_CELLS] ^= (from | to) & holder.is_upper;
        pattern.place += holder.is_upper & 2;
        pattern.order = lanes_select(
            holder.is_upper, lanes_select(holder.is_odd, orders[3], orders[2]), pattern.order);
    }
    pattern.cells = others | to;
    reorder(shape, &pattern, others, from, to);
#pragma GCC unroll 4
    for (uint32_t i = 0; i < shape.patterns; i++)
        orders[i] = lanes_select(lanes_equal(holder.unit, lanes_all(1U << 8 * i)), pattern.order,
                                 orders[i]);
    return pattern;
}

/* Makes the head's last slide in a view, tile by tile. */
LANES_INLINE struct moved_pattern slide_tiles(const struct kernel *kernel, struct shape shape,
                                              struct view_lanes *view, lanes head) {
    struct moved_pattern pattern = {.place = view_number(view),
                                    .unit = lanes_all(1),
                                    .cells = view->fields[VIEW_CELLS] & kernel->all_cells,
                                    .order = view->fields[VIEW_ORDERS],
                                    .blank = view_blank(view)};
    lanes offset = offset_in_view(kernel, shape, view, head);
    for (uint32_t made = 0; made < kernel->turns; made++) {
        lanes goes_on = lanes_above(head_slide(head), lanes_all(made));
        if (made > 0 && !lanes_bits(goes_on)) break;
        lanes to = lanes_bit(pattern.blank);
        /* A slide that is over moves the blank onto itself, and the pattern has no tile there. */
        pattern.blank = (pattern.blank + (offset & goes_on)) & CELL_MASK;
        lanes from = lanes_bit(pattern.blank);
        lanes is_held = lanes_have(pattern.cells, from);
        lanes old_order = pattern.order;
        reorder(shape, &pattern, pattern.cells & ~from, from, to);
        pattern.order = lanes_select(is_held, pattern.order, old_order);
        pattern.cells ^= (from | to) & is_held;
    }
    view->fields[VIEW_CELLS] =
        pattern.cells | pattern.blank << CELLS_BLANK_SHIFT | pattern.place << CELLS_VIEW_SHIFT;
    view->fields[VIEW_ORDERS] = pattern.order;
    return pattern;
}

LANES_INLINE struct moved_pattern make_move(const struct kernel *kernel, struct shape shape,
                                            struct view_lanes *view, lanes head) {
    return is_multi(shape) ? slide_tiles(kernel, shape, view, head)
                           : move_tile(kernel, shape, view, head);
}

/* The lexicographic rank of an order. A tile's Lehmer digit counts the smaller tiles after it,
 * which are in the lower nibbles. The digit in nibble k has the weight k!. Unused nibbles hold 0,
 * and so have the digit 0. */
LANES_INLINE lanes rank_of(lanes order) {
    /* In a nibble, tile + 7 - other has bit 3 exactly if the other is smaller. */
    lanes raised = order + 0x77777777;
    lanes smaller = lanes_all(0);
#pragma GCC unroll 6
    for (uint32_t shift = 4; shift < 28; shift += 4)
        smaller += (raised - (order << shift)) & (0x88888888U << shift & 0x0fffffff);
    /* Only an eighth tile is in the top nibble. All others come after it, so it is its own digit.
     */
    lanes digits = smaller >> 3 | (order & 0xf0000000);
    return lanes_weigh(digits & 0x0f0f0f0f, 2 << 8 | 1 << 16 | 30 << 24, 1 | 24 << 16) +
           lanes_weigh(digits >> 4 & 0x0f0f0f0f, 1 | 6 << 8 | 1 << 16 | 42 << 24, 1 | 120 << 16);
}

/* Whether the head's last step has taken the pattern's tile farther from its home. The blank now
 * stands where the tile stood. */
LANES_INLINE lanes moves_away(const struct kernel *kernel, const struct moved_pattern *pattern,
                              lanes head) {
    lanes is_across = head_went_across(head);
    lanes homes =
        lanes_select(is_across, lanes_pick(kernel->places.home_columns, PICKS, pattern->place),
                     lanes_pick(kernel->places.home_rows, PICKS, pattern->place));
    lanes home = lanes_nibble(homes, 4 * pattern->tile & 28);
    lanes left = lanes_select(is_across, head_column(head), head_row(head));
    /* The steps east and south are 1 and 2. They move the tile to a lower row or column. */
    lanes is_lowered = lanes_have(head_step(head) + 1, lanes_all(2));
    return ~lanes_select(is_lowered, lanes_above(left, home), lanes_above(home, left));
}

/* Makes the head's last slide in the board of the children from `child` on. */
LANES_INLINE void move_board(const struct kernel *kernel, struct batch *batch, uint32_t child,
                             lanes head) {
    uint32_t(*board)[CHILD_ROOM] = batch->children + kernel->board_field;
    const uint32_t offsets[PICKS] = {-kernel->width, 1, kernel->width, -1U};
    lanes offset = lanes_pick(offsets, STEP_COUNT, head_step(head));
    lanes slide = head_slide(head);
    lanes blank = head_row(head) * kernel->width + head_column(head) - slide * offset;
    lanes low = lanes_load(board[0] + child);
    lanes high = lanes_load(board[1] + child);
    for (uint32_t made = 0; made < kernel->turns; made++) {
        /* A slide that is over moves the blank's 0 onto itself. */
        lanes goes_on = lanes_above(slide, lanes_all(made));
        if (made > 0 && !lanes_bits(goes_on)) break;
        lanes from = blank + (offset & goes_on);
        lanes leaves_high = lanes_have(from, lanes_all(8));
        lanes enters_high = lanes_have(blank, lanes_all(8));
        lanes tile = lanes_nibble(lanes_select(leaves_high, high, low), 4 * from & 28);
        lanes leaving = lanes_shift_left(tile, 4 * from & 28);
        lanes entering = lanes_shift_left(tile, 4 * blank & 28);
        low ^= (leaving & ~leaves_high) ^ (entering & ~enters_high);
        high ^= (leaving & leaves_high) ^ (entering & enters_high);
        blank = from;
    }
    lanes_store(board[0] + child, low);
    lanes_store(board[1] + child, high);
}

#endif
