#include "solvers/ida/manhattan.h"

#include <stdlib.h>

/* Those that stay are a longest rising subsequence, whose least ends are kept at the front. */
int line_conflicts(uint8_t *homes, int count) {
    int longest = 0;
    for (int i = 0; i < count; i++) {
        uint8_t home = homes[i];
        int place = longest;
        while (place > 0 && homes[place - 1] > home) place--;
        homes[place] = home;
        longest += place == longest;
    }
    return count - longest;
}

void heuristic_axes(const struct board *board, int64_t moves[AXIS_COUNT]) {
    uint8_t homes[TAQUIN_MAX_SIDE];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        bool is_row = axis == AXIS_DOWN;
        moves[axis] = 0;
        for (int line = 0; line < (is_row ? board->height : board->width); line++) {
            int count = 0;
            for (int place = 0; place < (is_row ? board->width : board->height); place++) {
                int tile =
                    board
                        ->tiles[is_row ? line * board->width + place : place * board->width + line];
                if (tile == board->goal_blank) continue;
                int home_line = is_row ? tile / board->width : tile % board->width;
                moves[axis] += abs(home_line - line);
                if (home_line == line)
                    homes[count++] = (uint8_t)(is_row ? tile % board->width : tile / board->width);
            }
            moves[axis] += 2 * line_conflicts(homes, count);
        }
    }
}
