#include "runtime/budget.h"

#include "core/options.h"

#include <time.h>
#include <unistd.h>

/* Counted work. Changing the first two changes the answers that it gives. */
enum { COUNTED_NODE_NS = 16, COUNTED_BYTES = 32 << 20, MEMORY_POLL_US = 1000 };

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
    budget->is_counted = false;
    budget->held_bytes = 0;
}

void budget_count_nodes(struct budget *budget, int64_t max_nodes) {
    taquin_budget *limits = &budget->limits;
    budget->cap_ns = budget->deadline_ns;
    budget->is_counted = true;
    budget->deadline_ns =
        max_nodes < BUDGET_NEVER / COUNTED_NODE_NS / 4 ? max_nodes * COUNTED_NODE_NS : BUDGET_NEVER;
    limits->max_threads = 1;
    if (limits->max_memory_bytes > COUNTED_BYTES) limits->max_memory_bytes = COUNTED_BYTES;
    while (!budget->stopped) {
        if (budget_borrow_memory(budget, limits->max_memory_bytes)) {
            budget->held_bytes = limits->max_memory_bytes;
            return;
        }
        usleep(MEMORY_POLL_US);
        budget_poll(budget, 0);
    }
}

void budget_finish(struct budget *budget) {
    size_t bytes = budget->held_bytes;
    budget->held_bytes = 0;
    budget_return_memory(budget, bytes);
}

int64_t budget_now_ns(const struct budget *budget) {
    return budget->is_counted ? (int64_t)budget->nodes * COUNTED_NODE_NS : clock_now_ns();
}

void budget_split(struct budget *part, const struct budget *whole) {
    *part = (struct budget){
        .limits = whole->limits, .start_ns = whole->start_ns, .deadline_ns = whole->deadline_ns};
    part->limits.max_memory_bytes /= (size_t)whole->limits.max_threads;
    part->limits.max_threads = 1;
}

bool budget_poll(struct budget *budget, uint64_t nodes) {
    if (nodes) atomic_fetch_add_explicit(&budget->nodes, nodes, memory_order_relaxed);
    if ((budget->limits.should_stop && budget->limits.should_stop(budget->limits.context)) ||
        (budget->is_counted && clock_now_ns() >= budget->cap_ns))
        atomic_store_explicit(&budget->stopped, true, memory_order_relaxed);
    return budget_left_ns(budget) == 0;
}

bool budget_borrow_memory(struct budget *budget, size_t bytes) {
    const taquin_budget *limits = &budget->limits;
    return bytes <= BUDGET_FREE_BYTES || budget->held_bytes || !limits->borrow_memory ||
           limits->borrow_memory(limits->context, bytes);
}

void budget_return_memory(struct budget *budget, size_t bytes) {
    const taquin_budget *limits = &budget->limits;
    if (bytes > BUDGET_FREE_BYTES && !budget->held_bytes && limits->return_memory)
        limits->return_memory(limits->context, bytes);
}

void budget_excuse(struct budget *budget, int64_t since_ns) {
    int64_t spent_ns = clock_now_ns() - since_ns;
    budget->start_ns += spent_ns;
    int64_t *end_ns = budget->is_counted ? &budget->cap_ns : &budget->deadline_ns;
    if (*end_ns != BUDGET_NEVER) *end_ns += spent_ns;
}

int64_t budget_left_ns(struct budget *budget) {
    if (atomic_load_explicit(&budget->stopped, memory_order_relaxed)) return 0;
    if (budget->deadline_ns == BUDGET_NEVER) return BUDGET_NEVER;
    int64_t left_ns = budget->deadline_ns - budget_now_ns(budget);
    return left_ns > 0 ? left_ns : 0;
}

double budget_elapsed_ms(const struct budget *budget) {
    return (double)(clock_now_ns() - budget->start_ns) / NS_PER_MS;
}
