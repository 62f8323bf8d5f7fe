/* An engine supplies the nodes and the heuristic of IDA*. Its open nodes are dealt out to workers,
 * which keep them between calls. */
#ifndef TAQUIN_SOLVERS_IDA_ENGINE_H
#define TAQUIN_SOLVERS_IDA_ENGINE_H

#include "runtime/team.h"
#include "solvers/instance.h"
#include "solvers/kernel/worker_state.h"

enum { MAX_WORKERS = TEAM_MAX_WORKERS };

/* The first member of each kind of engine. */
struct engine {
    int64_t heuristic;   /* of the root; admissible, and 0 only when solved */
    int64_t max_bound;   /* the deepest that it can go */
    int variation_count; /* that `vary` knows. With 0 or 1, that is never called */
    /* Starts an iteration in worker 0. `last_nodes` is the size of the one before. */
    enum worker_state (*start)(struct engine *, int64_t bound, uint64_t last_nodes);
    /* Goes on until about `*nodes` are generated, and writes how many were. */
    enum worker_state (*run)(struct engine *, int worker, uint64_t *nodes);
    /* Hands part of a working worker's boards to a dry worker, and returns the latter's state. */
    enum worker_state (*share)(struct engine *, int from, int to);
    /* Changes the heuristic between iterations, to another admissible one. It starts as 0. */
    void (*vary)(struct engine *, int variation);
    /* Appends the solution that a worker found. */
    bool (*write_path)(struct engine *, int worker, struct path *path);
    void (*release)(struct engine *);
    struct worker *kernel_worker; /* worker 0, if the engine runs on the vector kernel; or NULL */
};

#endif
