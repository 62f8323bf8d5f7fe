/* JSON lines on standard output. A thread of its own writes them, so a stalled reader costs lines,
 * never replies. */
#ifndef TAQUIN_HTTP_LOG_H
#define TAQUIN_HTTP_LOG_H

#include "app/writer.h"

struct log;

enum { LOG_LINE_BYTES = 4096 };

struct log_line {
    struct writer writer;
    char text[LOG_LINE_BYTES];
};

/* NULL on a failure. */
struct log *log_new(void);
/* Writes what is left, unless the reader stalls. */
void log_free(struct log *log);

/* Starts a line with its time and event, and returns the writer for its other members. */
struct writer *log_begin(struct log_line *line, const char *event);
/* These may be called from any thread. */
void log_end(struct log *log, struct log_line *line);
void log_message(struct log *log, const char *event, const char *message);
uint64_t log_dropped(struct log *log);

#endif
