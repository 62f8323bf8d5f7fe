/* A walker takes one board round a beam's tree, and scores the moves from each leaf. Each thread
 * has its own. It is written once, in walker_loop.h, and compiled for each level of processor; all
 * levels give the same. */
#ifndef TAQUIN_SOLVERS_BEAM_WALKER_H
#define TAQUIN_SOLVERS_BEAM_WALKER_H

#include "runtime/cpu.h"
#include "solvers/beam/evaluator.h"
#include "solvers/beam/selection.h"
#include "solvers/beam/twins.h"

/* Its memory of the way back is a ring, by depth. */
enum { TRAIL = TREE_MAX_SPAN + 1 };
_Static_assert((TRAIL + 1) * MAX_SLIDE <= REMEMBERED_STEPS, "the twins can go back as far");

struct walker {
    struct nnue_units accumulators[TRAIL]; /* a network's, of each board on the way */
    uint32_t codes[NNUE_MAX_CELLS];        /* a network's */
    uint8_t trail[TRAIL];                  /* the move from each board on the way */
    size_t depth, trunk;                   /* the second is the tree's, when it last moved */
    int blank;
    struct twins twins;      /* its `holders` follow `tiles` in memory */
    union grid_tile tiles[]; /* the blank's cell is right only at a leaf */
};

static inline size_t walker_bytes(const struct evaluator *eval) {
    return sizeof(struct walker) + (size_t)eval->cells * (sizeof(union grid_tile) + sizeof(int));
}

/* What a layer's children are scored and ranked by, beside the evaluator. */
struct ranking {
    /* Scores are counted from `base`, so that they fit 32 bits. It has risen by `rise` since the
     * leaves were scored. */
    int64_t base;
    int32_t rise;
    bool is_goal_near; /* only then is a hash of 0 taken for the goal, since it has just 32 bits */
    uint32_t noise, noise_mask; /* seeds a number that is added to each rank, and bounds it */
    /* With the local score, where the blank is counts too: by a potential for each cell. With only
     * the squares, `repulsion` is taken off for each step from the repeller beyond REPELLER_RADIUS.
     */
    const int32_t *potential;
    int32_t repulsion;
    int repeller[2]; /* a row and a column */
};

enum { REPELLER_RADIUS = 2 };

struct walker_kernel {
    /* Puts a walker on the evaluator's board, and returns its score. The local score matters only
     * by its changes, and starts from 0. */
    int64_t (*start)(const struct evaluator *eval, struct walker *walker);
    /* Takes it to the end of a branch. */
    void (*go)(const struct evaluator *eval, struct walker *walker, const struct tree *tree,
               const struct branch *branch);
    /* Lists the children of a chunk's leaves. A move never undoes the last, nor goes on with its
     * slide. */
    void (*expand)(const struct evaluator *eval, struct walker *walker, const struct tree *tree,
                   size_t chunk, const struct ranking *ranking, struct child_list *list);
};

extern const struct walker_kernel walker_portable, walker_simd128, walker_avx2, walker_avx512;

#endif
