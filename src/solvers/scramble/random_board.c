#include "solvers/scramble/random_board.h"

#include "core/random.h"

void board_shuffle(struct board *board, uint64_t *random) {
    for (int cell = board_cells(board) - 1; cell > 0; cell--)
        board_exchange(board, cell, (int)random_below(random, (uint32_t)cell + 1));
}

void board_shuffle_solvable(struct board *board, uint64_t *random) {
    do {
        board_shuffle(board, random);
    } while (!board_is_solvable(board));
}

void board_walk(struct board *board, int steps, uint64_t *random) {
    for (int back = -1; steps > 0;) {
        int step = (int)random_below(random, STEP_COUNT);
        if (step == back || !board_step(board, step)) continue;
        back = step_opposite(step);
        steps--;
    }
}
