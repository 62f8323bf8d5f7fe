/* Finishing a partial solve one outer row or column at a time, tile by tile. */
#ifndef TAQUIN_SOLVERS_STAGED_LINES_H
#define TAQUIN_SOLVERS_STAGED_LINES_H

#include "solvers/staged/partial_solve.h"

enum line_order {
    LINES_ROWS_FIRST, /* rows from left to right until two are left, then columns */
    LINES_SHORTEST    /* the shorter side, from the end nearer the blank: fewer moves */
};

/* Finishes lines until at most `max_cells` cells are open; no fewer than 6 may be asked for. */
void lines_peel(struct partial *partial, enum line_order order, int max_cells);

/* Solves all that is still open. */
void lines_finish(struct partial *partial, enum line_order order);

#endif
