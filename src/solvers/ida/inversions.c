#include "solvers/ida/inversions.h"

#include "core/bits.h"
#include "solvers/ida/manhattan.h"

#include <stdlib.h>

enum { MAX_COUNTED_CELLS = 64 };

/* The moves along one axis. A line runs across that axis, and the tiles are read line by line. */
static int64_t moves_along(const struct board *board, int axis) {
    int width = board->width;
    int line_cells = axis == AXIS_DOWN ? width : board->height;
    uint8_t places[MAX_COUNTED_CELLS] = {0}; /* of each cell in the reading */
    uint8_t cells[MAX_COUNTED_CELLS] = {0};  /* at each place */
    for (int row = 0, cell = 0; row < board->height; row++)
        for (int column = 0; column < width; column++, cell++) {
            places[cell] = (uint8_t)(axis == AXIS_DOWN ? cell : column * line_cells + row);
            cells[places[cell]] = (uint8_t)cell;
        }
    uint64_t seen = 0;
    int64_t inversions = 0;
    for (int place = 0; place < board_cells(board); place++) {
        if (cells[place] == board->blank) continue;
        int home = places[board->tiles[cells[place]]];
        inversions += bits_count(seen >> home);
        seen |= UINT64_C(1) << home;
    }
    int64_t moves = (inversions + line_cells - 2) / (line_cells - 1);
    /* Each of these moves takes the blank to the next line. */
    int lines = abs(places[board->blank] / line_cells - places[board->goal_blank] / line_cells);
    return moves + (moves + lines) % 2;
}

int64_t inversions_bound(const struct board *board, taquin_metric metric) {
    if (board->width < 2 || board->height < 2 || board_cells(board) > MAX_COUNTED_CELLS) return 0;
    int64_t moves[AXIS_COUNT] = {moves_along(board, AXIS_DOWN), moves_along(board, AXIS_ACROSS)};
    return heuristic_length(board, metric, moves);
}
