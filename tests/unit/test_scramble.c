#include "core/puzzle.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const taquin_budget ENDLESS = TAQUIN_BUDGET_INIT;

static taquin_scramble_options asking(size_t count, int64_t length, taquin_metric metric) {
    return (taquin_scramble_options){.size = sizeof(taquin_scramble_options),
                                     .seed = "test",
                                     .count = count,
                                     .length = length,
                                     .metric = metric,
                                     .solvable = true,
                                     .budget = &ENDLESS};
}

static taquin_deal *deal_for(taquin_tables *tables, int width, int height, int home,
                             taquin_scramble_options options) {
    struct board board = walked_board(width, height, home, 0, &(uint64_t){0});
    taquin_puzzle *puzzle = puzzle_of(&board);
    taquin_deal *deal = taquin_scramble(tables, puzzle, &options, NULL);
    taquin_puzzle_free(puzzle);
    board_free(&board);
    ck_assert_ptr_nonnull(deal);
    return deal;
}

static struct board dealt_board(const taquin_deal *deal, size_t index, int width, int height,
                                int home) {
    struct board board = {width, height, 0, home, (uint16_t *)deal->tiles + index * width * height,
                          NULL};
    while (board.tiles[board.blank] != home) board.blank++;
    return board;
}

START_TEST(every_length_of_3x3_is_exact_and_knows_when_it_runs_out) {
    struct breadth breadth = breadth_search(3, 3, 8, _i);
    for (int length = 1; length <= 32; length++) {
        size_t existing = 0;
        for (size_t rank = 0; rank < breadth.count; rank++)
            existing += breadth.distances[rank] == length;
        taquin_deal *deal = deal_for(NULL, 3, 3, 8, asking(30, length, _i));
        ck_assert_uint_eq(deal->count, existing < 30 ? existing : 30);
        ck_assert_int_eq(deal->end, existing < 30 ? TAQUIN_NO_MORE_EXIST : TAQUIN_DEALT_ALL);
        for (size_t i = 0; i < deal->count; i++) {
            uint8_t *distance = &breadth.distances[breadth_rank(deal->tiles + 9 * i, 9)];
            ck_assert_int_eq(*distance, length);
            *distance = UNREACHED; /* so that a repeat fails */
        }
        taquin_deal_free(deal);
    }
    free(breadth.distances);
}
END_TEST

static void check_lengths(int width, int height, int home, taquin_scramble_options options) {
    taquin_deal *deal = deal_for(test_tables(), width, height, home, options);
    ck_assert_uint_eq(deal->count, options.count);
    for (size_t i = 0; i < deal->count; i++) {
        struct board board = dealt_board(deal, i, width, height, home);
        ck_assert_int_eq(proven_length(test_tables(), &board, options.metric, 1), options.length);
        ck_assert(!options.blank_home || board.blank == home);
    }
    taquin_deal_free(deal);
}

START_TEST(lengths_are_exact_on_larger_boards) {
    for (int length = 1; length <= 65; length++) check_lengths(4, 4, 15, asking(1, length, 0));
    for (int length = 1; length <= 26; length += 5) {
        check_lengths(9, 6, 20, asking(2, length, TAQUIN_METRIC_SINGLE));
        check_lengths(4, 3, 5, asking(2, length, TAQUIN_METRIC_MULTI));
        taquin_scramble_options at_home = asking(2, 2 * length + 2, TAQUIN_METRIC_SINGLE);
        at_home.blank_home = true;
        check_lengths(4, 4, 9, at_home);
    }
    check_lengths(5, 5, 24, asking(3, 9, TAQUIN_METRIC_MULTI));
}
END_TEST

/* With 358 degrees of freedom, chi-squared lies between these in all but one trial of 100,000. */
START_TEST(boards_without_a_length_are_uniform) {
    enum { BOARDS = 359, EACH = 50 };
    int counts[720] = {0};
    for (int round = 0; round < BOARDS * EACH; round++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", round);
        taquin_scramble_options options = asking(1, TAQUIN_UNLIMITED, 0);
        options.seed = seed;
        taquin_deal *deal = deal_for(NULL, 3, 2, 5, options);
        counts[breadth_rank(deal->tiles, 6)]++;
        taquin_deal_free(deal);
    }
    struct breadth breadth = breadth_search(3, 2, 5, TAQUIN_METRIC_SINGLE);
    double chi_squared = 0;
    for (int rank = 0; rank < 720; rank++) {
        bool is_dealt = rank > 0 && breadth.distances[rank] != UNREACHED;
        ck_assert(is_dealt == (counts[rank] > 0));
        if (is_dealt) chi_squared += (counts[rank] - EACH) * (counts[rank] - EACH) / (double)EACH;
    }
    ck_assert(chi_squared > 250 && chi_squared < 490);
    free(breadth.distances);
}
END_TEST

START_TEST(small_boards_run_out) {
    static const size_t existing[] = {359, 360, 59, 60};
    taquin_scramble_options options = asking(1000, TAQUIN_UNLIMITED, 0);
    options.solvable = _i % 2 == 0;
    options.blank_home = _i >= 2;
    taquin_deal *deal = deal_for(NULL, 3, 2, 1, options);
    ck_assert_uint_eq(deal->count, existing[_i]);
    for (size_t i = 0; i < deal->count; i++) {
        struct board board = dealt_board(deal, i, 3, 2, 1);
        ck_assert(board_is_solvable(&board) == options.solvable);
    }
    taquin_deal_free(deal);
}
END_TEST

START_TEST(a_deal_depends_on_neither_tables_nor_threads_nor_count) {
    taquin_budget threads = ENDLESS;
    threads.max_threads = 3;
    taquin_scramble_options fewer = asking(4, _i ? 14 : 34, _i);
    fewer.budget = &threads;
    taquin_deal *first = deal_for(test_tables(), 4, 4 - _i, 7, asking(9, fewer.length, _i));
    taquin_deal *second = deal_for(NULL, 4, 4 - _i, 7, fewer);
    ck_assert_mem_eq(first->tiles, second->tiles, sizeof(uint16_t) * 4 * 4 * (size_t)(4 - _i));
    taquin_deal_free(first);
    taquin_deal_free(second);
}
END_TEST

static bool dawdle(void *context) {
    (void)context;
    usleep(10000);
    return false;
}

START_TEST(the_time_limit_is_for_all_boards_or_for_each) {
    taquin_budget slow = TAQUIN_BUDGET_INIT;
    slow.should_stop = dawdle;
    slow.time_limit_ms = 1000;
    taquin_scramble_options options = asking(120, TAQUIN_UNLIMITED, TAQUIN_METRIC_SINGLE);
    options.budget = &slow;
    options.limit_is_per_board = _i;
    taquin_deal *deal = deal_for(NULL, 4, 4, 15, options);
    ck_assert_int_eq(deal->end, _i ? TAQUIN_DEALT_ALL : TAQUIN_OUT_OF_TIME);
    taquin_deal_free(deal);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_time_limit_is_for_all_boards_or_for_each, 0, 2);
    tcase_add_loop_test(tests, every_length_of_3x3_is_exact_and_knows_when_it_runs_out, 0, 2);
    tcase_add_test(tests, lengths_are_exact_on_larger_boards);
    tcase_add_test(tests, boards_without_a_length_are_uniform);
    tcase_add_loop_test(tests, small_boards_run_out, 0, 4);
    tcase_add_loop_test(tests, a_deal_depends_on_neither_tables_nor_threads_nor_count, 0, 2);
}
