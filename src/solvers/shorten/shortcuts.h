/* Shortcuts in a sequence of steps: loops, and stretches for which IDA* finds a shorter way to the
 * same board. They need no goal, and a stretch costs the same on a board of any size. */
#ifndef TAQUIN_SOLVERS_SHORTEN_SHORTCUTS_H
#define TAQUIN_SOLVERS_SHORTEN_SHORTCUTS_H

#include "solvers/instance.h"

/* A zeroed struct is an empty list. */
struct shortcuts {
    taquin_shortcut *list; /* in order, and not overlapping; each owns its steps */
    size_t count, capacity;
    bool out_of_memory; /* sticky */
};

/* All of these are about legal steps from the instance's board, and count in its metric. */

/* Adds the loops to an empty list. A path gets none if it is too long for that to be quick, or
 * if the budget has no memory to lend. */
void shortcuts_add_loops(struct shortcuts *shortcuts, const struct instance *instance,
                         taquin_path path);

/* Adds shortcuts in the gaps between those that it has, until no stretch of up to `window` moves is
 * left in a gap and can be shortened. Only every `stride`-th move starts a stretch. False if the
 * budget ended that early. */
bool shortcuts_add_stretches(struct shortcuts *shortcuts, const struct instance *instance,
                             taquin_path path, int window, int stride);

/* Adds the part in which a shorter way to the same board differs from the path, to an empty list.
 */
void shortcuts_add_difference(struct shortcuts *shortcuts, taquin_metric metric, taquin_path path,
                              taquin_path shorter);

/* Replaces `out` with the path as the shortcuts leave it. False when out of memory. */
bool shortcuts_apply(const struct shortcuts *shortcuts, taquin_path path, struct path *out);
void shortcuts_free(struct shortcuts *shortcuts);

#endif
