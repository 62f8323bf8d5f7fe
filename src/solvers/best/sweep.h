/* Sorting a large board roughly, before it is solved line by line.
 *
 * Carrying one tile costs three to five moves a cell. While most tiles are far from home, nearly
 * any move can be made to bring some tile closer. So the blank sweeps the board in bands, looking a
 * few moves ahead, and sweeps again for as long as that pays. */
#ifndef TAQUIN_SOLVERS_BEST_SWEEP_H
#define TAQUIN_SOLVERS_BEST_SWEEP_H

#include "solvers/best/pace.h"
#include "solvers/staged/site.h"

/* Makes its steps on a site that is still wholly open, and aims to end by finish_ns. */
void sweep_site(struct site *site, struct pace *pace, int64_t finish_ns);

#endif
