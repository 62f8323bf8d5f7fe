/* taquin_solve: chooses a solver, and replays what it found. */
#include "solvers/solve.h"

#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/anytime.h"
#include "solvers/assignment/labelling.h"
#include "solvers/ida/choices.h"
#include "solvers/ida/optimal.h"
#include "solvers/replay.h"
#include "solvers/staged/staged.h"

#include <stdlib.h>

/* A result with what it points to. */
struct solving {
    taquin_result result;
    struct answer answer;
    struct stages stages;
    struct choices choices;
    struct board reached;
    struct proof *proof; /* that has been begun, or NULL; only while the call lasts */
    void *storage;       /* that a restored result points into, or NULL */
};

static void suggest_swap(const struct board *board, int swap[2]) {
    /* Any two tiles mend the parity. Two that stand in each other's place are the likely slip. */
    int last = board_cells(board) - 1;
    for (int cell = last; cell >= 0; cell--) {
        int home = board->tiles[cell];
        if (home == cell || board->tiles[home] != cell || cell == board->blank ||
            home == board->blank)
            continue;
        swap[0] = home;
        swap[1] = cell;
        return;
    }
    swap[1] = last - (last == board->blank);
    swap[0] = swap[1] - 1 - (swap[1] - 1 == board->blank);
}

static bool solve_staged(const struct instance *instance, struct solving *solving) {
    struct answer *answer = &solving->answer;
    answer->lower_bound = optimal_quick_bound(instance->board, instance->metric);
    if (!staged_solve(instance->tables, instance->board, instance->budget, &answer->path,
                      &solving->stages))
        return false;
    answer->found = steps_length(answer->path.steps, answer->path.count, instance->metric) <=
                    instance->max_length;
    return true;
}

static bool list_choices(const struct instance *instance, const taquin_solve_options *options,
                         struct solving *solving) {
    taquin_result *result = &solving->result;
    const struct path *path = &solving->answer.path;
    if (options->max_solutions > 0) {
        if (!choices_list(instance, path, options->style, options->max_solutions,
                          &solving->choices))
            return false;
        result->solutions = solving->choices.list;
        result->solution_count = solving->choices.count;
        result->solutions_complete = solving->choices.complete;
        if (result->solution_count > 0) result->path = result->solutions[0];
        /* The caller asked for the first in order, and no other will do. */
        if (result->solution_count == 0) result->status = TAQUIN_UNDECIDED;
    }
    if (!options->hint || result->status != TAQUIN_SOLVED) return true;
    if (!result->optimal) {
        result->next_count = 1;
        result->next[0] = path->steps[0];
        result->next_slides[0] = choices_first_move(path, instance->metric);
        return true;
    }
    struct path chosen = {.steps = (uint8_t *)result->path.steps, .count = result->path.count};
    return choices_first_steps(instance, &chosen, result);
}

static bool solve_solvable(const struct instance *instance, const taquin_solve_options *options,
                           struct solving *solving) {
    struct answer *answer = &solving->answer;
    bool had_memory = options->mode == TAQUIN_STAGED
                          ? solve_staged(instance, solving)
                          : anytime_search(instance, solving->proof, options->mode, answer);
    if (!had_memory) return false;
    taquin_result *result = &solving->result;
    result->lower_bound = answer->lower_bound;
    if (!answer->found) {
        bool is_proven = answer->lower_bound > instance->max_length;
        result->status = is_proven ? TAQUIN_EXCEEDS_MAX_MOVES : TAQUIN_UNDECIDED;
        if (!is_proven) result->missing_table = answer->missing_table;
        return true;
    }
    result->status = TAQUIN_SOLVED;
    result->path = (taquin_path){answer->path.steps, answer->path.count};
    result->length = steps_length(answer->path.steps, answer->path.count, instance->metric);
    result->optimal = result->length == answer->lower_bound;
    if (!result->optimal) result->missing_table = answer->missing_table;
    result->stages = solving->stages.list;
    result->stage_count = solving->stages.count;
    if (!options->hint && options->max_solutions == 0) return true;
    struct instance narrowed = *instance;
    struct labellings *labellings =
        result->optimal ? optimal_list_labellings(instance, result->length) : NULL;
    narrowed.labellings = labellings;
    had_memory = list_choices(&narrowed, options, solving);
    free(labellings);
    return had_memory;
}

