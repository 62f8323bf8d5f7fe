/* The magic board without its labels. Here every board and operation is read clockwise. */
#ifndef TAQUIN_CORE_MAGIC_H
#define TAQUIN_CORE_MAGIC_H

#include "core/puzzle.h"

enum { MAGIC_CELLS = TAQUIN_MAGIC_CELLS, MAGIC_MAX_OPERATIONS = TAQUIN_MAGIC_MAX_OPERATIONS };

/* A permutation of 0..7. As an operation, it is what that makes of the board 0..7. */
struct magic_board {
    uint8_t cells[MAGIC_CELLS];
};

/* A, B and C. */
extern const struct magic_board MAGIC_DEFAULT_OPERATIONS[3];

static inline struct magic_board magic_apply(const struct magic_board *board,
                                             const struct magic_board *operation) {
    struct magic_board next;
    for (int cell = 0; cell < MAGIC_CELLS; cell++)
        next.cells[cell] = board->cells[operation->cells[cell]];
    return next;
}

struct magic_board magic_inverse(const struct magic_board *board);

/* Takes a place in `order` to the clockwise one, and back. */
static inline int magic_turned(taquin_order order, int place) {
    return order == TAQUIN_ROWS && place >= MAGIC_CELLS / 2 ? MAGIC_CELLS + 3 - place : place;
}

/* A taquin_magic with what it points to, in one block of memory. */
struct magic_puzzle {
    taquin_magic magic;
    taquin_order order;
    bool has_own_operations;
    char letters[MAGIC_MAX_OPERATIONS + 1];
    struct magic_board operations[MAGIC_MAX_OPERATIONS];
    const char *ignored[PUZZLE_MAX_IGNORED + 1];
    char strings[];
};

#endif
