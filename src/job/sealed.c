#include "job/sealed.h"

#include "app/flags.h"
#include "core/array.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <xxhash.h>

enum { SEAL_BYTES = 16 };

static void write_seal(char seal[SEAL_BYTES], struct span words, uint64_t seed) {
    uint64_t checksum = XXH3_64bits_withSeed(words.start, words.bytes, seed);
    for (int i = SEAL_BYTES - 1; i >= 0; i--, checksum >>= 4)
        seal[i] = "0123456789abcdef"[checksum & 15];
}

/* ---- Writing --------------------------------------------------------------------------------- */

struct text_sink journal_begin_line(struct journal *journal) {
    struct text_sink sink = text_sink_of_buffer(&journal->pending);
    journal->line_start = journal->pending.bytes;
    sink_put(sink, (char[SEAL_BYTES]){0}, SEAL_BYTES);
    return sink;
}

void journal_end_line(struct journal *journal) {
    struct text_buffer *pending = &journal->pending;
    if (!sink_put(text_sink_of_buffer(pending), "\n", 1)) return;
    char *line = pending->text + journal->line_start;
    write_seal(line, span_between(line + SEAL_BYTES, pending->text + pending->bytes - 1),
               journal->seed);
}

/* Returns 0 or an errno value. On NFS, a write's error may show only at the sync or at close. */
static int append(const char *path, const struct text_buffer *text, bool syncs) {
    FILE *file = fopen(path, "abe");
    if (!file) return errno;
    bool is_written = (text->bytes == 0 || fwrite(text->text, text->bytes, 1, file) == 1) &&
                      fflush(file) == 0 && (!syncs || fsync(fileno(file)) == 0);
    int cause = is_written ? 0 : errno;
    return fclose(file) != 0 && cause == 0 ? errno : cause;
}

bool journal_write(struct journal *journal, bool syncs) {
    struct text_buffer *pending = &journal->pending;
    if (journal->has_failed) return false;
    journal->has_failed = !journal->path || pending->lacks_memory;
    if (journal->has_failed) return complain("out of memory");
    if (pending->bytes == 0 && !(syncs && journal->needs_sync)) return true;
    int cause = append(journal->path, pending, syncs);
    pending->bytes = 0;
    journal->needs_sync = !syncs;
    journal->has_failed = cause != 0;
    return cause == 0 || complain("cannot write %s: %s", journal->path, strerror(cause));
}

void journal_free(struct journal *journal) {
    free(journal->path);
    free(journal->pending.text);
    *journal = (struct journal){0};
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Drops the used bytes, and reads more. False if there are none. */
static bool refill(struct sealed_reader *reader) {
    struct text_buffer *buffer = &reader->buffer;
    buffer->bytes -= reader->used;
    if (buffer->text) memmove(buffer->text, buffer->text + reader->used, buffer->bytes);
    reader->buffer_offset += (off_t)reader->used;
    reader->used = 0;
    /* The room doubles while a line does not fit. */
    size_t room = 2 * buffer->bytes > reader->piece_bytes ? 2 * buffer->bytes : reader->piece_bytes;
    if (!reader->path || !ARRAY_RESERVE(buffer->text, buffer->capacity, room)) return false;
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    int file = open(reader->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    ssize_t got = pread(file, buffer->text + buffer->bytes, room - buffer->bytes,
                        reader->buffer_offset + (off_t)buffer->bytes);
    close(file);
    if (got > 0) buffer->bytes += (size_t)got;
    return got > 0;
}

bool sealed_next(struct sealed_reader *reader, struct words *line) {
    for (;;) {
        size_t left = reader->buffer.bytes - reader->used;
        const char *start = left > 0 ? reader->buffer.text + reader->used : NULL;
        const char *end = start ? memchr(start, '\n', left) : NULL;
        if (!end && !refill(reader)) return false;
        if (!end) continue;
        reader->used += (size_t)(end - start) + 1;
        if (end - start < SEAL_BYTES) continue;
        *line = (struct words){.rest = span_between(start + SEAL_BYTES, end)};
        char seal[SEAL_BYTES];
        write_seal(seal, line->rest, reader->seed);
        if (memcmp(seal, start, SEAL_BYTES) == 0) return true;
    }
}

off_t sealed_tell(const struct sealed_reader *reader) {
    return reader->buffer_offset + (off_t)reader->used;
}

void sealed_seek(struct sealed_reader *reader, const char *path, off_t offset) {
    bool is_in_buffer = path == reader->path && offset >= reader->buffer_offset &&
                        offset <= reader->buffer_offset + (off_t)reader->buffer.bytes;
    if (!is_in_buffer) {
        reader->path = path;
        reader->buffer_offset = offset;
        reader->buffer.bytes = 0;
    }
    reader->used = (size_t)(offset - reader->buffer_offset);
}

void sealed_reader_free(struct sealed_reader *reader) {
    free(reader->buffer.text);
    *reader = (struct sealed_reader){0};
}
