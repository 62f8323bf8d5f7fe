/* The parts of beam search, each against a plain way of doing the same. */
#include "core/random.h"
#include "solvers/beam/beam.h"
#include "solvers/beam/evaluator_setup.h"
#include "solvers/beam/local_change.h"
#include "solvers/beam/potential.h"
#include "solvers/beam/walker.h"
#include "solvers/beam/weights.h"
#include "solvers/staged/rotations.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum score { NETWORK, PAIRS, SQUARES };

static struct scoring scoring_of(enum score score, const struct board *board,
                                 taquin_metric metric) {
    if (score == NETWORK) return weights_of_network(board->width, board->height, metric);
    return score == PAIRS ? weights_of_local_score(metric) : (struct scoring){0};
}

struct setting {
    enum score score;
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
    beam_search(&(struct beam_request){board, scoring_of(setting.score, board, setting.metric),
                                       &limits, setting.cpu, setting.width, NULL, NULL},
                &path);
    team_close(&team);
    ck_assert(!limits.out_of_memory);
    return path;
}

START_TEST(a_beam_that_holds_every_board_finds_a_shortest_solution) {
    uint64_t random = (uint64_t)_i;
    taquin_metric metric = _i % 2;
    struct board board = random_board(4, 2, 7, &random);
    struct path path = beam_path(
        &board, (struct setting){_i < 4 ? NETWORK : PAIRS, metric, cpu_best_level(), 50000, 2});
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
            &board, (struct setting){NETWORK, TAQUIN_METRIC_SINGLE, cpu_best_level(), 400, 1});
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
        enum score score;
    } cases[] = {
        {5, 4, NETWORK}, {5, 5, NETWORK}, {18, 17, SQUARES}, {6, 13, PAIRS}, {9, 8, PAIRS}};
    uint64_t random = (uint64_t)_i;
    int width = cases[_i / 2].width;
    int height = cases[_i / 2].height;
    struct board board = random_board(width, height, width * height - 1, &random);
    /* The last case has three colours. Each thread undoes other trades of homes. */
    uint16_t colours[9 * 8];
    for (int cell = 0; cell < 9 * 8; cell++)
        colours[cell] = cell == board.goal_blank ? 3 : cell % 7 % 3;
    struct open_goal goal = {colours, colours};
    if (width == 9) board.open = &goal;
    struct setting setting = {cases[_i / 2].score, _i % 2, CPU_PORTABLE, 3 * CHUNK_LEAVES + 5, 1};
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

/* The local score as local.h defines it, for the tiles put on one by one. */
static double plain_local_score(const struct board *board, const struct pair_weights *pairs) {
    double score = 0;
    uint8_t codes[TAQUIN_MAX_SIDE] = {0};
    for (int cell = 0; cell < board_cells(board); cell++) {
        int place[2] = {cell / board->width, cell % board->width};
        int offset[2] = {board->tiles[cell] / board->width - place[0],
                         board->tiles[cell] % board->width - place[1]};
        if (cell == board->blank) continue;
        score += LOCAL_SCALE * (offset[0] * offset[0] + offset[1] * offset[1]);
        codes[cell] = local_code_part(0, offset[0]) + local_code_part(1, offset[1]);
        for (int i = 0; pairs && i < LOCAL_NEIGHBOURS; i++) {
            int y = place[0] + NEIGHBOURS[i][0];
            int x = place[1] + NEIGHBOURS[i][1];
            bool is_wall = y < 0 || y >= board->height || x < 0 || x >= board->width;
            score += pairs->at[codes[cell]][i][is_wall ? CODE_WALL : codes[y * board->width + x]];
        }
    }
    return score;
}

static double score_from_nothing(const struct board *board, struct scoring scoring) {
    return scoring.nnue.side ? NNUE_SCALE * plain_guess(&scoring.nnue, board->tiles)
                             : plain_local_score(board, scoring.pairs);
}

