/* A table with a header: CSV, TSV or Markdown, with the board in one column or a cell in each. */
#ifndef TAQUIN_TEXT_TABLE_H
#define TAQUIN_TEXT_TABLE_H

#include "text/judge.h"
#include "text/record.h"

/* Columns side by side that hold one value: one column, or those named alike, as t1 to t9 are. */
struct column_group {
    size_t first, count; /* `count` is 0 when the table has no such group */
};

struct table {
    char stops[3]; /* the delimiter and a line break */
    size_t field_count;
    struct column_group board, goal, width, height, size;
    uint16_t named_width; /* that names such as r1c4 give, or 0 */
    struct passage header;
    struct span above; /* the text before the header */
    const char *at, *end;
    uint32_t line;
    bool has_started;
    taquin_error fault; /* why no row can be read; or TAQUIN_OK */
};

/* Whether the text, whose comments are marked, is such a table. It always counts as one when the
 * judge names a column, so that the lack of that column is reported. */
bool table_open(struct table *table, struct span text, const struct judge *judge);

/* Fills in the next record, which starts zeroed. False at the end. */
bool table_next(struct table *table, const struct judge *judge, struct taquin_record *record);

#endif
