/* Where a text goes, piece by piece: into a file, a JSON string, or another sink. */
#ifndef TAQUIN_CORE_SINK_H
#define TAQUIN_CORE_SINK_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Pieces end between characters. `put` returns false to give up, and the sink remembers that, so a
 * writer may check once at its end. */
struct text_sink {
    bool (*put)(void *context, const char *text, size_t bytes);
    void *context;
};

static inline bool sink_put(struct text_sink sink, const char *text, size_t bytes) {
    return sink.put(sink.context, text, bytes);
}

static inline bool sink_puts(struct text_sink sink, const char *text) {
    return sink_put(sink, text, strlen(text));
}

/* The result must be shorter than 1,024 bytes, so it is not for users' text. */
bool sink_printf(struct text_sink sink, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

struct text_sink text_sink_of_file(FILE *file);

/* A text that grows. It starts zeroed. Once anything has been put, even nothing, a 0 follows its
 * bytes. Release `text` with free. */
struct text_buffer {
    char *text;
    size_t bytes, capacity;
    bool lacks_memory;
};

struct text_sink text_sink_of_buffer(struct text_buffer *buffer);

#endif
