/* The views that a table offers of a board: its heuristics, each with its value at the root. */
#ifndef TAQUIN_SOLVERS_IDA_VIEWS_H
#define TAQUIN_SOLVERS_IDA_VIEWS_H

#include "solvers/ida/reflection.h"
#include "solvers/kernel/kernel.h"

struct view {
    struct reflection reflection;
    uint32_t pattern_count;
    struct measurement patterns[LAYOUT_MAX_PATTERNS];
    uint32_t h; /* once it has been measured */
};

struct views {
    const struct pdb_set *pdb_set;
    uint32_t count, measured;
    uint32_t patterns; /* the most that one has */
    struct view list[MAX_REFLECTIONS];
};

/* Lists at least one view, and measures none. The set must serve the board's size and the metric.
 */
void views_find(struct views *views, const struct pdb_set *pdb_set, const struct board *board,
                taquin_metric metric);
/* Measures the first `most` views of 1 or 2 lists, as far as that is not done yet. Each takes
 * dozens of reads, which overlap within one call. */
void views_measure(struct views *const *lists, int count, uint32_t most);

/* Makes the index-th view, which has been measured, the kernel's view of the given number. Writes
 * that view's fields of the root. */
void views_install(const struct views *views, uint32_t index, uint32_t number,
                   const struct board *board, struct kernel *kernel, uint32_t *fields);

#endif
