/* Anytime search (Dean and Boddy, 1988): an upper and a lower bound close in on the optimum.
 *
 * Attempts, which shorten the incumbent solution, take turns with IDA*, which raises the lower
 * bound. Each turn is several times as long as all before it, so that there is a good answer
 * whenever the budget ends, and the last turn has most of the time.
 *
 * Invariant: lower_bound <= the optimum <= the incumbent's length. Only IDA* moves the former. */
#include "solvers/anytime.h"

#include "core/random.h"
#include "solvers/beam/attempt.h"
#include "solvers/ida/optimal.h"
#include "solvers/shorten/shorten.h"
#include "solvers/staged/staged.h"

/* Turns grow by TURN_GROWTH up to LONG_TURN_NS, and double from there. */
enum { FIRST_TURN_NS = 400000, TURN_GROWTH = 14, LONG_TURN_NS = 1000000000 };
/* Above LARGE_CELLS, the first turn is longer by so many times what the staged solver took. */
enum { LARGE_CELLS = 256, FIRST_TURN_STAGED_TIMES = 8 };
/* A turn shorter than this is not worth a second thread. */
enum { TEAM_TURN_NS = 2000000, MAX_TEAM = 8 };
/* Only the first attempts go without noise; the later ones would repeat each other. */
enum { QUIET_ATTEMPTS = 6 };
/* With pattern databases a proof nearly always comes, on boards of up to so many cells. It gets all
 * the time but a reserve for the attempts. */
enum { TABLES_PROVE_CELLS = 16, MAX_RESERVE_NS = 50000000 };
/* On larger boards than this, attempts are too seldom optimal to spare a proof its last iteration.
 */
enum { ATTEMPT_CELLS = 36 };
enum { FIRST_PROOF_TURN_NS = 20000000 };
/* The attempts' time, as divisors of the proof's. While the incumbent leaves more than one bound to
 * refute, their time is small beside that of the iterations to come. */
enum { EARLY_ATTEMPT_SHARE = 2, LATE_ATTEMPT_SHARE = 12 };
/* A board this near the goal can often be proven without them. */
enum { NEAR_MOVES = 46, NEAR_SLIDES = 12 };
/* Shares of a span of time, as divisors. */
enum {
    RESERVE_SHARE = 4,         /* of the budget: that reserve, if it is less */
    IN_HAND_SHARE = 4,         /* of the budget: for shortening a solution in hand */
    LIKELY_PROOF_SHARE = 2,    /* of a turn: for IDA* when it may well finish */
    UNLIKELY_PROOF_SHARE = 64, /* and when it will not */
    LAST_TURN_SHARE = 4,       /* of the time left: a longer turn is the last, and takes it all */
    MARGIN_SHARE = 16,         /* of the time left: kept back, since a late attempt is lost */
    USEFUL_SHARE = 8           /* of the time spent: a shorter attempt is not worth making */
};
/* IDA* takes about so many times as long for each further bound, by metric. */
enum { PROOF_GROWTH_SINGLE = 5, PROOF_GROWTH_MULTI = 3 };
/* The next bound's cost, as a multiple of IDA*'s last turn. */
#define NEXT_BOUND_COST 2.5

struct anytime {
    const struct instance *instance;
    struct answer *answer;
    struct proof *proof;
    int64_t length; /* of the incumbent, the answer's path, which may be over max_length */
    int64_t start_ns;
    int64_t proof_ns; /* spent on the last turn of the optimal search */
    double staged_ns; /* as in attempt_limits */
    unsigned attempts;
    bool out_of_memory;
};

static int64_t now_ns(const struct anytime *state) {
    return budget_now_ns(state->instance->budget);
}

static bool is_settled(const struct anytime *state) {
    return state->out_of_memory || state->answer->lower_bound >= state->length ||
           state->answer->lower_bound > state->instance->max_length;
}

/* The most moves that a solution may have, to be allowed and to beat the incumbent. */
static int64_t longest_wanted(const struct anytime *state) {
    return state->length <= state->instance->max_length ? state->length - 1
                                                        : state->instance->max_length;
}

/* Keeps the shorter of the two solutions, and leaves the other in `path`. */
static void offer(struct anytime *state, struct path *path) {
    int64_t length = steps_length(path->steps, path->count, state->instance->metric);
    if (length >= state->length) return;
    path_swap(&state->answer->path, path);
    state->length = length;
}

