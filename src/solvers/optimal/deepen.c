#include "solvers/optimal/deepen.h"

enum { NODES_PER_POLL = 4096, POLLS_PER_ROUND = 12 };
/* The rival repeats the iteration that lies this many back, at a small part of the cost. */
enum { RIVAL_LAG = 2, RIVAL_MIN_NODES = 40, RIVAL_MAX_NODES = 100000 };

enum outcome { EXHAUSTED, FOUND, OUT_OF_TIME, OUT_OF_MEMORY };

struct iteration {
    struct budget *budget;
    struct explorer *explorer;
    struct crew *crew; /* opened only when a round does not finish an iteration */
    bool has_crew;
    int lane_count, found_lane;
    enum lane_state states[MAX_LANES];
    _Atomic uint64_t nodes;
    atomic_bool is_over;
};

static void run_lane(void *context, size_t lane, int member) {
    (void)member;
    struct iteration *iteration = context;
    enum lane_state state = iteration->states[lane];
    uint64_t total = 0;
    for (int poll = 0; poll < POLLS_PER_ROUND && state == LANE_WORKING && !iteration->is_over;
         poll++) {
        uint64_t nodes = NODES_PER_POLL;
        state = iteration->explorer->run(iteration->explorer, (int)lane, &nodes);
        total += nodes;
        bool is_spent = budget_poll(iteration->budget, nodes);
        if (is_spent || state == LANE_FOUND || state == LANE_OUT_OF_MEMORY)
            iteration->is_over = true;
    }
    iteration->nodes += total;
    iteration->states[lane] = state;
}

static int lane_in(const struct iteration *iteration, enum lane_state state) {
    for (int lane = 0; lane < iteration->lane_count; lane++)
        if (iteration->states[lane] == state) return lane;
    return -1;
}

static void feed_dry_lanes(struct iteration *iteration) {
    if (!iteration->has_crew) crew_open(iteration->crew, iteration->budget);
    iteration->has_crew = true;
    while (iteration->lane_count < iteration->crew->size)
        iteration->states[iteration->lane_count++] = LANE_DRY;
    int giver = 0;
    for (int lane = 0; lane < iteration->lane_count; lane++) {
        if (iteration->states[lane] != LANE_DRY) continue;
        do {
            giver = (giver + 1) % iteration->lane_count;
        } while (iteration->states[giver] != LANE_WORKING);
        iteration->states[lane] = iteration->explorer->share(iteration->explorer, giver, lane);
    }
}

static enum outcome iterate(struct iteration *iteration, struct explorer *explorer, int64_t bound,
                            uint64_t last_nodes) {
    iteration->explorer = explorer;
    iteration->nodes = 0;
    if (bound < explorer->estimate) return EXHAUSTED;
    iteration->lane_count = 1;
    iteration->states[0] = explorer->start(explorer, bound, last_nodes);
    run_lane(iteration, 0, 0);
    for (;;) {
        iteration->found_lane = lane_in(iteration, LANE_FOUND);
        if (iteration->found_lane >= 0) return FOUND;
        if (lane_in(iteration, LANE_OUT_OF_MEMORY) >= 0) return OUT_OF_MEMORY;
        if (lane_in(iteration, LANE_WORKING) < 0) return EXHAUSTED;
        if (iteration->is_over) return OUT_OF_TIME;
        feed_dry_lanes(iteration);
        crew_run(iteration->crew, (size_t)iteration->lane_count, run_lane, iteration);
    }
}

/* In the single-tile metric every solution has the parity of the blank's distance from home. */
static int64_t first_bound(const struct job *job, int64_t estimate) {
    const struct board *board = job->board;
    int64_t bound = estimate > job->min_length ? estimate : job->min_length;
    if (job->metric == TAQUIN_METRIC_MULTI) return bound;
    return bound + (bound + board_cell_distance(board, board->blank, board->goal_blank)) % 2;
}

static void exchange(struct explorer **first, struct explorer **second) {
    struct explorer *kept = *first;
    *first = *second;
    *second = kept;
}

bool deepen(const struct job *job, struct explorer *explorer, struct explorer *rival,
            struct answer *answer) {
    if (rival && rival->estimate > explorer->estimate) exchange(&explorer, &rival);
    struct crew crew;
    struct iteration iteration = {.budget = job->budget, .crew = &crew};
    int64_t stride = job->metric == TAQUIN_METRIC_SINGLE ? 2 : 1;
    int64_t bound = first_bound(job, explorer->estimate);
    uint64_t sizes[RIVAL_LAG] = {0}; /* of the last iterations, the latest first */
    enum outcome outcome = EXHAUSTED;
    while (outcome == EXHAUSTED && !iteration.is_over && bound <= job->max_length &&
           bound <= explorer->max_bound) {
        uint64_t lagging = sizes[RIVAL_LAG - 1];
        if (rival && lagging >= RIVAL_MIN_NODES && lagging <= RIVAL_MAX_NODES) {
            outcome = iterate(&iteration, rival, bound - RIVAL_LAG * stride, 0);
            if (outcome != EXHAUSTED) break;
            if (iteration.nodes < lagging) exchange(&explorer, &rival);
            if (iteration.nodes < lagging) sizes[0] = sizes[0] * iteration.nodes / lagging;
        }
        outcome = iterate(&iteration, explorer, bound, sizes[0]);
        for (int back = RIVAL_LAG - 1; back > 0; back--) sizes[back] = sizes[back - 1];
        sizes[0] = iteration.nodes;
        if (outcome == EXHAUSTED) bound += stride;
    }
    if (iteration.has_crew) crew_close(&crew);
    answer->lower_bound = bound;
    answer->found = outcome == FOUND;
    if (!answer->found) return outcome != OUT_OF_MEMORY;
    answer->path.count = 0;
    return iteration.explorer->write_path(iteration.explorer, iteration.found_lane, &answer->path);
}
