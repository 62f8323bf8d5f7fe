/* A taquin_budget while it is being spent: how time limits, lost clients and shutdown reach a
 * search or a table build. All the threads of a call share one. */
#ifndef TAQUIN_RUNTIME_BUDGET_H
#define TAQUIN_RUNTIME_BUDGET_H

#include "runtime/clock.h"
#include "taquin.h"

#include <stdatomic.h>

#define BUDGET_NEVER INT64_MAX

struct budget {
    taquin_budget limits;
    /* The budget's clock is the monotonic clock less `excused_ns`. */
    int64_t start_ns, excused_ns;
    /* By budget_now_ns. A phase may bring this forward and put it back, while no other thread is
     * polling. */
    int64_t deadline_ns;
    atomic_bool stopped; /* the stop hook has said so; never undone */
    _Atomic uint64_t nodes;
    /* What may still be lent without asking the hook borrow_memory. */
    _Atomic int64_t own_bytes;
    /* For budget_count_nodes: */
    bool is_counted;
    int64_t time_limit_ns; /* by the budget's clock */
    bool is_over_time;     /* the time limit came before the last node */
    size_t reserved_bytes; /* borrowed from the hook until budget_finish */
};

/* Starts the clock. NULL limits mean one thread for default_time_limit_ms. */
void budget_start(struct budget *budget, const taquin_budget *limits,
                  int64_t default_time_limit_ms);

/* From now on, the work depends on no clock, load, thread count or memory setting, unless
 * budget_was_interrupted. The budget's time is then made of nodes, and ends after `max_nodes`. It
 * has one thread, and an amount of memory that follows from `max_nodes` alone. */
void budget_count_nodes(struct budget *budget, int64_t max_nodes);
/* Returns the memory that counted work has reserved. */
void budget_finish(struct budget *budget);

/* The time by which a search plans its work. */
int64_t budget_now_ns(const struct budget *budget);

/* Starts a budget for one of a team's threads, with the hooks and the deadline of `whole`, and its
 * share of the memory. The caller is to add its nodes to the whole's, which is not counted. */
void budget_split(struct budget *part, const struct budget *whole);

/* Starts a budget for work whose time is not charged to `whole`, such as loading a table. It has
 * the same hooks, and ends after `span_ns`. */
void budget_start_aside(struct budget *aside, const struct budget *whole, int64_t span_ns);
/* Ends that work, while no other thread is polling `whole`. Returns how long it took. */
int64_t budget_end_aside(const struct budget *aside, struct budget *whole);

/* Leaves a span of time that has passed out of the budget's clock. */
static inline void budget_excuse(struct budget *budget, int64_t span_ns) {
    budget->excused_ns += span_ns;
}

/* Leaves out all the time so far. The budget must not be counted. */
static inline void budget_renew(struct budget *budget) {
    budget_excuse(budget, budget_now_ns(budget) - budget->start_ns);
}

/* Leaves out work that goes on with this budget and its loans. Between these two calls it has
 * `span_ns`, and no other thread is polling at either. The second returns how long it took. */
struct excuse {
    int64_t start_ns, deadline_ns;
};
struct excuse budget_start_excuse(struct budget *budget, int64_t span_ns);
int64_t budget_end_excuse(struct budget *budget, struct excuse excuse);

/* Counts `nodes` more and says whether the work must end. It costs about 30 ns: call it about every
 * thousand nodes. */
bool budget_poll(struct budget *budget, uint64_t nodes);

/* Sleeps until `holds` says so, and gives up the core meanwhile. False if the budget ends first. */
bool budget_await(struct budget *budget, bool (*holds)(void *argument), void *argument);

/* Permission to allocate a block of search memory. A zeroed loan is none. */
struct loan {
    size_t bytes;
    bool is_from_hook;
};

/* Asks for a block that the search can do without. False, with no loan, if it has to. Counted work
 * is refused only by its own limit, and so may wait here for other searches' memory. */
bool budget_borrow(struct budget *budget, size_t bytes, struct loan *loan);
/* Waits for a block that the work needs. The caller holds no other loan, so that two calls never
 * wait for each other. False, with no loan, if the budget ends first. */
bool budget_await_loan(struct budget *budget, size_t bytes, struct loan *loan);
/* Leaves the loan zeroed. */
void budget_repay(struct budget *budget, struct loan *loan);

/* Brings the deadline forward to `span_ns` from now, if it is later. Returns what to put back. */
static inline int64_t budget_narrow(struct budget *budget, int64_t span_ns) {
    int64_t deadline_ns = budget->deadline_ns;
    int64_t now_ns = budget_now_ns(budget);
    if (span_ns < deadline_ns - now_ns) budget->deadline_ns = now_ns + span_ns;
    return deadline_ns;
}

/* Whether the stop hook has ended the work, or the time limit has ended counted work. */
static inline bool budget_was_interrupted(const struct budget *budget) {
    return atomic_load_explicit(&budget->stopped, memory_order_relaxed) || budget->is_over_time;
}

/* What has ended the work; TAQUIN_NO_LIMIT_MET while the budget lasts. */
taquin_limit budget_limit_met(const struct budget *budget);

/* The time left: 0 once spent or stopped, and huge without a limit. */
int64_t budget_left_ns(const struct budget *budget);
double budget_elapsed_ms(const struct budget *budget);

#endif
