#include "core/budget.h"

#include "core/options.h"

#include <time.h>

int64_t clock_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 * NS_PER_MS + now.tv_nsec;
}

void budget_start(struct budget *budget, const taquin_budget *limits,
                  int64_t default_time_limit_ms) {
    budget->limits = (taquin_budget)TAQUIN_BUDGET_INIT;
    budget->limits.time_limit_ms = default_time_limit_ms;
    options_adopt(&budget->limits, limits);
    if (budget->limits.max_threads < 1) budget->limits.max_threads = 1;
    int64_t limit_ms = budget->limits.time_limit_ms;
    bool endless = limit_ms < 0 || limit_ms > BUDGET_NEVER / NS_PER_MS / 4;
    budget->start_ns = clock_now_ns();
    budget->deadline_ns = endless ? BUDGET_NEVER : budget->start_ns + limit_ms * NS_PER_MS;
    atomic_init(&budget->stopped, false);
    atomic_init(&budget->nodes, 0);
}

bool budget_poll(struct budget *budget, uint64_t nodes) {
    if (nodes) atomic_fetch_add_explicit(&budget->nodes, nodes, memory_order_relaxed);
    if (budget->limits.should_stop && budget->limits.should_stop(budget->limits.context))
        atomic_store_explicit(&budget->stopped, true, memory_order_relaxed);
    return budget_left_ns(budget) == 0;
}

int64_t budget_left_ns(struct budget *budget) {
    if (atomic_load_explicit(&budget->stopped, memory_order_relaxed)) return 0;
    if (budget->deadline_ns == BUDGET_NEVER) return BUDGET_NEVER;
    int64_t left_ns = budget->deadline_ns - clock_now_ns();
    return left_ns > 0 ? left_ns : 0;
}

double budget_elapsed_ms(const struct budget *budget) {
    return (double)(clock_now_ns() - budget->start_ns) / NS_PER_MS;
}
