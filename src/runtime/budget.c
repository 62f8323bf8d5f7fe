#include "runtime/budget.h"

#include "core/options.h"

#include <unistd.h>

/* Counted work. Changing any of these changes the answers that it gives. */
enum { COUNTED_NODE_NS = 16, COUNTED_BYTES_PER_NODE = 16, MAX_COUNTED_BYTES = 32 << 20 };
/* What a call may use of search memory without asking. */
enum { UNASKED_BYTES = 64 << 10 };
enum { AWAIT_POLL_US = 2000 };

/* ---- Time ------------------------------------------------------------------------------------ */

static int64_t own_clock_ns(const struct budget *budget) {
    return clock_now_ns() - budget->excused_ns;
}

void budget_start(struct budget *budget, const taquin_budget *limits,
                  int64_t default_time_limit_ms) {
    *budget = (struct budget){
        .limits = TAQUIN_BUDGET_INIT, .start_ns = clock_now_ns(), .own_bytes = UNASKED_BYTES};
    budget->limits.time_limit_ms = default_time_limit_ms;
    options_adopt(&budget->limits, limits);
    if (budget->limits.max_threads < 1) budget->limits.max_threads = 1;
    int64_t limit_ms = budget->limits.time_limit_ms;
    bool is_endless = limit_ms < 0 || limit_ms > BUDGET_NEVER / NS_PER_MS / 4;
    budget->deadline_ns = is_endless ? BUDGET_NEVER : budget->start_ns + limit_ms * NS_PER_MS;
}

void budget_count_nodes(struct budget *budget, int64_t max_nodes) {
    bool is_endless = max_nodes >= BUDGET_NEVER / COUNTED_NODE_NS / 4;
    bool needs_most_memory = max_nodes >= MAX_COUNTED_BYTES / COUNTED_BYTES_PER_NODE;
    budget->is_counted = true;
    budget->time_limit_ns = budget->deadline_ns;
    budget->deadline_ns = is_endless ? BUDGET_NEVER : max_nodes * COUNTED_NODE_NS;
    budget->limits.max_threads = 1;
    budget->limits.max_memory_bytes =
        needs_most_memory ? MAX_COUNTED_BYTES : (size_t)max_nodes * COUNTED_BYTES_PER_NODE;
}

int64_t budget_now_ns(const struct budget *budget) {
    return budget->is_counted ? (int64_t)budget->nodes * COUNTED_NODE_NS : own_clock_ns(budget);
}

void budget_split(struct budget *part, const struct budget *whole) {
    *part = (struct budget){.limits = whole->limits,
                            .start_ns = whole->start_ns,
                            .excused_ns = whole->excused_ns,
                            .deadline_ns = whole->deadline_ns,
                            .own_bytes = UNASKED_BYTES};
    part->limits.max_memory_bytes /= (size_t)whole->limits.max_threads;
    part->limits.max_threads = 1;
}

void budget_start_aside(struct budget *aside, const struct budget *whole, int64_t span_ns) {
    budget_start(aside, &whole->limits, TAQUIN_UNLIMITED);
    aside->deadline_ns = BUDGET_NEVER;
    budget_narrow(aside, span_ns);
}

int64_t budget_end_aside(const struct budget *aside, struct budget *whole) {
    int64_t spent_ns = clock_now_ns() - aside->start_ns;
    budget_excuse(whole, spent_ns);
    whole->nodes += aside->nodes;
    if (aside->stopped) whole->stopped = true;
    return spent_ns;
}

struct excuse budget_start_excuse(struct budget *budget, int64_t span_ns) {
    struct excuse excuse = {clock_now_ns(), budget->deadline_ns};
    budget->deadline_ns = BUDGET_NEVER;
    budget_narrow(budget, span_ns);
    return excuse;
}

int64_t budget_end_excuse(struct budget *budget, struct excuse excuse) {
    int64_t spent_ns = clock_now_ns() - excuse.start_ns;
    budget_excuse(budget, spent_ns);
    budget->deadline_ns = excuse.deadline_ns;
    return spent_ns;
}

static bool is_past_time_limit(const struct budget *budget) {
    int64_t end_ns = budget->is_counted ? budget->time_limit_ns : budget->deadline_ns;
    return own_clock_ns(budget) >= end_ns;
}

bool budget_poll(struct budget *budget, uint64_t nodes) {
    const taquin_budget *limits = &budget->limits;
    if (nodes) atomic_fetch_add_explicit(&budget->nodes, nodes, memory_order_relaxed);
    if (limits->should_stop && limits->should_stop(limits->context))
        atomic_store_explicit(&budget->stopped, true, memory_order_relaxed);
    if (budget->is_counted && is_past_time_limit(budget)) budget->is_over_time = true;
    return budget_left_ns(budget) == 0;
}