static bool check_result(const struct instance *instance, struct solving *solving,
                         taquin_error *error) {
    taquin_result *result = &solving->result;
    if (result->status != TAQUIN_SOLVED) {
        result->path = (taquin_path){0};
        result->length = 0;
        result->optimal = false;
        return true;
    }
    bool holds = true;
    for (size_t i = 1; holds && i < result->solution_count; i++)
        holds = replay_check(instance, result->solutions[i], &solving->reached, error);
    if (!holds || !replay_check(instance, result->path, &solving->reached, error)) return false;
    result->reached = solving->reached.tiles;
    return result->length >= result->lower_bound ||
           error_set(error, TAQUIN_INTERNAL, NULL, "a solution is shorter than its lower bound");
}

/* For an undecided result: a solution that is too long, or not proven, may still be known. */
static void find_upper_bound(const struct instance *instance, struct solving *solving) {
    int64_t *bound = &solving->result.upper_bound;
    taquin_path path = {solving->answer.path.steps, solving->answer.path.count};
    if (path.count == 0 || !replay_check(instance, path, &solving->reached, NULL)) return;
    int64_t length = steps_length(path.steps, path.count, instance->metric);
    if (*bound == TAQUIN_UNKNOWN || length < *bound) *bound = length;
}

bool taquin_solve_check(const taquin_solve_options *given, taquin_error *error) {
    taquin_solve_options chosen = TAQUIN_SOLVE_OPTIONS_INIT;
    const taquin_solve_options *options = &chosen;
    if (!options_take(&chosen, given, "taquin_solve_options", error) ||
        !options_check_budget(options->budget, error) ||
        !options_check_style(options->style, error))
        return false;
    if ((unsigned)options->mode > TAQUIN_STAGED)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "mode", "unknown mode");
    if (!options_check_metric(options->metric, error)) return false;
    if (options->moves && options->mode == TAQUIN_STAGED)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "moves",
                         "mode 'staged' has its own answer, and takes no 'moves'");
    return options->max_solutions == 0 || options->mode == TAQUIN_OPTIMAL ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "max_solutions",
                     "'max_solutions' needs mode 'optimal'");
}

/* Makes the caller's moves the answer so far, and writes their length. */
static bool take_in_hand(const struct instance *instance, const taquin_moves *moves,
                         struct solving *solving, int64_t *length, taquin_error *error) {
    struct path *path = &solving->answer.path;
    if (!board_copy(&solving->reached, instance->board) ||
        !replay_moves(&solving->reached, moves, path, instance->budget))
        return error_no_memory(error);
    if (path->count < moves->count)
        return error_set(error, TAQUIN_INVALID_MOVES, "moves",
                         "move %zu of 'moves' is illegal on this board", path->count + 1);
    if (!board_is_solved(&solving->reached))
        return error_set(error, TAQUIN_INVALID_MOVES, "moves",
                         "'moves' must be a solution, but they do not end at the goal");
    *length = steps_length(path->steps, path->count, instance->metric);
    path_drop_returns(path);
    solving->answer.found = true;
    return path_stop_at_goal(path, instance->board) || error_no_memory(error);
}

