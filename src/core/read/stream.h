/* Cutting a text into boards by counting cells alone, as a judge's program does. */
#ifndef TAQUIN_CORE_READ_STREAM_H
#define TAQUIN_CORE_READ_STREAM_H

#include "core/read/text.h"

struct stream;

/* The decoded text must outlive the stream. A board comes as rows, or `is_flat` as one line. NULL
 * when out of memory. */
struct stream *stream_new(struct span text, size_t width, size_t height, bool is_flat);
/* Writes the next board anew, or an empty span at the end; the last may be short. `source` receives
 * where it starts in the text. False when out of memory. */
bool stream_next(struct stream *stream, struct span *board, const char **source);
void stream_free(struct stream *stream);

#endif
