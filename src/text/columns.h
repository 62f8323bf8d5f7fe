/* Columns beside boards that stand one a line with no header: an index before, a length after. */
#ifndef TAQUIN_TEXT_COLUMNS_H
#define TAQUIN_TEXT_COLUMNS_H

#include "text/lines.h"
#include "text/record.h"

struct columns {
    size_t before, after; /* how many fields to drop */
    size_t fields;        /* on a line that showed this */
    bool is_ambiguous;    /* other columns would do as well */
    bool holds_pairs;     /* each line is two boards */
};

/* Decides once, from a sample of the lines that are boards. */
struct columns columns_decide(const struct lines *lines, const struct judge *judge);

/* Narrows `board`, one line, to its board, and tells the record what was dropped, any size that it
 * stated, or why it is refused. The second board of a pair becomes the record's goal. */
void columns_apply(const struct columns *columns, const struct judge *judge, struct passage *board,
                   struct taquin_record *record);

/* Cuts a line between its two halves, less any arrow there. False if its fields are uneven. */
bool columns_halve(struct span line, struct span halves[2], struct meter *meter);

#endif