static bool solve(const struct instance *instance, const taquin_solve_options *options,
                  struct solving *solving, taquin_error *error) {
    taquin_result *result = &solving->result;
    int64_t in_hand = 0;
    if (options->moves && !take_in_hand(instance, options->moves, solving, &in_hand, error))
        return false;
    result->upper_bound = TAQUIN_UNKNOWN;
    result->repeatable = options->max_nodes > 0;
    if (!board_is_solvable(instance->board)) {
        result->status = TAQUIN_UNSOLVABLE;
        suggest_swap(instance->board, result->swap);
        return true;
    }
    if (result->repeatable && options->mode != TAQUIN_STAGED) {
        optimal_prepare_many(instance, WAIT_FOR_BEST_TABLE);
        result->repeatable = !optimal_awaits_table(instance);
        budget_count_nodes(instance->budget, options->max_nodes);
    }
    if (!solve_solvable(instance, options, solving)) return error_no_memory(error);
    if (budget_was_interrupted(instance->budget)) result->repeatable = false;
    if (result->status == TAQUIN_UNDECIDED && options->mode != TAQUIN_STAGED) {
        /* While the budget lasts, only the limit on its depth ends a search. */
        taquin_limit limit = budget_limit_met(instance->budget);
        result->limit_met = limit == TAQUIN_NO_LIMIT_MET ? TAQUIN_DEPTH_LIMIT : limit;
    }
    if (result->status == TAQUIN_UNDECIDED) {
        if (options->moves) result->upper_bound = in_hand;
        find_upper_bound(instance, solving);
    }
    if (options->moves && result->status == TAQUIN_SOLVED) result->saved = in_hand - result->length;
    return check_result(instance, solving, error);
}

bool solve_call_start(struct solve_call *call, taquin_tables *tables, const taquin_puzzle *puzzle,
                      const taquin_solve_options *options, taquin_error *error) {
    taquin_solve_options *chosen = &call->options;
    *chosen = (taquin_solve_options)TAQUIN_SOLVE_OPTIONS_INIT;
    options_adopt(chosen, options);
    if (!taquin_solve_check(options, error)) return false;
    bool takes_long = chosen->mode == TAQUIN_OPTIMAL || chosen->max_nodes > 0;
    budget_start(&call->budget, chosen->budget,
                 takes_long ? TAQUIN_LONG_TIME_LIMIT_MS : TAQUIN_SHORT_TIME_LIMIT_MS);
    call->goal_databases = (struct goal_databases){.nodes = 0};
    call->instance = (struct instance){.tables = tables,
                                       .board = &puzzle->board,
                                       .metric = chosen->metric,
                                       .max_length = chosen->max_moves < 0 ? INSTANCE_ANY_LENGTH
                                                                           : chosen->max_moves,
                                       .budget = &call->budget,
                                       .watcher = chosen,
                                       .goal_databases = &call->goal_databases};
    call->has_proof = false;
    return true;
}

taquin_result *solve_call_finish(struct solve_call *call, taquin_error *error) {
    struct solving *solving = calloc(1, sizeof *solving);
    if (solving && call->has_proof) solving->proof = &call->proof;
    bool is_done =
        solving ? solve(&call->instance, &call->options, solving, error) : error_no_memory(error);
    if (call->has_proof) proof_close(&call->proof);
    goal_databases_free(&call->instance);
    budget_finish(&call->budget);
    if (!solving || !is_done) {
        taquin_result_free((taquin_result *)solving);
        return NULL;
    }
    solving->result.nodes = call->budget.nodes;
    solving->result.elapsed_ms = budget_elapsed_ms(&call->budget);
    return &solving->result;
}

taquin_result *taquin_solve(taquin_tables *tables, const taquin_puzzle *puzzle,
                            const taquin_solve_options *options, taquin_error *error) {
    struct solve_call call;
    if (!solve_call_start(&call, tables, puzzle, options, error)) return NULL;
    return solve_call_finish(&call, error);
}

taquin_result *solve_restore(const taquin_puzzle *puzzle, taquin_metric metric,
                             const taquin_result *facts, void *storage, taquin_error *error) {
    struct solving *solving = calloc(1, sizeof *solving);
    if (!solving) {
        free(storage);
        error_no_memory(error);
        return NULL;
    }
    taquin_result *result = &solving->result;
    *result = *facts;
    solving->storage = storage;
    result->length = steps_length(result->path.steps, result->path.count, metric);
    result->optimal = result->length == result->lower_bound;
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    struct instance instance = {.board = &puzzle->board, .metric = metric, .budget = &budget};
    if (check_result(&instance, solving, error)) return result;
    taquin_result_free(result);
    return NULL;
}

void taquin_result_free(taquin_result *result) {
    struct solving *solving = (struct solving *)result;
    if (!solving) return;
    path_free(&solving->answer.path);
    stages_free(&solving->stages);
    choices_free(&solving->choices);
    board_free(&solving->reached);
    free(solving->storage);
    free(solving);
}
