/* What the ways of dealing boards share.
 *
 * Seeded boards must never change. So every choice in this folder rests only on the seed, on
 * Manhattan distances and on true distances, never on which solution a search happens to find. */
#ifndef TAQUIN_SOLVERS_SCRAMBLE_DEALER_H
#define TAQUIN_SOLVERS_SCRAMBLE_DEALER_H

#include "core/key_set.h"
#include "solvers/job.h"

enum deal_state { DEAL_GOING, DEAL_DONE, DEAL_EXHAUSTED, DEAL_OUT_OF_TIME, DEAL_OUT_OF_MEMORY };

struct dealer {
    taquin_deal deal;
    taquin_scramble_options options;
    struct job job;     /* its board is the one below */
    struct board board; /* to work on; solved at first */
    uint64_t random;
    struct key_set dealt;
    struct path tiles; /* of the boards dealt, as bytes */
};

/* What the tile on a cell adds to a board's key, by xor. Up to 16 cells, keys never collide. */
uint64_t dealer_cell_key(const struct board *board, int cell);

/* Deals the dealer's board, unless it is the goal or has been dealt. */
enum deal_state dealer_offer(struct dealer *dealer);
void dealer_reset_board(struct dealer *dealer);

/* Deals boards of an exact length from a list of them all. DEAL_GOING, with nothing dealt, when
 * there are too many to list. */
enum deal_state deal_from_list(struct dealer *dealer);
/* Deals boards of an exact length by walking away from the goal. */
enum deal_state deal_by_climbing(struct dealer *dealer);

#endif
