/* Choosing a beam's guide: a network where one covers the board, and else the tiles' distances. */
#ifndef TAQUIN_SOLVERS_BEST_GUIDE_H
#define TAQUIN_SOLVERS_BEST_GUIDE_H

#include "solvers/best/beam.h"
#include "solvers/best/level.h"

/* Release `own_scores` with free. False when out of memory. */
bool guide_init(struct guide *guide, const struct beam_request *request, int16_t **own_scores);
/* Writes a board's tiles and blank into a node. */
void guide_place(const struct guide *guide, const struct board *board, struct beam_node *node);

/* A guess at the moves to the goal from a node, one of whose moves has this score. */
double guide_moves_left(const struct guide *guide, const struct beam_node *node, int32_t score);

#endif
