/* A result of taquin_solve as words, so that it can be printed later in any form. */
#ifndef TAQUIN_DIVISION_STORED_RESULT_H
#define TAQUIN_DIVISION_STORED_RESULT_H

#include "division/words.h"

/* A hash of a puzzle's size, and of the labels on its board and in its goal. It does not depend on
 * how the puzzle was spelled. */
uint32_t puzzle_fingerprint(const taquin_puzzle *puzzle);

/* False when out of memory. */
bool result_put(struct text_sink out, const taquin_puzzle *puzzle, const taquin_result *result);

/* Reads what result_put wrote, and replays its solutions. NULL if the words are no result for this
 * puzzle, or when out of memory. */
taquin_result *result_take(struct span words, const taquin_puzzle *puzzle, taquin_metric metric);

#endif
