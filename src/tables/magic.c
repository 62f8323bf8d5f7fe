/* Breadth-first search backwards from the board 0..7, over boards numbered by Lehmer rank. */
#include "tables/magic.h"

#include <string.h>

/* An entry is distance * MAGIC_MAX_OPERATIONS + operation, so that the least entry is the best. */
enum { UNREACHED = UINT16_MAX };

/* Nibble v of `places` is the place of the value v among the values not yet seen. */
static uint32_t rank_of(const struct magic_board *board) {
    uint32_t rank = 0;
    uint32_t places = 0x76543210;
    for (uint32_t cell = 0; cell < MAGIC_CELLS - 1; cell++) {
        int shift = 4 * board->cells[cell];
        rank = rank * (MAGIC_CELLS - cell) + (places >> shift & 7);
        places -= 0x11111110U << shift;
    }
    return rank;
}

static struct magic_board board_of(uint32_t rank) {
    struct magic_board board;
    for (int cell = MAGIC_CELLS - 1; cell >= 0; cell--) {
        board.cells[cell] = (uint8_t)(rank % (uint32_t)(MAGIC_CELLS - cell));
        rank /= (uint32_t)(MAGIC_CELLS - cell);
        for (int later = cell + 1; later < MAGIC_CELLS; later++)
            board.cells[later] += board.cells[later] >= board.cells[cell];
    }
    return board;
}

/* Enters every board that one operation takes to a board at `distance`. False if there is none. */
static bool expand(uint16_t *entries, int distance, const struct magic_board *inverses,
                   size_t count) {
    bool any = false;
    for (uint32_t rank = 0; rank < MAGIC_BOARDS; rank++) {
        if (entries[rank] / MAGIC_MAX_OPERATIONS != distance) continue;
        any = true;
        struct magic_board board = board_of(rank);
        for (size_t index = 0; index < count; index++) {
            struct magic_board before = magic_apply(&board, &inverses[index]);
            uint16_t *entry = &entries[rank_of(&before)];
            uint16_t offer = (uint16_t)((size_t)(distance + 1) * MAGIC_MAX_OPERATIONS + index);
            if (offer < *entry) *entry = offer;
        }
    }
    return any;
}

void magic_table_fill(void *table, const struct magic_board *operations, size_t count) {
    struct magic_board inverses[MAGIC_MAX_OPERATIONS];
    for (size_t index = 0; index < count; index++)
        inverses[index] = magic_inverse(&operations[index]);
    uint16_t *entries = memset(table, 0xff, MAGIC_TABLE_BYTES);
    entries[0] = 0;
    for (int distance = 0; expand(entries, distance, inverses, count);) distance++;
}

void magic_table_fill_default(void *table) {
    magic_table_fill(table, MAGIC_DEFAULT_OPERATIONS, 3);
}

int magic_table_look_up(const void *table, const struct magic_board *board, size_t *first) {
    uint16_t entry = ((const uint16_t *)table)[rank_of(board)];
    *first = entry % MAGIC_MAX_OPERATIONS;
    return entry == UNREACHED ? -1 : entry / MAGIC_MAX_OPERATIONS;
}
