/* taquin_scramble: chooses a way of dealing, and deals uniform boards itself. */
#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "core/random.h"
#include "solvers/scramble/dealer.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { DEFAULT_TIME_LIMIT_MS = 30000, MAX_COUNTED_CELLS = 12 };

/* The published longest distances from a goal with the blank in a corner, by metric. */
static const struct {
    int longer, shorter;
    int64_t moves[2];
} FARTHEST[] = {{4, 3, {53, 33}}, {4, 4, {80, 43}}};

static void exchange(struct board *board, int first, int second) {
    uint16_t tile = board->tiles[first];
    board->tiles[first] = board->tiles[second];
    board->tiles[second] = tile;
    if (board->tiles[first] == board->goal_blank) board->blank = first;
    if (board->tiles[second] == board->goal_blank) board->blank = second;
}

/* Each correction below maps equally many boards to each result, so the deal stays uniform. */
static void shuffle(struct dealer *dealer) {
    struct board *board = &dealer->board;
    for (int cell = board_cells(board) - 1; cell > 0; cell--)
        exchange(board, cell, (int)random_below(&dealer->random, (uint32_t)cell + 1));
    if (dealer->options.blank_home) exchange(board, board->blank, board->goal_blank);
    if (board_is_solvable(board) != dealer->options.solvable)
        exchange(board, board->blank == 0 ? 2 : 0, board->blank == 1 ? 2 : 1);
}

static size_t boards_in_all(const struct dealer *dealer) {
    size_t moving = (size_t)board_cells(&dealer->board) - dealer->options.blank_home;
    if (moving > MAX_COUNTED_CELLS) return SIZE_MAX;
    size_t count = 1;
    for (size_t factor = 3; factor <= moving; factor++) count *= factor;
    return count - dealer->options.solvable;
}

static enum deal_state deal_uniformly(struct dealer *dealer) {
    enum deal_state state = DEAL_GOING;
    for (size_t all = boards_in_all(dealer); state == DEAL_GOING && dealer->deal.count < all;) {
        shuffle(dealer);
        state = dealer_offer(dealer);
    }
    return state == DEAL_GOING ? DEAL_EXHAUSTED : state;
}

static bool is_impossible(const struct dealer *dealer) {
    const struct board *board = &dealer->board;
    const taquin_scramble_options *options = &dealer->options;
    if (options->blank_home && options->metric == TAQUIN_METRIC_SINGLE && options->length % 2)
        return true;
    int x = board->goal_blank % board->width;
    int y = board->goal_blank / board->width;
    int across = x < board->width - 1 - x ? x : board->width - 1 - x;
    int down = y < board->height - 1 - y ? y : board->height - 1 - y;
    int longer = board->width > board->height ? board->width : board->height;
    for (size_t i = 0; i < sizeof FARTHEST / sizeof *FARTHEST; i++)
        if (FARTHEST[i].longer == longer && FARTHEST[i].shorter * longer == board_cells(board))
            return options->length > FARTHEST[i].moves[options->metric] + across + down;
    return false;
}

static enum deal_state deal(struct dealer *dealer) {
    if (dealer->options.count == 0) return DEAL_DONE;
    if (dealer->options.length < 0) return deal_uniformly(dealer);
    if (is_impossible(dealer)) return DEAL_EXHAUSTED;
    enum deal_state state = deal_from_list(dealer);
    return state == DEAL_GOING ? deal_by_climbing(dealer) : state;
}

static bool check_options(const taquin_scramble_options *options, taquin_error *error) {
    if ((unsigned)options->metric > TAQUIN_METRIC_MULTI)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "metric", "unknown metric");
    if (options->length == 0)
        return error_set(error, TAQUIN_INVALID_ARGUMENT, "length",
                         "only the goal has length 0, and it is never dealt");
    return options->solvable || options->length < 0 ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "length",
                     "an unsolvable board has no length: drop 'length' or 'solvable'");
}

taquin_deal *taquin_scramble(taquin_tables *tables, const taquin_puzzle *like,
                             const taquin_scramble_options *options, taquin_error *error) {
    taquin_scramble_options chosen = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options_adopt(&chosen, options);
    if (!check_options(&chosen, error)) return NULL;
    struct budget budget;
    budget_start(&budget, chosen.budget, DEFAULT_TIME_LIMIT_MS);
    struct dealer *dealer = calloc(1, sizeof *dealer);
    const struct board *board = &like->board;
    if (!dealer || !board_init(&dealer->board, board->width, board->height, board->goal_blank)) {
        free(dealer);
        error_no_memory(error);
        return NULL;
    }
    dealer->options = chosen;
    dealer->job = (struct job){tables, &dealer->board, chosen.metric, 0, JOB_ANY_LENGTH, &budget};
    dealer->random = XXH3_64bits(chosen.seed, chosen.seed ? strlen(chosen.seed) : 0);
    enum deal_state state = deal(dealer);
    dealer->job = (struct job){0};
    dealer->deal.tiles = (const uint16_t *)dealer->tiles.steps;
    dealer->deal.nodes = budget.nodes;
    if (state != DEAL_DONE)
        dealer->deal.end = state == DEAL_EXHAUSTED ? TAQUIN_NO_MORE_EXIST : TAQUIN_OUT_OF_TIME;
    if (state != DEAL_OUT_OF_MEMORY) return &dealer->deal;
    taquin_deal_free(&dealer->deal);
    error_no_memory(error);
    return NULL;
}

void taquin_deal_free(taquin_deal *deal) {
    struct dealer *dealer = (struct dealer *)deal;
    if (!dealer) return;
    board_free(&dealer->board);
    key_set_free(&dealer->dealt);
    path_free(&dealer->tiles);
    free(dealer);
}
