#include "deal.h"

#include "core/random.h"
#include "solvers/scramble/random_board.h"

#include <math.h>
#include <stdlib.h>

static struct board solved_board(int width, int height, int goal_blank) {
    struct board board;
    if (!board_init(&board, width, height, goal_blank)) abort();
    return board;
}

/* Both ends are included. */
static int between(uint64_t *random, int least, int most) {
    return least + (int)random_below(random, (uint32_t)(most - least + 1));
}

/* The same, but every order of size is as likely. */
static int log_between(uint64_t *random, int least, int most) {
    return (int)(least * pow((double)most / least, random_below(random, 1000) / 1000.0));
}

struct board deal_uniform(int width, int height, int goal_blank, uint64_t *random) {
    struct board board = solved_board(width, height, goal_blank);
    board_shuffle_solvable(&board, random);
    return board;
}

static void exchange_neighbours(struct board *board, uint64_t *random) {
    int cells = board_cells(board);
    /* An even number of exchanges that leave the blank alone keeps the board solvable. */
    for (int left = 2 * log_between(random, 2, 2 * cells); left > 0;) {
        int cell = (int)random_below(random, (uint32_t)cells);
        int other = board_neighbour(board, cell, (int)random_below(random, STEP_COUNT));
        if (other < 0 || cell == board->blank || other == board->blank) continue;
        board_exchange(board, cell, other);
        left--;
    }
    board_walk(board, (int)random_below(random, (uint32_t)cells / 2), random);
}

/* Shuffles a rectangle in the bottom right corner of a solved square board. */
static void shuffle_corner(struct board *board, uint64_t *random) {
    int side = board->width;
    int width = side - (int)random_below(random, (uint32_t)side / 2);
    int height = side - (int)random_below(random, (uint32_t)side / 2);
    struct board part = deal_uniform(width, height, width * height - 1, random);
    int first = (side - height) * side + side - width;
    for (int cell = 0; cell < width * height; cell++) {
        int at = first + cell / width * side + cell % width;
        int tile = part.tiles[cell];
        board->tiles[at] = (uint16_t)(first + tile / width * side + tile % width);
        if (cell == part.blank) board->blank = at;
    }
    board_free(&part);
}

struct board deal_for_network(int side, uint64_t *random) {
    enum { WALKS = 7, CORNERS = 1, EXCHANGES = 2, IN_ALL = 16 };
    struct board board = solved_board(side, side, side * side - 1);
    uint32_t lot = random_below(random, IN_ALL);
    if (lot < WALKS)
        board_walk(&board, log_between(random, side * side, 16 * side * side * side), random);
    else if (lot < WALKS + CORNERS)
        shuffle_corner(&board, random);
    else if (lot < WALKS + CORNERS + EXCHANGES)
        exchange_neighbours(&board, random);
    else
        board_shuffle_solvable(&board, random);
    return board;
}

struct board deal_for_local_score(double progress, uint64_t *random) {
    /* One board in so many is a walk, and one in so many is thin: 2 to 4 rows, and stretched. */
    enum { WALK_ODDS = 4, THIN_ODDS = 5, THIN_STRETCH = 3 };
    enum { LEAST_SIDE = 5, MOST_UNIFORM_SIDE = 11, MOST_WALKED_SIDE = 20 };
    const double small_share = 0.05;
    bool is_walk = random_below(random, WALK_ODDS) == 0;
    int most = is_walk ? MOST_WALKED_SIDE : MOST_UNIFORM_SIDE;
    int side = between(random, LEAST_SIDE, progress < small_share ? LEAST_SIDE : most);
    bool is_thin = random_below(random, THIN_ODDS) == 0;
    int width = is_thin ? THIN_STRETCH * side : side;
    int height = is_thin ? between(random, 2, 4) : side;
    int cells = width * height;
    int home = random_below(random, 2) ? cells - 1 : between(random, 0, cells - 1);
    if (!is_walk) return deal_uniform(width, height, home, random);
    struct board board = solved_board(width, height, home);
    board_walk(&board, log_between(random, cells / 2, 4 * cells), random);
    return board;
}
