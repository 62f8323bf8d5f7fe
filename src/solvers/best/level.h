/* One step of a beam: turning the chosen candidates into boards, and scoring the moves from those.
 *
 * Cells and tiles are numbered on the guide's own grid, which may be larger than the board. The
 * board is then its bottom right corner, and the rest stays solved. */
#ifndef TAQUIN_SOLVERS_BEST_LEVEL_H
#define TAQUIN_SOLVERS_BEST_LEVEL_H

#include "core/board.h"
#include "core/cpu.h"
#include "solvers/best/network.h"
#include "solvers/best/reversals.h"

enum { MAX_SLIDE = 8, MOVE_BITS = 5 };

/* What scores boards; lower is better. */
struct guide {
    int width, cells;
    const int16_t *direct; /* [tile][cell], added up over the tiles */
    const int16_t *rows;   /* a network's, or NULL */
    int offsets[STEP_COUNT];
    uint8_t reach[GRID_MAX_CELLS][STEP_COUNT]; /* the most steps in one move */
    uint8_t open_steps[GRID_MAX_CELLS];        /* as bits, those with a reach */
    struct grid grid;
    int reversal_cost;
    bool is_multi;
    uint64_t noise;
    uint32_t noise_mask;
    size_t node_bytes, sums_offset;
};

/* With a network, its sums follow at sums_offset. */
struct beam_node {
    uint64_t key; /* 0 at the goal */
    int32_t direct;
    uint8_t blank;
    uint8_t tiles[];
};

/* A move is its step, plus STEP_COUNT for each further step of a slide. */
struct candidate {
    uint64_t key;
    int32_t score;
    uint32_t origin; /* the parent's number, above the move */
};

static inline uint32_t candidate_parent(const struct candidate *candidate) {
    return candidate->origin >> MOVE_BITS;
}

static inline int candidate_move(const struct candidate *candidate) {
    return (int)(candidate->origin & ((1U << MOVE_BITS) - 1));
}

struct level {
    char *nodes;
    struct candidate *candidates;
    size_t node_count, candidate_count;
    int32_t lowest, highest; /* of the candidates' scores */
    size_t goal;             /* the candidate that is the goal, or SIZE_MAX */
};

static inline struct beam_node *level_node(const struct guide *guide, const struct level *level,
                                           size_t index) {
    return (struct beam_node *)(level->nodes + index * guide->node_bytes);
}

/* Makes a level of the one board whose tiles and blank are in its first node. */
void level_start(const struct guide *guide, struct level *level);
/* Adds to `next` the boards of `count` candidates of `level`. Every cpu_level gives the same. */
void level_grow(const struct guide *guide, enum cpu_level cpu, const struct level *level,
                const struct candidate *chosen, size_t count, struct level *next);

#endif
