/* The time, memory and threads of one attempt at a solution. */
#ifndef TAQUIN_SOLVERS_BEAM_ATTEMPT_LIMITS_H
#define TAQUIN_SOLVERS_BEAM_ATTEMPT_LIMITS_H

#include "runtime/team.h"

struct attempt_limits {
    struct budget *budget;
    struct team *team;
    taquin_metric metric;
    int64_t finish_ns; /* when it should be done; the budget says when it must be */
    /* What the staged solver was found to take for each step of scatter, or 0 if not known. */
    double staged_ns;
    uint32_t noise; /* not 0: blur the scores, to find another solution than last time */
    bool is_stopped, out_of_memory; /* set by the attempt, and never undone */
};

/* Counts nodes, and says whether the attempt must be given up. For the calling thread only. */
static inline bool attempt_poll(struct attempt_limits *limits, uint64_t nodes) {
    limits->is_stopped |= budget_poll(limits->budget, nodes) || limits->out_of_memory;
    return limits->is_stopped;
}

static inline int64_t attempt_left_ns(const struct attempt_limits *limits) {
    return limits->finish_ns - budget_now_ns(limits->budget);
}

#endif
