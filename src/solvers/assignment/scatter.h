/* A board's scatter, for any goal. */
#ifndef TAQUIN_SOLVERS_ASSIGNMENT_SCATTER_H
#define TAQUIN_SOLVERS_ASSIGNMENT_SCATTER_H

#include "core/board.h"
#include "runtime/budget.h"

/* As taquin_scatter_within. Only an open goal uses the budget, which may be NULL. */
int64_t scatter_of(const struct board *board, uint16_t *distances, struct budget *budget,
                   taquin_error *error);

#endif
