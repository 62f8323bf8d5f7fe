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

#endif
