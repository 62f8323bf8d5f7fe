/* Reflected look-ups (Culberson and Schaeffer 1998). Mirroring a board and its goal alike keeps its
 * distance, so each symmetry that brings the blank's home to a stored place gives an admissible
 * heuristic of its own. */
#ifndef TAQUIN_SOLVERS_IDA_REFLECTION_H
#define TAQUIN_SOLVERS_IDA_REFLECTION_H

#include "tables/pdb_set.h"

enum { MAX_REFLECTIONS = 16 };

struct reflection {
    const struct partition *partition;
    uint8_t cells[PDB_MAX_CELLS]; /* each cell of the board as the patterns see it */
};

/* Returns how many reflections there are: at least one, if the pdb_set serve this size and metric.
 */
int reflections_find(const struct pdb_set *pdb_set, const struct board *board, taquin_metric metric,
                     struct reflection reflections[MAX_REFLECTIONS]);

/* Whether a square board is its own mirror image in a diagonal. */
bool board_is_symmetric(const struct board *board);

#endif
