/* Stochastic hill climbing to an exact distance from the goal.
 *
 * A random walk of k moves seldom ends k moves away. So the walk goes in legs, each as long as the
 * distance still wanted, and IDA* measures where each leg ended. The more legs a board takes, the
 * more each is chosen for a high Manhattan sum (scatter), which leads to the rare far boards.
 *
 * Invariant: between legs, `distance` is the board's true distance, and never over the length. */
#include "core/random.h"
#include "solvers/ida/optimal.h"
#include "solvers/ida/oracle.h"
#include "solvers/scramble/scrambler.h"

#include <stdlib.h>

/* Changing any of these changes the seeded boards. A climb starts again after MAX_LEGS. */
enum { NO_STEP = -1, MAX_LEG_MOVES = 1000, MAX_LEGS = 400 };
/* The first legs are taken as they come. Each later one is the best of more and more trials. */
enum { FREE_LEGS = 3, MORE_TRIALS_A_LEG = 2, MAX_TRIALS = 12 };
/* After EXACT_LEGS, a short leg is lengthened by fewer than OVERSHOOT_PAIRS pairs of moves. */
enum { EXACT_LEGS = 6, SHORT_LEG_MOVES = 10, OVERSHOOT_PAIRS = 5 };

struct climb {
    struct scrambler *scrambler;
    int64_t distance; /* of the scrambler's board */
    int last_step;
    struct path leg, trial;
};

static bool is_multi(const struct climb *climb) {
    return climb->scrambler->options.metric == TAQUIN_METRIC_MULTI;
}

/* Makes a step of the trial, and returns what it adds to the scatter. */
static int take_step(struct climb *climb, int step) {
    struct board *board = &climb->scrambler->board;
    int to = board->blank;
    if (!path_push(&climb->trial, step)) return 0;
    board_step(board, step);
    return board_cell_distance(board, to, board->tiles[to]) -
           board_cell_distance(board, board->blank, board->tiles[to]);
}

static int take_random_move(struct climb *climb, int *last_step) {
    struct scrambler *scrambler = climb->scrambler;
    int step = 0;
    uint32_t room = 0;
    do {
        step = (int)random_below(&scrambler->random, STEP_COUNT);
        room = (uint32_t)board_room(&scrambler->board, scrambler->board.blank, step);
    } while (room == 0 || step_opposite(step) == *last_step ||
             (is_multi(climb) && step == *last_step));
    *last_step = step;
    if (!is_multi(climb)) room = 1;
    int gain = 0;
    for (uint32_t steps = 1 + random_below(&scrambler->random, room); steps > 0; steps--)
        gain += take_step(climb, step);
    return gain;
}

/* Goes along the other axis first, so as not to undo the last move. */
static int go_home(struct climb *climb, int last_step) {
    const struct board *board = &climb->scrambler->board;
    int gain = 0;
    while (board->blank != board->goal_blank && !climb->trial.out_of_memory) {
        int across = board->goal_blank % board->width - board->blank % board->width;
        int down = board->goal_blank / board->width - board->blank / board->width;
        if (down == 0 || (across != 0 && last_step % 2 == 0))
            gain += take_step(climb, across > 0 ? TAQUIN_EAST : TAQUIN_WEST);
        else
            gain += take_step(climb, down > 0 ? TAQUIN_SOUTH : TAQUIN_NORTH);
    }
    return gain;
}

static void undo(struct board *board, const struct path *steps) {
    for (size_t i = steps->count; i-- > 0;) board_step(board, step_opposite(steps->steps[i]));
}

/* Writes a random leg into `trial`, leaves the board as it was, and returns the gain in scatter. */
static int try_leg(struct climb *climb, int64_t moves) {
    struct scrambler *scrambler = climb->scrambler;
    struct board *board = &scrambler->board;
    bool comes_home = scrambler->options.blank_home;
    int last_step = comes_home ? NO_STEP : climb->last_step;
    int gain = 0;
    climb->trial.count = 0;
    for (int64_t made = 0, way_home = 0; made + way_home < moves; made++) {
        gain += take_random_move(climb, &last_step);
        if (comes_home)
            way_home =
                is_multi(climb) ? 1 : board_cell_distance(board, board->blank, board->goal_blank);
    }
    if (comes_home) gain += go_home(climb, last_step);
    undo(board, &climb->trial);
    return gain;
}

