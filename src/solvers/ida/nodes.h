/* The nodes of the pattern-database search, kept with an array for each 32-bit field.
 *
 * A view is one admissible heuristic: the board under a symmetry, with the patterns that are read
 * on it. In the single-tile metric that is a whole partition, and in the other one pattern. A node
 * has these fields, and lists its views in any order:
 *
 *   head     the blank's cell, the depth, and whether it or an ancestor has waited
 *   state    a state word of the automaton; in the multi-tile metric only its allowed steps
 *   board    two words with four bits a cell, if the kernel keeps it
 *   for each view
 *     tag    the blank's cell in the view, the view's number, and the sum of its distances
 *     planes one or two words with a bit a cell: the bits of its tile's pattern's number, or in the
 *            multi-tile metric whether the pattern has it; 0 at the blank
 *     orders for each pattern, the order of its tiles and, above that, its distance
 *   trail    the moves so far: steps, or in the multi-tile metric the blank's targets. What lies
 *            past the last move is undefined */
#ifndef TAQUIN_SOLVERS_IDA_NODES_H
#define TAQUIN_SOLVERS_IDA_NODES_H

#include "taquin.h"

enum { FIELD_HEAD, FIELD_STATE, FIELD_BOARD, FIELD_VIEWS = FIELD_BOARD + 2 };
enum { CELL_MASK = 31, HEAD_DEPTH_SHIFT = 8, HEAD_TIGHT = 1 << 16 };
enum { TAG_VIEW_SHIFT = 5, TAG_SUM_SHIFT = 16, ORDER_DISTANCE_SHIFT = 24 };
/* Each view costs a read for every node that survives. On 5x5 a third partition saves less than
 * that, once the best two have been chosen. */
enum { SINGLE_VIEWS = 2, MAX_VIEWS = 4, MAX_PLANES = 2, MAX_TRAIL_WORDS = 10 };
/* Views of four patterns take the most. */
enum { MAX_FIELDS = FIELD_VIEWS + SINGLE_VIEWS * (1 + MAX_PLANES + 4) + MAX_TRAIL_WORDS };
/* The widest vector. So many words past the end of every list may be read and written. */
enum { MAX_LANES = 16 };

/* A view has room for 1, 2 or 4 patterns. */
static inline uint32_t planes_for(uint32_t patterns) {
    return patterns > 2 ? 2 : 1;
}

static inline uint32_t view_fields(uint32_t patterns) {
    return 1 + planes_for(patterns) + patterns;
}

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
