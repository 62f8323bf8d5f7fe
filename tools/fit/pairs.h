/* The pair weights of solvers/beam/local.h in floating point, and how they learn. */
#ifndef TAQUIN_TOOLS_FIT_PAIRS_H
#define TAQUIN_TOOLS_FIT_PAIRS_H

#include "comparisons.h"

enum { PAIR_COUNT = CODE_COUNT * LOCAL_NEIGHBOURS * CODE_COUNT };

/* Pairs that are mirror images of each other, or the same seen from its other cell, share one
 * parameter. Parameter 0 stays 0. */
struct pair_model {
    struct pair_weights image;
    int parameters[CODE_COUNT][LOCAL_NEIGHBOURS][CODE_COUNT];
    int parameter_count;
    float values[PAIR_COUNT], gradient[PAIR_COUNT];
    float slopes[PAIR_COUNT], squares[PAIR_COUNT]; /* Adam's running means */
};

/* The model is zeroed, and its weights start at 0. */
void pairs_start(struct pair_model *model);
/* The `note` of a lesson_plan whose context is the model. */
void pairs_note(void *context, const struct comparison *comparison);
/* Changes the weights and the image by what has been noted. */
void pairs_learn(void *context, float rate);

#endif
