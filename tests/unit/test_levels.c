/* Boards of an exact scatter. */
#include "unit/unit.h"

#include "taquin.h"

#include <stdlib.h>
#include <string.h>

static taquin_puzzle *solved(int width, int height, const char *goal) {
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    taquin_spelling spelling = {.text = goal, .text_bytes = strlen(goal)};
    options.width = width;
    options.height = height;
    options.goal = &spelling;
    return taquin_puzzle_solved(&options, NULL);
}

/* Checks that all the boards come, are solvable and have the scatter. */
static taquin_deal *deal_levels(const taquin_puzzle *like, int64_t scatter, size_t count) {
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.scatter = scatter;
    options.count = count;
    taquin_deal *deal = taquin_scramble(NULL, like, &options, NULL);
    ck_assert_msg(deal && deal->count == count, "scatter %d", (int)scatter);
    size_t cells = (size_t)taquin_puzzle_width(like) * (size_t)taquin_puzzle_height(like);
    for (size_t i = 0; i < count; i++) {
        taquin_puzzle *level = taquin_puzzle_with_tiles(like, deal->tiles + i * cells, NULL);
        ck_assert(taquin_is_solvable(level) && taquin_scatter(level, NULL) == scatter);
        taquin_puzzle_free(level);
    }
    return deal;
}

START_TEST(every_scatter_up_to_the_mean_can_be_dealt) {
    static const struct {
        int width, height;
        const char *goal;
        int64_t mean, stride;
    } SIZES[] = {{2, 2, "blank-last", 3, 1},
                 {3, 2, "blank-first", 7, 1},
                 {3, 3, "snail", 14, 1},
                 {2, 9, "blank-last", 59, 1},
                 {5, 5, "blank-last", 77, 1},
                 {6, 6, "snail", 137, 1},
                 {128, 128, "blank-last", 1397931, 232988},
                 {3, 3, "a a a/b b b/c c _", 8, 1}};
    taquin_puzzle *like = solved(SIZES[_i].width, SIZES[_i].height, SIZES[_i].goal);
    for (int64_t scatter = SIZES[_i].mean; scatter > 0; scatter -= SIZES[_i].stride)
        taquin_deal_free(deal_levels(like, scatter, 2));
    taquin_puzzle_free(like);
}
END_TEST

START_TEST(levels_spread_over_the_whole_board_and_keep_their_seed) {
    taquin_puzzle *like = solved(6, 6, "blank-last");
    taquin_deal *deal = deal_levels(like, 30, 100);
    uint32_t checksum = 0;
    for (int cell = 0; cell < 36; cell++) {
        int moved = 0;
        for (int level = 0; level < 100; level++) {
            moved += deal->tiles[36 * level + cell] != cell;
            checksum = 31 * checksum + deal->tiles[36 * level + cell];
        }
        ck_assert_int_ge(moved, 15);
    }
    ck_assert_uint_eq(checksum, 2384784512U);
    taquin_deal_free(deal);
    taquin_puzzle_free(like);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_scatter_up_to_the_mean_can_be_dealt, 0, 8);
    tcase_add_test(tests, levels_spread_over_the_whole_board_and_keep_their_seed);
}
