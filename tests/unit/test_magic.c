#include "support/breadth.h"
#include "support/solving.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOARDS = 40320 };

struct visit {
    char board[9], moves[32];
};

static size_t rank_of(const char *board) {
    uint16_t tiles[8];
    for (int i = 0; i < 8; i++) tiles[i] = (uint16_t)board[i];
    return breadth_rank(tiles, 8);
}

/* A queue that tries A, B and C in turn reaches each board first by its alphabetically first way.
 */
static struct visit *visit_all(const char *start) {
    static const char *const operations[] = {"87654321", "41236785", "17245368"};
    struct visit *queue = calloc(BOARDS, sizeof *queue);
    bool *seen = calloc(BOARDS, sizeof *seen);
    if (!queue || !seen) abort();
    memcpy(queue->board, start, 8);
    seen[rank_of(start)] = true;
    for (size_t head = 0, tail = 1; head < tail; head++)
        for (int operation = 0; operation < 3; operation++) {
            struct visit next = queue[head];
            for (int i = 0; i < 8; i++)
                next.board[i] = queue[head].board[operations[operation][i] - '1'];
            next.moves[strlen(next.moves)] = (char)('A' + operation);
            if (!seen[rank_of(next.board)]) queue[tail++] = next;
            seen[rank_of(next.board)] = true;
        }
    free(seen);
    return queue;
}

static const char *moves_for(const char *start, const char *target, taquin_magic_options options) {
    static char moves[256];
    options.start = start ? &(taquin_spelling){.text = start, .text_bytes = strlen(start)} : NULL;
    taquin_magic *magic = taquin_magic_read(
        &(taquin_spelling){.text = target, .text_bytes = strlen(target)}, &options, NULL);
    taquin_magic_result *result = magic ? taquin_magic_solve(test_tables(), magic, NULL) : NULL;
    snprintf(moves, sizeof moves, "%s",
             !result                           ? "refused"
             : result->status == TAQUIN_SOLVED ? result->moves
                                               : "unsolvable");
    taquin_magic_result_free(result);
    taquin_magic_free(magic);
    return moves;
}

static const taquin_magic_options DEFAULTS = TAQUIN_MAGIC_OPTIONS_INIT;

START_TEST(every_target_gets_the_first_shortest_way) {
    const char *start = _i ? "hcafbdge" : "12345678";
    struct visit *visits = visit_all(start);
    size_t wrong = 0;
    for (size_t i = 0; i < BOARDS; i++)
        wrong += strcmp(moves_for(start, visits[i].board, DEFAULTS), visits[i].moves) != 0;
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(strlen(visits[BOARDS - 1].moves), 22);
    free(visits);
}
END_TEST

START_TEST(rows_are_read_as_pictured_in_either_order) {
    taquin_magic_options rows = DEFAULTS;
    rows.order = TAQUIN_ROWS;
    ck_assert_str_eq(moves_for(NULL, "2 6 8 4\n1 3 7 5", DEFAULTS), "BCABCCB");
    ck_assert_str_eq(moves_for("1234/8765", "2684/1375", rows), "BCABCCB");
    ck_assert_str_eq(moves_for(NULL, "56781234", rows), "A");
    ck_assert_str_eq(moves_for(NULL, "41238567", rows), "B");
    ck_assert_str_eq(moves_for(NULL, "16245738", rows), "C");
    ck_assert_str_eq(moves_for(NULL, "12/34/56/78", DEFAULTS), "refused");
}
END_TEST

START_TEST(other_operations_replace_the_three) {
    const taquin_magic_operation operations[] = {{'Z', {2, 3, 4, 5, 6, 7, 8, 1}},
                                                 {'P', {2, 1, 3, 4, 5, 6, 7, 8}},
                                                 {'Q', {2, 2, 3, 4, 5, 6, 7, 8}}};
    taquin_magic_options options = {
        .size = sizeof options, .order = _i, .operations = operations, .operation_count = 1};
    ck_assert_str_eq(moves_for(NULL, "45678123", options), "ZZZ");
    ck_assert_str_eq(moves_for(NULL, "21345678", options), "unsolvable");
    options.operation_count = 2;
    ck_assert_str_eq(moves_for(NULL, "13456782", options), "PZ");
    options.operation_count = 3;
    ck_assert_str_eq(moves_for(NULL, "13456782", options), "refused");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_target_gets_the_first_shortest_way, 0, 2);
    tcase_add_test(tests, rows_are_read_as_pictured_in_either_order);
    tcase_add_loop_test(tests, other_operations_replace_the_three, 0, 2);
}
