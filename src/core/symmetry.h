/* The eight symmetries of a rectangle (the dihedral group D4), acting on cells and steps.
 *
 * A symmetry is a set of the flags below, applied in their order: the flips first, then the
 * transposition, whose image has width and height exchanged. Mapping a board's cells and tiles
 * alike gives a problem of the same length, solved by the mapped steps. */
#ifndef TAQUIN_CORE_SYMMETRY_H
#define TAQUIN_CORE_SYMMETRY_H

enum {
    SYMMETRY_FLIP_ACROSS = 1, /* exchanges east and west */
    SYMMETRY_FLIP_DOWN = 2,   /* exchanges north and south */
    SYMMETRY_TRANSPOSE = 4,   /* exchanges rows and columns */
    SYMMETRY_COUNT = 8
};

/* Where a cell of a `width` by `height` rectangle lies in its image. Both are in reading order. */
int symmetry_cell(unsigned symmetry, int width, int height, int cell);

/* A step as the image sees it. */
int symmetry_step(unsigned symmetry, int step);

/* The symmetry that takes the image back. */
unsigned symmetry_inverse(unsigned symmetry);

#endif
