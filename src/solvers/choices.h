/* The other shortest solutions of a board, once one has been proven shortest. */
#ifndef TAQUIN_SOLVERS_CHOICES_H
#define TAQUIN_SOLVERS_CHOICES_H

#include "solvers/job.h"

struct choices {
    taquin_path *list;
    size_t count;
    bool complete; /* no more exist */
    size_t capacity;
};

/* Lists the first max_count shortest solutions, in the alphabetical order of `style` (NULL for the
 * default). If the budget ends first, the list is a beginning of that one, perhaps empty. `out`
 * starts zeroed; release it afterwards, whatever happened. False only when out of memory. */
bool choices_list(const struct job *job, const struct path *shortest, const taquin_style *style,
                  size_t max_count, struct choices *out);
void choices_free(struct choices *choices);

/* The steps that begin a shortest solution, the first step of `shortest` first. `complete` is false
 * when the budget left some step undecided. False only when out of memory. */
bool choices_first_steps(const struct job *job, const struct path *shortest, uint8_t next[4],
                         size_t *count, bool *complete);

#endif
