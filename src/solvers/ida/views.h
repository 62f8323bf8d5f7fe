/* The views that a table offers of a board: its heuristics, each with its value at the root. */
#ifndef TAQUIN_SOLVERS_IDA_VIEWS_H
#define TAQUIN_SOLVERS_IDA_VIEWS_H

#include "solvers/ida/kernel.h"
#include "solvers/ida/reflection.h"

struct view {
    uint32_t offsets;                      /* as in the kernel's view_offsets */
    uint32_t lookups[LAYOUT_MAX_PATTERNS]; /* lookup words */
    uint32_t blank, sum;                   /* the distances are in once it has been measured */
    struct measurement measurements[LAYOUT_MAX_PATTERNS];
    uint32_t pattern_count;
    uint32_t planes[MAX_PLANES], orders[LAYOUT_MAX_PATTERNS]; /* as in a node */
};

struct views {
    uint32_t count, measured;
    uint32_t patterns; /* the most that one has */
    struct view list[MAX_REFLECTIONS];
};

/* Lists at least one view, and measures none. The set must serve the board's size and the metric.
 */
void views_find(struct views *views, const struct pdb_set *pdb_set, const struct board *board,
                taquin_metric metric);
/* Measures those of the first `count` that are not yet, at dozens of reads each. */
void views_measure(struct views *views, uint32_t count);

#endif
