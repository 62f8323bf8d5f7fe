/* Reading one board, with nothing around it, as a grid of cells. */
#ifndef TAQUIN_TEXT_READING_H
#define TAQUIN_TEXT_READING_H

#include "text/grid.h"

struct reading {
    struct grid grid;
    struct path text; /* what the grid points into, if the board came as cells */
};

/* Refuses a text too long to be one board. */
bool reading_check_size(size_t bytes, const char *field, taquin_error *error);

/* These two replace the reading, which starts zeroed and is to be released whatever happens. The
 * text is decoded, has its comments marked, and must outlive the reading. */
bool reading_of_text(struct reading *reading, struct span text, const struct grid_rules *rules,
                     struct meter *meter, taquin_error *error);
bool reading_of_cells(struct reading *reading, const taquin_spelling *spelling,
                      const struct grid_rules *rules, struct meter *meter, taquin_error *error);
void reading_free(struct reading *reading);

#endif
