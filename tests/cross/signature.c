/* Prints the nodes and the moves of a few searches that no clock decides. Every level of every
 * processor must print the same. It uses the tables in TAQUIN_TEST_TABLES, and needs no library but
 * the C library, so that it is easy to build for another architecture. */
#include "solvers/anytime.h"
#include "support/boards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOARDS_PER_CASE = 3 };

static const struct {
    int width, height;
    taquin_metric metric;
    taquin_mode mode;
    int steps; /* of the walk that makes a board */
    int64_t max_nodes;
} CASES[] = {
    {4, 3, TAQUIN_METRIC_SINGLE, TAQUIN_OPTIMAL, 999, 1000000},
    {2, 6, TAQUIN_METRIC_MULTI, TAQUIN_OPTIMAL, 999, 1000000},
    {4, 4, TAQUIN_METRIC_SINGLE, TAQUIN_OPTIMAL, 999, 1000000},
    {4, 4, TAQUIN_METRIC_MULTI, TAQUIN_OPTIMAL, 999, 3000000},
    {5, 5, TAQUIN_METRIC_SINGLE, TAQUIN_OPTIMAL, 80, 2000000},
    {6, 6, TAQUIN_METRIC_SINGLE, TAQUIN_BEST, 999, 200000},
    {6, 5, TAQUIN_METRIC_MULTI, TAQUIN_BEST, 999, 200000},
    {9, 9, TAQUIN_METRIC_SINGLE, TAQUIN_BEST, 9999, 400000},
};

static bool print_search(taquin_tables *tables, size_t index, uint64_t *random) {
    int cells = CASES[index].width * CASES[index].height;
    struct board board = walked_board(CASES[index].width, CASES[index].height, cells - 1,
                                      CASES[index].steps, random);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    budget_count_nodes(&budget, CASES[index].max_nodes);
    struct instance instance = {.tables = tables,
                                .board = &board,
                                .metric = CASES[index].metric,
                                .max_length = INSTANCE_ANY_LENGTH,
                                .budget = &budget};
    struct answer answer = {0};
    bool is_right = anytime_search(&instance, NULL, CASES[index].mode, &answer) &&
                    (!answer.found || steps_solve(&board, answer.path.steps, answer.path.count));
    printf("%llu nodes, at least %lld: ", (unsigned long long)budget.nodes,
           (long long)answer.lower_bound);
    for (size_t i = 0; i < answer.path.count; i++) putchar("NESW"[answer.path.steps[i]]);
    putchar('\n');
    path_free(&answer.path);
    board_free(&board);
    return is_right;
}

/* The argument names the level that must be in use. */
int main(int argc, char **argv) {
    taquin_tables_options options = TAQUIN_TABLES_OPTIONS_INIT;
    options.folder = getenv("TAQUIN_TEST_TABLES");
    taquin_tables *tables = taquin_tables_open(&options, NULL);
    bool is_right = argc == 2 && strcmp(argv[1], taquin_cpu_level()) == 0 && tables &&
                    taquin_tables_load_stored(tables, NULL, NULL, NULL) &&
                    taquin_tables_load_stored(tables, "5x5", NULL, NULL);
    uint64_t random = 1;
    for (size_t i = 0; is_right && i < BOARDS_PER_CASE * sizeof CASES / sizeof *CASES; i++)
        is_right = print_search(tables, i / BOARDS_PER_CASE, &random);
    taquin_tables_close(tables);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
