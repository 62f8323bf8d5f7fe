/* The network of solvers/best/network.h in floating point, and how it learns. */
#ifndef TAQUIN_TOOLS_FIT_MODEL_H
#define TAQUIN_TOOLS_FIT_MODEL_H

#include "solvers/best/network.h"

#include <stdbool.h>

enum { MOST_CELLS = NETWORK_MAX_SIDE * NETWORK_MAX_SIDE, MOST_PAIRS = MOST_CELLS * MOST_CELLS };
/* The last sum follows the units, and padding keeps rows aligned. */
enum { DIRECT = NETWORK_UNITS, ROW_FLOATS = NETWORK_UNITS + 8 };

struct row {
    _Alignas(32) float at[ROW_FLOATS];
};

/* A row for each tile on each cell. */
struct rows {
    struct row of[MOST_PAIRS];
};

/* Parameters with Adam's two running means. */
struct tracked {
    struct rows values, slopes, squares;
};

/* The weights are a rough part plus a blurred part, so that what is learned about a tile on a cell
 * carries over to its neighbours. A tile at home has none, and the goal's guess is held at 0: else
 * all guesses would drift up together. */
struct model {
    int side, cells;
    struct rows weights, gradient, scratch[2];
    struct tracked rough, smooth;
};

void model_start(struct model *model, int side, uint64_t *random);

static inline const struct row *model_row(const struct model *model, int tile, int cell) {
    return &model->weights.of[tile * model->cells + cell];
}

static inline float model_guess(const struct row *sums) {
    float guess = sums->at[DIRECT];
    for (int unit = 0; unit < NETWORK_UNITS / 2; unit++) {
        float up = sums->at[unit];
        float down = sums->at[unit + NETWORK_UNITS / 2];
        guess += (up > 0 ? up : 0) - (down > 0 ? down : 0);
    }
    return guess;
}

void model_sum(const struct model *model, const uint8_t *tiles, struct row *sums);
/* Notes that a board's guess should be `target`. */
void model_note(struct model *model, const uint8_t *tiles, float target);
/* Changes the weights by what has been noted. */
void model_learn(struct model *model, float rate);

/* False, with errno, when it cannot. Long fits drift to weights that 16 bits do not hold. */
bool model_save(const struct model *model, const char *path);

#endif
