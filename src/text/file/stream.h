/* Cutting a text into boards by counting cells alone, as a judge's program does. */
#ifndef TAQUIN_TEXT_FILE_STREAM_H
#define TAQUIN_TEXT_FILE_STREAM_H

#include "text/file/file_reader.h"
#include "text/file/record.h"

struct stream {
    const char *at; /* up to where the text has been scanned */
    /* The rest is private. */
    struct file_reader *file;
    struct span text;
    struct stated_size size;
    bool is_packed;
    struct excerpt count; /* the number in front, until the first record has reported it */
    size_t next_word;     /* among the file's tokens */
    struct span rest;     /* of a packed word */
    const char *counted;  /* up to where lines have been counted */
    uint32_t line;
};

/* Boards are 4x4 unless the file's options give a size. It may refuse the file. */
void stream_open(struct stream *stream, struct file_reader *file, struct span text);

/* Fills in the next record, which is empty; the last may be short. False at the end, or if the file
 * is refused. */
bool stream_next(struct stream *stream, struct taquin_record *record);

#endif
