/* One iteration of IDA* on many cores: it explores every node with g + h <= bound.
 *
 * In each round, every worker runs for a fraction of a millisecond. Between rounds, those that have
 * run dry take nodes from the others. The iteration can pause after any round. */
#ifndef TAQUIN_SOLVERS_IDA_ITERATION_H
#define TAQUIN_SOLVERS_IDA_ITERATION_H

#include "solvers/ida/engine.h"

enum outcome {
    OUTCOME_REFUTED, /* no solution is within the bound */
    OUTCOME_FOUND,
    OUTCOME_PAUSED,    /* the budget has ended; a later call goes on from here */
    OUTCOME_ABANDONED, /* nothing is known of this bound, and the work on it is dropped */
    OUTCOME_OUT_OF_MEMORY
};

struct iteration {
    struct engine *engine;
    struct budget *budget;
    uint64_t max_nodes;
    int worker_count;
    enum worker_state states[MAX_WORKERS];
    _Atomic uint64_t nodes;
    atomic_bool must_pause;
};

/* `last_nodes` is the size of the iteration before. This one is abandoned soon after `max_nodes`.
 */
void iteration_start(struct iteration *iteration, struct engine *engine, struct budget *budget,
                     int64_t bound, uint64_t last_nodes, uint64_t max_nodes);
/* Goes on with it. */
enum outcome iteration_run(struct iteration *iteration);
/* What iteration_run would return without doing any work. */
enum outcome iteration_outcome(const struct iteration *iteration);
/* Replaces `path` with the solution that it has found. False when out of memory. */
bool iteration_solution(const struct iteration *iteration, struct path *path);

#endif
