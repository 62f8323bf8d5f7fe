/* Beam search: move by move, keep only the boards that rank best. */
#ifndef TAQUIN_SOLVERS_BEAM_BEAM_H
#define TAQUIN_SOLVERS_BEAM_BEAM_H

#include "core/path.h"
#include "runtime/cpu.h"
#include "solvers/beam/attempt_limits.h"
#include "solvers/beam/evaluator.h"
#include "solvers/beam/tree.h"

struct beam_request {
    /* Unsolved. For a network, the blank's home is its last cell. If its goal is open, it is a
     * labelling's. Pair weights then need a goal with no free cell, and let twins trade homes. */
    const struct board *board;
    struct scoring scoring;
    struct attempt_limits *limits;
    enum cpu_level cpu;
    size_t fixed_width; /* 0 lets the width follow the time that is left */
    /* Unless NULL, it sees each new layer. That is for training. */
    void (*on_layer)(void *context, const struct tree *tree);
    void *context;
};

/* Appends the steps to the goal; or with only the squares and an ordinary goal, to a sorted board.
 * If it stops gaining, or the time left is needed to finish tile by tile, they lead to the best
 * board that it saw. With a fixed width, they depend on neither the processor nor the threads. */
void beam_search(const struct beam_request *request, struct path *path);

/* The same with the best kernel, and a width that follows the time. */
void beam_run(const struct board *board, struct scoring scoring, struct attempt_limits *limits,
              struct path *path);

/* Whether the time left is all needed to solve a board with this scatter tile by tile. That is
 * never so if the narrowest beam takes only about a millisecond. */
bool beam_is_out_of_time(const struct attempt_limits *limits, int64_t scatter, int cells);

#endif