/* Looks for a solution shorter than the incumbent; proving that there is none settles it too. */
static void prove(struct anytime *state, int64_t span_ns) {
    struct proof *proof = state->proof;
    struct budget *budget = state->instance->budget;
    int64_t start_ns = now_ns(state);
    int64_t deadline_ns = budget_narrow(budget, span_ns);
    proof_step(proof, longest_wanted(state));
    budget->deadline_ns = deadline_ns;
    state->proof_ns = now_ns(state) - start_ns;
    state->out_of_memory |= proof->state == PROOF_OUT_OF_MEMORY;
    state->answer->lower_bound = proof->lower_bound;
    state->answer->missing_table = optimal_missing_table(state->instance);
    if (proof->state == PROOF_FOUND) offer(state, &proof->solution);
}

static void attempt(struct anytime *state, int64_t span_ns) {
    const struct instance *instance = state->instance;
    struct team team;
    team_open(&team, instance->budget);
    if (span_ns < TEAM_TURN_NS) team.size = 1;
    if (team.size > MAX_TEAM) team.size = MAX_TEAM;
    struct attempt_limits limits = {
        .budget = instance->budget,
        .team = &team,
        .metric = instance->metric,
        .finish_ns = now_ns(state) + span_ns,
        .staged_ns = state->staged_ns,
        .noise = state->attempts < QUIET_ATTEMPTS ? 0 : (uint32_t)random_mix(state->attempts),
    };
    struct path path = {0};
    if (attempt_solve(instance->board, state->attempts++, &limits, &path)) offer(state, &path);
    team_close(&team);
    /* Steps made without a search count too, or counted time could stand still. */
    budget_poll(instance->budget, path.count + 1);
    state->out_of_memory |= limits.out_of_memory;
    path_free(&path);
}

/* Roughly how long IDA* would take to close the gap. Parity makes single-tile bounds rise by 2. */
static double proof_cost_ns(const struct anytime *state) {
    bool is_single = state->instance->metric == TAQUIN_METRIC_SINGLE;
    int stride = is_single ? 2 : 1;
    double cost_ns = (double)state->proof_ns * NEXT_BOUND_COST;
    for (int64_t bound = state->answer->lower_bound + stride;
         bound <= longest_wanted(state) && cost_ns < (double)BUDGET_NEVER; bound += stride)
        cost_ns *= is_single ? PROOF_GROWTH_SINGLE : PROOF_GROWTH_MULTI;
    return cost_ns;
}

static bool is_near(const struct anytime *state) {
    return state->answer->lower_bound <=
           (state->instance->metric == TAQUIN_METRIC_SINGLE ? NEAR_MOVES : NEAR_SLIDES);
}

static void take_turns(struct anytime *state, int64_t turn_ns) {
    struct budget *budget = state->instance->budget;
    while (!is_settled(state) && !budget_poll(budget, 0)) {
        int64_t left_ns = budget_left_ns(budget);
        bool is_last = turn_ns > left_ns / LAST_TURN_SHARE;
        int64_t span_ns = is_last ? left_ns - left_ns / MARGIN_SHARE : turn_ns;
        bool is_likely = is_near(state) || proof_cost_ns(state) < (double)span_ns;
        prove(state, span_ns / (is_likely ? LIKELY_PROOF_SHARE : UNLIKELY_PROOF_SHARE));
        if (is_settled(state)) break;
        left_ns = budget_left_ns(budget);
        if (is_last && left_ns < FIRST_TURN_NS + (now_ns(state) - state->start_ns) / USEFUL_SHARE)
            break;
        /* Only the last attempt is likely to count, so no earlier one may take much from it. */
        if (!is_last && turn_ns > left_ns / TURN_GROWTH) span_ns = left_ns / TURN_GROWTH;
        attempt(state, is_last ? left_ns - left_ns / MARGIN_SHARE : span_ns);
        if (!is_last) turn_ns *= turn_ns < LONG_TURN_NS ? TURN_GROWTH : 2;
    }
}

/* Takes the solution in hand, if there is one, as the incumbent. */
static struct anytime start(const struct instance *instance, struct proof *proof,
                            struct answer *answer) {
    answer->lower_bound = instance->min_length;
    const struct path *path = &answer->path;
    return (struct anytime){.instance = instance,
                            .answer = answer,
                            .proof = proof,
                            .length = answer->found
                                          ? steps_length(path->steps, path->count, instance->metric)
                                          : INSTANCE_ANY_LENGTH,
                            .start_ns = budget_now_ns(instance->budget)};
}

