/* The moves of an answer as they are read. They are replayed at once, since a tap means nothing
 * without its board, and an illegal move is reported in the answer's own words. */
#ifndef TAQUIN_TEXT_MOVES_MOVE_LIST_H
#define TAQUIN_TEXT_MOVES_MOVE_LIST_H

#include "core/path.h"
#include "core/puzzle.h"
#include "text/meter.h"

enum { NO_STEP = -1, ILLEGAL_REASON_BYTES = 200 };

struct move_list {
    /* To be set first; the rest starts zeroed. */
    const taquin_puzzle *puzzle;
    taquin_style style;
    size_t max_count;
    bool only_counts;
    bool lists_tiles_only; /* in the notation TAQUIN_TILES, without replaying them */
    struct meter *meter;
    taquin_error *error;
    /* The result: */
    size_t count;
    struct path bytes; /* steps; or in the notation TAQUIN_TILES, tiles */
    struct illegal_move {
        const char *label; /* the puzzle's own string; or NULL, and then `text` is the move */
        char text[16];
        char reason[ILLEGAL_REASON_BYTES]; /* empty while all moves are legal */
    } illegal;
    /* The board reached. Letters need only its blank. */
    struct board board;
    uint16_t *cell_of_tile;
};

/* Empties the list. Each function here returns false after it has written the error. Release the
 * list whatever happens. */
bool move_list_start(struct move_list *list);
void move_list_free(struct move_list *list);

/* Adds steps of the blank. `letter` is how the answer wrote them, in upper case. */
bool move_list_add_steps(struct move_list *list, int step, size_t count, char letter);
/* Adds the move of one tile. `direction` is that in which the answer says it moves, or NO_STEP. */
bool move_list_add_tile(struct move_list *list, int tile, int direction);
/* Adds the steps of a tap on a cell, which may be off the board. */
bool move_list_add_tap(struct move_list *list, int64_t row, int64_t column);

#endif
