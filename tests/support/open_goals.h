/* Random goals that leave room, as text, and what plain breadth-first search says of them. None of
 * it shares code with the library. */
#ifndef TAQUIN_TESTS_OPEN_GOALS_H
#define TAQUIN_TESTS_OPEN_GOALS_H

#include "support/breadth.h"

/* A character a cell: a letter for a tile, '_' for the blank, and in a goal '?' too. */
struct open_case {
    int width, height;
    char labels[BREADTH_MAX_CELLS + 1]; /* of each tile; so also a board that meets the goal */
    char goal[BREADTH_MAX_CELLS + 1];
};

/* Labels from an alphabet of random size, with the blank anywhere, and so many free cells. */
struct open_case open_case_random(int width, int height, int free_cells, uint64_t *random);
/* The distance of every permutation of the tiles. Release the distances with free. */
struct breadth open_case_search(const struct open_case *open, taquin_metric metric);
/* The puzzle whose board has that rank. Release it with taquin_puzzle_free. */
taquin_puzzle *open_case_puzzle(const struct open_case *open, const struct breadth *breadth,
                                size_t rank);

/* A puzzle of any size, from a label for each cell: 0 is the blank, and -1 a free cell. */
taquin_puzzle *puzzle_of_labels(int width, int height, const int *board, const int *goal);

#endif
