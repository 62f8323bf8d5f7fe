/* The magic board's distance table: for each of the 40,320 boards, how far it is from the board
 * 0..7 and the first operation that brings it closer. Any other target is a relabelling. */
#ifndef TAQUIN_TABLES_MAGIC_H
#define TAQUIN_TABLES_MAGIC_H

#include "core/magic.h"

enum { MAGIC_BOARDS = 40320 };

#define MAGIC_TABLE_BYTES (MAGIC_BOARDS * sizeof(uint16_t))

/* These two fill MAGIC_TABLE_BYTES, aligned as by malloc, in a few milliseconds. */
void magic_table_fill(void *table, const struct magic_board *operations, size_t count);
void magic_table_fill_default(void *table);

/* The number of operations from `board` to 0..7, or -1 when none lead there. If it is positive,
 * `first` receives the lowest index of an operation that begins a shortest sequence. */
int magic_table_look_up(const void *table, const struct magic_board *board, size_t *first);

#endif
