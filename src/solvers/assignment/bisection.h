/* A good matching of a group of any size, in near-linear time: recursive bisection, down to parts
 * that the Hungarian method takes. */
#ifndef TAQUIN_SOLVERS_ASSIGNMENT_BISECTION_H
#define TAQUIN_SOLVERS_ASSIGNMENT_BISECTION_H

#include "solvers/assignment/matching.h"

/* Gives each of the group's homes a holder, and leaves its lists in disorder. The matching has no
 * budget. False when out of memory. */
bool bisection_match(const struct matching *matching, struct group group);

#endif
