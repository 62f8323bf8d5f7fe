/* Scatter, solutions and deals for goals that leave room, where no proof is involved. */
#include "core/puzzle.h"
#include "core/random.h"
#include "solvers/assignment/grid_flow.h"
#include "solvers/assignment/hungarian.h"
#include "support/open_goals.h"
#include "unit/unit.h"

#include <stdlib.h>
#include <string.h>

/* The least sum for the cells from `cell` on, by trying every way. `used` has a bit for each tile.
 */
// NOLINTNEXTLINE(misc-no-recursion): a level for each of at most ten cells
static int least_sum(const struct open_case *open, const uint16_t *tiles, int cell, unsigned used) {
    if (!open->goal[cell]) return 0;
    if (strchr("?_", open->goal[cell])) return least_sum(open, tiles, cell + 1, used);
    int least = 1000;
    for (int from = 0; open->goal[from]; from++) {
        if (used >> from & 1 || open->labels[tiles[from]] != open->goal[cell]) continue;
        int sum = abs(from % open->width - cell % open->width) +
                  abs(from / open->width - cell / open->width) +
                  least_sum(open, tiles, cell + 1, used | 1U << from);
        least = sum < least ? sum : least;
    }
    return least;
}

START_TEST(scatter_is_the_least_sum_over_all_assignments) {
    uint64_t random = 1;
    const struct breadth shape = {.width = 3, .height = 3};
    for (int round = 0; round < 2000; round++) {
        struct open_case open = open_case_random(3, 3, round % 7, &random);
        size_t rank = random_below(&random, 362880);
        uint16_t tiles[BREADTH_MAX_CELLS];
        breadth_board(&shape, rank, tiles);
        int misplaced = 0;
        for (int cell = 0; cell < 9; cell++)
            misplaced +=
                !strchr("?_", open.goal[cell]) && open.goal[cell] != open.labels[tiles[cell]];
        taquin_puzzle *puzzle = open_case_puzzle(&open, &shape, rank);
        ck_assert_int_eq(taquin_scatter(puzzle, NULL), least_sum(&open, tiles, 0, 0));
        ck_assert_int_eq(taquin_misplaced(puzzle), misplaced);
        taquin_puzzle_free(puzzle);
    }
}
END_TEST

/* A shuffled board of `colours` in bands or at random, with one cell in `free_share` free. */
static taquin_puzzle *coloured(int width, int height, int colours, int free_share,
                               uint64_t *random) {
    int cells = width * height;
    int *board = calloc(2 * (size_t)cells, sizeof *board);
    ck_assert(board);
    int *goal = board + cells;
    bool in_bands = random_below(random, 2);
    int blank = (int)random_below(random, (uint32_t)cells);
    for (int cell = 0; cell < cells; cell++) {
        int colour =
            in_bands ? cell * colours / cells : (int)random_below(random, (uint32_t)colours);
        int label = cell == blank ? 0 : 1 + colour;
        int other = (int)random_below(random, (uint32_t)cell + 1);
        board[cell] = board[other];
        board[other] = label;
        goal[cell] = free_share && random_below(random, (uint32_t)free_share) == 0 ? -1 : label;
    }
    taquin_puzzle *puzzle = puzzle_of_labels(width, height, board, goal);
    free(board);
    return puzzle;
}

static int64_t sum_by(enum match_outcome (*match)(const struct matching *, const struct group *),
                      const struct board *board) {
    uint16_t targets[24 * 24];
    bool is_filled[24 * 24] = {0};
    memset(targets, 0xff, sizeof targets);
    struct matching matching = {.board = board, .targets = targets};
    struct groups groups;
    ck_assert(groups_find(&groups, board));
    int homes = 0;
    for (int i = 0; i < groups.count; i++) {
        homes += groups.named[i].home_count;
        match_in_place(&matching, &groups.named[i]);
        ck_assert_int_eq(match(&matching, &groups.named[i]), MATCH_DONE);
    }
    groups_free(&groups);
    int64_t sum = 0;
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (targets[cell] == UNMATCHED) continue;
        if (is_filled[targets[cell]] ||
            board_wants(board, targets[cell]) != board_kind(board, board->tiles[cell]))
            ck_abort_msg("cell %d has a wrong home", cell);
        is_filled[targets[cell]] = true;
        homes--;
        sum += board_cell_distance(board, cell, targets[cell]);
    }
    ck_assert_int_eq(homes, 0);
    return sum;
}

START_TEST(the_flow_and_the_hungarian_method_agree) {
    uint64_t random = 2;
    for (int round = 0; round < 120; round++) {
        taquin_puzzle *puzzle = coloured(3 + round % 22, 24 - round % 17, 1 + round % 5,
                                         round % 4 ? round % 4 + 1 : 0, &random);
        ck_assert_int_eq(sum_by(grid_flow_match, &puzzle->board),
                         sum_by(hungarian_match, &puzzle->board));
        taquin_puzzle_free(puzzle);
    }
}
END_TEST

START_TEST(a_scatter_of_too_many_twins_is_refused) {
    uint64_t random = 3;
    taquin_puzzle *puzzle = coloured(129, 128, 2, 0, &random);
    taquin_error error;
    ck_assert_int_eq(taquin_scatter_within(puzzle, NULL, NULL, &error), -1);
    ck_assert_int_eq(error.code, TAQUIN_LIMIT_EXCEEDED);
    taquin_puzzle_free(puzzle);
}
END_TEST

