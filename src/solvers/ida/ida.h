/* IDA*, iterative-deepening A* (Korf 1985), on many cores.
 *
 * An iteration explores every node with g + h <= bound, where g is the cost so far and h an
 * admissible heuristic. Invariant: every smaller bound has been refuted, so the first solution
 * found is a shortest one, and the bound in hand is a proven lower bound.
 *
 * An engine supplies the nodes and the heuristic. Its open nodes are dealt out to workers. Each
 * round, every worker runs for about a millisecond; between rounds, those that ran dry take work
 * from the others. */
#ifndef TAQUIN_SOLVERS_IDA_IDA_H
#define TAQUIN_SOLVERS_IDA_IDA_H

#include "runtime/team.h"
#include "solvers/instance.h"

enum { MAX_WORKERS = TEAM_MAX_WORKERS };

enum worker_state { WORKER_DRY, WORKER_WORKING, WORKER_FOUND, WORKER_OUT_OF_MEMORY };

/* The first member of each kind of engine. */
struct engine {
    int64_t heuristic;   /* of the root; admissible, and 0 only when solved */
    int64_t max_bound;   /* the deepest that it can go */
    int variation_count; /* that `vary` knows */
    /* Starts an iteration in worker 0. `last_nodes` is the size of the one before. */
    enum worker_state (*start)(struct engine *, int64_t bound, uint64_t last_nodes);
    /* Goes on until about `*nodes` are generated, and writes how many were. */
    enum worker_state (*run)(struct engine *, int worker, uint64_t *nodes);
    /* Hands part of a working worker's boards to a dry worker, and returns the latter's state. */
    enum worker_state (*share)(struct engine *, int from, int to);
    /* Changes the heuristic between iterations, to another admissible one. Twice undoes it. */
    void (*vary)(struct engine *, int variation);
    /* Appends the solution that a worker found. */
    bool (*write_path)(struct engine *, int worker, struct path *path);
    void (*release)(struct engine *);
};

/* Does what optimal_search promises. `inverse`, unless NULL, searches from the goal to the board,
 * which takes as many moves; each iteration goes to the engine, and the variation, that has lately
 * needed the fewest nodes.
 */
bool ida_search(const struct instance *instance, struct engine *engine, struct engine *inverse,
                struct answer *answer);

#endif
