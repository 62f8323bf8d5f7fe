#include "solvers/ida/ida.h"

#include <string.h>

enum { NODES_PER_POLL = 4096, POLLS_PER_ROUND = 12 };
/* Heuristics and directions are compared by trials: repeats of an earlier iteration, at a small
 * part of the cost. The other direction repeats the one that lies INVERSE_LAG back, if that was
 * large enough to tell and small enough to afford. */
enum { INVERSE_LAG = 2, INVERSE_MIN_NODES = 40, INVERSE_MAX_NODES = 100000 };
/* Variations take many trials, each of at most this share of the last iteration. */
enum { VARIATION_SHARE = 60 };
enum { VARIATION_MIN_NODES = 2000, VARIATION_MAX_NODES = 2000000, HISTORY = 8 };
/* After an iteration this long, a rival gets this share of its time. */
enum { RIVAL_FROM_NS = 20000000, RIVAL_SHARE = 3 };

enum outcome { EXHAUSTED, TOO_LARGE, FOUND, OUT_OF_TIME, OUT_OF_MEMORY };

struct iteration {
    struct budget *budget;
    struct engine *engine;
    struct team *team; /* opened only when a round does not finish an iteration */
    bool has_team;
    int worker_count, found_worker;
    enum worker_state states[MAX_WORKERS];
    _Atomic uint64_t nodes;
    atomic_bool is_over;
};

static void run_worker(void *context, size_t worker, int thread) {
    (void)thread;
    struct iteration *iteration = context;
    enum worker_state state = iteration->states[worker];
    uint64_t total = 0;
    for (int poll = 0; poll < POLLS_PER_ROUND && state == WORKER_WORKING && !iteration->is_over;
         poll++) {
        uint64_t nodes = NODES_PER_POLL;
        state = iteration->engine->run(iteration->engine, (int)worker, &nodes);
        total += nodes;
        bool is_spent = budget_poll(iteration->budget, nodes);
        if (is_spent || state == WORKER_FOUND || state == WORKER_OUT_OF_MEMORY)
            iteration->is_over = true;
    }
    iteration->nodes += total;
    iteration->states[worker] = state;
}

static int worker_in(const struct iteration *iteration, enum worker_state state) {
    for (int worker = 0; worker < iteration->worker_count; worker++)
        if (iteration->states[worker] == state) return worker;
    return -1;
}

