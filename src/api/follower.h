/* Following a solution from its puzzle's board, to show the boards on the way and spell its moves.
 */
#ifndef TAQUIN_API_FOLLOWER_H
#define TAQUIN_API_FOLLOWER_H

#include "taquin.h"
#include "text/quoting.h"

struct follower {
    const taquin_puzzle *puzzle;
    uint16_t *tiles; /* the board that it has reached */
    int blank;
};

/* False when out of memory. Release the follower either way. */
bool follower_start(struct follower *follower, const taquin_puzzle *puzzle);
void follower_free(struct follower *follower);

/* Makes a legal step, and returns the tile that moved. */
static inline int follower_step(struct follower *follower, int step) {
    return taquin_step(follower->puzzle, follower->tiles, &follower->blank, step);
}

/* Spells the next steps as taquin_moves_write would, but in small pieces. Only the notation `tiles`
 * needs the board, and so moves the follower on. False if the sink gives up or memory runs out. */
bool follower_spell(struct follower *follower, taquin_path path, const taquin_style *style,
                    struct text_sink sink);

/* The same for a path from the puzzle's board. */
bool path_spell(const taquin_puzzle *puzzle, taquin_path path, const taquin_style *style,
                struct text_sink sink);

/* The cell of the blank on a board of the puzzle. */
int blank_cell(const taquin_puzzle *puzzle, const uint16_t *tiles);

static inline int puzzle_cells(const taquin_puzzle *puzzle) {
    return taquin_puzzle_width(puzzle) * taquin_puzzle_height(puzzle);
}

#endif
