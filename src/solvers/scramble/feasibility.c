#include "solvers/scramble/feasibility.h"

#include <inttypes.h>
#include <stdio.h>

/* The published longest distances from a goal with the blank in a corner, by metric. */
static const struct {
    int longer, shorter;
    int64_t moves[2];
} FARTHEST[] = {{.longer = 4, .shorter = 3, .moves = {53, 33}},
                {.longer = 4, .shorter = 4, .moves = {80, 43}}};

/* By metric. These are several times what can be proven in a minute on any size that has them. */
static const int64_t HOPELESS_LENGTHS[2] = {160, 100};

/* A home away from the corner adds at most its distance from there to the diameter. */
static int64_t known_farthest(const struct board *board, taquin_metric metric) {
    int x = board->goal_blank % board->width;
    int y = board->goal_blank / board->width;
    int across = x < board->width - 1 - x ? x : board->width - 1 - x;
    int down = y < board->height - 1 - y ? y : board->height - 1 - y;
    int longer = board->width > board->height ? board->width : board->height;
    for (size_t i = 0; i < sizeof FARTHEST / sizeof *FARTHEST; i++)
        if (FARTHEST[i].longer == longer && FARTHEST[i].shorter * longer == board_cells(board))
            return FARTHEST[i].moves[metric] + across + down;
    return 0;
}

/* Reversing a line of n cells moves its tiles by n * n / 2 in all, and no order by more. */
static int64_t most_scatter(const struct board *board) {
    return (int64_t)(board->width * board->width / 2) * board->height +
           (int64_t)(board->height * board->height / 2) * board->width;
}

/* Two uniform places in a line of n are (n * n - 1) / 3n apart on average. */
static int64_t mean_scatter(const struct board *board) {
    int64_t width = board->width;
    int64_t height = board->height;
    return ((width * width - 1) * height + (height * height - 1) * width) * (width * height - 1) /
           (3 * width * height);
}

static int64_t wanted(const taquin_scramble_options *options) {
    return options->scatter > 0 ? options->scatter : options->length;
}

static bool has_wrong_parity(const taquin_scramble_options *options) {
    return options->blank_home && wanted(options) % 2 &&
           (options->scatter > 0 || options->metric == TAQUIN_METRIC_SINGLE);
}

enum deal_state feasibility_check(struct scrambler *scrambler) {
    const struct board *board = &scrambler->board;
    const taquin_scramble_options *options = &scrambler->options;
    if (has_wrong_parity(options) || options->scatter > most_scatter(board)) return DEAL_EXHAUSTED;
    scrambler->farthest = known_farthest(board, options->metric);
    if (scrambler->farthest && options->length > scrambler->farthest) return DEAL_EXHAUSTED;
    bool is_hopeless =
        board_cells(board) > WHOLE_CELLS && options->length > HOPELESS_LENGTHS[options->metric];
    return is_hopeless ? DEAL_TOO_LONG : DEAL_GOING;
}

void feasibility_advise(struct scrambler *scrambler, enum deal_state end) {
    const taquin_scramble_options *options = &scrambler->options;
    const char *field = options->scatter > 0 ? "scatter" : "length";
    int64_t mean = mean_scatter(&scrambler->board);
    char *text = scrambler->advice;
    size_t room = sizeof scrambler->advice;
    if (has_wrong_parity(options))
        snprintf(
            text, room,
            "with the blank at home every %s is even; ask for an even one, or drop 'blank_home'",
            field);
    else if (scrambler->deal.count > 0 && end != DEAL_OUT_OF_TIME)
        snprintf(text, room, "few boards have this %s; ask for a 'count' of %zu, or for another %s",
                 field, scrambler->deal.count, field);
    else if (options->scatter > 0 && end == DEAL_OUT_OF_TIME)
        snprintf(text, room, "ask for fewer boards, or raise 'time_limit_ms'");
    else if (options->scatter > 0)
        snprintf(text, room,
                 "this scatter is too %s; random boards of this size with distinct tiles have "
                 "about %" PRId64,
                 options->scatter > 2 ? "high" : "low", mean);
    else if (end == DEAL_EXHAUSTED && scrambler->farthest && options->length > scrambler->farthest)
        snprintf(text, room,
                 "no board is more than %" PRId64 " moves from this goal; ask for a lower 'length'",
                 scrambler->farthest);
    else if (end == DEAL_EXHAUSTED)
        snprintf(text, room, "no such board is that far from this goal; ask for another 'length'");
    else
        snprintf(text, room,
                 "each length must be proven, which takes too long here; ask for a lower one, or "
                 "for a 'scatter' from 1 to about %" PRId64 ", which needs no proof",
                 mean);
    scrambler->deal.advice = text;
}
