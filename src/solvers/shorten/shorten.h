/* Local search on a solution: taking its shortcuts, in ever longer stretches. */
#ifndef TAQUIN_SOLVERS_SHORTEN_SHORTEN_H
#define TAQUIN_SOLVERS_SHORTEN_SHORTEN_H

#include "solvers/shorten/shortcuts.h"

/* Shortens a solution of the instance's board, until the budget ends or the stretches grow too long
 * to solve. It never makes it longer in the metric. False when out of memory. */
bool shorten(const struct instance *instance, struct path *path);

/* Finds shortcuts in the path as it stands, the short ones first, into an empty list. */
void shorten_review(const struct instance *instance, taquin_path path, struct shortcuts *shortcuts);

#endif
