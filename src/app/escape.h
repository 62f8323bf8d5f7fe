/* Users' text on its way to a log or a terminal. */
#ifndef TAQUIN_APP_ESCAPE_H
#define TAQUIN_APP_ESCAPE_H

#include "core/sink.h"

/* Passes a text on, with each control or direction character as JSON's \uXXXX, and each byte that
 * is not valid UTF-8 as '?'. False if the sink gives up. */
bool escape_unprintable(const char *text, size_t bytes, struct text_sink sink);

/* The same for the inside of a JSON string, in which quotes and backslashes are escaped too. */
bool escape_json_string(const char *text, size_t bytes, struct text_sink sink);

#endif
