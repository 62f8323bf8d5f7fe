/* Reading the magic board's eight labels: any spelling of a sliding board, but with no blank. */
#ifndef TAQUIN_TEXT_LABEL_LIST_H
#define TAQUIN_TEXT_LABEL_LIST_H

#include "text/document.h"
#include "text/reading.h"

enum { LABEL_LIST_COUNT = 8 };

struct label_list {
    struct span labels[LABEL_LIST_COUNT]; /* distinct and not empty, in reading order */
    bool in_rows;                         /* written as two rows of four, not flat */
    struct reading reading;
};

/* What a spelling or a record holds: one board, or a start and a target. */
struct label_lists {
    struct label_list board;
    struct label_list start; /* if `has_start` */
    bool has_start;
    struct span ignored[RECORD_MAX_IGNORED];
    size_t ignored_count;
    struct judge judge;
    struct document document;
};

/* These two fill `lists`, which starts zeroed and is to be released whatever happens. `field` is
 * named in the error, which is not NULL. The record must outlive the lists. */
bool label_lists_read(struct label_lists *lists, const taquin_spelling *spelling, const char *field,
                      struct meter *meter, taquin_error *error);
bool label_lists_read_record(struct label_lists *lists, const struct taquin_record *record,
                             struct meter *meter, taquin_error *error);
void label_lists_free(struct label_lists *lists);

/* The judge of magic boards. */
struct judge label_list_judge(const char *field, struct meter *meter);

/* Whether two labels are one: "07" is "7". */
bool labels_are_same(struct span first, struct span second);

#endif
