/* Running many items on all cores, and printing their answers in the order of the input. */
#ifndef TAQUIN_CLI_PIPELINE_H
#define TAQUIN_CLI_PIPELINE_H

#include "cli/context.h"

struct item {
    char *text; /* these three are released with free after printing */
    char *output, *note;
    size_t text_bytes, output_bytes;
    uint32_t line;   /* named before the note, unless 0 */
    double progress; /* of the input once this item is done; negative when unknown */
    int status;
    bool is_fatal; /* nothing after it is printed */
};

struct source {
    /* Called by one thread at a time. False at the end; set the item's status on a failure. */
    bool (*next)(struct source *source, struct item *item);
    void (*run)(struct source *source, struct item *item, const taquin_budget *budget);
};

/* Returns the highest status of any item. */
int pipeline_run(struct context *context, struct source *source);

#endif
