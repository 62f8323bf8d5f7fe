/* A narrow beam that the model guides. */
#ifndef TAQUIN_TOOLS_FIT_LOOK_H
#define TAQUIN_TOOLS_FIT_LOOK_H

#include "core/board.h"
#include "model.h"
#include "solvers/best/reversals.h"

enum { MAX_WIDTH = 128, SEEN_SLOTS = 1 << 11 };

struct node {
    struct row sums;
    float guess, reversals; /* the second is the reversed pairs' part of the first */
    uint64_t key;           /* 0 at the goal */
    int blank, back;
    uint8_t tiles[MOST_CELLS];
};

struct child {
    float guess, reversals;
    int parent, target;
};

struct look {
    const struct model *model;
    struct grid grid;
    float reversal_cost;
    uint64_t random, salt;
    uint8_t distances[MOST_CELLS][MOST_CELLS]; /* of each tile on each cell */
    int neighbours[MOST_CELLS][STEP_COUNT];
    uint64_t keys[MOST_CELLS][MOST_CELLS], seen[SEEN_SLOTS];
    struct node levels[2][MAX_WIDTH];
    struct child children[STEP_COUNT * MAX_WIDTH];
    float guesses[STEP_COUNT * MAX_WIDTH]; /* the children's again, side by side */
};

void look_start(struct look *look, const struct model *model, uint64_t seed);
/* Fills in a node from its tiles. */
void look_weigh(const struct look *look, struct node *node);
/* The moves made plus the best guess reached. `next` receives some board of the beam; its key is 0
 * if the goal came first. */
float look_ahead(struct look *look, const struct node *root, int width, int depth,
                 struct node *next);

#endif
