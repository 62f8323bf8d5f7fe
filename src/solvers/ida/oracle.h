/* The one question that lists of solutions, hints, reviews and exact scrambles ask of the optimal
 * search: is this board within so many moves of the goal? */
#ifndef TAQUIN_SOLVERS_IDA_ORACLE_H
#define TAQUIN_SOLVERS_IDA_ORACLE_H

#include "solvers/instance.h"

enum oracle_reply { ORACLE_NO, ORACLE_YES, ORACLE_OUT_OF_TIME, ORACLE_OUT_OF_MEMORY };

/* Asks about `board` with the tables, metric and budget of `like`. The caller knows that it needs
 * at least min_length moves. On a yes, `witness` (unless NULL) is replaced by a shortest solution.
 */
enum oracle_reply oracle_within(const struct instance *like, const struct board *board,
                                int64_t min_length, int64_t max_length, struct path *witness);

/* The board's distance, known to lie from min_length to max_length; the last one needs no search.
 * ORACLE_YES when it is found. */
enum oracle_reply oracle_distance(const struct instance *like, const struct board *board,
                                  int64_t min_length, int64_t max_length, int64_t *distance);

static inline bool oracle_failed(enum oracle_reply reply) {
    return reply != ORACLE_NO && reply != ORACLE_YES;
}

#endif
