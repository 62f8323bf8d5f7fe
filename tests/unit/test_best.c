#include "core/random.h"
#include "solvers/best/attempt.h"
#include "solvers/best/beam.h"
#include "solvers/staged.h"
#include "support/boards.h"
#include "support/solving.h"
#include "unit/unit.h"

/* A pace that is already behind, so that the beam is at its narrowest whatever the machine. */
static struct pace hurried_pace(struct budget *budget, taquin_metric metric) {
    budget_start(budget, NULL, TAQUIN_UNLIMITED);
    return (struct pace){.budget = budget, .metric = metric, .memory_bytes = 16 << 20};
}

/* Frees the board, and returns the attempt's length. */
static size_t check_attempt(struct board board, unsigned variant, taquin_metric metric) {
    struct budget budget;
    struct pace pace = hurried_pace(&budget, metric);
    struct path path = {0};
    ck_assert_msg(board_is_solved(&board) || (attempt_solve(&board, variant, &pace, &path) &&
                                              steps_solve(&board, path.steps, path.count)),
                  "%dx%d, blank's home %d", board.width, board.height, board.goal_blank);
    size_t length = path.count;
    path_free(&path);
    board_free(&board);
    return length;
}

START_TEST(attempts_solve_every_size_goal_and_variant) {
    static const int sides[] = {2, 3, 4, 5, 6, 7, 9, 12, 17, 30};
    uint64_t random = (uint64_t)_i;
    for (unsigned i = 0; i < sizeof sides / sizeof *sides; i++) {
        int home = (int)random_below(&random, (uint32_t)(sides[_i] * sides[i]));
        check_attempt(random_board(sides[_i], sides[i], home, &random), i + (unsigned)_i,
                      i % 3 == 0);
        check_attempt(walked_board(sides[_i], sides[i], home, 1 + 7 * (int)i, &random), i, i % 2);
    }
}
END_TEST

START_TEST(sorting_a_large_board_first_pays) {
    uint64_t random = 1;
    struct board board = random_board(50, 50, 50 * 50 - 1, &random);
    struct path staged = {0};
    ck_assert(staged_solve(NULL, &board, &staged, NULL));
    ck_assert_uint_lt(check_attempt(board, 0, TAQUIN_METRIC_SINGLE), staged.count * 9 / 10);
    path_free(&staged);
}
END_TEST

static struct path beam_path(const struct board *board, taquin_metric metric, enum cpu_level cpu) {
    struct budget budget;
    struct pace pace = hurried_pace(&budget, metric);
    struct path path = {0};
    beam_search(&(struct beam_request){board, &pace, cpu, 2000}, &path);
    return path;
}

/* Random boards need about 101, 185 and 300 moves, and row by row takes more than twice that. */
START_TEST(the_networks_guide_a_beam_close_to_the_optimum) {
    static const size_t most[] = {115, 215, 365};
    uint64_t random = 7;
    size_t total = 0;
    for (int round = 0; round < 4; round++) {
        struct board board = random_board(_i, _i, _i * _i - 1, &random);
        struct path path = beam_path(&board, TAQUIN_METRIC_SINGLE, cpu_best_level());
        ck_assert(steps_solve(&board, path.steps, path.count));
        total += path.count;
        path_free(&path);
        board_free(&board);
    }
    ck_assert_uint_lt(total / 4, most[_i - 5]);
}
END_TEST

START_TEST(the_portable_kernel_does_the_same) {
    uint64_t random = (uint64_t)_i;
    struct board board = random_board(4 + _i, 5, 5 * (4 + _i) - 1, &random);
    struct path portable = beam_path(&board, _i % 2, CPU_PORTABLE);
    struct path fastest = beam_path(&board, _i % 2, cpu_best_level());
    ck_assert_uint_eq(portable.count, fastest.count);
    ck_assert_mem_eq(portable.steps, fastest.steps, portable.count);
    path_free(&portable);
    path_free(&fastest);
    board_free(&board);
}
END_TEST

static taquin_result *solve_best(taquin_tables *tables, const struct board *board,
                                 taquin_metric metric, int64_t time_limit_ms, int64_t max_moves) {
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.time_limit_ms = time_limit_ms;
    budget.max_threads = 2;
    taquin_solve_options options = {sizeof options, TAQUIN_BEST, metric, max_moves,
                                    &budget,        0,           NULL,   false};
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

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, attempts_solve_every_size_goal_and_variant, 0, 10);
    tcase_add_test(tests, sorting_a_large_board_first_pays);
    tcase_add_loop_test(tests, the_networks_guide_a_beam_close_to_the_optimum, 5, 8);
    tcase_add_loop_test(tests, the_portable_kernel_does_the_same, 0, 6);
    tcase_add_loop_test(tests, bounds_are_honest_however_little_the_time, 0, 12);
    tcase_add_loop_test(tests, a_light_scramble_of_a_big_board_is_proven, 0, 8);
}
