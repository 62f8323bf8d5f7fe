/* What the ways of dealing boards share.
 *
 * Seeded boards must never change. So every choice in this folder rests only on the seed, on
 * Manhattan distances and on true distances, never on which solution a search happens to find. */
#ifndef TAQUIN_SOLVERS_SCRAMBLE_SCRAMBLER_H
#define TAQUIN_SOLVERS_SCRAMBLE_SCRAMBLER_H

#include "core/key_set.h"
#include "solvers/instance.h"

enum deal_state {
    DEAL_GOING,
    DEAL_DONE,
    DEAL_EXHAUSTED,
    DEAL_GIVEN_UP,
    DEAL_TOO_LONG,    /* the length could never be proven */
    DEAL_OUT_OF_TIME, /* or stopped */
    DEAL_OUT_OF_MEMORY
};

/* Up to so many cells, a key holds tile ^ cell for each cell in four bits, and so the board. Where
 * labels repeat, it holds kinds instead, and so is the same for boards that look alike. */
enum { PACKED_CELLS = 16 };

/* Up to so many cells, all the boards of a length can be listed. */
enum { WHOLE_CELLS = 10 };

struct scrambler {
    taquin_deal deal; /* first, so that the caller's pointer is the scrambler's too */
    taquin_scramble_options options;
    struct instance instance; /* its board is the one below */
    struct board board;       /* to work on; solved at first */
    uint64_t random;
    struct key_set dealt;
    struct path tiles; /* of the boards dealt, as bytes */
    int64_t farthest;  /* no board is more moves away; 0 when that is not known */
    char advice[240];
};

/* What the tile on a cell adds to a board's key, by xor. The key is 0 at the goal, and a Zobrist
 * hash above PACKED_CELLS. */
uint64_t scrambler_cell_key(const struct board *board, int cell);

/* Deals the scrambler's board, unless it is the goal or has been dealt. */
enum deal_state scrambler_offer(struct scrambler *scrambler);
void scrambler_reset_board(struct scrambler *scrambler);

/* Deals boards of an exact length from a list of them all. DEAL_GOING, with nothing dealt, when
 * there are too many to list. */
enum deal_state deal_from_list(struct scrambler *scrambler);
/* Deals boards of an exact length by walking away from the goal. */
enum deal_state deal_by_climbing(struct scrambler *scrambler);
/* Deals boards of an exact scatter. */
enum deal_state deal_by_spreading(struct scrambler *scrambler);

#endif
