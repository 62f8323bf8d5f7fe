/* The network of solvers/beam/nnue.h in floating point, and how it learns. Guesses always come from
 * its rounded image, the very weights that the beam will have. */
#ifndef TAQUIN_TOOLS_FIT_MODEL_H
#define TAQUIN_TOOLS_FIT_MODEL_H

#include "look.h"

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
    float *state;              /* all of those three, in one block: what a checkpoint keeps */
    size_t state_floats;
    float *gradient, *factor_gradient, *scratch[2];
    float error_sum, factor_error_sum; /* of the boards noted since the last step */
    unsigned noted;
};

/* Starts from the tiles' distances and linear conflicts, with small random hidden weights. The
 * model lasts as long as the program, which ends if there is no memory for it. */
void model_start(struct model *model, int side, uint64_t *random);
/* Makes the image from the state. */
void model_compose(struct model *model, const struct look *look);

/* Notes that a board's guess should be `target`, and so should its mirror image's in the diagonal.
 * `pairs` is from look_weigh. */
void model_note(struct model *model, const struct node *node, int32_t pairs, float target);
/* Changes the weights by what has been noted. */
void model_learn(struct model *model, const struct look *look, float rate);

#endif
