/* Beam search: move by move, keep only the boards that rank best. */
#ifndef TAQUIN_SOLVERS_BEAM_BEAM_H
#define TAQUIN_SOLVERS_BEAM_BEAM_H

#include "core/path.h"
#include "runtime/cpu.h"
#include "solvers/beam/attempt_limits.h"
#include "solvers/beam/evaluator.h"

struct beam_request {
    /* Unsolved, and of any size. It is in normal form; or else a labelling's, with no AIM_LINE. */
    const struct board *board;
    enum aim aim;
    struct attempt_limits *limits;
    enum cpu_level cpu;
    size_t fixed_width; /* 0 lets the width follow the time that is left */
};

/* Appends the steps that meet the aim. If it stops gaining, or the time left is needed to finish
 * tile by tile, they lead to the best board that it saw. It appends none if it is stopped. With a
 * fixed width, they depend on neither the processor nor the threads. */
void beam_search(const struct beam_request *request, struct path *path);

/* Whether the time left is all needed to solve a board with this scatter tile by tile. */
bool beam_is_out_of_time(const struct attempt_limits *limits, int64_t scatter, int cells);

#endif
