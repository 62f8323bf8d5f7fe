#include "solvers/beam/attempt.h"

#include "solvers/assignment/labelling.h"
#include "solvers/beam/beam.h"
#include "solvers/beam/normal_form.h"
#include "solvers/staged/lines.h"
#include "solvers/staged/relabel.h"

#include <stdlib.h>

/* Up to here the lines' own table of placings finishes a board by the shortest way. */
enum { TABLED_CELLS = 6 };
/* The staged solver finishes so many cells too soon to need a poll. */
enum { QUICK_CELLS = 1000 };
/* It does not pay to bring the unnamed tiles to cells of their own if so many cells in a hundred
 * are free; on a small board, fewer will do. */
enum { LOOSE_PERCENT = 60, SMALL_LOOSE_PERCENT = 20, SMALL_CELLS = 49 };

/* Runs a beam on a board, and makes its steps in the partial solve. */
static void play_beam(struct partial *partial, const struct board *board, enum aim aim,
                      struct attempt_limits *limits) {
    struct path steps = {0};
    beam_search(
        &(struct beam_request){
            .board = board, .aim = aim, .limits = limits, .cpu = cpu_best_level()},
        &steps);
    limits->out_of_memory |= steps.out_of_memory;
    if (!steps.out_of_memory) partial_play(partial, steps.steps, steps.count);
    path_free(&steps);
}

/* The same for the open rectangle, which is not solved. */
static void play_open_beam(struct partial *partial, enum aim aim, struct attempt_limits *limits) {
    struct board board;
    int cells = partial_open_cells(partial);
    if (!board_init(&board, partial->open.width, partial->open.height, cells - 1)) {
        limits->out_of_memory = true;
        return;
    }
    board.blank = partial_to_open(partial, partial->board.blank);
    for (int cell = 0; cell < cells; cell++)
        board.tiles[cell] = (uint16_t)partial_to_open(
            partial, partial->board.tiles[partial_from_open(partial, cell)]);
    play_beam(partial, &board, aim, limits);
    board_free(&board);
}

static bool has_network(const struct partial *partial) {
    return nnue_covers(partial->open.width, partial->open.height);
}

/* The line that AIM_LINE is for is the one that this finishes; that is free if a beam has. */
static void peel_line(struct partial *partial) {
    lines_peel(partial, LINES_SHORTEST, partial_open_cells(partial) - 1);
}

static bool goes_on(const struct partial *partial, struct attempt_limits *limits) {
    return !attempt_poll(limits, 0) && partial_open_cells(partial) > TABLED_CELLS &&
           !board_is_solved(&partial->board);
}

static void solve_partial(struct partial *partial, struct attempt_limits *limits) {
    /* A board that starts near the goal is often the trail of a walk, which a beam can follow back.
     */
    if (!has_network(partial) &&
        is_sorted(board_scatter(&partial->board, NULL), partial_open_cells(partial)))
        play_open_beam(partial, AIM_GOAL, limits);
    while (goes_on(partial, limits)) {
        int64_t scatter = board_scatter(&partial->board, NULL);
        if (has_network(partial))
            play_open_beam(partial, AIM_GOAL, limits);
        else if (beam_is_out_of_time(limits, scatter, partial_open_cells(partial)))
            break;
        else if (!is_sorted(scatter, partial_open_cells(partial)))
            play_open_beam(partial, AIM_SORT, limits);
        if (goes_on(partial, limits)) play_open_beam(partial, AIM_LINE, limits);
        peel_line(partial);
    }
    while (!attempt_poll(limits, 0) && partial_open_cells(partial) > QUICK_CELLS)
        peel_line(partial);
    if (!limits->is_stopped) lines_finish(partial, LINES_SHORTEST);
}

/* Aims for the identity, even if the goal is open. */
static bool solve_exactly(const struct board *board, unsigned variant,
                          struct attempt_limits *limits, struct path *path) {
    struct normal_form form;
    if (!normal_form_open(&form, board, variant)) {
        limits->out_of_memory = true;
        return false;
    }
    struct partial partial;
    if (partial_open(&partial, &form.board, path, NULL))
        solve_partial(&partial, limits);
    else
        limits->out_of_memory = true;
    partial_close(&partial);
    board_free(&form.board);
    limits->out_of_memory |= !limits->is_stopped && !normal_form_restore(&form, path);
    return !limits->is_stopped && !limits->out_of_memory;
}

static bool is_loose(const struct board *board) {
    int free_cells = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        free_cells += board_wants(board, cell) == KIND_ANY;
    int percent = board_cells(board) <= SMALL_CELLS ? SMALL_LOOSE_PERCENT : LOOSE_PERCENT;
    return 100 * free_cells >= percent * board_cells(board);
}

/* Brings only the named tiles of a labelling home: by a beam, and what that leaves line by line. */
static bool solve_loosely(const struct board *board, struct attempt_limits *limits,
                          struct path *path) {
    struct partial partial;
    limits->out_of_memory |= !partial_open(&partial, board, path, NULL) || !relabel_begin(&partial);
    if (!limits->out_of_memory) play_beam(&partial, board, AIM_GOAL, limits);
    if (!limits->out_of_memory && !limits->is_stopped && !board_is_solved(&partial.board))
        lines_finish(&partial, LINES_SHORTEST);
    limits->out_of_memory |= path->out_of_memory;
    partial_close(&partial);
    return !limits->is_stopped && !limits->out_of_memory;
}

bool attempt_solve(const struct board *board, unsigned variant, struct attempt_limits *limits,
                   struct path *path) {
    path->count = 0;
    if (!board->open) return solve_exactly(board, variant, limits, path);
    struct labelling labelling;
    limits->out_of_memory |= !labelling_choose(&labelling, board, limits->noise);
    bool is_solved = !limits->out_of_memory &&
                     (is_loose(board) ? solve_loosely(&labelling.board, limits, path)
                                      : solve_exactly(&labelling.board, variant, limits, path));
    board_free(&labelling.board);
    limits->out_of_memory |= is_solved && !path_stop_at_goal(path, board);
    return is_solved && !limits->out_of_memory;
}
