/* The checks that refuse a whole text because its layout is in doubt. They see every block before
 * any record is given out. */
#ifndef TAQUIN_TEXT_FILE_DOUBTS_H
#define TAQUIN_TEXT_FILE_DOUBTS_H

#include "text/file/blocks.h"

/* It starts zeroed. */
struct doubts {
    size_t blocks;
    struct passage last_board;
    struct stated_size last_size;
    struct excerpt last_word_row;
    struct excerpt mention;
    /* The first two boards and three titles, which may be those of starts and goals in turn. */
    struct passage first_boards[2];
    struct excerpt first_titles[3];
    /* The numbers above the last board that had any. */
    int64_t last_numbers[MAX_NUMBERS];
    size_t last_number_count;
    /* Numbers above the first of those boards that can only be a count, or the first index. */
    struct excerpt unexplained[MAX_NUMBERS];
    size_t unexplained_count;
};

/* Checks each block in turn, and at last the one without a board. */
void doubts_check_block(struct doubts *doubts, struct file_reader *file, const struct block *block);

/* The checks that need the whole text. `has_goal_keys`: the text titles some board as a goal. */
void doubts_finish(const struct doubts *doubts, struct file_reader *file, size_t records,
                   bool has_goal_keys);

#endif
