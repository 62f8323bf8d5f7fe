/* Pattern databases, and the search on them, in the shapes of the optional tables but with layouts
 * small enough to build in a moment. */
#include "runtime/pages.h"
#include "support/boards.h"
#include "support/solving.h"
#include "tables/catalogue.h"
#include "unit/unit.h"

#include <string.h>

#define SINGLE TAQUIN_METRIC_SINGLE
#define MULTI TAQUIN_METRIC_MULTI

enum { MAX_LAYOUTS = 2 };

/* Of up to nine cells. A comment names the real table of that shape. */
static const struct layout TINY[][MAX_LAYOUTS + 1] = {
    {{SINGLE, "AAB/Cdb/Cdd"}},                      /* 5x5: four patterns, and their transpose */
    {{SINGLE, "ABCC/ABcc"}, {SINGLE, "AABB/CCbc"}}, /* 5x4: two layouts of three */
    {{SINGLE, "AABB/AAbb"}, {SINGLE, "BAAB/BAab"}}, /* 5x3 and 8x2: two layouts of two */
    {{SINGLE, "ABCD/ABcd"}},                        /* a pattern of one tile, and no transpose */
    {{MULTI, "AA.B/AAbb"}},                         /* 4x4-multi: a tile in no pattern */
};

/* Beyond breadth-first search. Over 16 cells, a board no longer fits one word. */
static const struct layout WIDE[][MAX_LAYOUTS + 1] = {
    {{SINGLE, "AAABB/AABBB/CCddd/CCcdd"}, {SINGLE, "AAAAA/BBCCC/BBccd/BDddd"}},
    {{SINGLE, "AABBCCDD/AABBccdd"}, {SINGLE, "ABBCCDDA/ABBCcdda"}},
    {{MULTI, "AAA./AA../..bb/.Bbb"}},
    {{SINGLE, "AABB/AABB/CCdd/CCdd"}},
};

static struct pdb_set *set_for(taquin_tables *tables, const struct layout *layout) {
    int kind = table_kind_for(layout_width(layout), layout_height(layout), layout->metric);
    return (struct pdb_set *)tables_pdb_set(tables, kind);
}

static taquin_code check_entries(const struct pdb_set *pdb_set, int threads) {
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = threads;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    return pdb_set_check(pdb_set, &budget);
}

START_TEST(lengths_are_true_for_every_goal_and_either_way_round) {
    const struct layout *layouts = TINY[_i];
    taquin_tables *tables = tables_with(layouts);
    ck_assert_int_eq(check_entries(set_for(tables, layouts), 1), TAQUIN_OK);
    int width = layout_width(layouts);
    int height = layout_height(layouts);
    for (int home = 0; home < width * height; home++) {
        check_against_breadth(tables, width, height, home, layouts->metric, 151);
        if (width != height)
            check_against_breadth(tables, height, width, home, layouts->metric, 151);
    }
    taquin_tables_close(tables);
}
END_TEST

START_TEST(wider_boards_agree_with_the_search_that_has_no_tables) {
    const struct layout *layouts = WIDE[_i];
    taquin_tables *tables = tables_with(layouts);
    int sides[] = {layout_width(layouts), layout_height(layouts)};
    uint64_t random = 1;
    for (int turned = 0; turned < 2; turned++)
        for (int home = 0; home < sides[0] * sides[1]; home++) {
            struct board board = walked_board(sides[turned], sides[!turned], home,
                                              layouts->metric == MULTI ? 20 : 44, &random);
            int64_t length = proven_length(NULL, &board, layouts->metric, 1);
            ck_assert_int_ge(length, 0);
            ck_assert_int_eq(proven_length(tables, &board, layouts->metric, 1 + home % 3), length);
            board_free(&board);
        }
    taquin_tables_close(tables);
}
END_TEST

/* The first has unreachable entries, since its pattern holds every tile. */
static const struct layout FLIPPED[][2] = {
    {{SINGLE, "AAA/AAa"}}, {{SINGLE, "AAB/Cdb/Cdd"}}, {{MULTI, "AAB/Abb"}}};

START_TEST(any_flipped_bit_is_found) {
    taquin_tables *tables = tables_with(FLIPPED[_i]);
    struct pdb_set *pdb_set = set_for(tables, FLIPPED[_i]);
    struct table_image sealed = pdb_set->image;
    struct table_image copy = {.bytes = pages_allocate(sealed.size), .size = sealed.size};
    memcpy(copy.bytes, sealed.bytes, sealed.size);
    pages_free(sealed.bytes, sealed.size);
    pdb_set_attach(pdb_set, copy);
    uint64_t *words = (uint64_t *)pdb_set->patterns[0].words;
    size_t missed = 0;
    for (size_t bit = 0; bit < 8 * pdb_bytes(pdb_set->patterns[0].index); bit++) {
        words[bit / 64] ^= UINT64_C(1) << bit % 64;
        missed += check_entries(pdb_set, 1) != TAQUIN_BAD_TABLE;
        words[bit / 64] ^= UINT64_C(1) << bit % 64;
    }
    ck_assert_uint_eq(missed, 0);
    ck_assert_int_eq(check_entries(pdb_set, 3), TAQUIN_OK);
    taquin_tables_close(tables);
}
END_TEST

static bool stop_at_once(void *context) {
    (void)context;
    return true;
}

START_TEST(a_stopped_check_gives_no_verdict) {
    taquin_tables *tables = tables_with(TINY[0]);
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.should_stop = stop_at_once;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    ck_assert_int_eq(pdb_set_check(set_for(tables, TINY[0]), &budget), TAQUIN_STOPPED);
    taquin_tables_close(tables);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, lengths_are_true_for_every_goal_and_either_way_round, 0,
                        sizeof TINY / sizeof *TINY);
    tcase_add_loop_test(tests, wider_boards_agree_with_the_search_that_has_no_tables, 0,
                        sizeof WIDE / sizeof *WIDE);
    tcase_add_loop_test(tests, any_flipped_bit_is_found, 0, sizeof FLIPPED / sizeof *FLIPPED);
    tcase_add_test(tests, a_stopped_check_gives_no_verdict);
}
