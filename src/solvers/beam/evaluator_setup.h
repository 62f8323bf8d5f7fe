/* Making the evaluator for one board. */
#ifndef TAQUIN_SOLVERS_BEAM_EVALUATOR_SETUP_H
#define TAQUIN_SOLVERS_BEAM_EVALUATOR_SETUP_H

#include "solvers/beam/evaluator.h"

/* The board and the scoring are as for beam_search, and the board must outlive the evaluator. False
 * when out of memory; call evaluator_free either way. */
bool evaluator_init(struct evaluator *eval, const struct board *board, struct scoring scoring,
                    taquin_metric metric);
void evaluator_free(struct evaluator *eval);

#endif
