/* Steering a beam by its best leaf, the leader. This moves the blank's potential along with it,
 * estimates how far there is to go, keeps the best board so far, and says when to stop. */
#ifndef TAQUIN_SOLVERS_BEAM_STEERING_H
#define TAQUIN_SOLVERS_BEAM_STEERING_H

#include "solvers/beam/potential.h"
#include "solvers/beam/walker.h"

/* What a pass over all cells of the leader finds. A network needs none. */
struct survey {
    size_t depth;
    int64_t scatter;
    int misplaced;
};

struct steering {
    const struct evaluator *eval;
    const struct walker_kernel *kernel;
    struct walker *walker; /* borrowed between layers */
    struct ranking ranking;
    struct survey survey; /* the last one */
    double moves_left;    /* until the goal */
    uint64_t nodes;       /* its own work, for the caller to count and clear */
    /* The best board is so many moves of the trunk, and then a branch to this depth. */
    struct {
        size_t trunk, depth;
        struct branch branch;
    } best;
    /* The rest is private. */
    double best_cost;
    struct potential potential;
    size_t steered_depth; /* at which the repeller was last placed */
    float mean_place[2];  /* of the blank, of late */
};

/* Whether the tiles are so near their homes that the pair weights begin to matter. */
bool is_sorted(int64_t scatter, int cells);

/* Puts the walker on the evaluator's board, and gives that as `root`. False when out of memory;
 * call steering_free either way. */
bool steering_start(struct steering *steering, const struct evaluator *eval,
                    const struct walker_kernel *kernel, struct walker *walker,
                    struct beam_node *root);
void steering_free(struct steering *steering);

/* Looks at a new layer, of a beam that is meant to be so wide. False when it should be the last. */
bool steering_observe(struct steering *steering, const struct tree *tree, size_t width,
                      bool is_goal);

/* Appends the steps to the best board. */
void steering_write_best(const struct steering *steering, const struct tree *tree,
                         struct path *path);

#endif
