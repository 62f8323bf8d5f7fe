/* A lossy record of the boards that a search has expanded, shared by its threads without locks.
 *
 * An entry is one word: a board's hash, whose low bits give way to the moves that were left there.
 * The hash is a bijection and those bits are the entry's index, so two boards are never confused.
 */
#ifndef TAQUIN_SOLVERS_OPTIMAL_VISITED_H
#define TAQUIN_SOLVERS_OPTIMAL_VISITED_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VISITED_MIN_ENTRIES = 256 };

struct visited {
    _Atomic uint64_t *entries;
    size_t count; /* a power of two from VISITED_MIN_ENTRIES on, or 0 */
};

static inline _Atomic uint64_t *visited_entry(const struct visited *visited, uint64_t hash) {
    return &visited->entries[hash & (visited->count - 1)];
}

/* Records a visit with 1 to 255 moves left. False if there was one with as many. */
static inline bool visited_enter(const struct visited *visited, uint64_t hash, uint32_t left) {
    _Atomic uint64_t *entry = visited_entry(visited, hash);
    uint64_t old = atomic_load_explicit(entry, memory_order_relaxed);
    uint64_t fresh = (hash & ~(uint64_t)(VISITED_MIN_ENTRIES - 1)) | left;
    bool is_new = ((old ^ fresh) >= VISITED_MIN_ENTRIES) | (old < fresh);
    if (is_new) atomic_store_explicit(entry, fresh, memory_order_relaxed);
    return is_new;
}

#endif
