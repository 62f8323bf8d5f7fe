#include "support/boards.h"

#include "solvers/scramble/random_board.h"

#include <stdlib.h>

static struct board solved_board(int width, int height, int goal_blank) {
    struct board board;
    if (!board_init(&board, width, height, goal_blank)) abort();
    return board;
}

struct board random_board(int width, int height, int goal_blank, uint64_t *random) {
    struct board board = solved_board(width, height, goal_blank);
    board_shuffle_solvable(&board, random);
    return board;
}

struct board walked_board(int width, int height, int goal_blank, int steps, uint64_t *random) {
    struct board board = solved_board(width, height, goal_blank);
    board_walk(&board, steps, random);
    return board;
}

struct board numbered_board(int width, int height, const char *numbers) {
    struct board board = solved_board(width, height, width * height - 1);
    for (int cell = 0; cell < board_cells(&board); cell++) {
        char *end = NULL;
        long number = strtol(numbers, &end, 10);
        board.tiles[cell] = (uint16_t)(number ? number - 1 : board.goal_blank);
        if (number == 0) board.blank = cell;
        numbers = *end ? end + 1 : end;
    }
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
