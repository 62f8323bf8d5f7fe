/* taquin_verify: replays moves, and reviews them. */
#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/anytime.h"
#include "solvers/ida/open_search.h"
#include "solvers/ida/optimal.h"
#include "solvers/ida/oracle.h"
#include "solvers/replay.h"
#include "solvers/shorten/shorten.h"

#include <stdlib.h>

/* Shares of the time left, as divisors: for shortcuts, and then for the starting board. */
enum { SHORTCUTS_SHARE = 4, START_SHARE = 2 };

/* A verdict with what it points to. */
struct verifying {
    taquin_verdict verdict;
    struct board reached;
    struct path made;
    int32_t *distances; /* before each move, and after the last */
    struct shortcuts shortcuts;
    struct answer best;
};

static bool try_mirrored(const struct board *start, const taquin_moves *moves,
                         struct budget *budget, bool *solves) {
    struct board board;
    if (!board_copy(&board, start)) return false;
    size_t count = 0;
    while (count < moves->count && board_step(&board, step_opposite(moves->steps[count])))
        if (++count % REPLAY_STEPS_PER_POLL == 0) budget_poll(budget, 0);
    *solves = count == moves->count && board_is_solved(&board);
    board_free(&board);
    return true;
}

static enum oracle_reply measure(const struct instance *instance, const struct board *board,
                                 int64_t at_least, int64_t at_most, int32_t *distance) {
    if (*distance != TAQUIN_UNKNOWN) return ORACLE_YES;
    int64_t found = TAQUIN_UNKNOWN;
    enum oracle_reply reply = oracle_distance(instance, board, at_least, at_most, &found);
    *distance = (int32_t)found;
    return reply;
}

/* Finds the shortcuts of moves that solve, and from there the shortest solution that it can. */
static bool improve(const struct instance *instance, struct verifying *verifying) {
    struct budget *budget = instance->budget;
    taquin_verdict *verdict = &verifying->verdict;
    struct shortcuts *shortcuts = &verifying->shortcuts;
    struct path *best = &verifying->best.path;
    taquin_path made = verdict->made;
    int64_t deadline_ns = budget_narrow(budget, budget_left_ns(budget) / SHORTCUTS_SHARE);
    shorten_review(instance, made, shortcuts);
    budget->deadline_ns = deadline_ns;
    if (!shortcuts_apply(shortcuts, made, best)) return false;
    /* A shortcut may break up a slide at its ends. */
    if (steps_length(best->steps, best->count, instance->metric) > verdict->length &&
        !shortcuts_apply(&(struct shortcuts){0}, made, best))
        return false;
    verifying->best.found = true;
    budget_narrow(budget, budget_left_ns(budget) / START_SHARE);
    bool has_memory = anytime_search(instance, NULL, TAQUIN_BEST, &verifying->best);
    budget->deadline_ns = deadline_ns;
    if (!has_memory) return false;
    verdict->best = (taquin_path){best->steps, best->count};
    verdict->best_length = steps_length(best->steps, best->count, instance->metric);
    if (verdict->best_length == verifying->best.lower_bound)
        verifying->distances[0] = (int32_t)verdict->best_length;
    /* Under an open goal, the two may end on different boards. */
    if (shortcuts->count == 0 && verdict->best_length < verdict->length && !instance->board->open)
        shortcuts_add_difference(shortcuts, instance->metric, made, verdict->best);
    verdict->shortcuts = shortcuts->list;
    verdict->shortcut_count = shortcuts->count;
    return !shortcuts->out_of_memory;
}

static enum oracle_reply measure_start(const struct instance *instance,
                                       struct verifying *verifying) {
    if (verifying->verdict.solves)
        return improve(instance, verifying) ? ORACLE_YES : ORACLE_OUT_OF_MEMORY;
    struct budget *budget = instance->budget;
    int64_t deadline_ns = budget_narrow(budget, budget_left_ns(budget) / START_SHARE);
    enum oracle_reply reply =
        measure(instance, instance->board, 0, INSTANCE_ANY_LENGTH, &verifying->distances[0]);
    budget->deadline_ns = deadline_ns;
    return reply;
}

/* The start matters most, so it comes first. The rest goes from the end back, where boards are
 * easiest and each distance is within one of the last. */
static bool review(const struct instance *instance, struct verifying *verifying) {
    int32_t *distances = verifying->distances;
    optimal_prepare(instance, WAIT_FOR_ANY_TABLE);
    enum oracle_reply reply = measure_start(instance, verifying);
    struct board board;
    if (reply == ORACLE_OUT_OF_MEMORY || !board_copy(&board, &verifying->reached)) return false;
    size_t index = verifying->made.count;
    if (board_is_solved(&board)) distances[index] = 0;
    reply = measure(instance, &board, 0, INSTANCE_ANY_LENGTH, &distances[index]);
    for (; reply == ORACLE_YES && index > 0; index--) {
        board_step(&board, step_opposite(verifying->made.steps[index - 1]));
        reply = measure(instance, &board, distances[index] - 1, distances[index] + 1,
                        &distances[index - 1]);
    }
    board_free(&board);
    if (reply == ORACLE_OUT_OF_TIME)
        verifying->verdict.missing_table = optimal_missing_table(instance);
    return reply != ORACLE_OUT_OF_MEMORY;
}

