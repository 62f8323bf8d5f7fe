/* The look-ahead that makes the targets: a narrow beam search, scored by the network. */
#ifndef TAQUIN_TOOLS_FIT_LOOK_H
#define TAQUIN_TOOLS_FIT_LOOK_H

#include "core/board.h"
#include "solvers/beam/nnue.h"

enum { MAX_WIDTH = 512, SEEN_SLOTS = 1 << 11 };

struct node {
    struct nnue_units accumulator;
    uint64_t hash; /* Zobrist; 0 at the goal */
    int32_t guess;
    int blank, back;
    uint8_t tiles[NNUE_MAX_CELLS];
    _Alignas(64) uint32_t codes[(NNUE_MAX_CELLS + 15) / 16 * 16]; /* in whole vectors */
};

struct child {
    int parent, target;
};

struct look {
    const struct nnue *nnue;
    uint64_t random, salt;
    int neighbours[NNUE_MAX_CELLS][STEP_COUNT];
    /* Of each tile on each cell: */
    uint8_t distances[NNUE_MAX_CELLS][NNUE_MAX_CELLS];
    uint32_t codes[NNUE_MAX_CELLS][NNUE_MAX_CELLS];
    uint64_t keys[NNUE_MAX_CELLS][NNUE_MAX_CELLS];
    uint64_t seen[SEEN_SLOTS];
    struct node layers[2][MAX_WIDTH];
    struct child children[STEP_COUNT * MAX_WIDTH];
    int32_t guesses[STEP_COUNT * MAX_WIDTH]; /* the children's */
};

void look_start(struct look *look, const struct nnue *nnue, uint64_t seed);
/* Fills in a node from its tiles. Returns the pairs' part of its guess. */
int32_t look_weigh(const struct look *look, struct node *node);
/* The moves made plus the best guess reached, in moves. `next` receives some board of the beam; its
 * hash is 0 if the goal came first. */
float look_ahead(struct look *look, const struct node *root, int width, int depth,
                 struct node *next);

#endif
