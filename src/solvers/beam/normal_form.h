/* The normal form of a problem, the only one that a network knows: mirrored, and with the blank's
 * home walked to the last cell. */
#ifndef TAQUIN_SOLVERS_BEAM_NORMAL_FORM_H
#define TAQUIN_SOLVERS_BEAM_NORMAL_FORM_H

#include "core/board.h"
#include "core/path.h"

struct normal_form {
    struct board board;
    unsigned symmetry; /* from the original board to this one */
    int detour[2];     /* the steps east, and south, from the true home to the last cell */
    bool goes_south_first;
};

/* Bit 0 of `variant` transposes, and bit 1 changes the detour. False
 * when out of memory; release the form's board otherwise. */
bool normal_form_open(struct normal_form *form, const struct board *board, unsigned variant);

/* Turns a solution of the form's board into one of the original. False when out of memory. */
bool normal_form_restore(const struct normal_form *form, struct path *path);

#endif
