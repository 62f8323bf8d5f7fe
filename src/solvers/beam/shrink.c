#include "solvers/beam/shrink.h"

#include "solvers/beam/beam.h"
#include "solvers/beam/normal_form.h"
#include "solvers/beam/steering.h"
#include "solvers/beam/weights.h"
#include "solvers/staged/lines.h"
#include "solvers/staged/rotations.h"

/* Up to here the lines' own table of placings finishes a board by the shortest way. */
enum { TABLED_CELLS = 6 };
/* A board is sparse if it has over so many cells for each step of scatter. */
enum { SPARSE_CELLS_PER_STEP = 2 };

/* The scatter that would be left even if the blank's walk home took only tiles towards theirs. */
static int64_t excess_scatter(const struct board *board) {
    return board_scatter(board, NULL) - board_cell_distance(board, board->blank, board->goal_blank);
}

/* Runs a beam on the open rectangle, which is not solved. Its steps are made unless they only walk
 * the blank, which the staged solver would then have to walk back. */
static void play_open_beam(struct partial *partial, struct scoring scoring,
                           struct attempt_limits *limits) {
    struct board board;
    limits->out_of_memory |= !partial_cut_open(partial, &board);
    if (limits->out_of_memory) return;
    struct path steps = {0};
    int64_t excess = excess_scatter(&board);
    beam_run(&board, scoring, limits, &steps);
    board_replay(&board, steps.steps, steps.count);
    if (!limits->out_of_memory && (board_is_solved(&board) || excess_scatter(&board) < excess))
        partial_play(partial, steps.steps, steps.count);
    path_free(&steps);
    board_free(&board);
}

static bool may_search(const struct partial *partial, const struct attempt_limits *limits) {
    return !limits->out_of_memory && !board_is_solved(&partial->board) &&
           partial_open_cells(partial) > TABLED_CELLS &&
           !beam_is_out_of_time(limits, board_scatter(&partial->board, NULL),
                                partial_open_cells(partial));
}

/* Appends a solution of a board in normal form. Where a beam is stuck, the staged solver finishes
 * one line, and another beam goes on from there. */
static void solve_normal_form(const struct board *board, struct attempt_limits *limits,
                              struct path *path) {
    struct partial partial;
    limits->out_of_memory |= !partial_open(&partial, board, path, NULL);
    while (may_search(&partial, limits)) {
        play_open_beam(&partial,
                       weights_of_network(partial.open.width, partial.open.height, limits->metric),
                       limits);
        if (may_search(&partial, limits))
            lines_peel(&partial, LINES_SHORTEST, partial_open_cells(&partial) - 1);
    }
    if (!limits->out_of_memory && !board_is_solved(&partial.board))
        lines_finish(&partial, LINES_SHORTEST);
    partial_close(&partial);
}

/* Solves the open rectangle, which a network covers. */
static void finish_by_network(struct partial *partial, unsigned variant,
                              struct attempt_limits *limits) {
    struct board open = {0};
    struct normal_form form;
    struct path steps = {0};
    limits->out_of_memory |=
        !partial_cut_open(partial, &open) || !normal_form_open(&form, &open, variant);
    if (!limits->out_of_memory) {
        solve_normal_form(&form.board, limits, &steps);
        limits->out_of_memory |= !normal_form_restore(&form, &steps);
        board_free(&form.board);
    }
    if (!limits->out_of_memory) partial_play(partial, steps.steps, steps.count);
    path_free(&steps);
    board_free(&open);
}

/* Whether rotations are better than the staged solver, which would scatter the solved tiles. */
static bool is_sparse(const struct partial *partial) {
    return partial->open.width >= 3 && partial->open.height >= 3 &&
           SPARSE_CELLS_PER_STEP * board_scatter(&partial->board, NULL) <
               partial_open_cells(partial);
}

static void play_rotations(struct partial *partial, struct attempt_limits *limits) {
    struct board open = {0};
    struct path steps = {0};
    limits->out_of_memory |= !partial_cut_open(partial, &open) || !rotations_sort(&open, &steps);
    path_drop_returns(&steps);
    if (!limits->out_of_memory) partial_play(partial, steps.steps, steps.count);
    path_free(&steps);
    board_free(&open);
}

static bool has_network(const struct partial *partial, const struct attempt_limits *limits) {
    return weights_have_network(partial->open.width, partial->open.height, limits->metric);
}

/* Solves the open rectangle, or makes it smaller. */
static void shrink_by_local_score(struct partial *partial, struct attempt_limits *limits) {
    int cells = partial_open_cells(partial);
    if (!is_sorted(board_scatter(&partial->board, NULL), cells))
        play_open_beam(partial, (struct scoring){0}, limits);
    if (may_search(partial, limits))
        play_open_beam(partial, weights_of_local_score(limits->metric), limits);
    if (!may_search(partial, limits)) return;
    partial_trim(partial);
    if (!has_network(partial, limits) && is_sparse(partial)) play_rotations(partial, limits);
    partial_trim(partial);
    if (partial_open_cells(partial) == cells) lines_peel(partial, LINES_SHORTEST, cells - 1);
}

void shrink_solve(const struct board *board, unsigned variant, struct attempt_limits *limits,
                  struct path *path) {
    struct board closed = *board;
    closed.open = NULL;
    struct partial partial;
    limits->out_of_memory |= !partial_open(&partial, &closed, path, NULL);
    partial.budget = limits->budget;
    while (!limits->out_of_memory && !board_is_solved(&partial.board)) {
        partial_trim(&partial);
        if (!may_search(&partial, limits))
            lines_finish(&partial, LINES_SHORTEST);
        else if (has_network(&partial, limits))
            finish_by_network(&partial, variant, limits);
        else
            shrink_by_local_score(&partial, limits);
    }
    partial_close(&partial);
}
