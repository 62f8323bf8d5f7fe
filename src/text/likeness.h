/* Whether a line that looks like a title may be a mistyped part of a board, and so must stay. */
#ifndef TAQUIN_TEXT_LIKENESS_H
#define TAQUIN_TEXT_LIKENESS_H

#include "text/text.h"

/* The board to compare with. */
struct model {
    struct span text;
    size_t cells;
    size_t row_cells; /* 0 to ask whether a line is another such board, rather than another row */
    bool is_packed;
};

/* The model is whole, so one more row would hold the tiles that come next, or those of another
 * board. */
bool line_is_like(const struct model *model, struct span line, struct meter *meter);

#endif
