/* Reading the magic board's eight labels: any spelling of a sliding board, but with no blank. */
#ifndef TAQUIN_CORE_LABEL_LIST_H
#define TAQUIN_CORE_LABEL_LIST_H

#include "taquin.h"

enum { LABEL_LIST_COUNT = 8, LABEL_LIST_MAX_IGNORED = 8 };

struct label_list {
    /* Distinct and not empty, in reading order. Numbers are in plain decimal: "07" is "7". */
    const char *labels[LABEL_LIST_COUNT];
    bool in_rows;                                    /* written as two rows of four, not flat */
    const char *ignored[LABEL_LIST_MAX_IGNORED + 1]; /* dropped titles; ends with NULL */
    char *storage;
};

/* `field` is named in the error. There is nothing to release after a failure. */
bool label_list_read(struct label_list *list, const taquin_spelling *spelling, const char *field,
                     taquin_error *error);
void label_list_free(struct label_list *list);

#endif
