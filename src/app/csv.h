/* Writing CSV by RFC 4180, so that a spreadsheet shows each cell as the text that it is. */
#ifndef TAQUIN_APP_CSV_H
#define TAQUIN_APP_CSV_H

#include "core/sink.h"
#include "text/span.h"

/* Writes a cell, and `end` after it. A text that could run as a formula gets an apostrophe before
 * it. Control and direction characters, other than tabs and line breaks, are written as \uXXXX. */
void csv_put_text(struct text_sink out, struct span text, const char *end);

/* The same for the scalar at the start of some JSON that app/writer.h wrote. Null is an empty cell.
 */
void csv_put_json(struct text_sink out, const char *json, const char *end);

#endif
