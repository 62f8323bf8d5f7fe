#include "solvers/beam/attempt.h"

#include "solvers/assignment/labelling.h"
#include "solvers/beam/beam.h"
#include "solvers/beam/shrink.h"
#include "solvers/beam/steering.h"
#include "solvers/beam/weights.h"
#include "solvers/staged/lines.h"
#include "solvers/staged/relabel.h"

#include <stdlib.h>

/* It does not pay to bring the unnamed tiles to cells of their own if so many cells in a hundred
 * are free; on a small board, fewer will do. */
enum { LOOSE_PERCENT = 60, SMALL_LOOSE_PERCENT = 20, SMALL_CELLS = 49 };

static int free_percent(const struct board *board) {
    int free_cells = 0;
    for (int cell = 0; cell < board_cells(board); cell++)
        free_cells += board_wants(board, cell) == KIND_ANY;
    return (100 * free_cells + board_cells(board) - 1) / board_cells(board);
}

/* Brings only the named tiles of a labelling home: by a beam, and what that leaves line by line. */
static void solve_loosely(const struct board *board, struct attempt_limits *limits,
                          struct path *path) {
    struct partial partial;
    limits->out_of_memory |= !partial_open(&partial, board, path, NULL) || !relabel_begin(&partial);
    struct path steps = {0};
    if (!limits->out_of_memory) beam_run(board, (struct scoring){0}, limits, &steps);
    if (!limits->out_of_memory) partial_play(&partial, steps.steps, steps.count);
    path_free(&steps);
    if (!limits->out_of_memory && !board_is_solved(&partial.board))
        lines_finish(&partial, LINES_SHORTEST);
    partial_close(&partial);
}

/* Appends a solution of a board with an open goal, by way of a labelling. */
static void solve_labelled(const struct board *board, unsigned variant,
                           struct attempt_limits *limits, struct path *path) {
    struct labelling labelling;
    limits->out_of_memory |= !labelling_choose(&labelling, board, limits->noise);
    int loose_percent = board_cells(board) <= SMALL_CELLS ? SMALL_LOOSE_PERCENT : LOOSE_PERCENT;
    if (!limits->out_of_memory && free_percent(board) >= loose_percent)
        solve_loosely(&labelling.board, limits, path);
    else if (!limits->out_of_memory)
        shrink_solve(&labelling.board, variant, limits, path);
    board_free(&labelling.board);
}

/* Runs a beam from a labelling of the board, and makes its steps. With only the squares, the beam
 * sorts the labelling, unless that is sorted. */
static void play_labelled_beam(struct board *board, struct scoring scoring,
                               struct attempt_limits *limits, struct path *path) {
    struct labelling labelling;
    struct path steps = {0};
    limits->out_of_memory |= !labelling_choose(&labelling, board, limits->noise);
    struct board *labelled = &labelling.board;
    if (!scoring.pairs) labelled->open = NULL;
    if (!limits->out_of_memory &&
        (scoring.pairs || !is_sorted(board_scatter(labelled, NULL), board_cells(board))))
        beam_run(labelled, scoring, limits, &steps);
    if (!limits->out_of_memory) {
        board_replay(board, steps.steps, steps.count);
        path_append(path, steps.steps, steps.count);
    }
    path_free(&steps);
    board_free(labelled);
}

/* Lets identical tiles trade their homes as they go. One labelling solves what that leaves. */
static void solve_with_trades(const struct board *board, unsigned variant,
                              struct attempt_limits *limits, struct path *path) {
    struct board rest;
    limits->out_of_memory |= !board_copy(&rest, board);
    if (limits->out_of_memory) return;
    play_labelled_beam(&rest, (struct scoring){0}, limits, path);
    if (!board_is_solved(&rest))
        play_labelled_beam(&rest, weights_of_local_score(limits->metric), limits, path);
    if (!board_is_solved(&rest)) solve_labelled(&rest, variant, limits, path);
    board_free(&rest);
}

/* Whether at least half of the misplaced tiles have a twin, on a board with no free cell. With
 * fewer, trades gain little, and may leave an odd permutation with no twins at hand to mend it. */
static bool has_many_twins(const struct board *board, struct attempt_limits *limits) {
    int *homes = calloc((size_t)board_cells(board), sizeof *homes); /* of each kind */
    limits->out_of_memory |= !homes;
    if (!homes) return false;
    for (int cell = 0; cell < board_cells(board); cell++) homes[board_wants(board, cell)]++;
    int surplus = 0;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int kind = board->open->kinds[board->tiles[cell]];
        if (kind != board_wants(board, cell)) surplus += homes[kind] > 1 ? 1 : -1;
    }
    free(homes);
    return surplus >= 0;
}

bool attempt_solve(const struct board *board, unsigned variant, struct attempt_limits *limits,
                   struct path *path) {
    path->count = 0;
    if (!board->open)
        shrink_solve(board, variant, limits, path);
    else if (free_percent(board) == 0 && has_many_twins(board, limits))
        solve_with_trades(board, variant, limits, path);
    else
        solve_labelled(board, variant, limits, path);
    path_drop_returns(path);
    limits->out_of_memory |= path->out_of_memory;
    if (board->open && !limits->out_of_memory)
        limits->out_of_memory = !path_stop_at_goal(path, board);
    return !limits->out_of_memory;
}
