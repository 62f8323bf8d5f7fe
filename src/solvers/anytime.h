/* The anytime solver: the shortest solution that the budget allows. An answer that comes in as
 * `found` holds a solution in hand, and the result is then no longer than that. */
#ifndef TAQUIN_SOLVERS_ANYTIME_H
#define TAQUIN_SOLVERS_ANYTIME_H

#include "solvers/ida/proof.h"

/* Gets the tables, and returns as soon as it has a proof. False only when out of memory.
 *
 * In mode TAQUIN_BEST it always finds a solution, even on a spent budget, unless there is a
 * max_length. In mode TAQUIN_OPTIMAL only a proven solution counts as found. Attempts then run
 * beside a long proof, so that it need only refute the bounds below their best.
 *
 * `begun`, unless it is NULL, is an open proof of the instance. It is continued, and stays open. */
bool anytime_search(const struct instance *instance, struct proof *begun, taquin_mode mode,
                    struct answer *answer);

/* Only the search for short solutions, with no proof: it makes one attempt of about `span_ns`, and
 * keeps its solution if the answer has no shorter one. Attempts of different numbers find different
 * solutions. False when out of memory. */
bool anytime_attempt(const struct instance *instance, unsigned number, int64_t span_ns,
                     struct answer *answer);

#endif
