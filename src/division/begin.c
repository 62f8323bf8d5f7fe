/* The start of a divided proof, and its result. */
#include "core/error.h"
#include "division/tree.h"
#include "solvers/anytime.h"
#include "solvers/ida/optimal.h"
#include "solvers/replay.h"
#include "solvers/solve.h"

#include <math.h>

/* A single bound may be too large to finish. The low bounds get no more than this. */
#define LONGEST_PROBE_NS (5000 * NS_PER_MS)
/* Each attempt is so many times as long as the one before. */
enum { ATTEMPT_GROWTH = 4 };
#define SHORTEST_ATTEMPT_S 0.0001
#define LONGEST_ATTEMPT_S (LONGEST_PIECE_MS / 1000.0)
/* For all attempts, where the parts will make longer ones. */
#define BRIEF_ATTEMPTS_S 2.0

static const char *load_table(const struct instance *instance) {
    optimal_prepare_many(instance, WAIT_FOR_BEST_TABLE);
    const char *name = optimal_table_name(instance);
    return name ? name : "-";
}

const char *division_load_table(const struct proof_question *question, const taquin_budget *budget,
                                const char **better) {
    struct budget spent;
    budget_start(&spent, budget, TAQUIN_UNLIMITED);
    struct instance instance = question_instance(question, &spent);
    const char *name = load_table(&instance);
    *better = optimal_missing_table(&instance);
    return name;
}

/* Makes the caller's moves the part's solution. False unless they are one. */
static bool take_in_hand(const struct instance *instance, const taquin_moves *moves,
                         struct path *path) {
    struct board board = {0};
    bool solves = board_copy(&board, instance->board) &&
                  replay_moves(&board, moves, path, instance->budget) &&
                  path->count == moves->count && board_is_solved(&board);
    board_free(&board);
    return solves;
}

/* Refutes bounds until that has taken `easy_nodes`, and tunes the search for the next. */
static enum division_outcome refute_low_bounds(const struct instance *instance, uint64_t easy_nodes,
                                               struct proof_part *whole) {
    struct budget *budget = instance->budget;
    int64_t deadline_ns = budget_narrow(budget, LONGEST_PROBE_NS);
    struct proof proof;
    optimal_open(&proof, instance);
    bool has_memory = true;
    uint64_t searched = 0;
    while (has_memory && searched < easy_nodes && budget_left_ns(budget) > 0 &&
           proof_has_work(&proof, part_last_bound(whole))) {
        int64_t bound = proof.lower_bound;
        uint64_t before = budget->nodes;
        proof_step(&proof, bound);
        if (proof.lower_bound == bound) break;
        searched += budget->nodes - before;
        has_memory = part_count_nodes(whole, bound, budget->nodes - before);
        if (!proof.search->tune) continue;
        struct tuning tuning = proof.search->tune(proof.search);
        whole->is_backwards = tuning.is_backwards;
        whole->variation = tuning.variation;
    }
    budget->deadline_ns = deadline_ns;
    whole->bound = proof.lower_bound;
    bool is_open = proof_has_work(&proof, part_last_bound(whole));
    has_memory = has_memory && proof.state != PROOF_OUT_OF_MEMORY;
    proof_close(&proof);
    if (!has_memory) return DIVISION_OUT_OF_MEMORY;
    return is_open ? DIVISION_DONE : DIVISION_NEEDLESS;
}

static double seconds_for_attempts(const struct proof_part *whole, size_t part_count) {
    double share_s = part_seconds_left(whole, whole, 1) / ATTEMPTS_DIVISOR;
    return share_s / (double)part_count >= LONGEST_ATTEMPT_S ? BRIEF_ATTEMPTS_S : share_s;
}

