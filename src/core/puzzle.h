/* The inside of a taquin_puzzle, as far as the solvers need it. */
#ifndef TAQUIN_CORE_PUZZLE_H
#define TAQUIN_CORE_PUZZLE_H

#include "core/board.h"

const struct board *puzzle_board(const taquin_puzzle *puzzle);

#endif
