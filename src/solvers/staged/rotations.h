/* Solving the few tiles that a beam has stranded on a large board, at a cost that follows their
 * number and not the board's size.
 *
 * The blank leaves a corner along a trail, goes once round a square of four cells, and comes back
 * along the trail. That exchanges the tiles on two edges of the square, and changes nothing else. A
 * chain of such rotations exchanges the tiles on any two edges of the board. So this writes the
 * board's permutation as exchanges of neighbours, and carries them out in pairs. */
#ifndef TAQUIN_SOLVERS_STAGED_ROTATIONS_H
#define TAQUIN_SOLVERS_STAGED_ROTATIONS_H

#include "core/board.h"
#include "core/path.h"

/* Appends steps that solve a solvable board with sides of at least 3. False when out of memory. */
bool rotations_sort(const struct board *board, struct path *path);

#endif
