/* Writing small pieces of text to a sink. A sink that has given up remembers that itself. */
#ifndef TAQUIN_APP_SINK_H
#define TAQUIN_APP_SINK_H

#include "text/quoting.h"

#include <string.h>

static inline void sink_puts(struct text_sink sink, const char *text) {
    sink.put(sink.context, text, strlen(text));
}

/* The result must be shorter than 1,024 bytes, so it is not for users' text. */
void sink_printf(struct text_sink sink, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
