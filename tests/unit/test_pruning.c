/* The rules that prune the search, alone and together, against breadth-first search; and the
 * kernel's levels against each other. */
#include "solvers/ida/pdb_search.h"
#include "solvers/ida/reflection.h"
#include "solvers/ida/tuned_search.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "support/solving.h"
#include "tables/catalogue.h"
#include "unit/unit.h"

#include <stdio.h>
#include <stdlib.h>

#define SINGLE TAQUIN_METRIC_SINGLE
#define MULTI TAQUIN_METRIC_MULTI

struct walker {
    const uint32_t *automaton;
    const struct breadth *breadth;
    uint8_t *is_reached; /* by rank */
    size_t reached, visits;
};

/* Follows the sequences that the automaton allows, for as long as they are shortest. */
// NOLINTNEXTLINE(misc-no-recursion): a level for each step of a short sequence
static void walk(struct walker *walker, struct board *board, uint32_t word,
                 int depth) { // NOLINT(misc-no-recursion)
    size_t rank = breadth_rank(board->tiles, board_cells(board));
    if (walker->breadth->distances[rank] != depth) return;
    walker->visits++;
    walker->reached += !walker->is_reached[rank];
    walker->is_reached[rank] = true;
    for (int step = 0; step < STEP_COUNT; step++) {
        if (!(word >> step & 1) || board_replay(board, &(uint8_t){(uint8_t)step}, 1) == 0) continue;
        walk(walker, board, walker->automaton[STEP_COUNT * (word >> AUTOMATON_STATE_SHIFT) + step],
             depth + 1);
        board_replay(board, &(uint8_t){(uint8_t)step_opposite(step)}, 1);
    }
}

START_TEST(the_automaton_leaves_a_shortest_way_to_every_board) {
    static const int SIDES[][2] = {{3, 3}, {4, 2}, {2, 4}};
    int cells = SIDES[_i][0] * SIDES[_i][1];
    uint32_t *automata[] = {automaton_new(5, 5, 2), automaton_new(5, 5, 12)};
    for (int home = 0; home < cells; home += 2) {
        struct breadth breadth = breadth_search(SIDES[_i][0], SIDES[_i][1], home, SINGLE);
        size_t visits[2];
        for (int i = 0; i < 2; i++) {
            uint16_t tiles[BREADTH_MAX_CELLS];
            struct board goal = breadth_board(&breadth, 0, tiles);
            struct walker walker = {.automaton = automata[i],
                                    .breadth = &breadth,
                                    .is_reached = calloc(breadth.count, 1)};
            walk(&walker, &goal, AUTOMATON_ANY_STEP, 0);
            ck_assert_uint_eq(walker.reached, breadth.count / 2);
            visits[i] = walker.visits;
            free(walker.is_reached);
        }
        ck_assert_uint_lt(visits[1], visits[0]);
        free(breadth.distances);
    }
    free(automata[0]);
    free(automata[1]);
}
END_TEST

static enum worker_state (*true_start)(struct engine *, int64_t bound, uint64_t last_nodes);

/* Makes every iteration seem to follow a large one, which turns the transposition table on. */
static enum worker_state start_as_large(struct engine *engine, int64_t bound, uint64_t last_nodes) {
    return true_start(engine, bound, last_nodes + 300000);
}

/* For the next search. */
static enum cpu_level chosen_level;
static bool seems_large;

static struct bounded_search *chosen_search(const struct instance *instance) {
    const struct board *board = instance->board;
    int kind = table_kind_for(board->width, board->height, instance->metric);
    struct engine *engine = NULL;
    ck_assert(pdb_searches_new(instance, tables_pdb_set(instance->tables, kind), chosen_level,
                               &engine, 1));
    true_start = engine->start;
    if (seems_large) engine->start = start_as_large;
    return tuned_search_new(instance, engine, NULL);
}

struct result {
    struct answer answer;
    uint64_t nodes;
};

/* A replayed solution, by the kernel of one level. */
static struct result prove(taquin_tables *tables, const struct board *board, taquin_metric metric,
                           enum cpu_level level, int threads) {
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = threads;
    limits.max_memory_bytes = 1 << 20;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct instance instance = {.tables = tables,
                                .board = board,
                                .metric = metric,
                                .max_length = INSTANCE_ANY_LENGTH,
                                .budget = &budget};
    chosen_level = level;
    struct result proof = {0};
    ck_assert(proof_answer(&instance, chosen_search, &proof.answer) && proof.answer.found);
    ck_assert(steps_solve(board, proof.answer.path.steps, proof.answer.path.count));
    proof.nodes = budget.nodes;
    return proof;
}

