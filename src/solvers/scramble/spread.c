/* Boards of an exact scatter, by hill climbing with no search.
 *
 * The blank first walks straight to a random cell. Then three tiles at a time, near each other but
 * anywhere on the board, change places in a cycle, which keeps the board solvable. A cycle is kept
 * unless it lowers the scatter or takes it past the one wanted. The more that is, the farther apart
 * the three may be. */
#include "core/random.h"
#include "solvers/assignment/scatter.h"
#include "solvers/scramble/random_board.h"
#include "solvers/scramble/scrambler.h"

/* Changing any of these changes the seeded boards. A climb is given up after so many cycles without
 * a gain, for each cell; and the deal after so many cycles and climbs that gave no new board. A
 * cycle counts for more where labels repeat, since it then needs a matching. */
enum { IDLE_CYCLES_PER_CELL = 30, MAX_VAIN_CYCLES = 2000000, MIN_VAIN_CLIMBS = 8 };
enum { CYCLES_PER_POLL = 1024, OPEN_CYCLE_COST = 16 };

struct spread {
    struct scrambler *scrambler;
    int64_t scatter; /* of the scrambler's board */
    int reach;
    uint64_t cycles; /* tried since the last new board, weighed by their cost */
    enum deal_state state;
};

static int random_near(struct spread *spread, int place, int side, int reach) {
    int first = place > reach ? place - reach : 0;
    int last = place + reach < side ? place + reach : side - 1;
    return first + (int)random_below(&spread->scrambler->random, (uint32_t)(last - first + 1));
}

static int cell_near(struct spread *spread, int cell, int reach) {
    const struct board *board = &spread->scrambler->board;
    int y = random_near(spread, cell / board->width, board->height, reach);
    return y * board->width + random_near(spread, cell % board->width, board->width, reach);
}

/* Each step takes a tile one cell from home. Cycles change the scatter by even numbers only, so the
 * blank's distance must have its parity. */
static void walk_blank(struct spread *spread) {
    struct board *board = &spread->scrambler->board;
    int64_t wanted = spread->scrambler->options.scatter;
    int target = 0;
    int distance = 0;
    do {
        target = cell_near(spread, board->blank,
                           wanted < TAQUIN_MAX_SIDE ? (int)wanted : TAQUIN_MAX_SIDE);
        distance = board_cell_distance(board, board->blank, target);
    } while (distance > wanted || (wanted - distance) % 2);
    while (board->blank != target) {
        int step = (int)random_below(&spread->scrambler->random, STEP_COUNT);
        int next = board_neighbour(board, board->blank, step);
        if (next >= 0 && board_cell_distance(board, next, target) <
                             board_cell_distance(board, board->blank, target))
            board_step(board, step);
    }
}

static int64_t measure(struct spread *spread) {
    taquin_error error;
    int64_t scatter =
        scatter_of(&spread->scrambler->board, NULL, spread->scrambler->instance.budget, &error);
    if (scatter < 0)
        spread->state = error.code == TAQUIN_OUT_OF_MEMORY ? DEAL_OUT_OF_MEMORY : DEAL_OUT_OF_TIME;
    return scatter;
}

static int distances_of(const struct board *board, const int cells[3]) {
    int sum = 0;
    for (int i = 0; i < 3; i++) sum += board_cell_distance(board, cells[i], board->tiles[cells[i]]);
    return sum;
}

/* Tries one cycle, and says whether it gained. */
static bool try_cycle(struct spread *spread) {
    struct scrambler *scrambler = spread->scrambler;
    struct board *board = &scrambler->board;
    int cells[3] = {(int)random_below(&scrambler->random, (uint32_t)board_cells(board))};
    for (int i = 1; i < 3; i++) cells[i] = cell_near(spread, cells[i - 1], spread->reach);
    for (int i = 0; i < 3; i++)
        if (cells[i] == board->blank || cells[i] == cells[(i + 1) % 3]) return false;
    int64_t scatter = spread->scatter - distances_of(board, cells);
    board_exchange(board, cells[0], cells[1]);
    board_exchange(board, cells[1], cells[2]);
    scatter = board->open ? measure(spread) : scatter + distances_of(board, cells);
    if (scatter < spread->scatter || scatter > scrambler->options.scatter) {
        board_exchange(board, cells[1], cells[2]);
        board_exchange(board, cells[0], cells[1]);
        return false;
    }
    bool gains = scatter > spread->scatter;
    spread->scatter = scatter;
    return gains;
}

static void climb(struct spread *spread) {
    struct scrambler *scrambler = spread->scrambler;
    int cells = board_cells(&scrambler->board);
    scrambler_reset_board(scrambler);
    if (!scrambler->options.blank_home) walk_blank(spread);
    spread->scatter = measure(spread);
    spread->cycles += (uint64_t)cells;
    for (int idle = 0, tried = 1;
         spread->scatter != scrambler->options.scatter && idle < IDLE_CYCLES_PER_CELL * cells &&
         spread->state == DEAL_GOING;
         tried++) {
        idle = try_cycle(spread) ? 0 : idle + 1;
        spread->cycles += scrambler->board.open ? OPEN_CYCLE_COST : 1;
        if ((scrambler->board.open || tried % CYCLES_PER_POLL == 0) &&
            budget_poll(scrambler->instance.budget, 0))
            spread->state = DEAL_OUT_OF_TIME;
    }
}

enum deal_state deal_by_spreading(struct scrambler *scrambler) {
    struct spread spread = {
        .scrambler = scrambler,
        .reach = 1 + (int)(scrambler->options.scatter / board_cells(&scrambler->board))};
    for (int vain = 0; spread.state == DEAL_GOING; vain++) {
        if (vain >= MIN_VAIN_CLIMBS && spread.cycles > MAX_VAIN_CYCLES) return DEAL_GIVEN_UP;
        size_t dealt = scrambler->deal.count;
        climb(&spread);
        if (spread.state == DEAL_GOING && spread.scatter == scrambler->options.scatter)
            spread.state = scrambler_offer(scrambler);
        else if (spread.state == DEAL_GOING && budget_poll(scrambler->instance.budget, 0))
            spread.state = DEAL_OUT_OF_TIME;
        if (scrambler->deal.count == dealt) continue;
        vain = 0;
        spread.cycles = 0;
    }
    return spread.state;
}
