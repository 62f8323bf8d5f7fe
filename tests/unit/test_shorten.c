/* Shortcuts, solutions in hand, and hinted slides. */
#include "core/puzzle.h"
#include "core/random.h"
#include "solvers/shorten/shorten.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <stdlib.h>
#include <string.h>

/* A board, and the way back along the random walk that made it, which may turn round. */
static struct board wandered(int side, size_t count, uint64_t *random, struct path *back) {
    struct board board;
    ck_assert(board_init(&board, side, side, side * side - 1));
    while (back->count < count) {
        int step = (int)random_below(random, STEP_COUNT);
        bool turns = back->count > 0 && step == step_opposite(back->steps[back->count - 1]);
        if ((!turns || random_below(random, 30) == 0) && board_step(&board, step))
            path_push(back, step);
    }
    steps_reverse(back->steps, back->count);
    return board;
}

static struct board board_after(const struct board *start, const uint8_t *steps, size_t count) {
    struct board board;
    ck_assert(board_copy(&board, start));
    ck_assert_uint_eq(board_replay(&board, steps, count), count);
    return board;
}

/* Asked of the whole board, with the stretch's end as the goal. */
static int64_t distance_along(const struct board *start, taquin_path path, size_t from, size_t to) {
    struct board first = board_after(start, path.steps, from);
    struct board last = board_after(start, path.steps, to);
    uint16_t homes[25] = {0};
    for (int cell = 0; cell < 25; cell++) homes[last.tiles[cell]] = (uint16_t)cell;
    for (int cell = 0; cell < 25; cell++) first.tiles[cell] = homes[first.tiles[cell]];
    first.goal_blank = last.blank;
    int64_t distance = proven_length(NULL, &first, TAQUIN_METRIC_SINGLE, 1);
    board_free(&first);
    board_free(&last);
    return distance;
}

START_TEST(shortcuts_are_sound_and_leave_no_short_stretch_out) {
    uint64_t random = (uint64_t)_i;
    taquin_metric metric = _i == 3;
    struct path back = {0};
    struct board board = wandered(5, 300, &random, &back);
    taquin_path path = {back.steps, back.count};
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    /* A small part of what a review's second gives. */
    budget_count_nodes(&budget, 3000000);
    struct shortcuts found = {0};
    shorten_review(&(struct instance){.board = &board, .metric = metric, .budget = &budget}, path,
                   &found);
    ck_assert_uint_gt(found.count, 0);
    for (size_t i = 0, gap = 0; i <= found.count; i++) {
        size_t gap_end = i < found.count ? found.list[i].from : path.count;
        ck_assert_uint_le(gap, gap_end);
        for (size_t from = gap; from < gap_end && metric == TAQUIN_METRIC_SINGLE; from++) {
            size_t to = from + 20 < gap_end ? from + 20 : gap_end;
            ck_assert_int_eq(distance_along(&board, path, from, to), (int64_t)(to - from));
        }
        if (i == found.count) break;
        taquin_shortcut cut = found.list[i];
        ck_assert_int_lt(steps_length(cut.path.steps, cut.path.count, metric),
                         steps_length(path.steps + cut.from, cut.to - cut.from, metric));
        struct board by_path = board_after(&board, path.steps, cut.to);
        struct board by_cut = board_after(&board, path.steps, cut.from);
        board_replay(&by_cut, cut.path.steps, cut.path.count);
        ck_assert_mem_eq(by_path.tiles, by_cut.tiles, 25 * sizeof(uint16_t));
        board_free(&by_path);
        board_free(&by_cut);
        gap = cut.to;
    }
    shortcuts_free(&found);
    board_free(&board);
    path_free(&back);
}
END_TEST

START_TEST(a_solution_in_hand_is_shortened_on_a_large_board) {
    uint64_t random = 9;
    struct path back = {0};
    struct board board = wandered(40, 400, &random, &back);
    int64_t before = steps_length(back.steps, back.count, _i);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    budget_count_nodes(&budget, 500000);
    ck_assert(shorten(&(struct instance){.board = &board, .metric = _i, .budget = &budget}, &back));
    ck_assert_int_lt(steps_length(back.steps, back.count, _i), before);
    ck_assert(steps_solve(&board, back.steps, back.count));
    board_free(&board);
    path_free(&back);
}
END_TEST

/* Each hinted slide leads one nearer, so following them takes the fewest from any board. */
START_TEST(every_3x3_board_s_hinted_slides_lead_home) {
    struct breadth breadth = breadth_search(3, 3, 8, TAQUIN_METRIC_MULTI);
    taquin_puzzle *like = taquin_puzzle_parse("1 2 3/4 5 6/7 8 0", NULL, NULL);
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_OPTIMAL;
    options.metric = TAQUIN_METRIC_MULTI;
    options.hint = true;
    for (size_t rank = 1; rank < breadth.count; rank += SWEEP_STRIDE) {
        if (breadth.distances[rank] == UNREACHED) continue;
        uint16_t tiles[BREADTH_MAX_CELLS];
        breadth_board(&breadth, rank, tiles);
        taquin_puzzle *puzzle = taquin_puzzle_with_tiles(like, tiles, NULL);
        taquin_result *result = taquin_solve(test_tables(), puzzle, &options, NULL);
        bool is_right = result->next_count > 0;
        for (size_t i = 0; i < result->next_count; i++) {
            struct board board = breadth_board(&breadth, rank, tiles);
            for (int made = 0; made < result->next_slides[i]; made++)
                board_step(&board, result->next[i]);
            is_right &= breadth.distances[breadth_rank(tiles, 9)] == breadth.distances[rank] - 1;
        }
        if (!is_right) ck_abort_msg("the board of rank %zu", rank);
        taquin_result_free(result);
        taquin_puzzle_free(puzzle);
    }
    taquin_puzzle_free(like);
    free(breadth.distances);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, shortcuts_are_sound_and_leave_no_short_stretch_out, 0, 4);
    tcase_add_loop_test(tests, a_solution_in_hand_is_shortened_on_a_large_board, 0, 2);
    tcase_add_test(tests, every_3x3_board_s_hinted_slides_lead_home);
}
