#include "core/puzzle.h"
#include "core/random.h"
#include "solvers/beam/attempt.h"
#include "solvers/staged/staged.h"
#include "support/boards.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>

/* Frees the board, and returns the length of an attempt that is to take so many nodes. */
static int64_t check_attempt(struct board board, unsigned variant, taquin_metric metric,
                             int64_t nodes) {
    struct budget budget;
    struct team team;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    budget_count_nodes(&budget, nodes);
    team_open(&team, &budget);
    struct attempt_limits limits = {.budget = &budget,
                                    .team = &team,
                                    .metric = metric,
                                    .finish_ns = budget.deadline_ns,
                                    .staged_ns = 64};
    budget.deadline_ns = BUDGET_NEVER;
    struct path path = {0};
    ck_assert_msg(board_is_solved(&board) || (attempt_solve(&board, variant, &limits, &path) &&
                                              steps_solve(&board, path.steps, path.count)),
                  "%dx%d, blank's home %d", board.width, board.height, board.goal_blank);
    team_close(&team);
    budget_finish(&budget);
    int64_t length = steps_length(path.steps, path.count, metric);
    path_free(&path);
    board_free(&board);
    return length;
}

START_TEST(attempts_solve_every_size_goal_and_variant) {
    static const int sides[] = {2, 3, 4, 5, 6, 7, 9, 12, 17, 30};
    uint64_t random = (uint64_t)_i;
    for (unsigned i = 0; i < sizeof sides / sizeof *sides; i++) {
        int home = (int)random_below(&random, (uint32_t)(sides[_i] * sides[i]));
        int64_t nodes = i % 4 ? 100000 : 1;
        check_attempt(random_board(sides[_i], sides[i], home, &random), i + (unsigned)_i,
                      i % 3 == 0, nodes);
        check_attempt(walked_board(sides[_i], sides[i], home, 1 + 7 * (int)i, &random), i, i % 2,
                      nodes);
    }
}
END_TEST

/* Row by row takes about four times the scatter, and three in slides. */
START_TEST(large_boards_take_a_small_multiple_of_their_scatter) {
    static const struct {
        int width, height, home;
        taquin_metric metric;
        int64_t nodes;
        double most;
    } cases[] = {
        {16, 16, 255, TAQUIN_METRIC_SINGLE, 2000000, 1.6},
        {16, 16, 7 * 16 + 8, TAQUIN_METRIC_SINGLE, 2000000, 1.6},
        {40, 12, 0, TAQUIN_METRIC_SINGLE, 3000000, 1.6},
        {50, 50, 2499, TAQUIN_METRIC_SINGLE, 6000000, 1.6},
        {20, 20, 399, TAQUIN_METRIC_MULTI, 3000000, 0.8},
    };
    uint64_t random = (uint64_t)_i;
    struct board board = random_board(cases[_i].width, cases[_i].height, cases[_i].home, &random);
    double scatter = (double)board_scatter(&board, NULL);
    int64_t length = check_attempt(board, 0, cases[_i].metric, cases[_i].nodes);
    ck_assert_double_lt((double)length / scatter, cases[_i].most);
}
END_TEST

START_TEST(too_little_time_to_sort_a_board_still_pays) {
    uint64_t random = 1;
    struct board board = random_board(60, 60, 60 * 60 - 1, &random);
    struct path staged = {0};
    ck_assert(staged_solve(NULL, &board, NULL, &staged, NULL));
    ck_assert_int_lt(check_attempt(board, 0, TAQUIN_METRIC_SINGLE, 1800000), staged.count * 9 / 10);
    path_free(&staged);
}
END_TEST

static taquin_result *solve_best(taquin_tables *tables, const struct board *board,
                                 taquin_metric metric, int64_t time_limit_ms, int64_t max_moves) {
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.time_limit_ms = time_limit_ms;
    budget.max_threads = 2;
    taquin_solve_options options = {.size = sizeof options,
                                    .mode = TAQUIN_BEST,
                                    .metric = metric,
                                    .max_moves = max_moves,
                                    .budget = &budget};
    taquin_puzzle *puzzle = puzzle_of(board);
    taquin_result *result = taquin_solve(tables, puzzle, &options, NULL);
    taquin_puzzle_free(puzzle);
    ck_assert_ptr_nonnull(result);
    return result;
}

