/* Plain breadth-first search over boards of up to 10 cells. It shares no code with the library. */
#ifndef TAQUIN_TESTS_BREADTH_H
#define TAQUIN_TESTS_BREADTH_H

#include "core/board.h"

enum { BREADTH_MAX_CELLS = 10, UNREACHED = 255 };

struct breadth {
    int width, height, goal_blank;
    size_t count;       /* of all permutations */
    uint8_t *distances; /* by rank */
};

/* Release its distances with free. */
struct breadth breadth_search(int width, int height, int goal_blank, taquin_metric metric);
/* The same from every board that `is_goal` accepts; if that is NULL, from the identity. */
struct breadth breadth_search_from(int width, int height, int goal_blank, taquin_metric metric,
                                   bool (*is_goal)(const void *context, const uint16_t *tiles),
                                   const void *context);
size_t breadth_rank(const uint16_t *tiles, int cells);
/* The board of a rank, whose tiles are written into `tiles`. */
struct board breadth_board(const struct breadth *breadth, size_t rank, uint16_t *tiles);

#endif
