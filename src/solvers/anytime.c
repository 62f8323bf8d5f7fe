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
#include "solvers/beam/beam.h"
#include "solvers/ida/optimal.h"
#include "solvers/shorten/shorten.h"
#include "solvers/staged/staged.h"

/* In mode best, each turn is TURN_GROWTH times as long as the one before, and the last ends with
 * the budget. None is shorter than the narrowest beam would be, which takes about so many times as
 * long as the staged solver, nor than FIRST_TURN_NS. After LONG_TURN_NS, turns only double. */
enum {
    TURN_GROWTH = 16,
    BEAM_STAGED_TIMES = 16,
    FIRST_TURN_NS = 400000,
    LONG_TURN_NS = 1000000000
};
/* A turn shorter than this is not worth a second thread. */
enum { TEAM_TURN_NS = 2000000, MAX_TEAM = 8 };
/* Only the first attempts go without noise; the later ones would repeat each other. */
enum { QUIET_ATTEMPTS = 6 };
/* A board is lightly scrambled if its tiles are, on average, fewer steps than this from home. */
enum { LIGHT_DISTANCE = 2 };
/* Shares of a span of time, as divisors. The proof gets a major share of a turn if it may well
 * finish, and a minor share otherwise. */
enum { MAJOR_SHARE = 2, MINOR_SHARE = 32 };
/* With pattern databases a proof nearly always comes, on boards of up to so many cells. Without
 * any, it often does on a board this near the goal. */
enum { TABLES_PROVE_CELLS = 16, NEAR_MOVES = 46, NEAR_SLIDES = 12 };
/* IDA* takes about so many times as long for each further bound, by metric. */
enum { PROOF_GROWTH_SINGLE = 5, PROOF_GROWTH_MULTI = 3 };

/* In mode optimal, attempts are made on boards of up to so many cells. On larger ones they are too
 * seldom shortest to spare a proof its last iteration. */
enum { ATTEMPT_CELLS = 36, FIRST_PROOF_TURN_NS = 20000000 };
/* Their time, as a divisor of the proof's, once only one bound is left to refute. Before that they
 * get a major share, which is small beside the iterations to come. */
enum { LAST_BOUND_SHARE = 12 };

struct anytime {
    const struct instance *instance;
    struct answer *answer;
    struct proof *proof;
    int64_t length;   /* of the incumbent, the answer's path, which may be over max_length */
    int64_t proof_ns; /* spent on the proof so far */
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
    state->proof_ns += now_ns(state) - start_ns;
    state->out_of_memory |= proof->state == PROOF_OUT_OF_MEMORY;
    state->answer->lower_bound = proof->lower_bound;
    state->answer->missing_table = optimal_missing_table(state->instance);
    if (proof->state == PROOF_FOUND) offer(state, &proof->solution);
}

static void attempt_in(struct anytime *state, taquin_metric metric, int64_t span_ns) {
    const struct instance *instance = state->instance;
    struct team team;
    team_open(&team, instance->budget);
    if (span_ns < TEAM_TURN_NS) team.size = 1;
    if (team.size > MAX_TEAM) team.size = MAX_TEAM;
    struct attempt_limits limits = {
        .budget = instance->budget,
        .team = &team,
        .metric = metric,
        .finish_ns = now_ns(state) + span_ns,
        .staged_ns = state->staged_ns,
        .noise = state->attempts < QUIET_ATTEMPTS ? 0 : (uint32_t)random_mix(state->attempts),
    };
    struct path path = {0};
    state->out_of_memory |= !attempt_solve(instance->board, state->attempts++, &limits, &path);
    size_t steps = path.count;
    if (!state->out_of_memory) offer(state, &path);
    team_close(&team);
    /* Steps made without a search count too, or counted time could stand still. */
    budget_poll(instance->budget, steps + 1);
    path_free(&path);
}

/* On a large board that is lightly scrambled, a beam of slides may strand tiles that one of single
 * moves does not. So there, slides are sought both ways. */
static void attempt(struct anytime *state, int64_t span_ns) {
    const struct board *board = state->instance->board;
    taquin_metric metric = state->instance->metric;
    int64_t end_ns = now_ns(state) + span_ns;
    if (metric == TAQUIN_METRIC_MULTI && board_cells(board) > NNUE_MAX_CELLS &&
        board_scatter(board, NULL) < LIGHT_DISTANCE * board_cells(board))
        attempt_in(state, TAQUIN_METRIC_SINGLE, span_ns / MAJOR_SHARE);
    if (!is_settled(state)) attempt_in(state, metric, end_ns - now_ns(state));
}

/* Roughly how long IDA* would take to close the gap. Parity makes single-tile bounds rise by 2. */
static double proof_cost_ns(const struct anytime *state) {
    bool is_single = state->instance->metric == TAQUIN_METRIC_SINGLE;
    int stride = is_single ? 2 : 1;
    double cost_ns = (double)state->proof_ns;
    for (int64_t bound = state->answer->lower_bound;
         bound <= longest_wanted(state) && cost_ns < (double)BUDGET_NEVER; bound += stride)
        cost_ns *= is_single ? PROOF_GROWTH_SINGLE : PROOF_GROWTH_MULTI;
    return cost_ns;
}

