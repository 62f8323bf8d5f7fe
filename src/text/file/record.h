/* A record: one board of a text, with all that the text says about it. */
#ifndef TAQUIN_TEXT_FILE_RECORD_H
#define TAQUIN_TEXT_FILE_RECORD_H

#include "core/puzzle.h"
#include "text/board/passage.h"
#include "text/quoting.h"

enum { MAX_DROPPED = PUZZLE_MAX_IGNORED / 2 };

/* A piece of a text, and the line on which it starts. */
struct excerpt {
    struct span text;
    uint32_t line;
};

/* What was dropped from around a board. */
struct dropped {
    size_t count; /* may be more than is listed */
    struct excerpt pieces[MAX_DROPPED];
};

void dropped_add(struct dropped *dropped, struct span text, uint32_t line);
void dropped_add_all(struct dropped *dropped, const struct dropped *more);
/* Appends the pieces to a list of `count`, and returns its new count. The last piece stands for all
 * that are not listed. */
size_t dropped_list(const struct dropped *dropped, struct span *list, size_t count);

struct puzzle_reader;

struct taquin_record {
    /* On the magic board these two are the start and the target, but a lone board is the target. */
    struct passage board;
    struct passage goal; /* a board or a goal's name, if the text gives one */
    struct stated_size size;
    struct span blank; /* its label, if the text gives one */
    /* Why the record is refused, whatever its board; or NULL. It is static, or is in the pool. */
    const char *fault;
    struct span *fields; /* of a table's row, one for each column; else NULL */
    struct string_pool pool;
    const struct puzzle_reader *reader; /* of its splitter; NULL for the magic board */
    struct dropped dropped;
};

/* Makes a record empty, without releasing anything. */
static inline void record_start(struct taquin_record *record) {
    memset(record, 0, offsetof(struct taquin_record, dropped.pieces));
}

/* Releases what a record holds, but not the record. */
void record_release(struct taquin_record *record);

/* False, with the error, if the record has a fault. */
bool record_check(const struct taquin_record *record, const char *field, taquin_error *error);

#endif
