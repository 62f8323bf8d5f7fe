/* Proofs with the real table 5x5, which `make test-5x5` builds. */
#include "solvers/ida/optimal.h"
#include "support/boards.h"
#include "support/samples.h"
#include "support/solving.h"
#include "unit/unit.h"

/* Four of Korf and Felner's 50 (2002), turned to the goal with the blank last. */
static const struct {
    const char *numbers;
    int length;
} PUBLISHED[] = {
    {"2 24 19 14 3 16 11 6 10 5 7 20 17 1 4 9 0 22 15 13 18 12 21 8 23", 82},
    {"6 7 23 2 5 15 18 19 10 4 9 12 3 21 20 0 11 13 14 24 1 17 16 8 22", 81},
    {"9 6 20 10 12 21 5 19 7 8 16 24 23 2 3 4 11 14 17 18 0 13 1 22 15", 96},
    {"12 3 9 22 1 18 24 4 14 19 21 5 15 0 10 8 13 6 2 17 7 23 16 20 11", 95},
};

static taquin_tables *tables_with_5x5(void) {
    static taquin_tables *tables;
    if (!tables) tables = tables_in("TAQUIN_TEST_TABLES");
    ck_assert(taquin_tables_load_stored(tables, "5x5", NULL, NULL));
    return tables;
}

/* By IDA* alone, and as users get it, with the beam beside it. */
START_TEST(published_boards_have_their_lengths) {
    struct board board = numbered_board(5, 5, PUBLISHED[_i].numbers);
    ck_assert_int_eq(proven_length(tables_with_5x5(), &board, TAQUIN_METRIC_SINGLE, 2),
                     PUBLISHED[_i].length);
    taquin_puzzle *puzzle = puzzle_of(&board);
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_OPTIMAL;
    options.budget = &(taquin_budget)TAQUIN_BUDGET_INIT;
    taquin_result *result = taquin_solve(tables_with_5x5(), puzzle, &options, NULL);
    ck_assert(result && result->optimal);
    ck_assert_int_eq(result->length, PUBLISHED[_i].length);
    taquin_result_free(result);
    taquin_puzzle_free(puzzle);
    board_free(&board);
}
END_TEST

START_TEST(every_goal_has_the_lengths_of_the_search_without_tables) {
    uint64_t random = 1;
    for (int i = 0; i < 100; i++) {
        struct board board = walked_board(5, 5, i % 25, 44, &random);
        int64_t length = proven_length(NULL, &board, TAQUIN_METRIC_SINGLE, 1);
        ck_assert_int_gt(length, 0);
        ck_assert_int_eq(proven_length(tables_with_5x5(), &board, TAQUIN_METRIC_SINGLE, 1), length);
        board_free(&board);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, published_boards_have_their_lengths, 0,
                        sizeof PUBLISHED / sizeof *PUBLISHED);
    tcase_add_test(tests, every_goal_has_the_lengths_of_the_search_without_tables);
}
