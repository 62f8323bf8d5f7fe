/* The parts of beam search, each against a plain way of doing the same. */
#include "core/random.h"
#include "solvers/beam/beam.h"
#include "solvers/beam/distances.h"
#include "solvers/beam/evaluator_setup.h"
#include "solvers/beam/potential.h"
#include "solvers/beam/walker.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct setting {
    enum aim aim;
    taquin_metric metric;
    enum cpu_level cpu;
    size_t width;
    int threads;
};

static struct path beam_path(const struct board *board, struct setting setting) {
    taquin_budget given = TAQUIN_BUDGET_INIT;
    given.max_threads = setting.threads;
    struct budget budget;
    struct team team;
    budget_start(&budget, &given, TAQUIN_UNLIMITED);
    team_open(&team, &budget);
    struct attempt_limits limits = {.budget = &budget, .team = &team, .metric = setting.metric};
    struct path path = {0};
    beam_search(&(struct beam_request){board, setting.aim, &limits, setting.cpu, setting.width},
                &path);
    team_close(&team);
    ck_assert(!limits.out_of_memory && !limits.is_stopped);
    return path;
}

START_TEST(a_beam_that_holds_every_board_finds_a_shortest_solution) {
    uint64_t random = (uint64_t)_i;
    taquin_metric metric = _i % 2;
    struct board board = random_board(4, 2, 7, &random);
    struct path path =
        beam_path(&board, (struct setting){AIM_GOAL, metric, cpu_best_level(), 50000, 2});
    ck_assert(steps_solve(&board, path.steps, path.count));
    struct breadth breadth = breadth_search(4, 2, 7, metric);
    ck_assert_int_eq(steps_length(path.steps, path.count, metric),
                     breadth.distances[breadth_rank(board.tiles, 8)]);
    free(breadth.distances);
    path_free(&path);
    board_free(&board);
}
END_TEST

/* Row by row takes about three times the scatter. */
START_TEST(each_network_guides_a_beam_to_a_short_solution) {
    uint64_t random = 7;
    double length = 0;
    double scatter = 0;
    for (int round = 0; round < 3; round++) {
        struct board board = random_board(_i, _i, _i * _i - 1, &random);
        struct path path = beam_path(
            &board, (struct setting){AIM_GOAL, TAQUIN_METRIC_SINGLE, cpu_best_level(), 400, 1});
        scatter += (double)board_scatter(&board, NULL);
        length += (double)path.count;
        ck_assert(steps_solve(&board, path.steps, path.count));
        path_free(&path);
        board_free(&board);
    }
    ck_assert_double_lt(length / scatter, 1.5);
}
END_TEST

START_TEST(neither_the_processor_nor_the_threads_change_the_path) {
    static const struct {
        int width, height;
        enum aim aim;
    } cases[] = {{5, 4, AIM_GOAL}, {7, 6, AIM_GOAL}, {12, 11, AIM_SORT}, {6, 13, AIM_LINE}};
    uint64_t random = (uint64_t)_i;
    int width = cases[_i / 2].width;
    int height = cases[_i / 2].height;
    struct board board = cases[_i / 2].aim == AIM_LINE
                             ? walked_board(width, height, width * height - 1, 900, &random)
                             : random_board(width, height, width * height - 1, &random);
    struct setting setting = {cases[_i / 2].aim, _i % 2, CPU_PORTABLE, 3 * CHUNK_LEAVES + 5, 1};
    struct path plain = beam_path(&board, setting);
    ck_assert_uint_gt(plain.count, 0);
    for (setting.threads = 3; setting.cpu <= cpu_best_level(); setting.cpu++) {
        struct path other = beam_path(&board, setting);
        ck_assert_uint_eq(plain.count, other.count);
        ck_assert_mem_eq(plain.steps, other.steps, plain.count);
        path_free(&other);
    }
    path_free(&plain);
    board_free(&board);
}
END_TEST