START_TEST(bounds_are_honest_however_little_the_time) {
    uint64_t random = (uint64_t)_i;
    taquin_metric metric = _i % 2;
    struct board board = random_board(4, metric ? 3 : 4, _i, &random);
    int64_t truth = proven_length(test_tables(), &board, metric, 1);
    taquin_result *result = solve_best(NULL, &board, metric, 4 * _i, TAQUIN_UNLIMITED);
    ck_assert(steps_solve(&board, result->path.steps, result->path.count));
    ck_assert(result->lower_bound <= truth && truth <= result->length);
    ck_assert(result->optimal == (result->lower_bound == result->length));
    taquin_result_free(result);
    result = solve_best(test_tables(), &board, metric, TAQUIN_UNLIMITED, truth - 1);
    ck_assert_int_eq(result->status, TAQUIN_EXCEEDS_MAX_MOVES);
    taquin_result_free(result);
    board_free(&board);
}
END_TEST

START_TEST(a_light_scramble_of_a_big_board_is_proven) {
    uint64_t random = (uint64_t)_i;
    struct board board = walked_board(5 + 9 * _i, 5 + 7 * _i, _i, 36, &random);
    taquin_result *result = solve_best(NULL, &board, TAQUIN_METRIC_SINGLE, 60000, TAQUIN_UNLIMITED);
    ck_assert(result->optimal && result->length <= 36);
    ck_assert(steps_solve(&board, result->path.steps, result->path.count));
    taquin_result_free(result);
    board_free(&board);
}
END_TEST

/* ---- Properties of the lengths, under counted work ------------------------------------------- */

/* Releases the puzzle, and returns the answer's length in the metric `counted_in`. */
static double length_of(taquin_puzzle *puzzle, taquin_metric metric, int64_t nodes,
                        taquin_metric counted_in) {
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.metric = metric;
    options.max_nodes = nodes;
    options.budget = &(taquin_budget)TAQUIN_BUDGET_INIT;
    taquin_result *result = taquin_solve(NULL, puzzle, &options, NULL);
    ck_assert(result && result->status == TAQUIN_SOLVED);
    struct board end;
    ck_assert(board_copy(&end, &puzzle->board));
    ck_assert_uint_eq(board_replay(&end, result->path.steps, result->path.count),
                      result->path.count);
    ck_assert(board_is_solved(&end));
    board_free(&end);
    int64_t length = steps_length(result->path.steps, result->path.count, counted_in);
    taquin_result_free(result);
    taquin_puzzle_free(puzzle);
    return (double)length;
}

static double best_length(const struct board *board, taquin_metric metric, int64_t nodes) {
    return length_of(puzzle_of(board), metric, nodes, metric);
}

/* Each budget is four times the one before. Even one node gets the narrowest beam. */
START_TEST(the_length_falls_smoothly_with_the_budget) {
    enum { BUDGETS = 5, BOARDS = 12 };
    static const int SIDES[] = {5, 5, 7, 10};
    int side = SIDES[_i];
    uint64_t random = 11;
    double sums[BUDGETS] = {0};
    for (int i = 0; i < BOARDS; i++) {
        struct board board = random_board(side, side, side * side - 1, &random);
        for (int step = 0; step < BUDGETS; step++)
            sums[step] += best_length(&board, _i == 1, step ? 5000 << 2 * step : 1);
        board_free(&board);
    }
    for (int step = 1; step < BUDGETS; step++) {
        ck_assert_double_lt(sums[step - 1], 1.25 * sums[step]);
        ck_assert_double_lt(sums[step], 1.03 * sums[step - 1]);
    }
    if (side == 5) ck_assert_double_lt(sums[1], 1.25 * sums[BUDGETS - 1]);
}
END_TEST

