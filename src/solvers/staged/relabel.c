/* Exchanging two names changes the parity. So each exchange is paired with one of the two spares:
 * interchangeable tiles whose homes are near the blank's, and so are finished last. */
#include "solvers/staged/relabel.h"

#include <stdlib.h>

bool relabel_begin(struct partial *partial) {
    const struct board *board = &partial->board;
    int cells = board_cells(board);
    /* For each kind, and last for KIND_ANY: one more than its home that is nearest so far. */
    int *nearest = calloc((size_t)cells + 1, sizeof *nearest);
    if (!nearest) return false;
    int least = INT32_MAX;
    for (int cell = 0; cell < cells; cell++) {
        if (cell == board->goal_blank) continue;
        int *known =
            &nearest[board_wants(board, cell) == KIND_ANY ? cells : board_wants(board, cell)];
        int own = board_cell_distance(board, cell, board->goal_blank);
        int other = *known ? board_cell_distance(board, *known - 1, board->goal_blank) : INT32_MAX;
        if ((own > other ? own : other) < least) {
            least = own > other ? own : other;
            partial->spares[0] = *known - 1;
            partial->spares[1] = cell;
        }
        if (own < other) *known = cell + 1;
    }
    free(nearest);
    return true;
}

static bool is_open(const struct partial *partial, int cell) {
    int x = cell % partial->board.width - partial->open.left;
    int y = cell / partial->board.width - partial->open.top;
    return x >= 0 && x < partial->open.width && y >= 0 && y < partial->open.height;
}

bool relabel_is_possible(const struct partial *partial, int home) {
    return partial->spares[0] != partial->spares[1] && partial->places[home] != home &&
           is_open(partial, partial->spares[0]) && is_open(partial, partial->spares[1]);
}

static void exchange_names(struct partial *partial, int first, int second) {
    uint16_t place = partial->places[first];
    partial->places[first] = partial->places[second];
    partial->places[second] = place;
    partial->board.tiles[partial->places[first]] = (uint16_t)first;
    partial->board.tiles[partial->places[second]] = (uint16_t)second;
}

bool relabel_offer(struct partial *partial, int home, int cell) {
    const struct board *board = &partial->board;
    int tile = board->tiles[cell];
    if (tile == home) return true;
    if (cell == board->blank || board_wants(board, tile) != board_wants(board, home)) return false;
    /* An unnamed tile has no way to go, since any free cell will do for it later. */
    int place = partial->places[home];
    if (board_wants(board, home) != KIND_ANY &&
        board_cell_distance(board, cell, home) + board_cell_distance(board, place, tile) >
            board_cell_distance(board, place, home) + board_cell_distance(board, cell, tile))
        return false;
    exchange_names(partial, home, tile);
    exchange_names(partial, partial->spares[0], partial->spares[1]);
    return true;
}
