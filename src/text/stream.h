/* Cutting a text into boards by counting cells alone, as a judge's program does. */
#ifndef TAQUIN_TEXT_STREAM_H
#define TAQUIN_TEXT_STREAM_H

#include "text/judge.h"
#include "text/record.h"

struct stream;

/* The text, whose comments are marked, and the judge must outlive the stream. Boards are 4x4 unless
 * the judge has a size. NULL when out of memory. */
struct stream *stream_new(struct span text, const struct judge *judge);
/* Writes the next record, with its boards spelled anew in its own text; the last may be short.
 * False at the end, which leaves the error alone, or on a failure. */
bool stream_next(struct stream *stream, struct taquin_record *record, taquin_error *error);
/* How much of the text is behind it, from 0 to 1. */
double stream_progress(const struct stream *stream);
void stream_free(struct stream *stream);

#endif
