/* A source's items, passed through the ordered window and printed in the order of the input. */
#ifndef TAQUIN_CLI_PIPELINE_H
#define TAQUIN_CLI_PIPELINE_H

#include "cli/context.h"
#include "cli/unsolvable.h"

struct item {
    char *text; /* ends with 0; released with free after printing */
    size_t text_bytes;
    taquin_record *record; /* a file's board, in place of text; released likewise */
    uint32_t line;         /* named before the notes, unless 0 */
    double progress;       /* of the input once this item is done; negative when unknown */
    int status;
    bool is_fatal; /* nothing after it is printed */
    struct unsolvable_board unsolvable;
};

/* Where an item's answer goes. */
struct output {
    FILE *answer;
    FILE *notes; /* one line for standard error, without its end */
};

struct source {
    /* Reads the next item, on the caller's thread. False at the end, with `fault` set to a message
     * if that is premature. */
    bool (*next)(struct source *source, struct item *item, const char **fault);
    /* Called on many threads at once. */
    void (*run)(struct source *source, struct item *item, const taquin_budget *budget,
                struct output output);
    /* It has one item only, whose answer can therefore go straight to standard output. */
    bool is_single;
};

/* Returns the highest status of any item. After a signal it prints the items that had started.
 * One note at the end covers the printed items that were marked unsolvable. */
int pipeline_run(struct context *context, struct source *source);

#endif
