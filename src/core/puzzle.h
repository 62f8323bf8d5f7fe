/* The inside of a taquin_puzzle. */
#ifndef TAQUIN_CORE_PUZZLE_H
#define TAQUIN_CORE_PUZZLE_H

#include "core/board.h"

/* Hex digits count as numbers. Letters are those from A on, in either case. */
enum label_kind { LABELS_NUMBERS, LABELS_LETTERS, LABELS_WORDS };

/* How many dropped titles and numbers are listed, for a board and its goal together. */
enum { PUZZLE_MAX_IGNORED = 16 };

/* One block of memory, which its arrays and strings follow. */
struct taquin_puzzle {
    size_t bytes;
    struct board board;
    enum label_kind kind;
    bool is_numeric, has_order;
    bool has_twins;        /* some label is on two tiles */
    struct open_goal open; /* the board's, if it has one */
    size_t ignored_count;
    uint32_t ignored[PUZZLE_MAX_IGNORED]; /* offsets of strings in the block */
    uint32_t *labels;                     /* the same, for each tile */
    uint16_t *sorted;                     /* the tiles by rising label, then the blank */
};

/* What the block takes before its strings. */
size_t puzzle_fixed_bytes(size_t cells, bool is_open);
/* Sets the pointers of a new or copied block. Its board has its size, and any `open` but NULL if
 * the goal is open. */
void puzzle_point_into_block(taquin_puzzle *puzzle);

#endif
