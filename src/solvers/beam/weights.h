/* The trained weights that are compiled in. */
#ifndef TAQUIN_SOLVERS_BEAM_WEIGHTS_H
#define TAQUIN_SOLVERS_BEAM_WEIGHTS_H

#include "solvers/beam/evaluator.h"

/* Whether a network serves boards of this size. */
bool weights_have_network(int width, int height, taquin_metric metric);
/* The smallest such network. */
struct scoring weights_of_network(int width, int height, taquin_metric metric);

struct scoring weights_of_local_score(taquin_metric metric);

#endif
