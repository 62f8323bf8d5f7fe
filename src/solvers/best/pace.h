/* The time and memory of one attempt at a solution. */
#ifndef TAQUIN_SOLVERS_BEST_PACE_H
#define TAQUIN_SOLVERS_BEST_PACE_H

#include "core/budget.h"

struct pace {
    struct budget *budget;
    taquin_metric metric;
    int64_t finish_ns; /* when it should be done; the budget says when it must be */
    size_t memory_bytes;
    uint64_t noise;   /* not 0: blur the scores, to find another solution than last time */
    bool is_borrowed; /* it runs on a core that may be wanted back */
    bool is_stopped, out_of_memory;
};

/* Counts nodes, and says whether the attempt must be given up. */
static inline bool pace_poll(struct pace *pace, uint64_t nodes) {
    const taquin_budget *limits = &pace->budget->limits;
    pace->is_stopped |=
        budget_poll(pace->budget, nodes) || pace->out_of_memory ||
        (pace->is_borrowed && limits->keep_core && !limits->keep_core(limits->context));
    return pace->is_stopped;
}

#endif
