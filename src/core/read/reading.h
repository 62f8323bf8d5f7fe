/* Reading one spelling: finding the sheet in it that makes sense, past any title or number. */
#ifndef TAQUIN_CORE_READ_READING_H
#define TAQUIN_CORE_READ_READING_H

#include "core/read/sheet.h"

enum { READING_MAX_IGNORED = 5 };

struct reading;

enum verdict {
    VERDICT_GOOD,
    VERDICT_BAD,      /* perhaps because of a title or a number in front */
    VERDICT_BAD_AS_IS /* nothing may be dropped to mend it */
};

/* Says whether reading->sheet makes sense; when it does not, it writes the error. */
typedef enum verdict reading_judge(void *context, struct reading *reading, taquin_error *error);

struct reading {
    struct sheet sheet;
    struct span ignored[READING_MAX_IGNORED];
    size_t ignored_count;
    /* What the spans point into. */
    char *text;
    struct tokens source;
};

/* `reading` starts zeroed; release it afterwards, whatever happened. */
bool reading_find(struct reading *reading, const taquin_spelling *spelling,
                  const struct sheet_rules *rules, reading_judge *judge, void *context,
                  taquin_error *error);
void reading_free(struct reading *reading);

/* Whether a row could be a title: it holds a word, and is not mostly tiles. */
bool row_is_title(const struct tokens *tokens, const struct row *row);
/* Whether a row is one number and nothing else. */
bool row_is_number(const struct tokens *tokens, const struct row *row);

/* Writes "row 2, column 3", or "cell 6" on a flat sheet. */
enum { PLACE_BYTES = 64 };
const char *sheet_place(const struct sheet *sheet, size_t cell, char place[PLACE_BYTES]);

#endif
