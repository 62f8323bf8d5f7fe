/* Making puzzles of records, under one set of read options. */
#ifndef TAQUIN_TEXT_PUZZLE_READER_H
#define TAQUIN_TEXT_PUZZLE_READER_H

#include "text/file/document.h"

/* A goal as it was written. */
struct written_goal {
    enum named_goal name; /* GOAL_COUNT when it is a board */
    bool is_given;
    struct written_board board;
};

/* Read options whose goal has been read. Once it is open, threads may share it. */
struct puzzle_reader {
    struct file_options options;
    struct written_goal goal;
    struct dropped goal_dropped;
    struct spelling_source *goal_source; /* or NULL */
};

/* What the options point to, and the meter, must outlive the reader. Without `reads_boards` a flat
 * goal must have a shape by itself. `error` is not NULL. Close the reader whatever happens. */
bool puzzle_reader_open(struct puzzle_reader *reader, const taquin_read_options *options,
                        bool reads_boards, struct meter *meter, taquin_error *error);
void puzzle_reader_close(struct puzzle_reader *reader);

#endif
