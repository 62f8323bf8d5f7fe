/* Proofs for goals that leave room, against breadth-first search from all boards that meet them. */
#include "core/puzzle.h"
#include "core/random.h"
#include "solvers/ida/kind_search.h"
#include "solvers/ida/labellings.h"
#include "solvers/ida/open_search.h"
#include "solvers/ida/optimal.h"
#include "solvers/ida/tuned_search.h"
#include "support/boards.h"
#include "support/open_goals.h"
#include "support/solving.h"
#include "tables/goal_cache.h"
#include "unit/unit.h"

#include <stdlib.h>

/* Width, height, goals, and the stride over the boards. */
static const int SIZES[][4] = {
    {2, 2, 60, 1}, {3, 2, 21, 1}, {2, 3, 14, 7}, {4, 2, 9, 397}, {3, 3, 4, 9001}};
enum { SIZE_COUNT = sizeof SIZES / sizeof *SIZES };

static void check_solved(taquin_tables *tables, const taquin_puzzle *puzzle, taquin_metric metric,
                         const struct open_case *open, int distance) {
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_OPTIMAL;
    options.metric = metric;
    taquin_result *result = taquin_solve(tables, puzzle, &options, NULL);
    bool is_right =
        result && (distance == UNREACHED ? result->status == TAQUIN_UNSOLVABLE
                                         : result->optimal && result->length == distance);
    for (int cell = 0; is_right && distance != UNREACHED && open->goal[cell]; cell++) {
        long label = strtol(taquin_puzzle_label(puzzle, result->reached[cell]), NULL, 10);
        is_right = open->goal[cell] == '?' || open->goal[cell] == (label ? 'a' + label - 1 : '_');
    }
    if (!is_right)
        ck_abort_msg("labels %s, goal %s: not %d moves", open->labels, open->goal, distance);
    taquin_result_free(result);
}

START_TEST(small_boards_have_their_true_lengths) {
    const int *size = SIZES[_i / 2];
    taquin_metric metric = _i % 2;
    uint64_t random = (uint64_t)_i;
    for (int goal = 0; goal < size[2]; goal++) {
        /* Steps of two, so that even a few goals go from no free cell to many. */
        int free_cells = (size[2] < 5 ? 2 * goal : goal) % (size[0] * size[1] + 1);
        struct open_case open = open_case_random(size[0], size[1], free_cells, &random);
        struct breadth breadth = open_case_search(&open, metric);
        for (size_t rank = 0; rank < breadth.count; rank += (size_t)size[3]) {
            taquin_puzzle *puzzle = open_case_puzzle(&open, &breadth, rank);
            check_solved(test_tables(), puzzle, metric, &open, breadth.distances[rank]);
            if (rank % 5 == 0) check_solved(NULL, puzzle, metric, &open, breadth.distances[rank]);
            taquin_puzzle_free(puzzle);
        }
        free(breadth.distances);
    }
}
END_TEST

static struct engine *given_engine;

static struct bounded_search *search_with_given_engine(const struct instance *instance) {
    return tuned_search_new(instance, given_engine, NULL);
}

/* The length by the engine for kinds, with a database of the first `count` kinds. */
static int64_t length_with_database(const struct board *board, taquin_metric metric, int count,
                                    struct goal_pdb **pdb, int64_t *heuristic) {
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    struct groups groups;
    ck_assert(groups_find(&groups, board));
    struct goal_lookup lookup = {0};
    uint16_t kinds[GOAL_PDB_MAX_KINDS];
    count = count < groups.count ? count : groups.count;
    for (int i = 0; i < count; i++) kinds[i] = groups.named[lookup.groups[i] = i].homes[0];
    if (!*pdb) ck_assert(goal_pdb_build(*pdb = goal_pdb_new(board, metric, kinds, count), &budget));
    lookup.pdb = *pdb;
    struct instance instance = {
        .board = board, .metric = metric, .max_length = INSTANCE_ANY_LENGTH, .budget = &budget};
    given_engine = kind_search_new(&instance, &groups, &lookup, 1);
    *heuristic = count == groups.count ? given_engine->heuristic : -1;
    struct answer answer = {0};
    ck_assert(proof_answer(&instance, search_with_given_engine, &answer) && answer.found);
    int64_t length = steps_length(answer.path.steps, answer.path.count, metric);
    groups_free(&groups);
    path_free(&answer.path);
    return length;
}