static void shorten_incumbent(struct anytime *state, int64_t span_ns) {
    struct budget *budget = state->instance->budget;
    struct path *path = &state->answer->path;
    int64_t deadline_ns = budget_narrow(budget, span_ns);
    state->out_of_memory |= !shorten(state->instance, path);
    budget->deadline_ns = deadline_ns;
    state->length = steps_length(path->steps, path->count, state->instance->metric);
}

static bool find_best(const struct instance *instance, struct proof *proof, struct answer *answer) {
    bool has_tables = optimal_has_table(instance);
    struct anytime state = start(instance, proof, answer);
    if ((has_tables && board_cells(instance->board) <= TABLES_PROVE_CELLS) ||
        optimal_builds_its_tables(instance)) {
        int64_t left_ns = budget_left_ns(instance->budget);
        int64_t reserve_ns = left_ns / RESERVE_SHARE;
        prove(&state, left_ns - (reserve_ns < MAX_RESERVE_NS ? reserve_ns : MAX_RESERVE_NS));
    } else {
        prove(&state, FIRST_TURN_NS);
    }
    if (answer->found && !is_settled(&state))
        shorten_incumbent(&state, budget_left_ns(instance->budget) / IN_HAND_SHARE);
    struct path staged = {0};
    int64_t start_ns = now_ns(&state);
    if (!is_settled(&state)) {
        state.out_of_memory =
            !staged_solve(instance->tables, instance->board, instance->budget, &staged, NULL);
        budget_poll(instance->budget, staged.count);
        if (!state.out_of_memory) offer(&state, &staged);
    }
    path_free(&staged);
    int64_t staged_ns = now_ns(&state) - start_ns;
    state.staged_ns = (double)staged_ns /
                      (double)(board_scatter(instance->board, NULL) + board_cells(instance->board));
    bool is_large = board_cells(instance->board) > LARGE_CELLS;
    take_turns(&state, FIRST_TURN_NS + (is_large ? FIRST_TURN_STAGED_TIMES * staged_ns : 0));
    if (!is_settled(&state)) shorten_incumbent(&state, BUDGET_NEVER);
    if (!is_settled(&state)) prove(&state, BUDGET_NEVER);
    answer->found = state.length != INSTANCE_ANY_LENGTH && state.length <= instance->max_length;
    return !state.out_of_memory;
}

static bool find_shortest(const struct instance *instance, struct proof *proof,
                          struct answer *answer) {
    struct anytime state = start(instance, proof, answer);
    int cells = board_cells(instance->board);
    bool makes_attempts = cells > TABLES_PROVE_CELLS && cells <= ATTEMPT_CELLS;
    for (int64_t turn_ns = makes_attempts ? FIRST_PROOF_TURN_NS : BUDGET_NEVER;; turn_ns *= 2) {
        prove(&state, turn_ns);
        int64_t left_ns = budget_left_ns(instance->budget);
        if (!makes_attempts || !proof_has_work(proof, longest_wanted(&state)) || left_ns == 0)
            break;
        /* An iteration may take hours, and the first bound has not been told. */
        instance_report(instance, proof->lower_bound);
        bool is_last_bound =
            state.length - proof->lower_bound <= (instance_has_parity(instance) ? 2 : 1);
        int64_t span_ns = turn_ns / (is_last_bound ? LATE_ATTEMPT_SHARE : EARLY_ATTEMPT_SHARE);
        attempt(&state, span_ns < left_ns ? span_ns : left_ns);
    }
    answer->found = state.length == answer->lower_bound && state.length <= instance->max_length;
    return !state.out_of_memory;
}

bool anytime_search(const struct instance *instance, struct proof *begun, taquin_mode mode,
                    struct answer *answer) {
    struct proof fresh;
    if (!begun) {
        optimal_prepare(instance, mode == TAQUIN_OPTIMAL ? WAIT_FOR_ANY_TABLE : WAIT_FOR_NO_TABLE);
        optimal_open(&fresh, instance);
    }
    struct proof *proof = begun ? begun : &fresh;
    bool had_memory = mode == TAQUIN_OPTIMAL ? find_shortest(instance, proof, answer)
                                             : find_best(instance, proof, answer);
    if (!begun) proof_close(&fresh);
    return had_memory;
}
