/* A text without a header, as records. It gives each board its goal:
 *
 *     listing = (goal board+)*  |  (board goal)*  |  board+ [goal]
 *
 * It reads the text twice and keeps nothing of it, so its memory does not grow with the text. */
#ifndef TAQUIN_TEXT_FILE_LISTING_H
#define TAQUIN_TEXT_FILE_LISTING_H

#include "text/file/blocks.h"

struct listing {
    size_t record_count;
    /* The rest is private. */
    struct block_reader reader;
    struct block blocks[2];
    struct block *next; /* has been read, but not used */
    bool has_next;
    bool goals_lead;            /* each holds for the boards after it */
    struct passage shared_goal; /* for boards that have none of their own */
    struct survey *survey;      /* while the text is read for the first time */
};

/* Reads the whole text once, to refuse it if its layout is in doubt. */
void listing_open(struct listing *listing, struct file_reader *file, struct span text);

/* Fills in the next record, which is empty. False at the end, or if the file is refused. */
bool listing_next(struct listing *listing, struct taquin_record *record);

/* Fills in an empty record with what a text says that holds no board but may hold a goal, as the
 * lines above a table's header do. False if it does hold a board. */
bool listing_read_preface(struct file_reader *file, struct span text, struct taquin_record *record);

#endif
