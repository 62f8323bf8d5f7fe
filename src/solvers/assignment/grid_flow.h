/* The least sum of Manhattan distances for a large group, as a minimum-cost flow over the edges of
 * the board itself. Its time grows with the board, and hardly with the group. */
#ifndef TAQUIN_SOLVERS_ASSIGNMENT_GRID_FLOW_H
#define TAQUIN_SOLVERS_ASSIGNMENT_GRID_FLOW_H

#include "solvers/assignment/matching.h"

/* As hungarian_match, but never convex. No holder may stand on a home. */
enum match_outcome grid_flow_match(const struct matching *matching, const struct group *group);

#endif