static void choose_leg(struct climb *climb, int legs_so_far) {
    struct scrambler *scrambler = climb->scrambler;
    int64_t moves = scrambler->options.length - climb->distance;
    if (moves > MAX_LEG_MOVES) moves = MAX_LEG_MOVES;
    /* A short round trip has few forms, and a short leg gains little scatter. */
    bool may_overshoot = scrambler->options.blank_home || legs_so_far > EXACT_LEGS;
    if (may_overshoot && moves < SHORT_LEG_MOVES)
        moves += 2 * (int64_t)random_below(&scrambler->random, OVERSHOOT_PAIRS);
    int trials = legs_so_far < FREE_LEGS ? 1 : MORE_TRIALS_A_LEG * (legs_so_far - FREE_LEGS + 1);
    int best_gain = INT32_MIN;
    for (int trial = 0; trial < trials && trial < MAX_TRIALS; trial++) {
        int gain = try_leg(climb, moves);
        if (gain <= best_gain) continue;
        best_gain = gain;
        struct path kept = climb->leg;
        climb->leg = climb->trial;
        climb->trial = kept;
    }
}

/* A leg that ends too far away is taken back. */
static enum oracle_reply walk_leg(struct climb *climb) {
    struct scrambler *scrambler = climb->scrambler;
    const struct path *leg = &climb->leg;
    if (leg->out_of_memory || climb->trial.out_of_memory) return ORACLE_OUT_OF_MEMORY;
    board_replay(&scrambler->board, leg->steps, leg->count);
    int64_t moves = steps_length(leg->steps, leg->count, scrambler->options.metric);
    int64_t at_most = climb->distance + moves;
    if (at_most > scrambler->options.length) at_most = scrambler->options.length + 1;
    int64_t distance = 0;
    enum oracle_reply reply = oracle_distance(&scrambler->instance, &scrambler->board,
                                              climb->distance - moves, at_most, &distance);
    if (reply == ORACLE_YES && distance <= scrambler->options.length) {
        climb->distance = distance;
        if (leg->count > 0) climb->last_step = leg->steps[leg->count - 1];
    } else {
        undo(&scrambler->board, leg);
    }
    return reply;
}

static enum deal_state climb_once(struct climb *climb) {
    struct scrambler *scrambler = climb->scrambler;
    scrambler_reset_board(scrambler);
    climb->distance = 0;
    climb->last_step = NO_STEP;
    for (int legs = 0; legs < MAX_LEGS; legs++) {
        choose_leg(climb, legs);
        enum oracle_reply reply = walk_leg(climb);
        if (reply == ORACLE_OUT_OF_MEMORY) return DEAL_OUT_OF_MEMORY;
        if (reply == ORACLE_OUT_OF_TIME) return DEAL_OUT_OF_TIME;
        if (climb->distance == scrambler->options.length) return scrambler_offer(scrambler);
    }
    return budget_poll(scrambler->instance.budget, 0) ? DEAL_OUT_OF_TIME : DEAL_GOING;
}

enum deal_state deal_by_climbing(struct scrambler *scrambler) {
    optimal_prepare_many(&scrambler->instance, WAIT_FOR_ANY_TABLE);
    struct climb climb = {.scrambler = scrambler};
    enum deal_state state = DEAL_GOING;
    while (state == DEAL_GOING) state = climb_once(&climb);
    if (state == DEAL_OUT_OF_TIME)
        scrambler->deal.missing_table = optimal_missing_table(&scrambler->instance);
    path_free(&climb.leg);
    path_free(&climb.trial);
    return state;
}
