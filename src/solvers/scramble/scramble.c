/* taquin_scramble: chooses a way of dealing, and deals uniform boards itself. */
#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/assignment/scatter.h"
#include "solvers/ida/open_search.h"
#include "solvers/scramble/feasibility.h"
#include "solvers/scramble/random_board.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { MAX_COUNTED_CELLS = 12 };

/* Each correction below maps equally many boards to each result, so the deal stays uniform. */
static void shuffle(struct scrambler *scrambler) {
    struct board *board = &scrambler->board;
    board_shuffle(board, &scrambler->random);
    if (scrambler->options.blank_home) board_exchange(board, board->blank, board->goal_blank);
    if (board_is_solvable(board) != scrambler->options.solvable)
        board_exchange(board, board->blank == 0 ? 2 : 0, board->blank == 1 ? 2 : 1);
}

/* The multinomial coefficient of the labels, less the goal: with twins, every board is solvable.
 * SIZE_MAX when no deal could use them up. */
static size_t looks_in_all(const struct scrambler *scrambler, uint16_t *copies) {
    const struct board *board = &scrambler->board;
    if (!scrambler->options.solvable) return 0;
    uint64_t count = 1;
    uint64_t placed = 0;
    for (int tile = 0; tile < board_cells(board); tile++) {
        if (tile == board->goal_blank && scrambler->options.blank_home) continue;
        count = count * ++placed / ++copies[board_kind(board, tile)];
        if (count > UINT32_MAX) return SIZE_MAX;
    }
    return (size_t)count - 1;
}

/* Half the permutations of what moves, less the goal; SIZE_MAX when no deal could use them up. */
static size_t boards_in_all(const struct scrambler *scrambler) {
    size_t moving = (size_t)board_cells(&scrambler->board) - scrambler->options.blank_home;
    if (moving > MAX_COUNTED_CELLS) return SIZE_MAX;
    size_t count = 1;
    for (size_t factor = 3; factor <= moving; factor++) count *= factor;
    return count - scrambler->options.solvable;
}

static enum deal_state deal_uniformly(struct scrambler *scrambler) {
    size_t all = boards_in_all(scrambler);
    if (scrambler->board.open) {
        uint16_t *copies = calloc((size_t)board_cells(&scrambler->board), sizeof *copies);
        if (!copies) return DEAL_OUT_OF_MEMORY;
        all = looks_in_all(scrambler, copies);
        free(copies);
    }
    enum deal_state state = DEAL_GOING;
    while (state == DEAL_GOING && scrambler->deal.count < all) {
        shuffle(scrambler);
        state = scrambler_offer(scrambler);
    }
    return state == DEAL_GOING ? DEAL_EXHAUSTED : state;
}

static enum deal_state deal(struct scrambler *scrambler) {
    const taquin_scramble_options *options = &scrambler->options;
    if (options->count == 0) return DEAL_DONE;
    if (options->length < 0 && options->scatter <= 0) return deal_uniformly(scrambler);
    enum deal_state state = feasibility_check(scrambler);
    if (state == DEAL_GOING)
        state = options->scatter > 0 ? deal_by_spreading(scrambler) : deal_from_list(scrambler);
    if (state == DEAL_GOING) state = deal_by_climbing(scrambler);
    /* No advice helps against a stop. */
    if (state != DEAL_DONE && !scrambler->instance.budget->stopped)
        feasibility_advise(scrambler, state);
    return state;
}

static taquin_deal_end end_of(enum deal_state state, const struct budget *budget) {
    switch (state) {
    case DEAL_EXHAUSTED: return TAQUIN_NO_MORE_EXIST;
    case DEAL_GIVEN_UP: return TAQUIN_NO_MORE_FOUND;
    case DEAL_TOO_LONG: return TAQUIN_TOO_LONG_TO_PROVE;
    case DEAL_OUT_OF_TIME: return budget->stopped ? TAQUIN_DEAL_STOPPED : TAQUIN_OUT_OF_TIME;
    default: return TAQUIN_DEALT_ALL;
    }
}

static bool check_options(const taquin_scramble_options *options, const struct board *board,
                          taquin_error *error) {
    for (int cell = 0; board->open && cell < board_cells(board); cell++)
        if (board_wants(board, cell) == KIND_ANY)
            return error_set(error, TAQUIN_INVALID_ARGUMENT, "goal",
                             "a goal with '?' does not say which tiles to deal");
    if (!options_check_metric(options->metric, error)) return false;
    if (options->length == 0)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "length",
                         "only the goal has length 0, and it is never dealt");
    if (options->scatter > 0 && (options->length > 0 || !options->solvable))
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "scatter", "'scatter' cannot go with %s",
                         options->solvable ? "'length'" : "'solvable': false");
    if (options->scatter > 0 && scatter_of(board, NULL, NULL, error) < 0) return false;
    return options->solvable || options->length < 0 ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "length",
                     "an unsolvable board has no length: drop 'length' or 'solvable'");
}

taquin_deal *taquin_scramble(taquin_tables *tables, const taquin_puzzle *like,
                             const taquin_scramble_options *options, taquin_error *error) {
    taquin_scramble_options chosen = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    if (!options_take(&chosen, options, "taquin_scramble_options", error) ||
        !options_check_budget(chosen.budget, error))
        return NULL;
    if (!check_options(&chosen, &like->board, error)) return NULL;
    struct budget budget;
    budget_start(&budget, chosen.budget, TAQUIN_LONG_TIME_LIMIT_MS);
    struct scrambler *scrambler = calloc(1, sizeof *scrambler);
    const struct board *board = &like->board;
    if (!scrambler ||
        !board_init(&scrambler->board, board->width, board->height, board->goal_blank)) {
        free(scrambler);
        error_no_memory(error);
        return NULL;
    }
    scrambler->board.open = board->open;
    scrambler->options = chosen;
    scrambler->instance = (struct instance){.tables = tables,
                                            .board = &scrambler->board,
                                            .metric = chosen.metric,
                                            .max_length = INSTANCE_ANY_LENGTH,
                                            .budget = &budget,
                                            .goal_databases = &(struct goal_databases){.nodes = 0}};
    scrambler->random = XXH3_64bits(chosen.seed, chosen.seed ? strlen(chosen.seed) : 0);
    enum deal_state state = deal(scrambler);
    goal_databases_free(&scrambler->instance);
    scrambler->instance = (struct instance){0};
    scrambler->deal.tiles = (const uint16_t *)scrambler->tiles.steps;
    scrambler->deal.nodes = budget.nodes;
    scrambler->deal.end = end_of(state, &budget);
    if (state != DEAL_OUT_OF_MEMORY) return &scrambler->deal;
    taquin_deal_free(&scrambler->deal);
    error_no_memory(error);
    return NULL;
}

void taquin_deal_free(taquin_deal *deal) {
    struct scrambler *scrambler = (struct scrambler *)deal;
    if (!scrambler) return;
    board_free(&scrambler->board);
    key_set_free(&scrambler->dealt);
    path_free(&scrambler->tiles);
    free(scrambler);
}
