/* Playing steps from a puzzle's board, to show the boards on the way and to spell the moves. */
#ifndef TAQUIN_TEXT_MOVES_PLAYBACK_H
#define TAQUIN_TEXT_MOVES_PLAYBACK_H

#include "core/sink.h"
#include "taquin.h"

struct playback {
    const taquin_puzzle *puzzle;
    uint16_t *tiles; /* the board that it has reached */
    int blank;
};

/* False when out of memory. Release the playback either way. */
bool playback_start(struct playback *playback, const taquin_puzzle *puzzle);
void playback_free(struct playback *playback);

/* Makes a step, and returns the tile that moved; or -1 if the step is illegal. */
static inline int playback_step(struct playback *playback, int step) {
    return taquin_step(playback->puzzle, playback->tiles, &playback->blank, step);
}

/* Whether a notation names tiles, so that spelling it needs the board. */
static inline bool notation_names_tiles(taquin_notation notation) {
    return notation >= TAQUIN_TILES;
}

/* Spells the next steps. Only a notation that names tiles moves the playback on. False if the sink
 * gives up. */
bool playback_spell(struct playback *playback, taquin_path path, const taquin_style *style,
                    struct text_sink sink);

/* The same for a path from the puzzle's board. Also false when out of memory. */
bool path_spell(const taquin_puzzle *puzzle, taquin_path path, const taquin_style *style,
                struct text_sink sink);

/* The cell of the blank on a board of the puzzle. */
int blank_cell(const taquin_puzzle *puzzle, const uint16_t *tiles);

static inline int puzzle_cells(const taquin_puzzle *puzzle) {
    return taquin_puzzle_width(puzzle) * taquin_puzzle_height(puzzle);
}

#endif
