/* The columns beside boards that stand one a line with no header: an index before each board, say,
 * and a length after it. They are the same on all lines of a file. */
#ifndef TAQUIN_TEXT_FILE_COLUMNS_H
#define TAQUIN_TEXT_FILE_COLUMNS_H

#include "text/file/lines.h"

/* It starts zeroed. */
struct columns {
    uint32_t before, after; /* how many fields to drop */
    bool most_lines_fit;    /* without those fields, most lines are boards */
    uint32_t cells;         /* of the line for which this was decided */
};

/* Decides from `line` and the lines after `position`, unless that was done for a line of about its
 * length. Refuses the file if two choices do equally well. */
void columns_decide(struct columns *columns, struct file_reader *file, const struct text_line *line,
                    struct position position, struct stated_size size);

#endif
