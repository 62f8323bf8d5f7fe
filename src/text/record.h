/* A record: one board of a text, with all that the text says about it. */
#ifndef TAQUIN_TEXT_RECORD_H
#define TAQUIN_TEXT_RECORD_H

#include "core/puzzle.h"
#include "text/titles.h"

enum { RECORD_MAX_IGNORED = PUZZLE_MAX_IGNORED / 2 };

/* A piece of a decoded text, and the line on which it starts. */
struct passage {
    struct span text;
    uint32_t line;
};

struct taquin_record {
    /* On the magic board these are the start and the target, but a lone board is the target. */
    struct passage board;
    struct passage goal; /* a board or a goal's name; `start` is NULL without one */
    struct stated_size size;
    struct span titles; /* the lines just above the board */
    struct passage ignored[RECORD_MAX_IGNORED];
    size_t ignored_count; /* of all that was dropped, which may be more than is listed */
    char *own_text;       /* what `board` and `goal` point into, if not the text; free it */
    taquin_error fault;   /* why the record is refused whatever its board; or TAQUIN_OK */
};

/* Notes that a piece of the text was dropped. */
void record_ignore(struct taquin_record *record, struct span text, uint32_t line);

/* Appends what was dropped, the last entry standing for all that is not listed, and returns the new
 * count. */
size_t record_list_ignored(const struct taquin_record *record, struct span *list, size_t count);

/* Refuses the record as an invalid board, unless it has a fault already. */
void record_refuse(struct taquin_record *record, const char *field, uint32_t line,
                   const char *format, ...) __attribute__((format(printf, 4, 5)));

#endif
