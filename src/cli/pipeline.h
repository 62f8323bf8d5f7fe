/* A source's items, passed through the ordered window and printed in the order of the input. */
#ifndef TAQUIN_CLI_PIPELINE_H
#define TAQUIN_CLI_PIPELINE_H

#include "cli/context.h"
#include "cli/unsolvable.h"

/* One piece of the input. The pipeline releases what it holds. */
struct item {
    char *text; /* a line of a batch, which ends with 0 */
    size_t text_bytes;
    taquin_record *record; /* or else a board of a file */
    uint32_t line;         /* of the input; 0 if the input is one request */
    size_t number;         /* among the items, from 0 */
    void *attachment;      /* a block from malloc for the source's or the detour's use; or NULL */
};

/* What becomes of an item. It starts zeroed, but for its sink and its line. */
struct item_output {
    struct text_sink answer;
    struct api_notes notes;
    uint32_t line; /* named before the notes, unless it is 0 */
    int status;
    bool is_unreadable; /* the notes say why its board could not be read */
    struct unsolvable_board unsolvable;
};

struct source {
    /* Reads the next item, on the caller's thread. False at the end, with `fault` set to a message
     * if that is too early. It may be NULL, for one empty item whose answer is printed as it is
     * made. */
    bool (*next)(struct source *source, struct item *item, const char **fault);
    /* These two are called on many threads at once. The first reads an item's request, or else
     * answers the item and returns NULL. The second runs the request, answers, and releases it. */
    struct api_request *(*read)(struct source *source, const struct item *item,
                                const taquin_budget *budget, struct item_output *output);
    void (*answer)(struct source *source, const struct item *item, struct api_request *request,
                   const taquin_budget *budget, struct item_output *output);
    double
        progress; /* `next` sets how much of the input is read, from 0 to 1; negative if unknown */
    bool may_block;      /* `next` can wait for input, so each item starts as soon as it is read */
    bool is_quiet;       /* its owner shows the progress */
    bool was_unreadable; /* the pipeline sets it, if no item could be read */
};

/* How a long job takes part in a pipeline. Each function may be NULL. */
struct detour {
    /* Sees each item, in order, before it is read. */
    void (*supply)(struct detour *detour, struct item *item);
    /* Takes the place of the source's `answer`. No search has been made for the request. */
    void (*answer)(struct detour *detour, struct source *source, const struct item *item,
                   struct api_request *request, const taquin_budget *budget,
                   struct item_output *output);
    /* Takes each item's answer, in order, in place of standard output. False, after a complaint,
     * ends the work. */
    bool (*deliver)(struct detour *detour, struct source *source, const struct item *item,
                    struct span answer, bool has_request);
    bool has_read_all; /* the pipeline sets it, if its source has come to its proper end */
};

/* Returns the highest status of any item. After a signal it prints the items that had started.
 *
 * Each item's notes follow its answer. But if no item can be read, one message stands for all. One
 * note at the end covers the boards that were unsolvable. */
int pipeline_run(struct context *context, struct source *source);

#endif
