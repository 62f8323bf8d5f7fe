/* For an open goal it is an assignment problem, which is solved for each kind. */
#include "solvers/assignment/scatter.h"

#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/assignment/grid_flow.h"
#include "solvers/assignment/hungarian.h"

#include <stdlib.h>
#include <string.h>

/* The Hungarian method is the quicker up to so many pairs of a holder and a home for each cell. */
enum { HUNGARIAN_PAIRS_PER_CELL = 8 };

static bool check_twins(const struct groups *groups, taquin_error *error) {
    int twins = 0;
    for (int i = 0; i < groups->count; i++)
        if (groups->named[i].holder_count > 1) twins += groups->named[i].holder_count;
    return twins <= TAQUIN_MAX_SCATTERED_TWINS ||
           error_set(error, TAQUIN_LIMIT_EXCEEDED, "goal",
                     "%d tiles share their labels with others; the limit for a scatter is %d",
                     twins, TAQUIN_MAX_SCATTERED_TWINS);
}

static bool match_groups(const struct matching *matching, struct groups *groups,
                         taquin_error *error) {
    int cells = board_cells(matching->board);
    memset(matching->targets, 0xff, (size_t)cells * sizeof *matching->targets);
    for (struct group *group = groups->named; group < groups->named + groups->count; group++) {
        match_in_place(matching, group);
        bool is_small = group->holder_count * group->home_count <= HUNGARIAN_PAIRS_PER_CELL * cells;
        enum match_outcome outcome =
            is_small ? hungarian_match(matching, group) : grid_flow_match(matching, group);
        if (outcome == MATCH_OUT_OF_MEMORY) return error_no_memory(error);
        if (outcome == MATCH_STOPPED)
            return error_set(error, TAQUIN_STOPPED, NULL, "stopped before the scatter was found");
    }
    return true;
}

static int64_t sum_distances(const struct matching *matching, uint16_t *distances) {
    int64_t sum = 0;
    for (int cell = 0; cell < board_cells(matching->board); cell++) {
        int target = matching->targets[cell];
        int distance = target == UNMATCHED ? 0 : board_cell_distance(matching->board, cell, target);
        if (distances) distances[cell] = (uint16_t)distance;
        sum += distance;
    }
    return sum;
}

int64_t scatter_of(const struct board *board, uint16_t *distances, struct budget *budget,
                   taquin_error *error) {
    if (!board->open) return board_scatter(board, distances);
    struct matching matching = {.board = board,
                                .targets = malloc((size_t)board_cells(board) * sizeof(uint16_t)),
                                .budget = budget};
    struct groups groups;
    int64_t sum = -1;
    if (!groups_find(&groups, board) || !matching.targets)
        error_no_memory(error);
    else if (check_twins(&groups, error) && match_groups(&matching, &groups, error))
        sum = sum_distances(&matching, distances);
    groups_free(&groups);
    free(matching.targets);
    return sum;
}

int64_t taquin_scatter_within(const taquin_puzzle *puzzle, uint16_t *distances,
                              const taquin_budget *budget, taquin_error *error) {
    if (!options_check_budget(budget, error)) return -1;
    struct budget spending;
    if (puzzle->board.open) budget_start(&spending, budget, TAQUIN_UNLIMITED);
    return scatter_of(&puzzle->board, distances, &spending, error);
}

int64_t taquin_scatter(const taquin_puzzle *puzzle, uint16_t *distances) {
    return taquin_scatter_within(puzzle, distances, NULL, NULL);
}
