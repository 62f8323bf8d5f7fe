/* The network of solvers/beam/nnue.h in floating point, and how it learns. Guesses always come from
 * its rounded image, the very weights that the beam will have. */
#ifndef TAQUIN_TOOLS_FIT_NETWORK_H
#define TAQUIN_TOOLS_FIT_NETWORK_H

#include "comparisons.h"

/* A feature's direct weight follows its units, and padding keeps vectors aligned. */
enum { DIRECT = NNUE_UNITS, FEATURE_FLOATS = NNUE_UNITS + 16 };

/* Parameters with Adam's two running means. */
struct adam {
    size_t count;
    float *values, *slopes, *squares;
};

/* The features' weights are a rough part plus a blurred part, so that what is learned about a tile
 * on a cell carries over to its neighbours. A tile at home has none, and the goal's guess is held
 * at 0: else all guesses would drift up together. */
struct model {
    struct nnue nnue;
    void *image;
    struct adam rough, smooth; /* [tile][cell][FEATURE_FLOATS] */
    struct adam factors;       /* [code][code][NNUE_RANK], as nnue.across */
    float *gradient, *factor_gradient, *scratch[2];
    float error_sum; /* of the boards noted since the last step */
    uint8_t goal[NNUE_MAX_CELLS];
};

/* Starts from the tiles' distances and linear conflicts, with small random hidden weights. The
 * model lasts as long as the program, which ends if there is no memory for it. */
void model_start(struct model *model, int side, uint64_t *random);
/* The `note` of a lesson_plan whose context is the model. */
void model_note(void *context, const struct comparison *comparison);
/* Changes that model's weights and image by what has been noted. */
void model_learn(void *context, float rate);

#endif
