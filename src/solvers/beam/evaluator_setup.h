/* Making the evaluator for one board and aim. */
#ifndef TAQUIN_SOLVERS_BEAM_EVALUATOR_SETUP_H
#define TAQUIN_SOLVERS_BEAM_EVALUATOR_SETUP_H

#include "solvers/beam/evaluator.h"

/* The board is as for beam_search, and must outlive the evaluator. False when out of memory; call
 * evaluator_free either way. */
bool evaluator_init(struct evaluator *eval, const struct board *board, enum aim aim,
                    taquin_metric metric);
void evaluator_free(struct evaluator *eval);

#endif
