/* Matching a board's labels with those of a goal that is a board. */
#ifndef TAQUIN_TEXT_BOARD_GOAL_MATCH_H
#define TAQUIN_TEXT_BOARD_GOAL_MATCH_H

#include "text/board/written_board.h"

struct goal_match {
    uint16_t *cells; /* the name of each of the board's sorted tiles, and then of the blank */
    bool is_open;
    struct open_goal open;
};

/* Matches a board that has been read against a goal. Release `cells` with
 * free, whatever happened. */
bool goal_match(struct goal_match *match, const struct written_board *board,
                const struct written_board *goal, taquin_error *error);

#endif
