/* The nodes of the pattern-database search, kept with an array for each 32-bit field.
 *
 * A view is one admissible heuristic: the board under a symmetry, with the patterns that are read
 * on it. In the single-tile metric that is a whole partition, and in the other one pattern. A node
 * has these fields. Its view with the highest h comes first.
 *
 *   head          the blank's column and row, g, the last move, and some flags
 *   state         a state word of the automaton, which allows only legal steps
 *   for each view
 *     cells       a bit for each cell, below the blank's cell and the view's number. The bit is the
 *                 lowest of the number of the tile's pattern. In the multi-tile metric it says
 *                 whether the pattern has the tile. It is 0 at the blank
 *     distances   a byte for each pattern. Their sum is the view's h
 *     orders      for each pattern, its tiles in reading order: four bits each, the last lowest
 *     upper cells with four patterns: the other bit of each tile's pattern
 *     manhattans  with four patterns: a byte for each, with the sum of its Manhattan distances
 *   board         two words with four bits for each cell, in the multi-tile metric
 *   trail         the moves so far, the last one lowest. The bits above the first are undefined */
#ifndef TAQUIN_SOLVERS_KERNEL_NODES_H
#define TAQUIN_SOLVERS_KERNEL_NODES_H

#include "taquin.h"

enum { FIELD_HEAD, FIELD_STATE, FIELD_VIEWS };
/* Within a view. */
enum { VIEW_CELLS, VIEW_DISTANCES, VIEW_ORDERS, VIEW_UPPER_CELLS = 6, VIEW_MANHATTANS };

enum {
    HEAD_ROW_SHIFT = 4,
    HEAD_G_SHIFT = 8,
    HEAD_STEP_SHIFT = 16,
    HEAD_SLIDE_SHIFT = 18, /* in the multi-tile metric: how many tiles the last move slid */
    HEAD_MOVE_BITS = 31 << HEAD_STEP_SHIFT,
    HEAD_TIGHT = 1 << 24, /* g + h has reached the bound, here or at an ancestor */
    /* These hold only while the node is a child in a batch. */
    HEAD_PRUNED = 1 << 25,
    HEAD_AWAY = 1 << 26,    /* the last move took its tile farther from home */
    HEAD_RECORDED = 1 << 27 /* it has just been entered in the transposition table */
};
enum { CELLS_BLANK_SHIFT = 25, CELLS_VIEW_SHIFT = 30, CELL_MASK = 31 };

/* Each view costs a read for every node that survives. On 5x5 a third partition saves less than
 * that, once the best two have been chosen. */
enum { SINGLE_VIEWS = 2, MAX_VIEWS = 4, MAX_PATTERNS = 4, MAX_TRAIL_WORDS = 10 };
enum { BOARD_WORDS = 2, MAX_VIEW_FIELDS = VIEW_MANHATTANS + 1 };
enum { MAX_FIELDS = FIELD_VIEWS + SINGLE_VIEWS * MAX_VIEW_FIELDS + MAX_TRAIL_WORDS };
/* The widest vector. So many words past the end of every list may be read and written. */
enum { MAX_LANES = 16 };

static inline uint32_t most_views(taquin_metric metric) {
    return metric == TAQUIN_METRIC_MULTI ? MAX_VIEWS : SINGLE_VIEWS;
}

/* A view has room for 1, 2 or 4 patterns. */
static inline uint32_t view_fields(uint32_t patterns) {
    return patterns == MAX_PATTERNS ? MAX_VIEW_FIELDS : VIEW_ORDERS + patterns;
}

/* A move in the trail is a step. In the multi-tile metric it is the row or column that the blank
 * goes to, with TRAIL_ACROSS for a column. */
enum { TRAIL_ACROSS = 8 };

static inline uint32_t trail_bits(taquin_metric metric) {
    return metric == TAQUIN_METRIC_MULTI ? 4 : 2;
}

/* Zeroed, it is empty. */
struct node_stack {
    uint32_t *words;
    uint32_t count;
    uint32_t stride, fields; /* the room in each field's array, and for how many fields */
};

static inline uint32_t *node_stack_field(const struct node_stack *stack, uint32_t field) {
    return stack->words + (size_t)field * stack->stride;
}

void node_stack_free(struct node_stack *stack);

/* The slow half of node_stack_reserve. */
bool node_stack_grow(struct node_stack *stack, uint32_t fields, uint32_t count);

/* Makes room for `count` nodes of so many fields. False when out of memory. */
static inline bool node_stack_reserve(struct node_stack *stack, uint32_t fields, uint32_t count) {
    return (count + MAX_LANES <= stack->stride && fields <= stack->fields) ||
           node_stack_grow(stack, fields, count);
}

#endif
