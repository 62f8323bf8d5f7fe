#include "support/solving.h"

#include "solvers/ida/optimal.h"
#include "support/boards.h"
#include "support/breadth.h"
#include "support/samples.h"
#include "tables/slot.h"

#include <check.h>
#include <stdio.h>
#include <stdlib.h>

taquin_tables *test_tables(void) {
    static taquin_tables *tables;
    if (!tables) {
        tables = tables_in("TAQUIN_TEST_TABLES");
        if (!taquin_tables_load(tables, NULL, NULL, NULL)) abort();
    }
    return tables;
}

static void ignore_progress(void *context, double fraction) {
    (void)context, (void)fraction;
}

taquin_tables *tables_with(const struct layout *layouts) {
    taquin_tables_options options = {.size = sizeof options, .on_demand = false};
    taquin_tables *tables = taquin_tables_open(&options, NULL);
    struct pdb_set *pdb_set = pdb_set_plan(&(struct table_kind){.layouts = layouts});
    int kind = table_kind_for(layout_width(layouts), layout_height(layouts), layouts->metric);
    struct budget budget;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    struct build_progress progress = {.report = ignore_progress};
    struct table_image image;
    if (!tables || !pdb_set || kind < 0 ||
        pdb_set_build(pdb_set, &budget, &progress, &image) != TAQUIN_OK)
        abort();
    pdb_set_attach(pdb_set, image);
    if (!pdb_set_equip(pdb_set)) abort();
    tables->slots[kind].pdb_set = pdb_set;
    return tables;
}

int64_t proven_length(taquin_tables *tables, const struct board *board, taquin_metric metric,
                      int threads) {
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = threads;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct answer answer = {0};
    bool holds = optimal_search(&(struct instance){.tables = tables,
                                                   .board = board,
                                                   .metric = metric,
                                                   .max_length = INSTANCE_ANY_LENGTH,
                                                   .budget = &budget},
                                &answer) &&
                 answer.found && steps_solve(board, answer.path.steps, answer.path.count) &&
                 steps_length(answer.path.steps, answer.path.count, metric) == answer.lower_bound;
    path_free(&answer.path);
    return holds ? answer.lower_bound : -1;
}

int check_against_breadth(taquin_tables *tables, int width, int height, int goal_blank,
                          taquin_metric metric, size_t stride) {
    struct breadth breadth = breadth_search(width, height, goal_blank, metric);
    size_t wrong = 0;
    int farthest = 0;
    for (size_t rank = 0; rank < breadth.count; rank++) {
        int distance = breadth.distances[rank];
        if (distance != UNREACHED && distance > farthest) farthest = distance;
        if (rank % stride) continue;
        uint16_t tiles[BREADTH_MAX_CELLS];
        struct board board = breadth_board(&breadth, rank, tiles);
        wrong += board_is_solvable(&board) != (distance != UNREACHED);
        if (distance != UNREACHED) wrong += proven_length(tables, &board, metric, 1) != distance;
    }
    free(breadth.distances);
    ck_assert_msg(wrong == 0, "%zu wrong on %dx%d, home %d", wrong, width, height, goal_blank);
    return farthest;
}

static char *text_of(const struct board *board, bool is_goal) {
    char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    if (!out) abort();
    for (int cell = 0; cell < board_cells(board); cell++) {
        int tile = is_goal ? cell : board->tiles[cell];
        fprintf(out, "%d%c", tile == board->goal_blank ? 0 : tile + (tile < board->goal_blank),
                (cell + 1) % board->width ? ' ' : '\n');
    }
    fclose(out);
    return text;
}

taquin_puzzle *puzzle_of(const struct board *board) {
    char *texts[2] = {text_of(board, false), text_of(board, true)};
    taquin_puzzle *puzzle = taquin_puzzle_parse(texts[0], texts[1], NULL);
    free(texts[0]);
    free(texts[1]);
    if (!puzzle) abort();
    return puzzle;
}