/* Makes ever longer attempts, for as long as the proof that is left warrants them. */
static bool find_short_solution(const struct instance *instance, size_t part_count,
                                struct proof_part *whole) {
    struct budget *budget = instance->budget;
    struct answer answer = {.found = whole->length != TAQUIN_UNKNOWN};
    int64_t start_ns = budget_now_ns(budget);
    double span_s = SHORTEST_ATTEMPT_S;
    for (unsigned number = 0;; number++) {
        path_swap(&answer.path, &whole->solution);
        bool has_memory = anytime_attempt(instance, number, (int64_t)(1e9 * span_s), &answer);
        path_swap(&answer.path, &whole->solution);
        if (!has_memory) return false;
        whole->length =
            steps_length(whole->solution.steps, whole->solution.count, instance->metric);
        double allowed_s = seconds_for_attempts(whole, part_count);
        double left_s = allowed_s - (double)(budget_now_ns(budget) - start_ns) / 1e9;
        if (left_s < span_s || span_s >= LONGEST_ATTEMPT_S || budget_poll(budget, 0)) return true;
        /* Only the widest beam counts, so the last attempt gets all that is left. */
        left_s = fmin(left_s, LONGEST_ATTEMPT_S);
        span_s = ATTEMPT_GROWTH * fmax(span_s, left_s / 1000);
        if (left_s < ATTEMPT_GROWTH * span_s) span_s = left_s;
    }
}

static void count_all_work(struct proof_part *whole, const struct budget *budget) {
    whole->other_nodes += budget->nodes - part_nodes(whole);
    whole->elapsed_us = (int64_t)(1000 * budget_elapsed_ms(budget));
}

enum division_outcome division_begin(const struct proof_question *question,
                                     const taquin_budget *budget, uint64_t easy_nodes,
                                     size_t part_count, struct proof_part *whole) {
    struct budget spent;
    budget_start(&spent, budget, TAQUIN_UNLIMITED);
    struct instance instance = question_instance(question, &spent);
    part_free(whole);
    *whole = (struct proof_part){.stride = instance_has_parity(&instance) ? 2 : 1,
                                 .max_moves = question->max_moves,
                                 .unit_count = 1,
                                 .length = TAQUIN_UNKNOWN};
    if (!board_is_solvable(instance.board)) return DIVISION_NEEDLESS;
    if (question->moves) {
        if (!take_in_hand(&instance, question->moves, &whole->solution)) return DIVISION_NEEDLESS;
        whole->length = steps_length(whole->solution.steps, whole->solution.count, instance.metric);
    }
    snprintf(whole->table, sizeof whole->table, "%s", load_table(&instance));
    /* Building a table is no part of the proof. */
    spent.nodes = 0;
    enum division_outcome outcome = refute_low_bounds(&instance, easy_nodes, whole);
    if (outcome != DIVISION_DONE) return outcome;
    count_all_work(whole, &spent);
    if (!find_short_solution(&instance, part_count, whole)) return DIVISION_OUT_OF_MEMORY;
    count_all_work(whole, &spent);
    return budget_was_interrupted(&spent) ? DIVISION_STOPPED : DIVISION_DONE;
}

/* The length of the solution in hand, or TAQUIN_UNKNOWN. */
static int64_t length_in_hand(const struct instance *instance, const taquin_moves *moves) {
    struct path path = {0};
    bool solves = moves && take_in_hand(instance, moves, &path);
    int64_t length =
        solves ? steps_length(path.steps, path.count, instance->metric) : TAQUIN_UNKNOWN;
    path_free(&path);
    return length;
}

taquin_result *division_result(const struct proof_question *question, const struct proof_part *sum,
                               taquin_error *error) {
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    struct instance instance = question_instance(question, &budget);
    taquin_result facts = {.status = TAQUIN_EXCEEDS_MAX_MOVES,
                           .lower_bound = sum->bound,
                           .upper_bound = TAQUIN_UNKNOWN,
                           .nodes = part_nodes(sum),
                           .elapsed_ms = (double)sum->elapsed_us / 1000};
    struct path path = {0};
    if (!part_is_complete(sum)) {
        facts.status = TAQUIN_UNDECIDED;
        facts.limit_met = TAQUIN_TIME_LIMIT;
        facts.upper_bound = sum->length;
        facts.missing_table = optimal_missing_table(&instance);
    } else if (sum->length != TAQUIN_UNKNOWN && sum->length <= instance.max_length) {
        facts.status = TAQUIN_SOLVED;
        if (question->moves) facts.saved = length_in_hand(&instance, question->moves) - sum->length;
        if (!path_append(&path, sum->solution.steps, sum->solution.count)) {
            error_no_memory(error);
            return NULL;
        }
        facts.path = path_view(&path);
    }
    return solve_restore(question->puzzle, question->metric, &facts, path.steps, error);
}
