#include "support/solving.h"

#include "solvers/optimal.h"
#include "support/boards.h"
#include "support/samples.h"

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

int64_t proven_length(taquin_tables *tables, const struct board *board, taquin_metric metric,
                      int threads) {
    taquin_budget limits = TAQUIN_BUDGET_INIT;
    limits.max_threads = threads;
    struct budget budget;
    budget_start(&budget, &limits, TAQUIN_UNLIMITED);
    struct answer answer = {0};
    bool holds =
        optimal_search(&(struct job){tables, board, metric, 0, JOB_ANY_LENGTH, &budget}, &answer) &&
        answer.found && steps_solve(board, answer.path.steps, answer.path.count) &&
        steps_length(answer.path.steps, answer.path.count, metric) == answer.lower_bound;
    path_free(&answer.path);
    return holds ? answer.lower_bound : -1;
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
