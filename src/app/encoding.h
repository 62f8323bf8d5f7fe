/* Converting a text whose encoding the user has named. */
#ifndef TAQUIN_APP_ENCODING_H
#define TAQUIN_APP_ENCODING_H

#include "core/sink.h"
#include "text/span.h"

/* The converted text takes at most so many bytes for each of the original's. */
enum { ENCODING_MAX_GROWTH = 3 };

enum conversion_outcome {
    CONVERTED,
    CONVERSION_UNKNOWN_NAME,
    CONVERSION_BAD_BYTE,
    CONVERSION_NO_MEMORY
};

struct conversion {
    enum conversion_outcome outcome;
    char *text; /* if CONVERTED: UTF-8 that a 0 follows; release it with free */
    size_t bytes;
    char message[200]; /* otherwise: why not. It may hold the name as it was given */
};

/* Whether a text in the encoding of this name needs converting. NULL stands for UTF-8. */
bool encoding_needs_converting(const char *name);

/* `name` is one that iconv knows, such as "UTF-16" or "Shift_JIS". */
struct conversion encoding_convert(const char *name, const char *raw, size_t raw_bytes);
/* The same into a sink, and with `text` NULL. If the sink gives up, that is CONVERSION_NO_MEMORY.
 */
struct conversion encoding_convert_into(const char *name, struct span raw, struct text_sink out);

#endif