/* Shapes and goals for the next property. A walk of 0 steps is a random board. */
static const struct {
    int width, height, home, steps;
} CASES[] = {{6, 6, 35, 0},       {12, 12, 0, 0},       {20, 20, 399, 300}, {50, 50, 2499, 200},
             {30, 30, 465, 1500}, {70, 70, 2485, 5000}, {40, 3, 60, 300},   {2, 30, 59, 100}};
enum {
    CASE_COUNT = sizeof CASES / sizeof *CASES,
    CASE_BOARDS = 3,
    CASE_NODES = 8000000 / SWEEP_STRIDE
};

static struct board case_board(int index, uint64_t *random) {
    int width = CASES[index].width;
    int height = CASES[index].height;
    return CASES[index].steps
               ? walked_board(width, height, CASES[index].home, CASES[index].steps, random)
               : random_board(width, height, CASES[index].home, random);
}

/* The same board in colours: blocks of two by two in four colours, or one colour for each row. */
static taquin_puzzle *painted(const struct board *board, bool has_blocks) {
    char *texts[2];
    for (int is_goal = 0; is_goal < 2; is_goal++) {
        size_t bytes = 0;
        FILE *out = open_memstream(&texts[is_goal], &bytes);
        for (int cell = 0; cell < board_cells(board); cell++) {
            int tile = is_goal ? cell : board->tiles[cell];
            int row = tile / board->width;
            int colour = 1 + (has_blocks ? (tile % board->width / 2 + row / 2) % 4 : row);
            fprintf(out, "%d%c", tile == board->goal_blank ? 0 : colour,
                    (cell + 1) % board->width ? ' ' : '\n');
        }
        fclose(out);
    }
    taquin_puzzle *puzzle = taquin_puzzle_parse(texts[0], texts[1], NULL);
    free(texts[0]);
    free(texts[1]);
    return puzzle;
}

/* The sanitized build has too few nodes for these bounds, and only runs the code. */
static void check_not_much_longer(double easier, double times, double harder) {
    ck_assert_double_le(easier, SWEEP_STRIDE * times * harder);
}

START_TEST(an_easier_question_never_gets_a_much_longer_answer) {
    uint64_t random = (uint64_t)_i;
    double moves = 0;
    double their_slides = 0;
    double slides = 0;
    double coloured[2] = {0};
    for (int i = 0; i < CASE_BOARDS; i++) {
        struct board board = case_board(_i, &random);
        moves += best_length(&board, TAQUIN_METRIC_SINGLE, CASE_NODES);
        their_slides +=
            length_of(puzzle_of(&board), TAQUIN_METRIC_SINGLE, CASE_NODES, TAQUIN_METRIC_MULTI);
        slides += best_length(&board, TAQUIN_METRIC_MULTI, CASE_NODES);
        for (int kind = 0; kind < 2; kind++)
            coloured[kind] += length_of(painted(&board, kind), TAQUIN_METRIC_SINGLE, CASE_NODES,
                                        TAQUIN_METRIC_SINGLE);
        board_free(&board);
    }
    check_not_much_longer(slides, 1.1, their_slides);
    check_not_much_longer(coloured[0], 1.25, moves);
    check_not_much_longer(coloured[1], 1.25, moves);
    if (CASES[_i].steps) check_not_much_longer(moves, 2, CASE_BOARDS * CASES[_i].steps);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, attempts_solve_every_size_goal_and_variant, 0, 10);
    tcase_add_loop_test(tests, large_boards_take_a_small_multiple_of_their_scatter, 0, 5);
    tcase_add_loop_test(tests, the_length_falls_smoothly_with_the_budget, 0, 4);
    tcase_add_loop_test(tests, an_easier_question_never_gets_a_much_longer_answer, 0, CASE_COUNT);
    tcase_add_test(tests, too_little_time_to_sort_a_board_still_pays);
    tcase_add_loop_test(tests, bounds_are_honest_however_little_the_time, 0, 12);
    tcase_add_loop_test(tests, a_light_scramble_of_a_big_board_is_proven, 0, 8);
}
