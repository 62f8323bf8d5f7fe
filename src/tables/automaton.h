/* A finite-state machine that prunes duplicate move sequences (Taylor and Korf, "Pruning duplicate
 * nodes in depth-first search", 1993), for the single-tile metric.
 *
 * Sequences are ordered by length, then lexicographically with the sideways steps first. One is
 * forbidden if an earlier one has the same effect and keeps the blank within the first's bounding
 * box, so that it is legal wherever the first is. Replacing a forbidden part makes a solution
 * earlier; so the earliest solution, which is a shortest one, has no such part and is never pruned.
 */
#ifndef TAQUIN_TABLES_AUTOMATON_H
#define TAQUIN_TABLES_AUTOMATON_H

#include "core/board.h"

/* That order of the steps. All pruning that keeps only the earliest solution must agree on it. */
static const int STEP_ORDER[STEP_COUNT] = {TAQUIN_EAST, TAQUIN_WEST, TAQUIN_NORTH, TAQUIN_SOUTH};

enum { AUTOMATON_MAX_DEPTH = 15, AUTOMATON_MAX_SIDE = 8 };

/* A state word is a state's number, above a bit for each step that it allows. State 0 knows of no
 * earlier step. */
enum { AUTOMATON_STATE_SHIFT = STEP_COUNT, AUTOMATON_ANY_STEP = (1 << STEP_COUNT) - 1 };

/* The machine for sequences of up to `depth` steps that fit a board of these sides, either way
 * round; it is sound on any board. The word after a step is at STEP_COUNT * state + step. Release
 * it with free. NULL when out of memory. */
uint32_t *automaton_new(int longer_side, int shorter_side, int depth);

#endif
