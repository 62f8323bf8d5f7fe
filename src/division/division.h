/* A proof of a board's distance that is divided into parts, each of which can be saved and resumed.
 * Nothing here touches a file. docs/search.md explains the method.
 *
 *     division_begin    searches the low bounds, tunes the heuristic, and finds a short solution
 *     division_cut      cuts the search tree into units, and deals those into parts
 *     division_search   works on one part
 *     division_result   makes the answer from the sum of all parts
 *
 * A proof that is only to be resumed needs no cut: its one unit is the whole tree. */
#ifndef TAQUIN_DIVISION_DIVISION_H
#define TAQUIN_DIVISION_DIVISION_H

#include "division/part.h"

#include <pthread.h>

struct proof_question {
    taquin_tables *tables; /* may be NULL */
    const taquin_puzzle *puzzle;
    taquin_metric metric;
    int64_t max_moves;         /* or TAQUIN_UNLIMITED */
    const taquin_moves *moves; /* a solution in hand, or NULL */
};

enum division_outcome {
    DIVISION_DONE,
    DIVISION_NEEDLESS, /* taquin_solve answers the question, or refuses it, in little time */
    DIVISION_STOPPED,  /* by the budget */
    DIVISION_DAMAGED,  /* a part or its units do not belong to the question */
    DIVISION_OUT_OF_MEMORY
};

/* Loads the best table that is on offer for the question, and returns its name; or "-" for none.
 * *better receives the name of a table that would help more, or NULL. */
const char *division_load_table(const struct proof_question *question, const taquin_budget *budget,
                                const char **better);

/* Replaces `whole` by a part with one unit. It searches bound after bound until that has taken
 * `easy_nodes`; if the proof ends before, the outcome is DIVISION_NEEDLESS. It takes under a
 * minute. `part_count` is how many parts the proof is to have. */
enum division_outcome division_begin(const struct proof_question *question,
                                     const taquin_budget *budget, uint64_t easy_nodes,
                                     size_t part_count, struct proof_part *whole);

/* Cuts what division_begin has left. It writes one line for each part: the number of its units,
 * and their paths from the root, as words. The work is added to `whole`. */
enum division_outcome division_cut(const struct proof_question *question,
                                   const taquin_budget *budget, size_t part_count,
                                   struct proof_part *whole, struct text_sink out);

/* The line of a proof that is not cut. */
#define DIVISION_ONE_UNIT SPAN(" 1 -")

struct division_work {
    struct proof_part *part;
    struct span units; /* its line from division_cut */
    /* It guards the part. Whoever holds it may save the part, or give it a shorter solution. */
    pthread_mutex_t *lock;
    /* The position moves on from one subtree to the next. One that is likely to take long is
     * split, and so is one that has taken `longest_ms`. Lower values split more. 0 is the default.
     */
    uint64_t split_nodes;
    int64_t longest_ms;
    int split_levels; /* each unit is split by so many levels, however small it is */
};

/* Refutes the part's present bound on the budget's threads, and raises it. That ends early if the
 * part becomes complete, by finding a solution or being given one. */
enum division_outcome division_search(const struct proof_question *question,
                                      const taquin_budget *budget,
                                      const struct division_work *work);

/* The answer that the sum of a proof's parts gives. It is undecided, by the time limit, unless the
 * sum is complete. NULL if its solution does not replay, or when out of memory. */
taquin_result *division_result(const struct proof_question *question, const struct proof_part *sum,
                               taquin_error *error);

#endif
