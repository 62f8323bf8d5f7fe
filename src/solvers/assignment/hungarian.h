/* The assignment problem, by the Hungarian method (Kuhn 1955) in its form with shortest augmenting
 * paths. It takes at most homes^2 * holders steps, and mostly far fewer. */
#ifndef TAQUIN_SOLVERS_ASSIGNMENT_HUNGARIAN_H
#define TAQUIN_SOLVERS_ASSIGNMENT_HUNGARIAN_H

#include "solvers/assignment/matching.h"

/* Gives each of the group's homes a holder, at the least cost in all. */
enum match_outcome hungarian_match(const struct matching *matching, const struct group *group);

#endif
