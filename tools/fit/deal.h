/* The boards that the training searches from. Release each with board_free. The program ends if
 * there is no memory for one. */
#ifndef TAQUIN_TOOLS_FIT_DEAL_H
#define TAQUIN_TOOLS_FIT_DEAL_H

#include "core/board.h"

/* Every solvable board is as likely. */
struct board deal_uniform(int width, int height, int goal_blank, uint64_t *random);

/* A square board with the blank's home last. Most are uniform, or walks. The others are boards with
 * only a smaller corner shuffled, and boards with some neighbours exchanged, on which a beam gets
 * stuck. */
struct board deal_for_network(int side, uint64_t *random);

/* A uniform or walked board of any shape, with any home for the blank. Only a search that succeeds
 * teaches, so they are small while `progress`, the share of the training that is done, is. */
struct board deal_for_local_score(double progress, uint64_t *random);

#endif
