/* Making a puzzle of one board and a goal as they were written. */
#ifndef TAQUIN_TEXT_PUZZLE_READER_H
#define TAQUIN_TEXT_PUZZLE_READER_H

#include "text/document.h"

/* Read options with their goal already read. In every function here, `error` is not NULL. */
struct puzzle_reader;

/* NULL when the options or the goal are at fault, or when out of memory. What the options point to,
 * and the meter, must outlive the reader. The options are of the current size. With `reads_boards`,
 * a flat goal takes its shape from each board; without, the reader is for puzzle_reader_solved. */
struct puzzle_reader *puzzle_reader_new(const taquin_read_options *options, bool reads_boards,
                                        struct meter *meter, taquin_error *error);
/* The judge of boards under these options. The reader must outlive it. */
struct judge puzzle_reader_judge(const struct puzzle_reader *reader);
/* taquin_puzzle_read and taquin_puzzle_read_record. */
taquin_puzzle *puzzle_reader_read(const struct puzzle_reader *reader,
                                  const taquin_spelling *spelling, taquin_error *error);
taquin_puzzle *puzzle_reader_read_record(const struct puzzle_reader *reader,
                                         const struct taquin_record *record, taquin_error *error);
/* The puzzle whose board is the goal. */
taquin_puzzle *puzzle_reader_solved(const struct puzzle_reader *reader, taquin_error *error);
void puzzle_reader_free(struct puzzle_reader *reader);

#endif