static void feed_dry_workers(struct iteration *iteration) {
    if (!iteration->has_team) team_open(iteration->team, iteration->budget);
    iteration->has_team = true;
    while (iteration->worker_count < iteration->team->size)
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

/* It is broken off soon after `max_nodes`. */
static enum outcome iterate(struct iteration *iteration, struct engine *engine, int64_t bound,
                            uint64_t last_nodes, uint64_t max_nodes) {
    iteration->engine = engine;
    iteration->nodes = 0;
    if (bound < engine->heuristic) return EXHAUSTED;
    iteration->worker_count = 1;
    iteration->states[0] = engine->start(engine, bound, last_nodes);
    run_worker(iteration, 0, 0);
    for (;;) {
        iteration->found_worker = worker_in(iteration, WORKER_FOUND);
        if (iteration->found_worker >= 0) return FOUND;
        if (worker_in(iteration, WORKER_OUT_OF_MEMORY) >= 0) return OUT_OF_MEMORY;
        if (worker_in(iteration, WORKER_WORKING) < 0) return EXHAUSTED;
        if (iteration->is_over) return OUT_OF_TIME;
        if (iteration->nodes > max_nodes) return TOO_LARGE;
        feed_dry_workers(iteration);
        team_run(iteration->team, (size_t)iteration->worker_count, run_worker, iteration);
    }
}

/* The engines, and what is known of them. */
struct race {
    struct iteration iteration;
    struct engine *engine, *inverse; /* the one that runs the iterations, and the other or NULL */
    int64_t bound, stride;
    uint64_t sizes[HISTORY]; /* of the last iterations, the latest first */
    enum outcome outcome;    /* EXHAUSTED while the search can go on */
};

/* The nodes that an engine needs `lag` iterations back, or UINT64_MAX if over `max_nodes`. */
static uint64_t trial(struct race *race, struct engine *engine, int lag, uint64_t max_nodes) {
    if (race->outcome != EXHAUSTED || race->iteration.is_over) return UINT64_MAX;
    enum outcome outcome =
        iterate(&race->iteration, engine, race->bound - lag * race->stride, 0, max_nodes);
    if (outcome != TOO_LARGE) race->outcome = outcome;
    return outcome == EXHAUSTED ? race->iteration.nodes : UINT64_MAX;
}

/* Hill climbing: keeps each variation that needs fewer nodes. Returns the fewest. */
static uint64_t climb(struct race *race, struct engine *engine, int lag, uint64_t nodes) {
    for (int variation = 0; variation < engine->variation_count && nodes != UINT64_MAX;
         variation++) {
        engine->vary(engine, variation);
        uint64_t varied = trial(race, engine, lag, nodes);
        if (varied < nodes)
            nodes = varied;
        else
            engine->vary(engine, variation);
    }
    return nodes;
}

/* Chooses the heuristic and the direction for the next iteration. */
static void choose_engine(struct race *race) {
    int lag = INVERSE_LAG;
    uint64_t least = INVERSE_MIN_NODES;
    uint64_t most = INVERSE_MAX_NODES;
    bool may_vary = race->sizes[0] / VARIATION_SHARE >= VARIATION_MIN_NODES &&
                    (race->engine->variation_count > 0 ||
                     (race->inverse && race->inverse->variation_count > 0));
    if (may_vary) {
        least = VARIATION_MIN_NODES;
        most = race->sizes[0] / VARIATION_SHARE < VARIATION_MAX_NODES
                   ? race->sizes[0] / VARIATION_SHARE
                   : VARIATION_MAX_NODES;
        while (lag < HISTORY && race->sizes[lag - 1] > most) lag++;
    }
    uint64_t before = race->sizes[lag - 1];
    if (before < least || before > most) return;
    uint64_t nodes =
        may_vary ? climb(race, race->engine, lag, trial(race, race->engine, lag, UINT64_MAX))
                 : before;
    uint64_t other = UINT64_MAX;
    if (race->inverse) {
        /* Variations may yet make up for a poor start. */
        uint64_t allowed = (race->inverse->variation_count > 0 ? 8 : 4) * before;
        other = climb(race, race->inverse, lag, trial(race, race->inverse, lag, allowed));
    }
    if (nodes == UINT64_MAX) return;
    if (other < nodes) {
        struct engine *slower = race->engine;
        race->engine = race->inverse;
        race->inverse = slower;
        nodes = other;
    }
    race->sizes[0] = (uint64_t)((double)race->sizes[0] * (double)nodes / (double)before);
}

/* In the single-tile metric every solution has the parity of the blank's distance from home, if it
 * has one. */
static bool has_parity(const struct instance *instance) {
    return instance->metric == TAQUIN_METRIC_SINGLE && board_names_blank(instance->board);
}

static int64_t bound_from(const struct instance *instance, int64_t least) {
    const struct board *board = instance->board;
    if (!has_parity(instance)) return least;
    return least + (least + board_cell_distance(board, board->blank, board->goal_blank)) % 2;
}

static void close_team(struct iteration *iteration) {
    if (iteration->has_team) team_close(iteration->team);
    iteration->has_team = false;
}

bool ida_search(const struct instance *instance, struct engine *engine, struct engine *inverse,
                struct answer *answer) {
    bool starts_backwards = inverse && inverse->heuristic > engine->heuristic;
    struct team team;
    struct race race = {.iteration = {.budget = instance->budget, .team = &team},
                        .engine = starts_backwards ? inverse : engine,
                        .inverse = starts_backwards ? engine : inverse,
                        .stride = has_parity(instance) ? 2 : 1};
    int64_t known = race.engine->heuristic > instance->min_length ? race.engine->heuristic
                                                                  : instance->min_length;
    known = bound_from(instance, known);
    /* Bounds that the caller has refuted cost little to repeat, and choosing a heuristic needs
     * them. */
    race.bound = engine->variation_count > 0 ? bound_from(instance, race.engine->heuristic) : known;
    int64_t longest =
        instance->max_length < engine->max_bound ? instance->max_length : engine->max_bound;
    while (race.outcome == EXHAUSTED && !race.iteration.is_over && known <= longest) {
        choose_engine(&race);
        if (race.outcome != EXHAUSTED || race.iteration.is_over) break;
        int64_t start_ns = instance->rival ? budget_now_ns(instance->budget) : 0;
        race.outcome = iterate(&race.iteration, race.engine, race.bound, race.sizes[0], UINT64_MAX);
        if (race.outcome != EXHAUSTED) break;
        memmove(race.sizes + 1, race.sizes, (HISTORY - 1) * sizeof *race.sizes);
        race.sizes[0] = race.iteration.nodes;
        race.bound += race.stride;
        if (race.bound > known) instance_report(instance, known = race.bound);
        int64_t spent_ns = instance->rival ? budget_now_ns(instance->budget) - start_ns : 0;
        if (spent_ns < RIVAL_FROM_NS || known > longest) continue;
        close_team(&race.iteration);
        int64_t wanted = instance->rival->shorten(instance->rival, spent_ns / RIVAL_SHARE) - 1;
        if (wanted < longest) longest = wanted;
    }
    close_team(&race.iteration);
    answer->lower_bound = known;
    answer->found = race.outcome == FOUND;
    if (!answer->found) return race.outcome != OUT_OF_MEMORY;
    answer->path.count = 0;
    return race.iteration.engine->write_path(race.iteration.engine, race.iteration.found_worker,
                                             &answer->path);
}
