/* The time, memory and threads of one attempt at a solution. */
#ifndef TAQUIN_SOLVERS_BEAM_ATTEMPT_LIMITS_H
#define TAQUIN_SOLVERS_BEAM_ATTEMPT_LIMITS_H

#include "runtime/team.h"

struct attempt_limits {
    struct budget *budget;
    struct team *team;
    taquin_metric metric;
    int64_t finish_ns; /* when it should be done, unless the budget ends before */
    /* What the staged solver was found to take for each step of scatter, or 0 if not known. */
    double staged_ns;
    uint32_t noise;     /* not 0: blur the scores, to find another solution than last time */
    bool out_of_memory; /* set by the attempt, and never undone */
};

static inline int64_t attempt_left_ns(const struct attempt_limits *limits) {
    if (budget_was_interrupted(limits->budget)) return 0;
    return limits->finish_ns - budget_now_ns(limits->budget);
}

#endif
