#include "support/boards.h"

#include "core/random.h"

#include <stdlib.h>

static struct board solved_board(int width, int height, int goal_blank) {
    struct board board;
    if (!board_init(&board, width, height, goal_blank)) abort();
    return board;
}

static void find_blank(struct board *board) {
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->tiles[cell] == board->goal_blank) board->blank = cell;
}

struct board random_board(int width, int height, int goal_blank, uint64_t *random) {
    struct board board = solved_board(width, height, goal_blank);
    do {
        for (int cell = board_cells(&board) - 1; cell > 0; cell--) {
            uint32_t other = random_below(random, (uint32_t)cell + 1);
            uint16_t tile = board.tiles[cell];
            board.tiles[cell] = board.tiles[other];
            board.tiles[other] = tile;
        }
        find_blank(&board);
    } while (!board_is_solvable(&board));
    return board;
}

struct board walked_board(int width, int height, int goal_blank, int steps, uint64_t *random) {
    struct board board = solved_board(width, height, goal_blank);
    for (int back = -1; steps > 0;) {
        int step = (int)random_below(random, STEP_COUNT);
        if (step == back || !board_step(&board, step)) continue;
        back = step_opposite(step);
        steps--;
    }
    return board;
}

struct board numbered_board(int width, int height, const char *numbers) {
    struct board board = solved_board(width, height, width * height - 1);
    for (int cell = 0; cell < board_cells(&board); cell++) {
        char *end = NULL;
        long number = strtol(numbers, &end, 10);
        board.tiles[cell] = (uint16_t)(number ? number - 1 : board.goal_blank);
        numbers = *end ? end + 1 : end;
    }
    find_blank(&board);
    return board;
}

bool steps_solve(const struct board *board, const uint8_t *steps, size_t count) {
    struct board copy;
    if (!board_copy(&copy, board)) abort();
    int row = copy.blank / copy.width;
    int column = copy.blank % copy.width;
    bool good = true;
    for (size_t i = 0; good && i < count; i++) {
        uint16_t *from = &copy.tiles[row * copy.width + column];
        row += (steps[i] == TAQUIN_SOUTH) - (steps[i] == TAQUIN_NORTH);
        column += (steps[i] == TAQUIN_EAST) - (steps[i] == TAQUIN_WEST);
        good = steps[i] < 4 && row >= 0 && row < copy.height && column >= 0 && column < copy.width;
        if (!good) break;
        *from = copy.tiles[row * copy.width + column];
        copy.tiles[row * copy.width + column] = (uint16_t)copy.goal_blank;
    }
    for (int cell = 0; cell < board_cells(&copy); cell++) good = good && copy.tiles[cell] == cell;
    board_free(&copy);
    return good;
}
