#include "app/policy.h"

#include <stddef.h>

/* A job runs on beyond its slice while none waits. That kept no one from a core, so its rule pays
 * for no more than this. */
enum { MAX_CHARGE_US = 4 * POLICY_SLICE_US };

void policy_init(struct policy *policy) {
    *policy = (struct policy){0};
    TAILQ_INIT(&policy->waiting);
}

void policy_arrive(struct policy *policy, struct ticket *ticket) {
    *ticket = (struct ticket){.arrival = policy->arrivals++};
    policy_requeue(policy, ticket);
}

/* Leaves NULL for a rule that has no candidate. Ties go to the ticket that has waited longest. */
static void find_candidates(const struct policy *policy, struct ticket *candidates[RULE_COUNT]) {
    struct ticket *due = NULL;
    struct ticket *newest = NULL;
    struct ticket *least_served = NULL;
    struct ticket *next_in_turn = NULL;
    for (struct ticket *ticket = TAILQ_FIRST(&policy->waiting); ticket;
         ticket = TAILQ_NEXT(ticket, link)) {
        if (!due && ticket->is_due) due = ticket;
        if (!next_in_turn && ticket->served_us > 0) next_in_turn = ticket;
        if (ticket->served_us >= POLICY_SHORT_US) continue;
        if (!newest || ticket->arrival > newest->arrival) newest = ticket;
        if (!least_served || ticket->served_us < least_served->served_us) least_served = ticket;
    }
    candidates[RULE_NEWEST] = due ? due : newest;
    candidates[RULE_LEAST_SERVED] = due ? due : least_served;
    candidates[RULE_ROUND_ROBIN] = next_in_turn;
}

struct ticket *policy_pick(struct policy *policy) {
    struct ticket *candidates[RULE_COUNT];
    find_candidates(policy, candidates);
    int chosen = -1;
    for (int rule = 0; rule < RULE_COUNT; rule++)
        if (candidates[rule] && (chosen < 0 || policy->spent_us[rule] < policy->spent_us[chosen]))
            chosen = rule;
    if (chosen < 0) return NULL;
    /* As in fair queueing, a rule cannot save up the time for which it had no use. */
    for (int rule = 0; rule < RULE_COUNT; rule++)
        if (policy->spent_us[rule] < policy->spent_us[chosen])
            policy->spent_us[rule] = policy->spent_us[chosen];
    struct ticket *ticket = candidates[chosen];
    policy_withdraw(policy, ticket);
    ticket->rule = chosen;
    ticket->is_due = false;
    return ticket;
}

void policy_charge(struct policy *policy, struct ticket *ticket, int64_t ran_us) {
    if (ran_us < 1) ran_us = 1;
    ticket->served_us += ran_us;
    policy->spent_us[ticket->rule] += ran_us < MAX_CHARGE_US ? ran_us : MAX_CHARGE_US;
}

void policy_requeue(struct policy *policy, struct ticket *ticket) {
    TAILQ_INSERT_TAIL(&policy->waiting, ticket, link);
}

void policy_withdraw(struct policy *policy, struct ticket *ticket) {
    TAILQ_REMOVE(&policy->waiting, ticket, link);
}