/* A beam of one leaf takes a random child each time. The network's changes are rounded. */
START_TEST(scores_kept_move_by_move_are_those_made_from_nothing) {
    static const int sides[] = {5, 6, 7, 8, 11, 12};
    enum { MOST_MOVES = 2 * MAX_SLIDE };
    uint64_t random = (uint64_t)_i;
    int side = sides[_i / 2];
    struct board board = walked_board(side, side, side * side - 1, 40 * side, &random);
    struct evaluator eval;
    enum score score = weights_have_network(side, side, _i % 2) ? NETWORK
                       : side == 12                             ? SQUARES
                                                                : PAIRS;
    struct scoring scoring = scoring_of(score, &board, _i % 2);
    ck_assert(evaluator_init(&eval, &board, scoring, _i % 2));
    struct walker *walker = aligned_alloc(64, (walker_bytes(&eval) + 63) / 64 * 64);
    int32_t *flat = calloc((size_t)eval.cells, sizeof *flat);
    void *memory = calloc(1, tree_bytes(1));
    struct ranking ranking = {.potential = flat};
    struct tree tree;
    tree_start(&tree, memory, 1, (struct beam_node){.hash = eval.hash});
    ranking.base = walker_portable.start(&eval, walker);
    if (score != NETWORK) ranking.base += (int64_t)score_from_nothing(&board, scoring);
    struct board walked;
    ck_assert(board_copy(&walked, &board));
    for (int made = 0; made < 300; made++) {
        struct beam_node children[MOST_MOVES + STEP_COUNT];
        struct child_list list = {.children = children};
        walker_portable.expand(&eval, walker, &tree, 0, &ranking, &list);
        struct beam_node child = tree.leaves[0] = children[random_below(&random, list.count)];
        ck_assert(tree_grow(&tree, 1));
        for (int more = (uint8_t)child.origin / STEP_COUNT; more >= 0; more--)
            ck_assert(board_step(&walked, (int)(child.origin % STEP_COUNT)));
        ck_assert_double_eq_tol((double)(ranking.base + child.score),
                                score_from_nothing(&walked, scoring),
                                score == NETWORK ? NNUE_SCALE / 8.0 : 0.5);
    }
    for (int cell = 0; cell < side * side; cell++) walked.tiles[cell] = (uint16_t)cell;
    walked.blank = walked.goal_blank;
    if (score == NETWORK) ck_assert_double_eq_tol(score_from_nothing(&walked, scoring), 0, 1.5);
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
    ck_assert(evaluator_init(&eval, &board, (struct scoring){0}, TAQUIN_METRIC_SINGLE));
    ck_assert(potential_init(&potential, &eval));
    struct local_tile *tiles = &eval.tiles->local;
    potential_update(&potential, &eval, tiles);
    double slope = 0;
    double left = 0;
    for (int y = 0; y < board.height; y++) {
        int cell = evaluator_cell(&eval, y * board.width + 2);
        int32_t difference = local_change(&eval, false, tiles, 1, cell + 1, cell) -
                             local_change(&eval, false, tiles, 1, cell, cell + 1);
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

/* Replays the rotations that sort a board, and releases it. Returns the number of their steps. */
static size_t sort_by_rotations(struct board *board) {
    struct path path = {0};
    ck_assert(rotations_sort(board, &path));
    ck_assert_uint_eq(board_replay(board, path.steps, path.count), path.count);
    ck_assert_msg(board_is_solved(board), "%dx%d with the home on %d", board->width, board->height,
                  board->goal_blank);
    size_t count = path.count;
    path_free(&path);
    board_free(board);
    return count;
}

/* Neighbours are exchanged here and there, on boards of many shapes and goals. */
START_TEST(rotations_solve_stranded_tiles_in_few_moves) {
    uint64_t random = 9;
    for (int round = 0; round < 300; round++) {
        int width = 3 + (int)random_below(&random, 30);
        int height = 3 + (int)random_below(&random, 30);
        uint32_t cells = (uint32_t)(width * height);
        struct board board =
            walked_board(width, height, (int)random_below(&random, cells), round % 3, &random);
        for (int left = 2 + round % 4 * 2; left > 0;) {
            int cell = (int)random_below(&random, cells);
            int other = board_neighbour(&board, cell, (int)random_below(&random, STEP_COUNT));
            if (other < 0 || cell == board.blank || other == board.blank) continue;
            board_exchange(&board, cell, other);
            left--;
        }
        ck_assert_int_lt(sort_by_rotations(&board), 120 * (width + height));
    }
}
END_TEST

START_TEST(rotations_solve_any_board) {
    uint64_t random = 10;
    for (int round = 0; round < 500; round++) {
        int width = 3 + (int)random_below(&random, 5);
        int height = 3 + (int)random_below(&random, 5);
        int home = (int)random_below(&random, (uint32_t)(width * height));
        struct board board = random_board(width, height, home, &random);
        sort_by_rotations(&board);
    }
}
END_TEST

void add_tests(TCase *tests) {
    if (cpu_best_level() < CPU_AVX512)
        fputs("SKIPPED the beam's kernels for levels that this processor lacks\n", stderr);
    tcase_add_loop_test(tests, a_beam_that_holds_every_board_finds_a_shortest_solution, 0, 6);
    tcase_add_loop_test(tests, each_network_guides_a_beam_to_a_short_solution, NNUE_MIN_SIDE,
                        NNUE_MAX_SIDE + 1);
    tcase_add_loop_test(tests, neither_the_processor_nor_the_threads_change_the_path, 0, 10);
    tcase_add_loop_test(tests, scores_kept_move_by_move_are_those_made_from_nothing, 0, 12);
    tcase_add_loop_test(tests, the_tree_holds_the_paths_that_it_was_given, 0, 2);
    tcase_add_test(tests, rotations_solve_stranded_tiles_in_few_moves);
    tcase_add_test(tests, rotations_solve_any_board);
    tcase_add_test(tests, the_potential_cancels_the_slope_across_the_board);
}
