#include "deal.h"

#include "core/random.h"
#include "solvers/scramble/random_board.h"

#include <math.h>
#include <stdlib.h>

enum deal deal_choose(uint64_t *random) {
    static const enum deal MIX[] = {DEAL_UNIFORM, DEAL_UNIFORM, DEAL_WALK,   DEAL_WALK,
                                    DEAL_WALK,    DEAL_CORNER,  DEAL_NUDGED, DEAL_NUDGED};
    return MIX[random_below(random, sizeof MIX / sizeof *MIX)];
}

/* From `least` to `most`, with every order of size as likely. */
static int log_uniform(uint64_t *random, int least, int most) {
    return (int)(least * pow((double)most / least, random_below(random, 1000) / 1000.0));
}

static void nudge(struct board *board, uint64_t *random) {
    int cells = board_cells(board);
    /* An even number of exchanges that leave the blank alone keeps the board solvable. */
    for (int left = 2 * log_uniform(random, 2, 2 * cells); left > 0;) {
        int cell = (int)random_below(random, (uint32_t)cells);
        int other = board_neighbour(board, cell, (int)random_below(random, STEP_COUNT));
        if (other < 0 || cell == board->blank || other == board->blank) continue;
        board_exchange(board, cell, other);
        left--;
    }
    board_walk(board, (int)random_below(random, (uint32_t)cells / 2), random);
}

void deal_board(int side, enum deal kind, uint64_t *random, uint8_t *tiles) {
    int width = side - (kind == DEAL_CORNER ? (int)random_below(random, (uint32_t)side / 2) : 0);
    int height = side - (kind == DEAL_CORNER ? (int)random_below(random, (uint32_t)side / 2) : 0);
    struct board board;
    if (!board_init(&board, width, height, width * height - 1)) abort();
    if (kind == DEAL_WALK)
        board_walk(&board, log_uniform(random, 8, 16 * side * side * side), random);
    else if (kind == DEAL_NUDGED)
        nudge(&board, random);
    else
        board_shuffle_solvable(&board, random);
    int corner = (side - height) * side + side - width;
    for (int cell = 0; cell < side * side; cell++) tiles[cell] = (uint8_t)cell;
    for (int cell = 0; cell < width * height; cell++)
        tiles[corner + cell / width * side + cell % width] =
            (uint8_t)(corner + board.tiles[cell] / width * side + board.tiles[cell] % width);
    board_free(&board);
}
