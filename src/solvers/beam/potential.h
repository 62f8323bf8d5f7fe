/* A potential for the blank, which keeps a beam that is scored by distances from trapping itself.
 *
 * Where most tiles must go one way, the blank gains by going the other, and loses as much on its
 * way back. A beam takes the gain and stays in that corner until nothing is left there. So each
 * cell is given the value that best cancels this, by least squares: the solution of Poisson's
 * equation. What is left to choose between is what the blank can gain on a round trip. */
#ifndef TAQUIN_SOLVERS_BEAM_POTENTIAL_H
#define TAQUIN_SOLVERS_BEAM_POTENTIAL_H

#include "solvers/beam/evaluator.h"

/* Each array is for the cells of the evaluator's grid. */
struct potential {
    int32_t *values; /* in units of the score */
    float *field, *sources;
    bool is_warm; /* `field` holds the last solution */
};

/* False when out of memory; call potential_free either way. */
bool potential_init(struct potential *potential, const struct evaluator *eval);
void potential_free(struct potential *potential);

/* Makes the values for a board, which is a walker's. It is quick if that is much like the last. */
void potential_update(struct potential *potential, const struct evaluator *eval,
                      const struct local_tile *tiles);

#endif
