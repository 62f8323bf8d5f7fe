/* taquin_heuristic: what each of the optimal search's heuristics says of a board. */
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/ida/optimal.h"
#include "solvers/ida/views.h"
#include "tables/catalogue.h"

/* The highest of all views of the board's table, or TAQUIN_UNKNOWN. A pattern may hold every tile,
 * and then has no entry for an unsolvable board. */
static int64_t look_up(const struct instance *instance, struct views *views) {
    const struct board *board = instance->board;
    if (board->open || !board_is_solvable(board)) return TAQUIN_UNKNOWN;
    /* The value may be cached, so it must not come from a fallback that is about to be replaced. */
    if (!optimal_prepare_many(instance, WAIT_FOR_BEST_TABLE) || optimal_awaits_table(instance))
        return TAQUIN_UNKNOWN;
    int kind = table_kind_for(board->width, board->height, instance->metric);
    views_find(views, tables_pdb_set(instance->tables, kind), board, instance->metric);
    views_measure(&views, 1, views->count);
    int64_t highest = 0;
    for (uint32_t i = 0; i < views->count; i++)
        if (views->list[i].h > highest) highest = views->list[i].h;
    return highest;
}

int64_t taquin_heuristic(taquin_tables *tables, const taquin_puzzle *puzzle,
                         taquin_heuristic_kind kind, const taquin_budget *budget) {
    if (!options_check_budget(budget, NULL)) return TAQUIN_UNKNOWN;
    const struct board *board = &puzzle->board;
    if (kind == TAQUIN_MANHATTAN || (kind == TAQUIN_LINEAR_CONFLICT && board->open))
        return taquin_scatter_within(puzzle, NULL, budget, NULL);
    if (kind == TAQUIN_LINEAR_CONFLICT) return optimal_quick_bound(board, TAQUIN_METRIC_SINGLE);
    struct budget spending;
    budget_start(&spending, budget, TAQUIN_LONG_TIME_LIMIT_MS);
    struct instance instance = {.tables = tables, .board = board, .budget = &spending};
    struct views views;
    return kind == TAQUIN_PATTERN_DATABASE ? look_up(&instance, &views) : TAQUIN_UNKNOWN;
}
