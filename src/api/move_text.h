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

/* The same for the moves of a request that has its puzzle. It checks them, and adds them to the
 * request's size. They stay text until it runs, since a few bytes can stand for millions. */
bool move_text_take(struct move_text *moves, struct api_request *request,
                    const struct fields *fields, const struct api_field *field, int64_t max_count,
                    struct api_problem *problem);

/* Reads moves that have been taken, heeding a stop as other reading does. NULL with the problem. */
taquin_moves *move_text_parse(const struct move_text *moves, const taquin_puzzle *puzzle,
                              const taquin_style *style, const taquin_budget *budget,
                              struct api_problem *problem);

#endif