/* The guess as nnue.h defines it, in moves. */
static double plain_guess(const struct nnue *nnue, const uint16_t *tiles) {
    double units[NNUE_UNITS] = {0};
    double guess = 0;
    for (int cell = 0; cell < nnue->cells; cell++) {
        bool is_blank = tiles[cell] == nnue->cells - 1;
        int feature = tiles[cell] * nnue->cells + (is_blank ? 0 : cell);
        guess += nnue->direct[feature];
        for (int unit = 0; unit < NNUE_UNITS; unit++) units[unit] += nnue->hidden[feature].at[unit];
        for (int other = 0; other < cell && !is_blank; other++) {
            const int16_t *factors[2];
            for (int axis = 0; axis < 2; axis++)
                factors[axis] =
                    nnue->across[nnue_code(nnue, axis, tiles[cell], cell) * nnue->codes +
                                 nnue_code(nnue, axis, tiles[other], other)]
                        .at;
            for (int i = 0; i < NNUE_RANK; i++)
                guess += (double)(factors[1][i] * factors[0][i ^ 1]) / (1 << NNUE_PAIR_SHIFT);
        }
    }
    for (int unit = 0; unit < NNUE_UNITS; unit++)
        if (units[unit] > 0) guess += unit < NNUE_UNITS / 2 ? units[unit] : -units[unit];
    return guess / NNUE_SCALE;
}

static double score_from_nothing(const struct board *board, enum aim aim) {
    struct evaluator eval;
    ck_assert(evaluator_init(&eval, board, aim, TAQUIN_METRIC_SINGLE));
    double score = eval.nnue.side ? NNUE_SCALE * plain_guess(&eval.nnue, board->tiles)
                                  : (double)distances_score(&eval);
    evaluator_free(&eval);
    return score;
}

/* A beam of one leaf takes a random child each time. The network's changes are rounded. */
START_TEST(scores_kept_move_by_move_are_those_made_from_nothing) {
    static const int sides[] = {5, 6, 7, 8, 11, 12};
    enum { MOST_MOVES = 2 * MAX_SLIDE };
    uint64_t random = (uint64_t)_i;
    int side = sides[_i / 2];
    enum aim aim = side == 12 ? AIM_LINE : AIM_GOAL;
    struct board board = walked_board(side, side, side * side - 1, 40 * side, &random);
    struct evaluator eval;
    ck_assert(evaluator_init(&eval, &board, aim, _i % 2));
    struct walker *walker = aligned_alloc(64, sizeof *walker + 64 * (size_t)eval.cells);
    int32_t *flat = calloc((size_t)eval.cells, sizeof *flat);
    void *memory = calloc(1, tree_bytes(1));
    struct ranking ranking = {.potential = flat};
    struct tree tree;
    tree_start(&tree, memory, 1, walker_portable.start(&eval, walker, &ranking.base));
    struct board walked;
    ck_assert(board_copy(&walked, &board));
    for (int made = 0; made < 300; made++) {
        struct beam_node children[MOST_MOVES + STEP_COUNT];
        struct brood brood = {.children = children};
        walker_portable.expand(&eval, walker, &tree, 0, &ranking, &brood);
        struct beam_node child = tree.leaves[0] = children[random_below(&random, brood.count)];
        ck_assert(tree_grow(&tree, 1));
        for (int more = (uint8_t)child.origin / STEP_COUNT; more >= 0; more--)
            ck_assert(board_step(&walked, (int)(child.origin % STEP_COUNT)));
        ck_assert_double_eq_tol((double)(ranking.base + child.score),
                                score_from_nothing(&walked, aim),
                                eval.nnue.side ? NNUE_SCALE / 8.0 : 0.5);
    }
    for (int cell = 0; cell < side * side; cell++) walked.tiles[cell] = (uint16_t)cell;
    walked.blank = walked.goal_blank;
    ck_assert_double_eq_tol(score_from_nothing(&walked, aim), 0, 1.5);
    path_free(&tree.route);
    free(memory);
    free(flat);
    free(walker);
    evaluator_free(&eval);
    board_free(&walked);
    board_free(&board);
}
END_TEST

enum { TREE_LEAVES = 300, TREE_DEPTH = 700 };
typedef uint8_t whole_paths[TREE_LEAVES][TREE_DEPTH];

