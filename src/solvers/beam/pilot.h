/* A beam's pilot watches its leading board. It steers the blank, guesses how far there is to go,
 * keeps the best board for the aim, and says when to stop. */
#ifndef TAQUIN_SOLVERS_BEAM_PILOT_H
#define TAQUIN_SOLVERS_BEAM_PILOT_H

#include "solvers/beam/potential.h"
#include "solvers/beam/walker.h"

struct pilot {
    const struct evaluator *eval;
    const struct walker_kernel *kernel;
    struct walker *walker; /* borrowed between layers */
    struct ranking ranking;
    /* The moves of the whole attempt that are still to come, as a measure of its time: those that
     * will cost more count for more. */
    double moves_left;
    int64_t scatter;  /* of the leading board at the last survey; 0 with a network */
    bool is_needless; /* the aim was met from the start */
    uint64_t nodes;   /* its own work, for the caller to count and clear */
    /* The best board is so many moves of the trunk, and then a branch to this depth. */
    struct {
        size_t trunk, depth;
        struct branch branch;
    } best;
    /* The rest is private. */
    double best_merit;
    struct potential potential;
    size_t surveyed, steered; /* the depths at which those were last done */
    float wake[2];            /* where the blank has been of late */
};

/* Puts the walker on the evaluator's board, and gives that as `root`. False when out of memory;
 * call pilot_free either way. */
bool pilot_start(struct pilot *pilot, const struct evaluator *eval,
                 const struct walker_kernel *kernel, struct walker *walker, struct beam_node *root);
void pilot_free(struct pilot *pilot);

/* Looks at a new layer, of a beam that is meant to be so wide. False when it should be the last. */
bool pilot_observe(struct pilot *pilot, const struct tree *tree, size_t width, bool is_goal);

/* Appends the steps to the best board. */
void pilot_write_best(const struct pilot *pilot, const struct tree *tree, struct path *path);

#endif
