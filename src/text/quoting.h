/* Quoting a label so that it reads back as that one label, and reading it back.
 *
 *   a b  ->  "a b"        2"  ->  '2"'        6' 2"  ->  "6' 2"""
 *
 * Between double quotes, two in a row stand for one, as in CSV. Inside brackets a backslash starts
 * an escape too, as in JSON. */
#ifndef TAQUIN_TEXT_QUOTING_H
#define TAQUIN_TEXT_QUOTING_H

#include "core/sink.h"
#include "text/span.h"

/* Where the label will stand, which decides the characters that force quotes. */
enum label_setting { LABEL_AMONG_MOVES, LABEL_IN_BOARD };

/* Writes the label, in quotes if the reader would otherwise take it apart. False if the sink gives
 * up. */
bool label_write(const char *label, enum label_setting setting, struct text_sink sink);
/* The same, always in quotes. */
bool label_write_quoted(struct span label, struct text_sink sink);

enum quote_style { QUOTES_OF_CSV, QUOTES_OF_JSON };

/* The quote before `end` that closes the one at `open`, or NULL. */
const char *quote_closing(const char *open, const char *end, enum quote_style style);

/* For a reader that may try each quote of a text as an opening one. It starts zeroed. */
struct quote_finder {
    const char *scanned_until[2][2]; /* for each kind of quote */
};

/* As quote_closing for CSV. But a quote opens nothing if the search for an earlier one of its kind
 * has passed it, which keeps the work linear. */
const char *quote_finder_closing(struct quote_finder *finder, const char *open, const char *end);

/* Strings that a reader has made, because the text did not hold them as they are. It starts zeroed.
 */
struct string_pool {
    char **strings;
    size_t count, capacity;
};

/* Takes over `string`, which came from malloc, and points *text at it. False when out of memory,
 * which a NULL string stands for too. */
bool pool_keep(struct string_pool *pool, char *string, struct span *text);
void pool_free(struct string_pool *pool);

/* Replaces *inside, which stands between ASCII double quotes, with what it means. An escape that
 * JSON does not know, or that stands for NUL, leaves it as it is. False when out of memory. */
bool quote_undo(struct span *inside, enum quote_style style, struct string_pool *pool);

/* Just past the bracket that closes the one at `open`. NULL if an empty line or `end` comes first;
 * *reached is then set to that place. Quoted text and comments are passed over. */
const char *bracket_closing(const char *open, const char *end, const char **reached);

#endif
