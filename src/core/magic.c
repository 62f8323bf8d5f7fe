#include "core/magic.h"

#include <stdlib.h>

const struct magic_board MAGIC_DEFAULT_OPERATIONS[3] = {
    {{7, 6, 5, 4, 3, 2, 1, 0}},
    {{3, 0, 1, 2, 5, 6, 7, 4}},
    {{0, 6, 1, 3, 4, 2, 5, 7}},
};

struct magic_board magic_inverse(const struct magic_board *board) {
    struct magic_board inverse = {{0}};
    for (int cell = 0; cell < MAGIC_CELLS; cell++)
        inverse.cells[board->cells[cell]] = (uint8_t)cell;
    return inverse;
}

bool taquin_magic_apply(const taquin_magic *magic, char letter, uint8_t board[TAQUIN_MAGIC_CELLS]) {
    const struct magic_puzzle *puzzle = (const struct magic_puzzle *)magic;
    size_t index = 0;
    while (puzzle->letters[index] && (puzzle->letters[index] | 32) != (letter | 32)) index++;
    if (!puzzle->letters[index]) return false;
    struct magic_board before;
    for (int place = 0; place < MAGIC_CELLS; place++)
        before.cells[magic_turned(puzzle->order, place)] = board[place];
    struct magic_board after = magic_apply(&before, &puzzle->operations[index]);
    for (int place = 0; place < MAGIC_CELLS; place++)
        board[place] = after.cells[magic_turned(puzzle->order, place)];
    return true;
}

void taquin_magic_free(taquin_magic *magic) {
    free(magic);
}
