/* A puzzle's labels: storing them in a new puzzle, and finding a tile by its label. */
#ifndef TAQUIN_TEXT_BOARD_PUZZLE_LABELS_H
#define TAQUIN_TEXT_BOARD_PUZZLE_LABELS_H

#include "text/board/labels.h"

/* What a puzzle is made from. */
struct puzzle_parts {
    int width, height;
    const struct labels *labels;
    const uint16_t *goal_cells;   /* of each of the labels' tiles, and then of the blank */
    const struct open_goal *open; /* or NULL */
    struct span ignored[PUZZLE_MAX_IGNORED];
    size_t ignored_count;
};

/* Copies all that it needs. NULL when out of memory. */
taquin_puzzle *puzzle_new(const struct puzzle_parts *parts, taquin_error *error);

/* Refuses to name moves by labels that repeat. */
bool puzzle_check_notation(const taquin_puzzle *puzzle, taquin_notation notation,
                           taquin_error *error);

/* The tile that a label names, in any way that a board could have spelled it; or -1. */
int puzzle_find_tile(const taquin_puzzle *puzzle, struct span label);

#endif
