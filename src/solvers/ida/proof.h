/* A proof of a board's distance, by IDA*: iterative-deepening A* (Korf 1985). It is opened, stepped
 * any number of times, and closed. It keeps its work between the steps.
 *
 * Invariant: no solution is shorter than `lower_bound`. So the first solution that is found under
 * that bound is a shortest one. proof_step has the only loop that raises a bound.
 *
 * To ask whether a solution of at most n moves lies below a node of some search, open a proof for
 * that node's board, and step it up to n less the node's depth. It deepens from the node's own
 * estimate. The instance's `subtree` keeps it from going back. */
#ifndef TAQUIN_SOLVERS_IDA_PROOF_H
#define TAQUIN_SOLVERS_IDA_PROOF_H

#include "solvers/ida/iteration.h"

/* What a search has chosen by its trials. */
struct tuning {
    bool is_backwards; /* it explores from the goal to the board */
    int variation;     /* as in struct engine */
};

/* A way to search one instance under a bound. It is the first member of each kind. */
struct bounded_search {
    /* What this search itself has shown. The proof raises it past each bound that is refuted, and
     * `run` may set it to any value that it can prove. */
    int64_t lower_bound;
    int64_t max_bound; /* the deepest that it can go */
    /* It tunes itself by its small iterations, so it gets every bound from its own on, even those
     * that are known to fail. */
    bool needs_every_bound;
    /* Looks for a solution of at most `bound` moves, and replaces `solution` with it. After a
     * pause, the next call has the same bound. */
    enum outcome (*run)(struct bounded_search *, int64_t bound, struct path *solution);
    /* Makes the trials that are due before its next bound, as far as the budget allows, and returns
     * its choice. `run` does so too. NULL if it has no choice to make. */
    struct tuning (*tune)(struct bounded_search *);
    void (*release)(struct bounded_search *);
    struct iteration *iteration; /* the one that `run` works on, if there is just one; or NULL */
};

/* Makes a search for an unsolved board. The instance outlives it. NULL when out of memory. */
typedef struct bounded_search *search_maker(const struct instance *instance);

enum proof_state {
    PROOF_OPEN,
    PROOF_FOUND,    /* `solution` has `lower_bound` moves */
    PROOF_TOO_DEEP, /* no higher bound can be searched */
    PROOF_OUT_OF_MEMORY
};

/* It must not be moved while it is open. */
struct proof {
    enum proof_state state;
    int64_t lower_bound;
    struct path solution;
    struct instance instance;
    struct bounded_search *search; /* NULL for a solved board, or when out of memory */
};

/* Copies the instance, but not what that points to. Close the proof whatever its state. */
void proof_open(struct proof *proof, const struct instance *instance, search_maker *make);
/* Works until the state changes, the lower bound is above `max_length`, or the budget ends. The
 * instance's watcher hears of each higher bound. */
void proof_step(struct proof *proof, int64_t max_length);
/* Goes on at `bound`, if that is higher. The caller has proven that nothing is shorter. No
 * iteration may be paused. */
void proof_skip_to(struct proof *proof, int64_t bound);
void proof_close(struct proof *proof);

/* Whether a further step up to that length could change anything. */
static inline bool proof_has_work(const struct proof *proof, int64_t max_length) {
    return proof->state == PROOF_OPEN && proof->lower_bound <= max_length;
}

/* A whole proof in one step, up to the instance's max_length. False only when out of memory. */
bool proof_answer(const struct instance *instance, search_maker *make, struct answer *answer);

#endif