/* Patterns so weak that searches are long enough for repeats, threads and the choice of views. */
static const struct {
    struct layout layouts[4];
    int least_distance, stride; /* of the boards that are tried, beside the symmetric ones */
} WEAK[] = {
    {{{SINGLE, "ABC/DAB/CDa"}}, 22, 397},
    {{{SINGLE, "ABCDA/BCDAb"}}, 48, 601},
    {{{SINGLE, "ABCDA/BCDAb"}, {SINGLE, "ABCDA/CDABc"}, {SINGLE, "AABBC/DDCAb"}}, 51, 41},
    {{{SINGLE, "ABABA/BABAb"}}, 50, 97},
    {{{SINGLE, "ABA/BAB/ABa"}}, 24, 397},
    {{{MULTI, "AAA../.BBBb"}}, 25, 9973},
};

START_TEST(all_rules_together_keep_lengths_true) {
    const struct layout *layout = WEAK[_i].layouts;
    taquin_tables *tables = tables_with(layout);
    int cells = layout_width(layout) * layout_height(layout);
    struct breadth breadth =
        breadth_search(layout_width(layout), layout_height(layout), cells - 1, layout->metric);
    int far = 0;
    int tried = 0;
    for (size_t rank = 0; rank < breadth.count && tried < 400; rank++) {
        int distance = breadth.distances[rank];
        if (distance == UNREACHED || distance < WEAK[_i].least_distance) continue;
        uint16_t tiles[BREADTH_MAX_CELLS];
        struct board board = breadth_board(&breadth, rank, tiles);
        if (far++ % WEAK[_i].stride && !board_is_symmetric(&board)) continue;
        seems_large = tried % 4 > 0;
        struct result proof =
            prove(tables, &board, layout->metric, cpu_best_level(), 1 + tried++ % 3);
        ck_assert_int_eq(
            steps_length(proof.answer.path.steps, proof.answer.path.count, layout->metric),
            distance);
        path_free(&proof.answer.path);
    }
    ck_assert_int_ge(tried, 10);
    free(breadth.distances);
    taquin_tables_close(tables);
}
END_TEST

/* A layout of NULL stands for the default tables. */
static const struct {
    int width, height;
    taquin_metric metric;
    int steps; /* of the walk that makes a board */
    struct layout layouts[3];
} SHAPES[] = {
    {4, 4, SINGLE, 300, {{0}}},
    {4, 4, MULTI, 60, {{0}}},
    {2, 6, MULTI, 300, {{0}}},
    {3, 4, SINGLE, 300, {{0}}},
    {4, 4, SINGLE, 80, {{SINGLE, "AABB/AABB/CCdd/CCdd"}}},
    {5, 4, SINGLE, 70, {{SINGLE, "AAABB/AABBB/CCddd/CCcdd"}, {SINGLE, "AAAAA/BBCCC/BBccd/BDddd"}}},
};

START_TEST(every_level_visits_the_same_nodes) {
    taquin_tables *tables =
        SHAPES[_i].layouts->picture ? tables_with(SHAPES[_i].layouts) : test_tables();
    uint64_t random = (uint64_t)_i;
    for (int home = 0; home < SHAPES[_i].width * SHAPES[_i].height; home += 3) {
        struct board board =
            walked_board(SHAPES[_i].width, SHAPES[_i].height, home, SHAPES[_i].steps, &random);
        seems_large = home % 2;
        struct result portable = prove(tables, &board, SHAPES[_i].metric, CPU_PORTABLE, 1);
        for (enum cpu_level level = CPU_SIMD128; level <= cpu_best_level(); level++) {
            struct result vector = prove(tables, &board, SHAPES[_i].metric, level, 1);
            ck_assert_uint_eq(vector.nodes, portable.nodes);
            ck_assert_uint_eq(vector.answer.path.count, portable.answer.path.count);
            ck_assert_mem_eq(vector.answer.path.steps, portable.answer.path.steps,
                             portable.answer.path.count);
            path_free(&vector.answer.path);
        }
        path_free(&portable.answer.path);
        board_free(&board);
    }
    if (SHAPES[_i].layouts->picture) taquin_tables_close(tables);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_automaton_leaves_a_shortest_way_to_every_board, 0, 3);
    tcase_add_loop_test(tests, all_rules_together_keep_lengths_true, 0, sizeof WEAK / sizeof *WEAK);
    if (cpu_best_level() < CPU_AVX512)
        fprintf(stderr, "SKIPPED every_level_visits_the_same_nodes for the levels above %s\n",
                taquin_cpu_level());
    if (cpu_best_level() > CPU_PORTABLE)
        tcase_add_loop_test(tests, every_level_visits_the_same_nodes, 0,
                            sizeof SHAPES / sizeof *SHAPES);
}