static bool add_review(const struct instance *instance, struct verifying *verifying) {
    size_t count = verifying->made.count;
    int32_t *distances = verifying->distances = malloc((count + 1) * sizeof *distances);
    if (!distances) return false;
    for (size_t i = 0; i <= count; i++) distances[i] = TAQUIN_UNKNOWN;
    if (board_is_solvable(instance->board) && !review(instance, verifying)) return false;
    taquin_verdict *verdict = &verifying->verdict;
    verdict->distances = distances + 1;
    verdict->nodes = instance->budget->nodes;
    verdict->optimal_length = distances[0];
    if (distances[0] != TAQUIN_UNKNOWN && distances[count] != TAQUIN_UNKNOWN)
        verdict->excess = verdict->length + distances[count] - distances[0];
    return true;
}

static bool check_best(const struct instance *instance, const taquin_verdict *verdict,
                       taquin_error *error) {
    struct board board = {0};
    bool holds = verdict->best_length == TAQUIN_UNKNOWN ||
                 replay_check(instance, verdict->best, &board, error);
    board_free(&board);
    return holds;
}

static bool find_first_meeting(const struct instance *instance, taquin_verdict *verdict) {
    struct board board;
    if (!board_copy(&board, instance->board)) return false;
    size_t made = board_replay_until_solved(&board, verdict->made.steps, verdict->made.count);
    verdict->met_after = board_is_solved(&board)
                             ? steps_length(verdict->made.steps, made, instance->metric)
                             : TAQUIN_UNKNOWN;
    board_free(&board);
    return true;
}

static bool make_verdict(const struct instance *instance, const taquin_moves *moves,
                         struct verifying *verifying) {
    const struct path *made = &verifying->made;
    if (!board_copy(&verifying->reached, instance->board) ||
        !replay_moves(&verifying->reached, moves, &verifying->made, instance->budget))
        return false;
    taquin_verdict *verdict = &verifying->verdict;
    *verdict = (taquin_verdict){
        .legal = made->count == moves->count,
        .solves = made->count == moves->count && board_is_solved(&verifying->reached),
        .legal_count = made->count,
        .length = steps_length(made->steps, made->count, instance->metric),
        .tiles = verifying->reached.tiles,
        .optimal_length = TAQUIN_UNKNOWN,
        .excess = TAQUIN_UNKNOWN,
        .best_length = TAQUIN_UNKNOWN,
        .made = {made->steps, made->count},
    };
    if (!find_first_meeting(instance, verdict)) return false;
    return verdict->solves || !moves->steps ||
           try_mirrored(instance->board, moves, instance->budget, &verdict->solves_mirrored);
}

taquin_verdict *taquin_verify(taquin_tables *tables, const taquin_puzzle *puzzle,
                              const taquin_moves *moves, const taquin_verify_options *options,
                              taquin_error *error) {
    taquin_verify_options chosen = TAQUIN_VERIFY_OPTIONS_INIT;
    if (!options_take(&chosen, options, "taquin_verify_options", error) ||
        !options_check_budget(chosen.budget, error))
        return NULL;
    if (!options_check_metric(chosen.metric, error)) return NULL;
    struct budget budget;
    budget_start(&budget, chosen.budget, TAQUIN_SHORT_TIME_LIMIT_MS);
    struct instance instance = {.tables = tables,
                                .board = &puzzle->board,
                                .metric = chosen.metric,
                                .max_length = INSTANCE_ANY_LENGTH,
                                .budget = &budget,
                                .goal_databases = &(struct goal_databases){.nodes = 0}};
    struct verifying *verifying = calloc(1, sizeof *verifying);
    bool had_memory = verifying && make_verdict(&instance, moves, verifying);
    if (had_memory && chosen.review) had_memory = add_review(&instance, verifying);
    goal_databases_free(&instance);
    if (!had_memory)
        error_no_memory(error);
    else if (check_best(&instance, &verifying->verdict, error))
        return &verifying->verdict;
    taquin_verdict_free((taquin_verdict *)verifying);
    return NULL;
}

void taquin_verdict_free(taquin_verdict *verdict) {
    struct verifying *verifying = (struct verifying *)verdict;
    if (!verifying) return;
    board_free(&verifying->reached);
    path_free(&verifying->made);
    free(verifying->distances);
    shortcuts_free(&verifying->shortcuts);
    path_free(&verifying->best.path);
    free(verifying);
}