START_TEST(a_goals_database_is_admissible_and_exact_when_it_holds_every_kind) {
    uint64_t random = 7;
    int exact = 0;
    for (int goal = 0; goal < 12; goal++) {
        struct open_case open = open_case_random(4, 2, 2 + goal % 5, &random);
        struct breadth breadth = open_case_search(&open, _i);
        struct goal_pdb *pdb = NULL;
        for (size_t rank = 0; rank < breadth.count; rank += 263) {
            if (breadth.distances[rank] == 0 || breadth.distances[rank] == UNREACHED) continue;
            taquin_puzzle *puzzle = open_case_puzzle(&open, &breadth, rank);
            int64_t heuristic = 0;
            ck_assert_int_eq(
                length_with_database(&puzzle->board, _i, 1 + goal % 4, &pdb, &heuristic),
                breadth.distances[rank]);
            if (heuristic >= 0) ck_assert_int_eq(heuristic, breadth.distances[rank]);
            exact += heuristic >= 0;
            taquin_puzzle_free(puzzle);
        }
        goal_pdb_free(pdb);
        free(breadth.distances);
    }
    ck_assert_int_gt(exact, 100);
}
END_TEST

static int64_t length_by(bool by_kinds, const struct board *board, taquin_metric metric,
                         int threads) {
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = threads;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct instance instance = {.tables = test_tables(),
                                .board = board,
                                .metric = metric,
                                .max_length = INSTANCE_ANY_LENGTH,
                                .budget = &budget};
    struct answer answer = {0};
    ck_assert(by_kinds ? proof_answer(&instance, open_search_new, &answer)
                       : optimal_search(&instance, &answer));
    ck_assert(answer.found);
    ck_assert_int_eq(steps_length(answer.path.steps, answer.path.count, metric),
                     answer.lower_bound);
    path_free(&answer.path);
    return answer.lower_bound;
}

/* The two share no heuristic. Here the transposition table, the tiers and the threads all work. */
START_TEST(the_search_by_kinds_agrees_with_the_one_by_labellings) {
    static const int GOALS[][12] = {{1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 0},
                                    {1, 2, 3, 4, 5, -1, -1, -1, 9, -1, -1, -1}};
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 8; round++) {
        const int *goal = GOALS[round % 2];
        int board[12] = {0};
        for (int cell = 0; cell < 12; cell++) {
            int other = (int)random_below(&random, (uint32_t)cell + 1);
            board[cell] = board[other];
            board[other] = goal[cell] >= 0 ? goal[cell] : (cell + 1) % 12;
        }
        taquin_puzzle *puzzle = puzzle_of_labels(4, 3, board, goal);
        ck_assert_int_le(labellings_count(&puzzle->board), MAX_LABELLINGS);
        ck_assert_int_eq(length_by(true, &puzzle->board, _i, 1 + round / 4),
                         length_by(false, &puzzle->board, _i, 2 - round / 4));
        taquin_puzzle_free(puzzle);
    }
}
END_TEST

START_TEST(hints_and_lists_hold_every_shortest_way) {
    /* Either 1 may slide into the corner. */
    taquin_puzzle *puzzle = taquin_puzzle_parse("_ 1 2/1 3 4", "1 ? ?/? ? ?", NULL);
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_OPTIMAL;
    options.hint = true;
    options.max_solutions = 5;
    taquin_result *result = taquin_solve(test_tables(), puzzle, &options, NULL);
    ck_assert(result->length == 1 && result->solution_count == 2 && result->solutions_complete);
    ck_assert(result->next_count == 2 && result->next_complete);
    taquin_result_free(result);
    taquin_puzzle_free(puzzle);
}
END_TEST

static struct goal_pdb *plan_of_size(int tile, size_t entries) {
    taquin_puzzle *puzzle = taquin_puzzle_parse("1 2 3/4 5 6/7 8 0", "1 2 3/4 5 6/? ? ?", NULL);
    struct goal_pdb *pdb = goal_pdb_new(&puzzle->board, 0, &(uint16_t){(uint16_t)tile}, 1);
    pdb->entries = entries;
    taquin_puzzle_free(puzzle);
    return pdb;
}

START_TEST(the_cache_keeps_its_bound_and_what_is_in_use) {
    taquin_tables *tables = taquin_tables_open(NULL, NULL);
    struct goal_pdb *pdbs[3];
    for (int i = 0; i < 3; i++) pdbs[i] = plan_of_size(i, GOAL_CACHE_BYTES / 2);
    ck_assert(goal_cache_add(tables, pdbs[0]) && goal_cache_add(tables, pdbs[1]));
    ck_assert(!goal_cache_add(tables, pdbs[2]));
    goal_cache_hand_back(tables, pdbs[1]);
    ck_assert(goal_cache_add(tables, pdbs[2]));
    for (int i = 0; i < 3; i++) {
        struct goal_pdb *like = plan_of_size(i, 0);
        ck_assert_ptr_eq(goal_cache_take(tables, like), i == 1 ? NULL : pdbs[i]);
        goal_pdb_free(like);
    }
    taquin_tables_close(tables);
}
END_TEST

