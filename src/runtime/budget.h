/* A taquin_budget while it is being spent: how time limits, lost clients and shutdown reach a
 * search or a table build. All the threads of a call share one. */
#ifndef TAQUIN_RUNTIME_BUDGET_H
#define TAQUIN_RUNTIME_BUDGET_H

#include "taquin.h"

#include <stdatomic.h>

#define BUDGET_NEVER INT64_MAX
#define NS_PER_MS INT64_C(1000000)

struct budget {
    taquin_budget limits;
    int64_t start_ns;
    /* By budget_now_ns. A phase may bring this forward and put it back, while no other thread is
     * polling. */
    int64_t deadline_ns;
    atomic_bool stopped; /* the stop hook has said so; never undone */
    _Atomic uint64_t nodes;
    /* For budget_count_nodes: */
    bool is_counted;
    int64_t cap_ns;    /* the time limit, by the monotonic clock; passing it sets `stopped` */
    size_t held_bytes; /* borrowed for the whole call */
};

/* The monotonic clock. */
int64_t clock_now_ns(void);

/* Starts the clock. NULL limits mean one thread for default_time_limit_ms. */
void budget_start(struct budget *budget, const taquin_budget *limits,
                  int64_t default_time_limit_ms);

/* From now on, the work depends on no clock, load or thread count, unless it is `stopped`. The
 * budget's time is then made of nodes, and ends after `max_nodes`. It has one thread, and a fixed
 * amount of memory, for which it may wait. */
void budget_count_nodes(struct budget *budget, int64_t max_nodes);
/* Returns the memory that this took, if it was called. */
void budget_finish(struct budget *budget);

/* The time by which a search plans its work. */
int64_t budget_now_ns(const struct budget *budget);

/* Starts a budget for one of a team's threads, with the hooks and the deadline of `whole`, and its
 * share of the memory. The caller is to add its nodes to the whole's, which is not counted. */
void budget_split(struct budget *part, const struct budget *whole);

/* Counts `nodes` more and says whether the work must end. It costs about 30 ns: call it about every
 * thousand nodes. */
bool budget_poll(struct budget *budget, uint64_t nodes);

/* Asks for a block of search memory; false means that the search must make do with less. A block of
 * up to BUDGET_FREE_BYTES is always granted. Return exactly what was granted. */
enum { BUDGET_FREE_BYTES = 1 << 20 };
bool budget_borrow_memory(struct budget *budget, size_t bytes);
void budget_return_memory(struct budget *budget, size_t bytes);

/* Takes the time since `since_ns` off the account, while no other thread is polling. */
void budget_excuse(struct budget *budget, int64_t since_ns);

/* Brings the deadline forward to `span_ns` from now, if it is later. Returns what to put back. */
static inline int64_t budget_narrow(struct budget *budget, int64_t span_ns) {
    int64_t deadline_ns = budget->deadline_ns;
    int64_t now_ns = budget_now_ns(budget);
    if (span_ns < deadline_ns - now_ns) budget->deadline_ns = now_ns + span_ns;
    return deadline_ns;
}

/* The time left: 0 once spent or stopped, and huge without a limit. */
int64_t budget_left_ns(struct budget *budget);
double budget_elapsed_ms(const struct budget *budget);

#endif
