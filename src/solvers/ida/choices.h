/* Enumerating the other shortest solutions of a board, once one has been proven shortest. */
#ifndef TAQUIN_SOLVERS_IDA_CHOICES_H
#define TAQUIN_SOLVERS_IDA_CHOICES_H

#include "solvers/instance.h"

struct choices {
    taquin_path *list;
    size_t count;
    bool complete; /* no more exist */
    size_t capacity;
};

/* Lists the first max_count shortest solutions, in the alphabetical order of `style` (NULL for the
 * default). If the budget ends first, the list is a beginning of that one, perhaps empty. `out`
 * starts zeroed; release it afterwards, whatever happened. False only when out of memory. */
bool choices_list(const struct instance *instance, const struct path *shortest,
                  const taquin_style *style, size_t max_count, struct choices *out);
void choices_free(struct choices *choices);

/* The steps in the first move of a path that is not empty. */
uint8_t choices_first_move(const struct path *path, taquin_metric metric);

/* Fills in the result's members that start with `next`: the moves that begin a shortest solution,
 * the first of `shortest` first. False only when out of memory. */
bool choices_first_steps(const struct instance *instance, const struct path *shortest,
                         taquin_result *result);

#endif
