#include "core/symmetry.h"

#include "core/board.h"

int symmetry_cell(unsigned symmetry, int width, int height, int cell) {
    int x = cell % width;
    int y = cell / width;
    if (symmetry & SYMMETRY_FLIP_ACROSS) x = width - 1 - x;
    if (symmetry & SYMMETRY_FLIP_DOWN) y = height - 1 - y;
    return symmetry & SYMMETRY_TRANSPOSE ? x * height + y : y * width + x;
}

int symmetry_step(unsigned symmetry, int step) {
    bool is_across = step == TAQUIN_EAST || step == TAQUIN_WEST;
    if (symmetry & (is_across ? SYMMETRY_FLIP_ACROSS : SYMMETRY_FLIP_DOWN))
        step = step_opposite(step);
    /* In the order N, E, S, W, transposing exchanges the ends and the middle two. */
    return symmetry & SYMMETRY_TRANSPOSE ? TAQUIN_WEST - step : step;
}

unsigned symmetry_inverse(unsigned symmetry) {
    /* The two quarter turns undo each other, and every other symmetry undoes itself. */
    unsigned both_flips = SYMMETRY_FLIP_ACROSS | SYMMETRY_FLIP_DOWN;
    bool is_quarter_turn = symmetry == (SYMMETRY_TRANSPOSE | SYMMETRY_FLIP_ACROSS) ||
                           symmetry == (SYMMETRY_TRANSPOSE | SYMMETRY_FLIP_DOWN);
    return is_quarter_turn ? symmetry ^ both_flips : symmetry;
}
