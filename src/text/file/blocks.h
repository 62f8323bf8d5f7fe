/* A text's boards, one at a time, each with what stands above it:
 *
 *     block = (title | number | size | blank)* [start key | goal key] board */
#ifndef TAQUIN_TEXT_FILE_BLOCKS_H
#define TAQUIN_TEXT_FILE_BLOCKS_H

#include "text/file/extent.h"

enum { MAX_NUMBERS = 3 };

struct block {
    struct passage board; /* or a goal's name. The last block has none: it holds the text's end */
    struct passage goal;  /* if that stands on the same lines */
    enum key role;        /* KEY_START, KEY_GOAL or NO_KEY */
    struct stated_size size;
    struct span blank;
    /* What may put the layout in doubt. Each `text.start` is NULL where there is none. */
    struct excerpt title;    /* the last one */
    struct excerpt mention;  /* a title that speaks of a start or a goal, but is no key */
    struct excerpt word_row; /* a row of words among plain rows */
    struct excerpt with_cells, with_packed_word; /* the titles in which `stray` was found */
    struct stray_cells stray;
    size_t number_count; /* may be more than is listed */
    struct excerpt numbers[MAX_NUMBERS];
    struct dropped dropped;
};

struct block_reader {
    struct line_walker walker;
    struct span blank;
    enum key last_role;
    bool has_seen_title;
    bool is_in_plain_list; /* no board has had a title, and the last one was one line */
    /* Of the block that is being read: */
    struct excerpt key;
    enum key key_kind; /* it may still be KEY_END */
    bool has_ruler;    /* a line numbers the columns, so the rows are numbered too */
};

/* `text` starts on line 1, and came from text_copy. */
void blocks_start(struct block_reader *reader, struct file_reader *file, struct span text);

/* Reads the next block. False if it has no board, or if the file is refused. */
bool blocks_next(struct block_reader *reader, struct block *block);

#endif
