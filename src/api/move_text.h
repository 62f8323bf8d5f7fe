/* The field `moves` as one text, whether it came as one or as a JSON list. */
#ifndef TAQUIN_API_MOVE_TEXT_H
#define TAQUIN_API_MOVE_TEXT_H

#include "api/fields.h"

struct move_text {
    char *text; /* ends with 0; release it with free, whatever happened */
    size_t bytes;
};

/* The items of a list come out quoted, so that one with a space stays one label. */
bool move_text_read(struct move_text *moves, const struct value *value,
                    struct api_problem *problem);

/* Reads the moves for a puzzle, heeding a stop as other reading does. NULL with the problem. */
taquin_moves *move_text_parse(const struct move_text *moves, const taquin_puzzle *puzzle,
                              const taquin_style *style, int64_t max_count,
                              const taquin_budget *budget, struct api_problem *problem);

/* A cheap upper bound on the moves that a text stands for, counts expanded, up to `limit`. */
int64_t move_text_most_moves(const struct move_text *moves, int64_t limit);

#endif
