/* The scheduling policy: which waiting job gets the next free core. It knows no threads and no
 * clock, so it is deterministic; app/scheduler.h carries it out.
 *
 * Jobs run in slices. Three rules share the cores' time equally, as far as each has a candidate:
 *
 *   newest         last in, first out, among the short jobs: a request passes any backlog
 *   least served   least attained service, among the short jobs: each gets its first slices soon
 *   round robin    among all jobs that have had a slice: no stream of arrivals starves a proof
 *
 * A job is short until it has run for POLICY_SHORT_US. One that is due (out of time, or cancelled)
 * has only its reply left to write, so the first two rules take it before any other. */
#ifndef TAQUIN_APP_POLICY_H
#define TAQUIN_APP_POLICY_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

enum { POLICY_SLICE_US = 2000, POLICY_SHORT_US = 100000 };

enum policy_rule { RULE_NEWEST, RULE_LEAST_SERVED, RULE_ROUND_ROBIN, RULE_COUNT };

/* A job, as the policy sees it. */
struct ticket {
    bool is_due; /* the caller sets it while the ticket waits; it lasts for one slice */
    uint64_t arrival;
    int64_t served_us;
    enum policy_rule rule; /* the one that picked it last, and pays for its slice */
    TAILQ_ENTRY(ticket) link;
};

struct policy {
    TAILQ_HEAD(, ticket) waiting; /* the longest waiting first */
    int64_t spent_us[RULE_COUNT];
    uint64_t arrivals;
};

void policy_init(struct policy *policy);

/* Queues the ticket of a new job. */
void policy_arrive(struct policy *policy, struct ticket *ticket);
/* Takes the ticket that runs next out of the queue; NULL when none waits. Linear in the queue. */
struct ticket *policy_pick(struct policy *policy);
/* Books the time that a picked ticket has run. */
void policy_charge(struct policy *policy, struct ticket *ticket, int64_t ran_us);
/* Queues a picked ticket again. */
void policy_requeue(struct policy *policy, struct ticket *ticket);
/* Takes a waiting ticket out of the queue. */
void policy_withdraw(struct policy *policy, struct ticket *ticket);

#endif
