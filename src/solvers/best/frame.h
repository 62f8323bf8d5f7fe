/* Restating a problem in the one form that the beam knows: cut down to the rectangle that holds
 * every misplaced tile, mirrored, and with the blank's home walked to the last cell. */
#ifndef TAQUIN_SOLVERS_BEST_FRAME_H
#define TAQUIN_SOLVERS_BEST_FRAME_H

#include "core/board.h"
#include "core/path.h"

struct frame {
    struct board board;
    uint8_t steps[STEP_COUNT]; /* each of its steps, as the original board sees it */
    int detour[2];             /* the steps east, and south, from the true home to the last cell */
    bool goes_south_first;
};

/* Bit 0 of `variant` transposes, and bit 1 changes the detour. The board must be unsolved. False
 * when out of memory; release the frame's board otherwise. */
bool frame_open(struct frame *frame, const struct board *board, unsigned variant);

/* Turns a solution of the frame's board into one of the original. False when out of memory. */
bool frame_restore(const struct frame *frame, struct path *path);

#endif
