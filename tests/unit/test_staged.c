#include "core/random.h"
#include "solvers/staged/staged.h"
#include "support/boards.h"
#include "unit/unit.h"

#include <stdlib.h>
#include <string.h>

/* Replays the stages, which must follow each other, cover every tile once, bring their tiles home
 * and never move those of an earlier stage. */
static bool stages_hold(const struct board *start, const struct path *path,
                        const struct stages *stages) {
    struct board board;
    bool *finished = calloc((size_t)board_cells(start), sizeof *finished);
    if (!finished || !board_copy(&board, start)) abort();
    bool holds = true;
    size_t made = 0;
    size_t tiles = 0;
    for (const taquin_stage *stage = stages->list; stage < stages->list + stages->count; stage++) {
        holds &= stage->first_step == made;
        for (size_t i = 0; i < stage->step_count; i++)
            holds &= board_step(&board, path->steps[made++]) && !finished[board.blank];
        for (size_t i = 0; i < stage->tile_count; i++, tiles++) {
            int tile = stage->tiles[i];
            holds &= board.tiles[tile] == tile && !finished[tile] && tile != board.goal_blank;
            finished[tile] = true;
        }
    }
    free(finished);
    board_free(&board);
    return holds && made == path->count && tiles + 1 == (size_t)board_cells(start);
}

/* Frees the board, and returns the solution's length. */
static size_t check_staged(struct board board) {
    struct path path = {0};
    struct stages stages = {0};
    ck_assert_msg(staged_solve(NULL, &board, NULL, &path, &stages) &&
                      steps_solve(&board, path.steps, path.count) &&
                      stages_hold(&board, &path, &stages),
                  "%dx%d, blank's home %d", board.width, board.height, board.goal_blank);
    size_t length = path.count;
    path_free(&path);
    stages_free(&stages);
    board_free(&board);
    return length;
}

START_TEST(every_small_size_and_goal_is_solved) {
    uint64_t random = (uint64_t)_i;
    for (int height = 2; height <= 8; height++)
        for (int home = 0; home < _i * height; home++) {
            for (int round = 0; round < 12; round++) {
                check_staged(random_board(_i, height, home, &random));
                check_staged(walked_board(_i, height, home, 3 * round + 1, &random));
            }
            ck_assert_uint_eq(check_staged(walked_board(_i, height, home, 0, &random)), 0);
        }
}
END_TEST

START_TEST(large_and_thin_boards_are_solved) {
    static const int sizes[][2] = {{2, 255}, {255, 2}, {3, 200}, {255, 9}, {31, 47}, {100, 100}};
    uint64_t random = (uint64_t)_i;
    int home = (int)random_below(&random, (uint32_t)(sizes[_i][0] * sizes[_i][1]));
    check_staged(random_board(sizes[_i][0], sizes[_i][1], home, &random));
}
END_TEST

/* Iterative deepening over plain boards, trying steps in order: slow, but plainly the rule. */
// NOLINTNEXTLINE(misc-no-recursion): a level for each step of one stage
static bool first_shortest(struct board *board, const taquin_stage *stage, int last, size_t left,
                           uint8_t *steps) {
    size_t needed = 0;
    for (int cell = 0; cell < 16; cell++)
        for (size_t i = 0; i < stage->tile_count; i++)
            if (board->tiles[cell] == stage->tiles[i])
                needed += (size_t)board_cell_distance(board, cell, stage->tiles[i]);
    if (needed == 0 || needed > left) return needed == 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        if (step == step_opposite(last)) continue;
        if (board_neighbour(board, board->blank, step) < stage->tiles[0]) continue;
        board_step(board, step);
        *steps = (uint8_t)step;
        if (first_shortest(board, stage, step, left - 1, steps + 1)) return true;
        board_step(board, step_opposite(step));
    }
    return false;
}

START_TEST(classic_stages_are_the_first_shortest) {
    static const int first_tiles[] = {0, 1, 2, 4, 5, 6, 8};
    uint64_t random = (uint64_t)_i;
    struct board board = walked_board(4, 4, 15, 40, &random);
    struct path path = {0};
    struct stages stages = {0};
    ck_assert(staged_solve(NULL, &board, NULL, &path, &stages));
    ck_assert_uint_eq(stages.count, 7);
    for (size_t i = 0; i < stages.count; i++) {
        const taquin_stage *stage = &stages.list[i];
        ck_assert_int_eq(stage->tiles[0], first_tiles[i]);
        uint8_t steps[64];
        size_t length = 0;
        while (!first_shortest(&board, stage, STEP_COUNT, length, steps)) length++;
        ck_assert_uint_eq(stage->step_count, length);
        ck_assert_mem_eq(path.steps + stage->first_step, steps, length);
    }
    path_free(&path);
    stages_free(&stages);
    board_free(&board);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_small_size_and_goal_is_solved, 2, 9);
    tcase_add_loop_test(tests, large_and_thin_boards_are_solved, 0, 6);
    tcase_add_loop_test(tests, classic_stages_are_the_first_shortest, 0, 8);
}