START_TEST(a_review_gives_the_true_distance_after_every_move) {
    taquin_metric metric = _i;
    uint64_t random = 20 + (uint64_t)_i;
    for (int goal = 0; goal < 24; goal++) {
        struct open_case open = open_case_random(3 + goal % 2, 2, goal % 6, &random);
        struct breadth breadth = open_case_search(&open, metric);
        int cells = open.width * open.height;
        /* The walk starts on a board that meets the goal, and so often passes others. */
        taquin_puzzle *puzzle = open_case_puzzle(&open, &breadth, 0);
        uint16_t tiles[BREADTH_MAX_CELLS];
        struct board board = breadth_board(&breadth, 0, tiles);
        uint8_t steps[40];
        int32_t expected[sizeof steps];
        for (size_t made = 0; made < sizeof steps;) {
            steps[made] = (uint8_t)random_below(&random, STEP_COUNT);
            if (board_step(&board, steps[made]))
                expected[made++] = breadth.distances[breadth_rank(tiles, cells)];
        }
        taquin_verify_options options = {sizeof options, metric, .review = true,
                                         .budget = &(taquin_budget)TAQUIN_BUDGET_INIT};
        taquin_moves moves = {.count = sizeof steps, .steps = steps};
        taquin_verdict *verdict = taquin_verify(test_tables(), puzzle, &moves, &options, NULL);
        ck_assert_int_eq(verdict->optimal_length, 0);
        ck_assert_mem_eq(verdict->distances, expected, sizeof expected);
        taquin_verdict_free(verdict);
        taquin_puzzle_free(puzzle);
        free(breadth.distances);
    }
}
END_TEST

static uint64_t nodes_for(const taquin_puzzle *puzzle, bool hint, size_t max_solutions) {
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_OPTIMAL;
    options.budget = &(taquin_budget)TAQUIN_BUDGET_INIT;
    options.max_nodes = 100000000;
    options.hint = hint;
    options.max_solutions = max_solutions;
    taquin_result *result = taquin_solve(test_tables(), puzzle, &options, NULL);
    ck_assert(result->status == TAQUIN_SOLVED && result->next_complete == hint);
    uint64_t nodes = result->nodes;
    taquin_result_free(result);
    return nodes;
}

/* The side; how many tiles the goal names, or 0 for all; and how many of the first are alike. */
static const int QUESTIONS[][3] = {{6, 1, 1},  {7, 2, 1}, {4, 4, 1}, {5, 3, 3},
                                   {4, 0, 12}, {4, 0, 3}, {4, 0, 6}};

START_TEST(hints_and_lists_cost_a_small_multiple_of_the_proof) {
    int side = QUESTIONS[_i][0];
    int named = QUESTIONS[_i][1];
    int alike = QUESTIONS[_i][2];
    uint64_t random = (uint64_t)_i;
    uint64_t totals[3] = {0};
    for (int round = 0; round < 3; round++) {
        struct board dealt = random_board(side, side, side * side - 1, &random);
        int board[49];
        int goal[49];
        for (int cell = 0; cell < side * side; cell++) {
            int tile = (dealt.tiles[cell] + 1) % (side * side);
            int wanted = (cell + 1) % (side * side);
            board[cell] = tile > 0 && tile <= alike ? 1 : tile;
            goal[cell] = wanted > 0 && wanted <= alike ? 1 : wanted;
            if (named && cell >= named) goal[cell] = -1;
        }
        taquin_puzzle *puzzle = puzzle_of_labels(side, side, board, goal);
        totals[0] += nodes_for(puzzle, false, 0);
        totals[1] += nodes_for(puzzle, true, 0);
        totals[2] += nodes_for(puzzle, false, 1);
        taquin_puzzle_free(puzzle);
        board_free(&dealt);
    }
    ck_assert_uint_le(totals[1], 6 * totals[0]);
    ck_assert_uint_le(totals[2], 12 * totals[0]);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_review_gives_the_true_distance_after_every_move, 0, 2);
    tcase_add_loop_test(tests, hints_and_lists_cost_a_small_multiple_of_the_proof, 0,
                        sizeof QUESTIONS / sizeof *QUESTIONS);
    tcase_add_loop_test(tests, small_boards_have_their_true_lengths, 0, 2 * SIZE_COUNT);
    tcase_add_loop_test(tests, a_goals_database_is_admissible_and_exact_when_it_holds_every_kind, 0,
                        2);
    tcase_add_loop_test(tests, the_search_by_kinds_agrees_with_the_one_by_labellings, 0, 2);
    tcase_add_test(tests, hints_and_lists_hold_every_shortest_way);
    tcase_add_test(tests, the_cache_keeps_its_bound_and_what_is_in_use);
}
