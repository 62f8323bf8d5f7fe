/* Reading the magic board's eight labels: any spelling of a sliding board, but with no blank. */
#ifndef TAQUIN_CORE_LABEL_LIST_H
#define TAQUIN_CORE_LABEL_LIST_H

#include "core/read/reading.h"

enum { LABEL_LIST_COUNT = 8 };

struct label_list {
    struct span labels[LABEL_LIST_COUNT]; /* distinct and not empty, in reading order */
    bool in_rows;                         /* written as two rows of four, not flat */
    struct reading reading;
};

/* `field` is named in the error, which is not NULL. There is nothing to release after a failure. */
bool label_list_read(struct label_list *list, const taquin_spelling *spelling, const char *field,
                     taquin_error *error);
/* The same, without looking for several boards. */
bool label_list_read_one(struct label_list *list, const taquin_spelling *spelling,
                         const char *field, taquin_error *error);
void label_list_free(struct label_list *list);

/* Whether two labels are one: "07" is "7". */
bool labels_are_same(struct span first, struct span second);

#endif