int64_t budget_left_ns(const struct budget *budget) {
    if (budget_was_interrupted(budget)) return 0;
    if (budget->deadline_ns == BUDGET_NEVER) return BUDGET_NEVER;
    int64_t left_ns = budget->deadline_ns - budget_now_ns(budget);
    return left_ns > 0 ? left_ns : 0;
}

taquin_limit budget_limit_met(const struct budget *budget) {
    if (budget->stopped) return TAQUIN_STOP_HOOK;
    if (budget_left_ns(budget) > 0) return TAQUIN_NO_LIMIT_MET;
    return budget->is_counted && !budget->is_over_time ? TAQUIN_NODE_LIMIT : TAQUIN_TIME_LIMIT;
}

double budget_elapsed_ms(const struct budget *budget) {
    return (double)(own_clock_ns(budget) - budget->start_ns) / NS_PER_MS;
}

/* ---- Waiting --------------------------------------------------------------------------------- */

struct awaited {
    const struct budget *budget;
    bool (*holds)(void *argument);
    void *argument;
    bool has_held;
};

static bool ends_sleep(void *argument) {
    struct awaited *awaited = argument;
    if (!awaited->has_held) awaited->has_held = awaited->holds(awaited->argument);
    return awaited->has_held || is_past_time_limit(awaited->budget);
}

bool budget_await(struct budget *budget, bool (*holds)(void *argument), void *argument) {
    const taquin_budget *limits = &budget->limits;
    struct awaited awaited = {budget, holds, argument, holds(argument)};
    while (!awaited.has_held) {
        /* The count of nodes does not matter here: it stands still during the wait. */
        budget_poll(budget, 0);
        if (budget_was_interrupted(budget) || is_past_time_limit(budget)) return false;
        if (limits->sleep_until)
            limits->sleep_until(limits->context, ends_sleep, &awaited);
        else
            usleep(AWAIT_POLL_US);
        ends_sleep(&awaited);
    }
    return true;
}

/* ---- Memory ---------------------------------------------------------------------------------- */

static bool take_own_bytes(struct budget *budget, size_t bytes) {
    if (atomic_fetch_sub(&budget->own_bytes, (int64_t)bytes) >= (int64_t)bytes) return true;
    budget->own_bytes += (int64_t)bytes;
    return false;
}

struct memory_request {
    const taquin_budget *limits;
    size_t bytes;
};

static bool ask_hook(void *argument) {
    const struct memory_request *request = argument;
    const taquin_budget *limits = request->limits;
    return !limits->borrow_memory || limits->borrow_memory(limits->context, request->bytes);
}

static void return_to_hook(const struct budget *budget, size_t bytes) {
    if (budget->limits.return_memory) budget->limits.return_memory(budget->limits.context, bytes);
}

/* Counted work takes all that it may ever use at once, and so never waits while it holds some. */
static bool reserve_counted_memory(struct budget *budget) {
    struct memory_request all = {&budget->limits, budget->limits.max_memory_bytes};
    if (budget->reserved_bytes > 0 || !budget_await(budget, ask_hook, &all)) return false;
    budget->reserved_bytes = all.bytes;
    budget->own_bytes += (int64_t)all.bytes;
    return true;
}

bool budget_borrow(struct budget *budget, size_t bytes, struct loan *loan) {
    bool is_own = take_own_bytes(budget, bytes);
    bool is_from_hook = false;
    if (!is_own && budget->is_counted)
        is_own = reserve_counted_memory(budget) && take_own_bytes(budget, bytes);
    else if (!is_own)
        is_from_hook = ask_hook(&(struct memory_request){&budget->limits, bytes});
    bool is_granted = is_own || is_from_hook;
    *loan = (struct loan){.bytes = is_granted ? bytes : 0, .is_from_hook = is_from_hook};
    return is_granted;
}

bool budget_await_loan(struct budget *budget, size_t bytes, struct loan *loan) {
    struct memory_request request = {&budget->limits, bytes};
    bool is_granted = budget_await(budget, ask_hook, &request);
    *loan = (struct loan){.bytes = is_granted ? bytes : 0, .is_from_hook = is_granted};
    return is_granted;
}

void budget_repay(struct budget *budget, struct loan *loan) {
    if (loan->is_from_hook)
        return_to_hook(budget, loan->bytes);
    else
        budget->own_bytes += (int64_t)loan->bytes;
    *loan = (struct loan){0};
}

void budget_finish(struct budget *budget) {
    if (budget->reserved_bytes > 0) return_to_hook(budget, budget->reserved_bytes);
    budget->reserved_bytes = 0;
}
