/* Where each named goal puts the tiles. */
#include "core/goals.h"

const char *const GOAL_NAMES[GOAL_COUNT] = {"blank-last", "blank-first", "snail", "snake"};

static void walk_spiral(int width, int height, uint16_t *cells) {
    const int offsets[4] = {1, width, -1, -width};
    int runs[2] = {width, height - 1};
    int cell = -1;
    for (int turn = 0; runs[turn % 2] > 0; turn++) {
        for (int i = 0; i < runs[turn % 2]; i++) *cells++ = (uint16_t)(cell += offsets[turn % 4]);
        runs[turn % 2]--;
    }
}

void goal_cells(enum named_goal goal, int width, int height, uint16_t *cells) {
    int count = width * height;
    if (goal == GOAL_SNAIL) {
        walk_spiral(width, height, cells);
        return;
    }
    for (int rank = 0; rank < count; rank++)
        cells[rank] = (uint16_t)(rank + (goal == GOAL_BLANK_FIRST));
    /* Every second row runs from right to left. */
    for (int rank = 0; goal == GOAL_SNAKE && rank < count; rank++)
        if (rank / width % 2 == 1) cells[rank] = (uint16_t)(rank + width - 1 - 2 * (rank % width));
    if (goal == GOAL_BLANK_FIRST) cells[count - 1] = 0;
}
