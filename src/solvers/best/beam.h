/* Beam search: move by move, keep only the boards that score best. */
#ifndef TAQUIN_SOLVERS_BEST_BEAM_H
#define TAQUIN_SOLVERS_BEST_BEAM_H

#include "core/cpu.h"
#include "core/path.h"
#include "solvers/best/pace.h"

enum { BEAM_MAX_SIDE = 16 };

struct beam_request {
    const struct board *board; /* unsolved, with the blank's home last */
    struct pace *pace;
    enum cpu_level cpu;
    size_t fixed_width; /* 0 lets the width follow the time that is left */
};

/* Appends the steps to the goal or, if it stops gaining, to the best board that it saw; none if the
 * pace stops. The board has at most BEAM_MAX_SIDE cells a side. */
void beam_search(const struct beam_request *request, struct path *path);

#endif
