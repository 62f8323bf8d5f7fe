/* Where one part of a divided proof stands. A part is a list of units, and a unit is a subtree of
 * the search. The part goes through all its units under one bound, and then under the next.
 *
 * Invariant: under each bound below `bound`, and under `bound` in all that comes before `unit` and
 * `cursor`, the part has not met the earliest shortest solution. So no solution at all is shorter
 * than the least `bound` of a proof's parts. */
#ifndef TAQUIN_DIVISION_PART_H
#define TAQUIN_DIVISION_PART_H

#include "division/words.h"

enum { PART_TABLE_NAME_BYTES = 32 };

struct bound_nodes {
    int64_t bound;
    uint64_t nodes;
};

/* A zeroed one can be released, or be the target of a copy. */
struct proof_part {
    /* The same for all parts of a proof: */
    char table[PART_TABLE_NAME_BYTES]; /* that the search uses; "-" for none */
    bool is_backwards;                 /* the tree grows from the goal to the board */
    int variation;                     /* of the heuristic */
    int stride;                        /* between two bounds: 2 if all lengths have one parity */
    int64_t max_moves;                 /* or TAQUIN_UNLIMITED */
    /* Its position: */
    int64_t bound;
    size_t unit, unit_count;
    struct path cursor; /* from the unit's root to the first node in it that is still open */
    /* The shortest solution that it knows. It leads from the board to the goal. */
    int64_t length; /* TAQUIN_UNKNOWN while there is none */
    struct path solution;
    /* Its own work so far: */
    int64_t elapsed_us;
    uint64_t other_nodes;       /* in tuning, dividing, and the search for short solutions */
    struct bound_nodes *counts; /* by rising bound */
    size_t count_total, count_capacity;
};

void part_free(struct proof_part *part);

/* Each of these returns false when out of memory. */
/* Replaces `part` by one with the settings, bound and solution of `whole`, and no work done. */
bool part_start(struct proof_part *part, const struct proof_part *whole, size_t unit_count);
bool part_count_nodes(struct proof_part *part, int64_t bound, uint64_t nodes);
/* Takes over the other's solution, if that is shorter. */
bool part_adopt_solution(struct proof_part *part, const struct proof_part *other);
/* Adds a part to the sum of its proof's parts: its work, its solution, and its bound if lower. */
bool part_add(struct proof_part *sum, const struct proof_part *part);

/* The highest bound that is left to refute. */
int64_t part_last_bound(const struct proof_part *part);
static inline bool part_is_complete(const struct proof_part *part) {
    return part->bound > part_last_bound(part);
}
/* Whether it has come farther than another record of the same part. */
bool part_is_ahead(const struct proof_part *part, const struct proof_part *other);

uint64_t part_nodes_under(const struct proof_part *part, int64_t bound);
uint64_t part_nodes(const struct proof_part *part);
/* An estimate of the time that it needs yet, if its solution is a shortest one. `whole` is the
 * proof as it was before it was cut into `part_count` parts. */
double part_seconds_left(const struct proof_part *part, const struct proof_part *whole,
                         size_t part_count);

void part_put(struct text_sink out, const struct proof_part *part);
/* Replaces `part` by what part_put wrote, which must be all of the words. */
void part_take(struct words *words, struct proof_part *part);

#endif
