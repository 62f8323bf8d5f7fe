/* A table as records:
 *
 *     table = title* header row*
 *
 * The board is in one column, or in a run of columns that are named alike, as t1 to t9 are. The
 * columns goal, blank, width, height and size hold for their row. */
#ifndef TAQUIN_TEXT_FILE_TABLE_H
#define TAQUIN_TEXT_FILE_TABLE_H

#include "text/file/file_reader.h"
#include "text/file/table_rows.h"

/* Columns side by side that hold one value. `count` is 0 when the table has no such columns. */
struct column_group {
    size_t first, count;
};

struct table {
    struct column_names header;
    struct row_position position;
    bool is_kept[MAX_COLUMNS]; /* by the caller, so that the column is not dropped */
    /* The rest is private. */
    struct file_reader *file;
    struct excerpt header_row;
    struct column_group groups[KEY_SIZE + 1]; /* by what they hold */
    struct taquin_record preface;             /* what the lines above the header say */
    bool has_started;
};

/* Opens a table that starts zeroed, if the text is one; it may then refuse the file. Release the
 * table whatever happens. */
bool table_open(struct table *table, struct file_reader *file, struct span text);

/* Fills in the next record, which is empty. False at the end, or if the file is refused. */
bool table_next(struct table *table, struct taquin_record *record);

void table_free(struct table *table);

#endif
