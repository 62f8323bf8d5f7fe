/* A taquin_budget while it is being spent: how time limits, lost clients and shutdown reach a
 * search or a table build. All the threads of a call share one. */
#ifndef TAQUIN_CORE_BUDGET_H
#define TAQUIN_CORE_BUDGET_H

#include "taquin.h"

#include <stdatomic.h>

#define BUDGET_NEVER INT64_MAX
#define NS_PER_MS INT64_C(1000000)

struct budget {
    taquin_budget limits;
    int64_t start_ns;
    /* A phase may bring this forward and put it back, while no other thread is polling. */
    int64_t deadline_ns;
    atomic_bool stopped; /* the stop hook has said so; never undone */
    _Atomic uint64_t nodes;
};

/* The monotonic clock. */
int64_t clock_now_ns(void);

/* Starts the clock. NULL limits mean one thread for default_time_limit_ms. */
void budget_start(struct budget *budget, const taquin_budget *limits,
                  int64_t default_time_limit_ms);

/* Counts `nodes` more and says whether the work must end. It costs about 30 ns: call it about every
 * thousand nodes. */
bool budget_poll(struct budget *budget, uint64_t nodes);

/* The time left: 0 once spent or stopped, and huge without a limit. */
int64_t budget_left_ns(struct budget *budget);
double budget_elapsed_ms(const struct budget *budget);

#endif
