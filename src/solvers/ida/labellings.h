/* Proofs for an open goal that has few labellings. Each is an ordinary problem, and the shortest of
 * their solutions is a shortest one. They are all searched under one rising bound. */
#ifndef TAQUIN_SOLVERS_IDA_LABELLINGS_H
#define TAQUIN_SOLVERS_IDA_LABELLINGS_H

#include "solvers/ida/proof.h"

enum { MAX_LABELLINGS = 6000 };

/* How many boards meet the open goal, of either parity. Any number past MAX_LABELLINGS, or a lack
 * of memory, gives one more than that. */
int labellings_count(const struct board *board);

/* There may be at most MAX_LABELLINGS. After a pause it keeps each labelling's lower bound. */
search_maker labellings_search_new;

/* The labellings by which the instance's board is within `length` moves, its distance, as an
 * instance of that goal may hold them. NULL without the time or the memory. Release them with free.
 */
struct labellings *labellings_within(const struct instance *instance, int64_t length);

#endif