static bool is_near(const struct anytime *state) {
    return state->answer->lower_bound <=
           (state->instance->metric == TAQUIN_METRIC_SINGLE ? NEAR_MOVES : NEAR_SLIDES);
}

/* The shortest turn from `least_ns` on, after which the later ones end just with the budget. */
static int64_t next_turn_ns(int64_t left_ns, int64_t least_ns) {
    if (least_ns >= LONG_TURN_NS) return left_ns / 2 < least_ns ? left_ns : least_ns;
    while (left_ns / TURN_GROWTH >= least_ns) left_ns /= TURN_GROWTH;
    return left_ns;
}

/* Without that time, an attempt would only repeat the staged solution, and even a pass over that
 * would take too long. */
static bool has_time_for_beam(const struct anytime *state) {
    const struct board *board = state->instance->board;
    struct budget *budget = state->instance->budget;
    struct attempt_limits limits = {
        .budget = budget, .finish_ns = budget->deadline_ns, .staged_ns = state->staged_ns};
    return !beam_is_out_of_time(&limits, board_scatter(board, NULL), board_cells(board));
}

/* A turn that ends early leaves its time to the next. Little time is not worth another. */
static void take_turns(struct anytime *state, int64_t least_ns) {
    struct budget *budget = state->instance->budget;
    while (!is_settled(state) && has_time_for_beam(state)) {
        int64_t turn_ns = next_turn_ns(budget_left_ns(budget), least_ns);
        int64_t end_ns = now_ns(state) + turn_ns;
        bool is_likely = is_near(state) || proof_cost_ns(state) < (double)turn_ns;
        if (state->attempts > 0) prove(state, turn_ns / (is_likely ? MAJOR_SHARE : MINOR_SHARE));
        if (!is_settled(state)) attempt(state, end_ns - now_ns(state));
        least_ns = 2 * turn_ns;
        if (budget_left_ns(budget) <= least_ns / TURN_GROWTH) break;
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
                                          : INSTANCE_ANY_LENGTH};
}

static void shorten_incumbent(struct anytime *state, int64_t span_ns) {
    struct budget *budget = state->instance->budget;
    struct path *path = &state->answer->path;
    int64_t deadline_ns = budget_narrow(budget, span_ns);
    state->out_of_memory |= !shorten(state->instance, path);
    budget->deadline_ns = deadline_ns;
    state->length = steps_length(path->steps, path->count, state->instance->metric);
}

/* Offers the staged solution, and returns how long it took. */
static int64_t solve_in_stages(struct anytime *state) {
    const struct instance *instance = state->instance;
    struct path staged = {0};
    int64_t start_ns = now_ns(state);
    state->out_of_memory =
        !staged_solve(instance->tables, instance->board, instance->budget, &staged, NULL);
    budget_poll(instance->budget, staged.count);
    if (!state->out_of_memory) offer(state, &staged);
    path_free(&staged);
    int64_t spent_ns = now_ns(state) - start_ns;
    state->staged_ns = (double)spent_ns / (double)(board_scatter(instance->board, NULL) +
                                                   board_cells(instance->board));
    return spent_ns;
}

static bool find_best(const struct instance *instance, struct proof *proof, struct answer *answer) {
    struct anytime state = start(instance, proof, answer);
    bool expects_proof =
        optimal_builds_its_tables(instance) ||
        (optimal_has_table(instance) && board_cells(instance->board) <= TABLES_PROVE_CELLS);
    int64_t left_ns = budget_left_ns(instance->budget);
    int64_t minor_ns = left_ns / MINOR_SHARE;
    prove(&state, expects_proof              ? left_ns - minor_ns
                  : minor_ns < FIRST_TURN_NS ? minor_ns
                                             : FIRST_TURN_NS);
    if (answer->found && !is_settled(&state))
        shorten_incumbent(&state, budget_left_ns(instance->budget) / MAJOR_SHARE / 2);
    int64_t beam_ns = is_settled(&state) ? 0 : BEAM_STAGED_TIMES * solve_in_stages(&state);
    if (!is_settled(&state)) take_turns(&state, beam_ns > FIRST_TURN_NS ? beam_ns : FIRST_TURN_NS);
    if (!is_settled(&state) && has_time_for_beam(&state)) shorten_incumbent(&state, BUDGET_NEVER);
    if (!is_settled(&state) && budget_left_ns(instance->budget) > 0) prove(&state, BUDGET_NEVER);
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
        int64_t span_ns = turn_ns / (is_last_bound ? LAST_BOUND_SHARE : MAJOR_SHARE);
        attempt(&state, span_ns < left_ns ? span_ns : left_ns);
    }
    answer->found = state.length == answer->lower_bound && state.length <= instance->max_length;
    return !state.out_of_memory;
}

bool anytime_attempt(const struct instance *instance, unsigned number, int64_t span_ns,
                     struct answer *answer) {
    struct anytime state = start(instance, NULL, answer);
    state.attempts = number;
    attempt(&state, span_ns);
    answer->found = state.length != INSTANCE_ANY_LENGTH;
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
