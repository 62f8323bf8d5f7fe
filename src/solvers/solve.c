/* taquin_solve: chooses a solver, and replays what it found. */
#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/best.h"
#include "solvers/choices.h"
#include "solvers/optimal.h"
#include "solvers/staged.h"

#include <stdlib.h>

enum { DEFAULT_TIME_LIMIT_MS = 1000, OPTIMAL_TIME_LIMIT_MS = 30000 };

/* A result with what it points to. */
struct solving {
    taquin_result result;
    struct answer answer;
    struct stages stages;
    struct choices choices;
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

static bool solve_staged(const struct job *job, struct solving *solving) {
    struct answer *answer = &solving->answer;
    answer->lower_bound = optimal_quick_bound(job->board, job->metric);
    if (!staged_solve(job->tables, job->board, &answer->path, &solving->stages)) return false;
    answer->found =
        steps_length(answer->path.steps, answer->path.count, job->metric) <= job->max_length;
    return true;
}

static bool solve_optimal(const struct job *job, struct answer *answer) {
    optimal_prepare(job, true);
    return optimal_search(job, answer);
}

static bool replays(const struct board *start, taquin_path path, bool *had_memory) {
    struct board board;
    *had_memory = board_copy(&board, start);
    bool solves = *had_memory && board_replay(&board, path.steps, path.count) == path.count &&
                  board_is_solved(&board);
    board_free(&board);
    return solves;
}

static bool list_choices(const struct job *job, const taquin_solve_options *options,
                         struct solving *solving) {
    taquin_result *result = &solving->result;
    const struct path *path = &solving->answer.path;
    if (options->max_solutions > 0) {
        if (!choices_list(job, path, options->style, options->max_solutions, &solving->choices))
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
        result->next[result->next_count++] = path->steps[0];
        return true;
    }
    struct path chosen = {.steps = (uint8_t *)result->path.steps, .count = result->path.count};
    return choices_first_steps(job, &chosen, result->next, &result->next_count,
                               &result->next_complete);
}

static bool solve_solvable(const struct job *job, const taquin_solve_options *options,
                           struct solving *solving) {
    struct answer *answer = &solving->answer;
    bool had_memory = options->mode == TAQUIN_STAGED    ? solve_staged(job, solving)
                      : options->mode == TAQUIN_OPTIMAL ? solve_optimal(job, answer)
                                                        : best_search(job, answer);
    if (!had_memory) return false;
    taquin_result *result = &solving->result;
    result->lower_bound = answer->lower_bound;
    result->missing_table = answer->missing_table;
    if (!answer->found) {
        bool is_proven = answer->lower_bound > job->max_length;
        result->status = is_proven ? TAQUIN_EXCEEDS_MAX_MOVES : TAQUIN_UNDECIDED;
        return true;
    }
    result->status = TAQUIN_SOLVED;
    result->path = (taquin_path){answer->path.steps, answer->path.count};
    result->length = steps_length(answer->path.steps, answer->path.count, job->metric);
    result->optimal = result->length == answer->lower_bound;
    if (result->optimal) result->missing_table = NULL;
    result->stages = solving->stages.list;
    result->stage_count = solving->stages.count;
    return list_choices(job, options, solving);
}

static bool check_result(const struct board *board, taquin_result *result, taquin_error *error) {
    if (result->status != TAQUIN_SOLVED) {
        result->path = (taquin_path){0};
        result->length = 0;
        result->optimal = false;
        return true;
    }
    bool had_memory = true;
    bool holds = replays(board, result->path, &had_memory) && result->length >= result->lower_bound;
    for (size_t i = 1; holds && i < result->solution_count; i++)
        holds = replays(board, result->solutions[i], &had_memory);
    if (!had_memory) return error_no_memory(error);
    return holds || error_set(error, TAQUIN_INTERNAL, NULL, "a solution failed its replay");
}

static bool check_options(const taquin_solve_options *options, taquin_error *error) {
    if ((unsigned)options->mode > TAQUIN_STAGED)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "mode", "unknown mode");
    if ((unsigned)options->metric > TAQUIN_METRIC_MULTI)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "metric", "unknown metric");
    return options->max_solutions == 0 || options->mode == TAQUIN_OPTIMAL ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "max_solutions",
                     "'max_solutions' needs mode 'optimal'");
}

taquin_result *taquin_solve(taquin_tables *tables, const taquin_puzzle *puzzle,
                            const taquin_solve_options *options, taquin_error *error) {
    taquin_solve_options chosen = TAQUIN_SOLVE_OPTIONS_INIT;
    options_adopt(&chosen, options);
    if (!check_options(&chosen, error)) return NULL;
    struct budget budget;
    budget_start(&budget, chosen.budget,
                 chosen.mode == TAQUIN_OPTIMAL ? OPTIMAL_TIME_LIMIT_MS : DEFAULT_TIME_LIMIT_MS);
    struct job job = {tables,
                      &puzzle->board,
                      chosen.metric,
                      0,
                      chosen.max_moves < 0 ? JOB_ANY_LENGTH : chosen.max_moves,
                      &budget};
    struct solving *solving = calloc(1, sizeof *solving);
    bool is_done = solving != NULL;
    if (is_done && board_is_solvable(job.board)) {
        is_done = solve_solvable(&job, &chosen, solving);
    } else if (is_done) {
        solving->result.status = TAQUIN_UNSOLVABLE;
        suggest_swap(job.board, solving->result.swap);
    }
    if (!is_done) error_no_memory(error);
    if (!is_done || !check_result(job.board, &solving->result, error)) {
        taquin_result_free((taquin_result *)solving);
        return NULL;
    }
    solving->result.nodes = budget.nodes;
    solving->result.elapsed_ms = budget_elapsed_ms(&budget);
    return &solving->result;
}

void taquin_result_free(taquin_result *result) {
    struct solving *solving = (struct solving *)result;
    if (!solving) return;
    path_free(&solving->answer.path);
    stages_free(&solving->stages);
    choices_free(&solving->choices);
    free(solving);
}
