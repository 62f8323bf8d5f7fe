/* Files of sealed lines. Each line starts with a checksum of its words, which is seeded with what
 * the line belongs to. So a line that is cut short, altered, or from another job or shard is known.
 *
 * A file has one writer, which only appends, and no file is held open. That needs no lock and no
 * rename, and is safe on NFS. */
#ifndef TAQUIN_JOB_SEALED_H
#define TAQUIN_JOB_SEALED_H

#include "division/words.h"

#include <sys/types.h>

/* Lines on their way into a file. Set the first two members, and zero the others. */
struct journal {
    char *path; /* from malloc, and the journal's own; NULL counts as a lack of memory */
    uint64_t seed;
    struct text_buffer pending;
    size_t line_start;
    bool needs_sync, has_failed;
};

/* Starts a line, whose words go into the sink. They hold no line feed. */
struct text_sink journal_begin_line(struct journal *journal);
void journal_end_line(struct journal *journal);
/* Appends the pending lines to the file, which the first call makes. With `syncs`, all lines so far
 * are then on the disk. False after a complaint, and from then on. */
bool journal_write(struct journal *journal, bool syncs);
void journal_free(struct journal *journal);

/* Set the first three members, and zero the others. */
struct sealed_reader {
    const char *path;
    uint64_t seed;
    size_t piece_bytes; /* that it reads at once */
    struct text_buffer buffer;
    off_t buffer_offset; /* in the file */
    size_t used;         /* of the buffer's bytes */
};

enum { USUAL_PIECE_BYTES = 64 << 10 };

/* Gives the next sound line, which lasts until the next call. False if the file has no more, or
 * cannot be read. */
bool sealed_next(struct sealed_reader *reader, struct words *line);
/* The offset of the next line. */
off_t sealed_tell(const struct sealed_reader *reader);
/* Goes to such an offset, in the same file or another. */
void sealed_seek(struct sealed_reader *reader, const char *path, off_t offset);
void sealed_reader_free(struct sealed_reader *reader);

#endif