static void check_leaves(const struct tree *tree, whole_paths paths) {
    uint8_t path[TREE_DEPTH];
    const uint8_t *moves = tree->coding.moves;
    size_t span = tree->depth - tree->trunk;
    ck_assert_uint_le(span, TREE_MAX_SPAN);
    memcpy(path, tree->route.steps, tree->trunk);
    memcpy(path + tree->trunk, tree->chunks[0].head.moves, span);
    for (size_t leaf = 0; leaf < tree->leaf_count; leaf++) {
        size_t back = leaf ? tree->coding.backs[leaf] : 0;
        memcpy(path + tree->depth - back, moves, back);
        moves += back;
        const struct chunk *chunk = &tree->chunks[leaf / CHUNK_LEAVES];
        bool is_right =
            memcmp(path, paths[leaf], tree->depth) == 0 &&
            (leaf % CHUNK_LEAVES || (memcmp(chunk->head.moves, path + tree->trunk, span) == 0 &&
                                     tree->coding.moves + chunk->second_moves == moves));
        if (!is_right) ck_abort_msg("leaf %zu at depth %zu", leaf, tree->depth);
    }
}

/* With `_i` of 1 hardly a branch dies by itself, so the tree runs out of room and of span. */
START_TEST(the_tree_holds_the_paths_that_it_was_given) {
    static whole_paths paths[2];
    uint64_t random = 3;
    void *memory = calloc(1, tree_bytes(TREE_LEAVES));
    struct tree tree;
    tree_start(&tree, memory, TREE_LEAVES, (struct beam_node){0});
    for (size_t depth = 0; depth < TREE_DEPTH; depth++) {
        size_t most = tree_room(&tree) < TREE_LEAVES ? tree_room(&tree) : TREE_LEAVES;
        size_t count = 0;
        for (uint32_t parent = 0; parent < tree.leaf_count; parent++) {
            uint32_t children = _i ? 1 + (depth < 7) : random_below(&random, 4) + !count;
            for (; children > 0 && count < most; children--)
                tree.leaves[count++] =
                    (struct beam_node){.rank = (int32_t)random_below(&random, 99),
                                       .origin = parent << MOVE_BITS | random_below(&random, 32)};
        }
        ck_assert(tree_grow(&tree, count));
        for (size_t leaf = 0; leaf < tree.leaf_count; leaf++) {
            uint32_t origin = tree.leaves[leaf].origin;
            memcpy(paths[depth % 2][leaf], paths[(depth + 1) % 2][origin >> MOVE_BITS], depth);
            paths[depth % 2][leaf][depth] = (uint8_t)origin;
        }
        check_leaves(&tree, paths[depth % 2]);
    }
    path_free(&tree.route);
    free(memory);
}
END_TEST

/* On average over a line, a step of the blank must then cost no more than the step back. */
START_TEST(the_potential_cancels_the_slope_across_the_board) {
    uint64_t random = 5;
    struct board board = random_board(30, 20, 599, &random);
    struct evaluator eval;
    struct potential potential;
    ck_assert(evaluator_init(&eval, &board, AIM_SORT, TAQUIN_METRIC_SINGLE));
    ck_assert(potential_init(&potential, &eval));
    potential_update(&potential, &eval, eval.tiles);
    double slope = 0;
    double left = 0;
    for (int y = 0; y < board.height; y++) {
        int cell = evaluator_cell(&eval, y * board.width + 2);
        int32_t difference = distances_change(&eval, eval.tiles, 1, cell + 1, cell) -
                             distances_change(&eval, eval.tiles, 1, cell, cell + 1);
        slope += difference;
        left += difference + 2 * (potential.values[cell + 1] - potential.values[cell]);
    }
    ck_assert_double_gt(slope, 0);
    ck_assert_double_eq_tol(left, 0, slope / 100);
    potential_free(&potential);
    evaluator_free(&eval);
    board_free(&board);
}
END_TEST

void add_tests(TCase *tests) {
    if (cpu_best_level() < CPU_AVX512)
        fputs("SKIPPED the beam's kernels for levels that this processor lacks\n", stderr);
    tcase_add_loop_test(tests, a_beam_that_holds_every_board_finds_a_shortest_solution, 0, 6);
    tcase_add_loop_test(tests, each_network_guides_a_beam_to_a_short_solution, NNUE_MIN_SIDE,
                        NNUE_MAX_SIDE + 1);
    tcase_add_loop_test(tests, neither_the_processor_nor_the_threads_change_the_path, 0, 8);
    tcase_add_loop_test(tests, scores_kept_move_by_move_are_those_made_from_nothing, 0, 12);
    tcase_add_loop_test(tests, the_tree_holds_the_paths_that_it_was_given, 0, 2);
    tcase_add_test(tests, the_potential_cancels_the_slope_across_the_board);
}
