/* Lists of solutions, hints and reviews, against breadth-first search. */
#include "core/puzzle.h"
#include "core/random.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <stdlib.h>
#include <string.h>

static int distance_of(const struct breadth *breadth, const struct board *board) {
    return breadth->distances[breadth_rank(board->tiles, board_cells(board))];
}

/* Counts the shortest solutions, and marks the steps that begin one. */
// NOLINTNEXTLINE(misc-no-recursion): a level for each move on a small board
static size_t count_shortest(const struct breadth *breadth, struct board *board,
                             taquin_metric metric, unsigned *first_steps) {
    int distance = distance_of(breadth, board);
    size_t count = distance == 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        int made = 0;
        for (; (metric == TAQUIN_METRIC_MULTI || made == 0) && board_step(board, step); made++) {
            if (distance_of(breadth, board) >= distance) continue;
            count += count_shortest(breadth, board, metric, &(unsigned){0});
            *first_steps |= 1U << step;
        }
        while (made-- > 0) board_step(board, step_opposite(step));
    }
    return count;
}

static void check_listed(const taquin_puzzle *puzzle, const taquin_result *result,
                         const taquin_solve_options *options) {
    char *before = NULL;
    for (size_t i = 0; i < result->solution_count; i++) {
        taquin_path path = result->solutions[i];
        char *moves = taquin_moves_write(puzzle, path.steps, 0, path.count, options->style, NULL);
        ck_assert(steps_solve(&puzzle->board, path.steps, path.count));
        ck_assert_int_eq(steps_length(path.steps, path.count, options->metric), result->length);
        if (before) ck_assert_str_lt(before, moves);
        free(before);
        before = moves;
    }
    free(before);
}

START_TEST(all_shortest_solutions_and_first_steps_are_listed) {
    struct breadth breadth = breadth_search(3, 3, 4 + 4 * _i, _i);
    uint64_t random = 3;
    for (int round = 0; round < 40; round++) {
        struct board board = random_board(3, 3, breadth.goal_blank, &random);
        unsigned first_steps = 0;
        size_t count = count_shortest(&breadth, &board, _i, &first_steps);
        taquin_style style = {sizeof style, round % 2, round / 2 % 2, false};
        size_t wanted = round % 3 == 0 ? count : round % 3 == 1 ? 1000 : 1;
        taquin_solve_options options = {sizeof options,
                                        TAQUIN_OPTIMAL,
                                        _i,
                                        TAQUIN_UNLIMITED,
                                        NULL,
                                        wanted,
                                        &style,
                                        true,
                                        NULL,
                                        0,
                                        NULL,
                                        NULL};
        taquin_puzzle *puzzle = puzzle_of(&board);
        taquin_result *result = taquin_solve(test_tables(), puzzle, &options, NULL);
        ck_assert_uint_eq(result->solution_count, wanted < count ? wanted : count);
        ck_assert(result->solutions_complete == (wanted >= count));
        check_listed(puzzle, result, &options);
        for (size_t i = 0; i < result->next_count; i++) first_steps ^= 1U << result->next[i];
        ck_assert(first_steps == 0 && result->next_complete);
        taquin_result_free(result);
        taquin_puzzle_free(puzzle);
        board_free(&board);
    }
    free(breadth.distances);
}
END_TEST

START_TEST(a_review_gives_the_true_distance_after_each_move) {
    struct breadth breadth = breadth_search(4, 2, 7, _i);
    uint64_t random = 5;
    struct board board = random_board(4, 2, 7, &random);
    taquin_puzzle *puzzle = puzzle_of(&board);
    uint8_t steps[200];
    int distances[200];
    for (size_t i = 0; i < sizeof steps; i++) {
        do {
            steps[i] = (uint8_t)random_below(&random, STEP_COUNT);
        } while (!board_step(&board, steps[i]));
        distances[i] = distance_of(&breadth, &board);
    }
    taquin_verify_options options = {sizeof options, _i, true, &(taquin_budget)TAQUIN_BUDGET_INIT};
    taquin_verdict *verdict =
        taquin_verify(test_tables(), puzzle, &(taquin_moves){.count = sizeof steps, .steps = steps},
                      &options, NULL);
    ck_assert_int_eq(verdict->optimal_length, distance_of(&breadth, &puzzle->board));
    for (size_t i = 0; i < sizeof steps; i++) ck_assert_int_eq(verdict->distances[i], distances[i]);
    taquin_verdict_free(verdict);
    taquin_puzzle_free(puzzle);
    board_free(&board);
    free(breadth.distances);
}
END_TEST

START_TEST(a_review_refuses_an_unknown_metric) {
    uint64_t random = 5;
    struct board board = random_board(4, 2, 7, &random);
    taquin_puzzle *puzzle = puzzle_of(&board);
    taquin_verify_options options = TAQUIN_VERIFY_OPTIONS_INIT;
    options.metric = TAQUIN_METRIC_MULTI + 1;
    options.review = true;
    taquin_error error;
    ck_assert_ptr_null(taquin_verify(NULL, puzzle, &(taquin_moves){0}, &options, &error));
    ck_assert_int_eq(error.code, TAQUIN_INVALID_ARGUMENT);
    ck_assert_str_eq(error.field, "metric");
    taquin_puzzle_free(puzzle);
    board_free(&board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_review_refuses_an_unknown_metric);
    tcase_add_loop_test(tests, all_shortest_solutions_and_first_steps_are_listed, 0, 2);
    tcase_add_loop_test(tests, a_review_gives_the_true_distance_after_each_move, 0, 2);
}