/* Replays by labels alone, and checks that the goal is met at the end and never before. */
static void check_path(const taquin_puzzle *puzzle, const taquin_result *result) {
    int cells = taquin_puzzle_width(puzzle) * taquin_puzzle_height(puzzle);
    uint16_t *tiles = malloc((size_t)cells * sizeof *tiles);
    ck_assert(tiles && result->status == TAQUIN_SOLVED);
    memcpy(tiles, taquin_puzzle_tiles(puzzle), (size_t)cells * sizeof *tiles);
    int blank = puzzle->board.blank;
    for (size_t made = 0;; made++) {
        int cell = 0;
        while (cell < cells && (taquin_puzzle_is_free_cell(puzzle, cell) ||
                                strcmp(taquin_puzzle_label(puzzle, tiles[cell]),
                                       taquin_puzzle_label(puzzle, cell)) == 0))
            cell++;
        if ((cell == cells) != (made == result->path.count)) ck_abort_msg("after %zu steps", made);
        if (cell == cells) break;
        if (taquin_step(puzzle, tiles, &blank, result->path.steps[made]) < 0)
            ck_abort_msg("illegal");
    }
    ck_assert_mem_eq(tiles, result->reached, (size_t)cells * sizeof *tiles);
    free(tiles);
}

START_TEST(every_size_is_solved_and_stops_at_the_goal) {
    uint64_t random = 4;
    for (int round = 0; round < (_i ? 60 : 400); round++) {
        int width = 2 + round % 19;
        int height = 2 + round % 7;
        int colours =
            1 + (int)random_below(&random, (uint32_t)(round % 2 ? 4 : width * height - 2));
        taquin_puzzle *puzzle =
            coloured(width, height, colours, round % 3 ? round % 11 : 0, &random);
        taquin_budget budget = TAQUIN_BUDGET_INIT;
        budget.time_limit_ms = 10;
        taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
        options.mode = _i ? TAQUIN_BEST : TAQUIN_STAGED;
        options.metric = round % 5 == 0;
        options.budget = &budget;
        taquin_result *result = taquin_solve(NULL, puzzle, &options, NULL);
        ck_assert(result);
        check_path(puzzle, result);
        size_t steps = 0;
        for (size_t i = 0; i < result->stage_count; steps += result->stages[i++].step_count)
            ck_assert_uint_eq(result->stages[i].first_step, steps);
        if (!_i) ck_assert_uint_eq(steps, result->path.count);
        taquin_result_free(result);
        taquin_puzzle_free(puzzle);
    }
}
END_TEST

START_TEST(thousands_of_tiles_may_be_alike) {
    uint64_t random = (uint64_t)_i;
    taquin_puzzle *puzzle = coloured(128, 128, 2 + 30 * _i, 0, &random);
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_STAGED;
    taquin_result *result = taquin_solve(NULL, puzzle, &options, NULL);
    int64_t scatter = taquin_scatter(puzzle, NULL);
    ck_assert(result && result->status == TAQUIN_SOLVED);
    ck_assert(result->lower_bound <= scatter && scatter <= result->length);
    /* Carrying a tile takes at most five moves a cell; a poor assignment would take far more. */
    ck_assert_int_lt(result->length, 8 * scatter);
    taquin_result_free(result);
    taquin_puzzle_free(puzzle);
}
END_TEST

/* The goal aab/bc_ has 180 looks, and breadth-first search tells how many lie at each distance. */
START_TEST(a_deal_holds_each_look_once) {
    const struct open_case open = {3, 2, "aabbc_", "aabbc_"};
    struct breadth breadth = open_case_search(&open, TAQUIN_METRIC_SINGLE);
    taquin_puzzle *like = open_case_puzzle(&open, &breadth, 0);
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.count = 1000;
    options.length = _i ? 4 * _i : TAQUIN_UNLIMITED;
    size_t permutations = 0;
    for (size_t rank = 0; rank < breadth.count; rank++)
        permutations +=
            _i ? breadth.distances[rank] == options.length : breadth.distances[rank] > 0;
    taquin_deal *deal = taquin_scramble(NULL, like, &options, NULL);
    ck_assert(deal->end == TAQUIN_NO_MORE_EXIST && deal->count > 0);
    ck_assert_uint_eq(deal->count, permutations / 4);
    bool is_dealt[1 << 12] = {0};
    for (const uint16_t *tiles = deal->tiles; tiles < deal->tiles + 6 * deal->count; tiles += 6) {
        int look = 0;
        for (int cell = 0; cell < 6; cell++)
            look = 4 * look + (int)strcspn("abc_", (char[]){open.labels[tiles[cell]], 0});
        ck_assert(!is_dealt[look]);
        is_dealt[look] = true;
        if (_i) ck_assert_int_eq(breadth.distances[breadth_rank(tiles, 6)], options.length);
    }
    taquin_deal_free(deal);
    taquin_puzzle_free(like);
    free(breadth.distances);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, scatter_is_the_least_sum_over_all_assignments);
    tcase_add_test(tests, the_flow_and_the_hungarian_method_agree);
    tcase_add_test(tests, a_scatter_of_too_many_twins_is_refused);
    tcase_add_loop_test(tests, every_size_is_solved_and_stops_at_the_goal, 0, 2);
    tcase_add_loop_test(tests, thousands_of_tiles_may_be_alike, 0, 2);
    tcase_add_loop_test(tests, a_deal_holds_each_look_once, 0, 4);
}
