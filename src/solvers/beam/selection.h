/* Choosing the children that become a beam's next leaves. */
#ifndef TAQUIN_SOLVERS_BEAM_SELECTION_H
#define TAQUIN_SOLVERS_BEAM_SELECTION_H

#include "solvers/beam/tree.h"

/* The children of one chunk's leaves, in order. */
struct child_list {
    struct beam_node *children;
    size_t count;
    int32_t lowest, highest; /* of their ranks */
    bool has_goal;           /* then it is the last */
};

struct selection {
    struct child_list *lists; /* one for each chunk */
    uint32_t *seen;           /* a transposition table of hashes */
    size_t seen_mask;
    size_t child_count; /* in the last layer */
};

/* The memory for a tree of up to `capacity` leaves with `most_moves` each. */
size_t selection_bytes(size_t capacity, int most_moves);
/* The memory is zeroed, and aligned for any type. */
void selection_start(struct selection *selection, void *memory, size_t capacity, int most_moves);

/* Writes the `width` children that rank best over the tree's leaves, less any seen before; or only
 * the goal, which sets `is_goal`. Returns their number. */
size_t selection_choose(struct selection *selection, struct tree *tree, size_t width,
                        bool *is_goal);

#endif
