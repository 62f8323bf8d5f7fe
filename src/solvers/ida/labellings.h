/* Proofs for an open goal that has few labellings. Each is an ordinary problem, and the shortest of
 * their solutions is a shortest one. They are all searched under one rising bound. */
#ifndef TAQUIN_SOLVERS_IDA_LABELLINGS_H
#define TAQUIN_SOLVERS_IDA_LABELLINGS_H

#include "solvers/instance.h"

enum { MAX_LABELLINGS = 6000 };

/* How many boards meet the open goal, of either parity. Any number past MAX_LABELLINGS, or a lack
 * of memory, gives one more than that. */
int labellings_count(const struct board *board);

typedef bool ordinary_search(const struct instance *instance, struct answer *answer);

/* Does what optimal_search promises, given a function that does so for ordinary goals. There may be
 * at most MAX_LABELLINGS. */
bool labellings_search(const struct instance *instance, ordinary_search *search,
                       struct answer *answer);

/* The labellings by which the instance's board is within `length` moves, its distance, as an
 * instance of that goal may hold them. NULL without the time or the memory. Release them with free.
 */
struct labellings *labellings_within(const struct instance *instance, ordinary_search *search,
                                     int64_t length);

#endif
