#include "solvers/ida/iteration.h"

enum { NODES_PER_POLL = 4096, POLLS_PER_ROUND = 24 };

static void run_worker(void *context, size_t worker, int thread) {
    (void)thread;
    struct iteration *iteration = context;
    enum worker_state state = iteration->states[worker];
    uint64_t total = 0;
    for (int poll = 0; poll < POLLS_PER_ROUND && state == WORKER_WORKING; poll++) {
        uint64_t nodes =
            iteration->max_nodes < NODES_PER_POLL ? iteration->max_nodes + 1 : NODES_PER_POLL;
        state = iteration->engine->run(iteration->engine, (int)worker, &nodes);
        total += nodes;
        bool is_spent = budget_poll(iteration->budget, nodes);
        if (is_spent || state == WORKER_FOUND || state == WORKER_OUT_OF_MEMORY)
            iteration->must_pause = true;
        if (iteration->must_pause || iteration->nodes + total > iteration->max_nodes) break;
    }
    iteration->nodes += total;
    iteration->states[worker] = state;
}

static int worker_in(const struct iteration *iteration, enum worker_state state) {
    for (int worker = 0; worker < iteration->worker_count; worker++)
        if (iteration->states[worker] == state) return worker;
    return -1;
}

/* At least one worker is working. */
static void feed_dry_workers(struct iteration *iteration, int team_size) {
    while (iteration->worker_count < team_size)
        iteration->states[iteration->worker_count++] = WORKER_DRY;
    int giver = 0;
    for (int worker = 0; worker < iteration->worker_count; worker++) {
        if (iteration->states[worker] != WORKER_DRY) continue;
        do {
            giver = (giver + 1) % iteration->worker_count;
        } while (iteration->states[giver] != WORKER_WORKING);
        iteration->states[worker] = iteration->engine->share(iteration->engine, giver, worker);
    }
}

void iteration_start(struct iteration *iteration, struct engine *engine, struct budget *budget,
                     int64_t bound, uint64_t last_nodes, uint64_t max_nodes) {
    iteration->max_nodes = max_nodes;
    iteration->engine = engine;
    iteration->budget = budget;
    iteration->nodes = 0;
    iteration->worker_count = 1;
    iteration->states[0] =
        bound < engine->heuristic ? WORKER_DRY : engine->start(engine, bound, last_nodes);
}

enum outcome iteration_outcome(const struct iteration *iteration) {
    if (worker_in(iteration, WORKER_FOUND) >= 0) return OUTCOME_FOUND;
    if (worker_in(iteration, WORKER_OUT_OF_MEMORY) >= 0) return OUTCOME_OUT_OF_MEMORY;
    if (worker_in(iteration, WORKER_WORKING) < 0) return OUTCOME_REFUTED;
    return iteration->nodes > iteration->max_nodes ? OUTCOME_ABANDONED : OUTCOME_PAUSED;
}

static bool goes_on(const struct iteration *iteration) {
    return !iteration->must_pause && iteration_outcome(iteration) == OUTCOME_PAUSED;
}

enum outcome iteration_run(struct iteration *iteration) {
    iteration->must_pause = false;
    /* Most iterations end within their first round, and need no team. */
    if (iteration->worker_count == 1) run_worker(iteration, 0, 0);
    if (goes_on(iteration)) {
        struct team team;
        team_open(&team, iteration->budget);
        do {
            feed_dry_workers(iteration, team.size);
            team_run(&team, (size_t)iteration->worker_count, run_worker, iteration);
        } while (goes_on(iteration));
        team_close(&team);
    }
    return iteration_outcome(iteration);
}

bool iteration_solution(const struct iteration *iteration, struct path *path) {
    path->count = 0;
    return iteration->engine->write_path(iteration->engine, worker_in(iteration, WORKER_FOUND),
                                         path);
}
