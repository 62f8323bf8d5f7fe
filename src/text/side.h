/* One side of a sliding puzzle, its board or its goal: a grid with a shape and labels. */
#ifndef TAQUIN_TEXT_SIDE_H
#define TAQUIN_TEXT_SIDE_H

#include "text/judge.h"
#include "text/labels.h"
#include "text/reading.h"
#include "text/record.h"

struct side {
    /* To be set before it is read. */
    struct grid_rules grid_rules;
    struct label_rules label_rules;
    const taquin_read_options *options;
    struct stated_size size; /* that its text states */
    const struct side *goal; /* for the board, when the goal is a board */
    bool may_stay_flat;      /* for a goal that can take the board's shape */
    /* The result. */
    struct reading reading;
    struct labels labels;
    size_t width; /* 0 while flat */
};

/* These two replace the result. Unless it is good, they write the error, which is not NULL. */
enum verdict side_read(struct side *side, struct passage passage, struct meter *meter,
                       taquin_error *error);
enum verdict side_read_cells(struct side *side, const taquin_spelling *spelling,
                             struct meter *meter, taquin_error *error);
void side_free(struct side *side);

static inline size_t side_cells(const struct side *side) {
    return side->reading.grid.tokens.cell_count;
}

/* Checks a width or a height, as `name` says. */
bool side_check_length(const char *field, const char *name, size_t cells, int max_side,
                       taquin_error *error);

#endif
