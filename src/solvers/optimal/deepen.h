/* Iterative deepening on many cores, for any way of exploring the boards within a bound.
 *
 * An iteration's open boards are dealt out to lanes. Each round, every lane works for about a
 * millisecond; between rounds, lanes that ran dry take work from the others. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_DEEPEN_H
#define TAQUIN_SOLVERS_OPTIMAL_DEEPEN_H

#include "core/crew.h"
#include "solvers/job.h"

enum { MAX_LANES = CREW_MAX_MEMBERS };

enum lane_state { LANE_DRY, LANE_WORKING, LANE_FOUND, LANE_OUT_OF_MEMORY };

/* The first member of each kind of explorer. */
struct explorer {
    int64_t estimate;  /* of the root; never above the true length, and 0 only when solved */
    int64_t max_bound; /* the deepest that it can go */
    /* Starts an iteration in lane 0. `last_nodes` is the size of the one before. */
    enum lane_state (*start)(struct explorer *, int64_t bound, uint64_t last_nodes);
    /* Goes on until about `*nodes` are generated, and writes how many were. */
    enum lane_state (*run)(struct explorer *, int lane, uint64_t *nodes);
    /* Hands part of a working lane's boards to a dry lane, and returns the latter's state. */
    enum lane_state (*share)(struct explorer *, int from, int to);
    /* Appends the solution that a lane found. */
    bool (*write_path)(struct explorer *, int lane, struct path *path);
    void (*release)(struct explorer *);
};

/* Does what optimal_search promises. `rival`, unless NULL, explores the same problem from its other
 * end; each iteration goes to the one that has lately needed fewer nodes. */
bool deepen(const struct job *job, struct explorer *explorer, struct explorer *rival,
            struct answer *answer);

#endif
