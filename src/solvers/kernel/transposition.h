/* A transposition table (Reinefeld and Marsland 1994): a lossy record of the boards that a search
 * has expanded, shared by its threads without locks. A board that was expanded with at least as
 * many moves left has nothing new below it.
 *
 * An entry is one word: a board's hash, whose low bits give way to the moves that were left there.
 * The hash is a bijection and those bits are the entry's index, so two boards are never confused.
 */
#ifndef TAQUIN_SOLVERS_KERNEL_TRANSPOSITION_H
#define TAQUIN_SOLVERS_KERNEL_TRANSPOSITION_H

#include "runtime/budget.h"

enum { TRANSPOSITIONS_MIN_ENTRIES = 256 };

struct transpositions {
    _Atomic uint64_t *entries;
    size_t count; /* a power of two from TRANSPOSITIONS_MIN_ENTRIES on, or 0 */
    struct loan loan;
};

/* Replaces the table by an empty one of about `wanted` entries, within half the budget's memory,
 * unless that would be no larger. Without the memory, the table may be left with no entries. */
void transpositions_grow(struct transpositions *transpositions, uint64_t wanted,
                         struct budget *budget);
/* Leaves it with no entries, and returns its memory to the budget. */
void transpositions_forget(struct transpositions *transpositions, struct budget *budget);

static inline _Atomic uint64_t *transpositions_entry(const struct transpositions *transpositions,
                                                     uint64_t hash) {
    return &transpositions->entries[hash & (transpositions->count - 1)];
}

/* Records a visit with 1 to 255 moves left. False if there was one with as many. */
static inline bool transpositions_enter(const struct transpositions *transpositions, uint64_t hash,
                                        uint32_t left) {
    _Atomic uint64_t *entry = transpositions_entry(transpositions, hash);
    uint64_t old = atomic_load_explicit(entry, memory_order_relaxed);
    uint64_t fresh = (hash & ~(uint64_t)(TRANSPOSITIONS_MIN_ENTRIES - 1)) | left;
    bool is_new = ((old ^ fresh) >= TRANSPOSITIONS_MIN_ENTRIES) | (old < fresh);
    if (is_new) atomic_store_explicit(entry, fresh, memory_order_relaxed);
    return is_new;
}

#endif
