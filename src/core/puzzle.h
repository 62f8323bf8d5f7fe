/* The inside of a taquin_puzzle. */
#ifndef TAQUIN_CORE_PUZZLE_H
#define TAQUIN_CORE_PUZZLE_H

#include "core/board.h"
#include "core/read/labels.h"

/* One block of memory, which its arrays and strings follow. */
struct taquin_puzzle {
    size_t bytes;
    struct board board;
    enum label_kind kind;
    bool is_numeric, has_order;
    size_t ignored_count;
    uint32_t ignored[2 * READING_MAX_IGNORED]; /* offsets of strings in the block */
    uint32_t *labels;                          /* the same, for each tile */
    uint16_t *sorted;                          /* the tiles as labels_read orders them */
};

/* What a puzzle is made from. */
struct puzzle_parts {
    int width, height;
    const struct labels *labels;
    const uint16_t *goal_cells; /* of each of the labels' tiles, and then of the blank */
    struct span ignored[2 * READING_MAX_IGNORED];
    size_t ignored_count;
};

taquin_puzzle *puzzle_new(const struct puzzle_parts *parts, taquin_error *error);

/* taquin_puzzle_read, without looking for several boards. `error` is not NULL. */
taquin_puzzle *puzzle_read_one(const taquin_spelling *spelling, const taquin_read_options *options,
                               taquin_error *error);

static inline const struct board *puzzle_board(const taquin_puzzle *puzzle) {
    return &puzzle->board;
}

/* The tile that a label names, in any way that a board could have spelled it; or -1. */
int puzzle_find_tile(const taquin_puzzle *puzzle, struct span label);

#endif
