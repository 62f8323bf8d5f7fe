/* Changing a labelling while it is being solved. Carrying one tile shifts many others, and under an
 * open goal a cell may as well take one of those that is nearer now. */
#ifndef TAQUIN_SOLVERS_STAGED_RELABEL_H
#define TAQUIN_SOLVERS_STAGED_RELABEL_H

#include "solvers/staged/partial_solve.h"

/* Lets a partial solve of a labelling's board relabel from now on. False when out of memory. */
bool relabel_begin(struct partial *partial);

/* Offers the cell `home` the tile that stands on `cell`. They exchange names, and it returns true,
 * if the goal allows that and the ways left get no longer. Neither cell may be finished. */
bool relabel_offer(struct partial *partial, int home, int cell);

/* Whether relabel_offer can succeed for this cell at all. */
bool relabel_is_possible(const struct partial *partial, int home);

#endif
