/* A text without a header, as records: each board with the titles, numbers and goal beside it. */
#ifndef TAQUIN_TEXT_LISTING_H
#define TAQUIN_TEXT_LISTING_H

#include "text/columns.h"

struct listing {
    struct lines lines;
    /* The form, decided once. */
    struct columns columns;
    size_t board_count, goal_count, record_count;
    bool goals_follow; /* each belongs to the board before it; else to all the boards after it */
    bool has_indices;  /* the numbers above the boards count up */
    int64_t first_index;
    /* Where it has got to. */
    size_t next, records_done;
    struct passage standing; /* the goal of boards that have none of their own */
    struct passage start;    /* the last board */
    struct stated_size size; /* the last that was stated */
};

/* Cuts a text whose comments are marked, up to `max_lines` of it, and decides its form. False when
 * out of memory. Release `lines.at` with free, whatever happened. */
bool listing_open(struct listing *listing, struct path *text, size_t max_lines,
                  const struct judge *judge);

/* Fills in the next record, which starts zeroed. False at the end. */
bool listing_next(struct listing *listing, const struct judge *judge, struct taquin_record *record);

#endif
