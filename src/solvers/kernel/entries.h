/* Reading one table entry for each living child of a batch. It takes four passes, so that all reads
 * are under way before the first is needed: request, prefetch, load, and apply. */
#ifndef TAQUIN_SOLVERS_KERNEL_ENTRIES_H
#define TAQUIN_SOLVERS_KERNEL_ENTRIES_H

#include "solvers/kernel/moves.h"

/* A request has the blank above the pattern's cells, and the child above the pattern's place. */
enum { REQUEST_CHILD_SHIFT = 3 };

LANES_INLINE struct requests *requests_of(struct batch *batch, uint32_t index) {
    return &batch->requests[index % 2];
}

/* Lists the entries that the children from `child` on need. `living` marks those that need one.
 * `count` is how many have been listed since the last prefetch_entries, and the new number is
 * returned. */
LANES_INLINE uint32_t request_entries(struct batch *restrict batch, uint32_t index, uint32_t child,
                                      const struct moved_pattern *pattern, uint32_t living,
                                      uint32_t count) {
    struct requests *requests = requests_of(batch, index);
    lanes_store(requests->units + child, pattern->unit);
    lanes_pack(requests->readers + requests->count + count,
               lanes_from(child) << REQUEST_CHILD_SHIFT | pattern->place, living);
    lanes_pack(batch->cells + count, pattern->cells | pattern->blank << CELLS_BLANK_SHIFT, living);
    lanes_pack(batch->orders + count, pattern->order, living);
    return count + lanes_count(living);
}

LANES_INLINE bool is_direct(const struct kernel *kernel, struct shape shape) {
    return !is_multi(shape) && kernel->occupancies.direct;
}

/* Computes what registers can of the new requests. Each order becomes the first word of its
 * permutation's entries. The cells become keys for the occupancy table, and one for the blank. */
LANES_INLINE void rank_requests(const struct kernel *restrict kernel, struct shape shape,
                                struct batch *restrict batch, const uint32_t *readers,
                                uint32_t count) {
    const struct pattern_places *places = &kernel->places;
    uint32_t place_count = most_views(shape.metric) * shape.patterns;
    for (size_t i = 0; i < count; i += LANES) {
        lanes place = lanes_load(readers + i);
        lanes cells = lanes_load(batch->cells + i) & ((1U << CELLS_BLANK_SHIFT) - 1);
        lanes blank = lanes_load(batch->cells + i) >> CELLS_BLANK_SHIFT & CELL_MASK;
        lanes slot = lanes_pick(places->slots, place_count, place);
        lanes rank = rank_of(lanes_load(batch->orders + i));
        lanes_store(batch->orders + i,
                    lanes_pick(places->first_words, place_count, place) +
                        lanes_pick(places->row_words, place_count, place) * rank);
        if (is_direct(kernel, shape)) {
            lanes_store(batch->high_keys + i, slot + cells);
            lanes_store(batch->cells + i, OCCUPANCY_REGIONS_SHIFT + 3 * blank);
            continue;
        }
        lanes_store(batch->high_keys + i, slot + (cells >> OCCUPANCY_LOW_CELLS));
        lanes_store(batch->low_keys + i,
                    slot + OCCUPANCY_LOWS + (cells & ((1U << OCCUPANCY_LOW_CELLS) - 1)));
        if (is_multi(shape)) blank = lanes_popcount(~cells & (lanes_bit(blank) - 1));
        lanes_store(batch->cells + i, blank);
    }
}

/* Looks the new requests' occupancies up. A processor overlaps many loads only in a short loop. */
LANES_INLINE void find_occupancies(const struct kernel *restrict kernel, struct shape shape,
                                   const struct batch *restrict batch,
                                   uint32_t *restrict occupancies, uint32_t count) {
    const struct occupancy_table table = kernel->occupancies;
    if (is_direct(kernel, shape)) {
        for (size_t i = 0; i < count; i++)
            occupancies[i] = occupancy_direct(table.direct[batch->high_keys[i]], batch->cells[i]);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t set = table.words[batch->high_keys[i]] + table.words[batch->low_keys[i]];
        occupancies[i] = is_multi(shape) ? set + batch->cells[i] : table.words[set];
    }
    for (size_t i = 0; i < count && !is_multi(shape); i++)
        occupancies[i] = occupancy_mapped(table.maps, occupancies[i], batch->cells[i]);
}

/* Finds the entries of a chunk's `count` requests, and starts to fetch them. */
LANES_INLINE void prefetch_entries(const struct kernel *restrict kernel, struct shape shape,
                                   struct batch *restrict batch, uint32_t index, uint32_t chunk,
                                   uint32_t count) {
    struct requests *requests = requests_of(batch, index);
    size_t first = requests->count;
    requests->count += count;
    rank_requests(kernel, shape, batch, requests->readers + first, count);
    find_occupancies(kernel, shape, batch, requests->bits + first, count);
    const uint32_t *image = kernel->image;
    for (size_t i = 0; i < count; i++) {
        uint32_t occupancy = requests->bits[first + i];
        /* In the multi-tile metric, the two planes take turns every 64 bits. */
        if (is_multi(shape)) occupancy += occupancy & -64U;
        uint32_t word = batch->orders[i] + occupancy / 32;
        requests->words[first + i] = word;
        __builtin_prefetch(image + word);
    }
    requests->chunk_ends[chunk] = requests->count;
}

/* Reads the entries of the children of one chunk. */
LANES_INLINE void load_entries(const struct kernel *kernel, struct shape shape,
                               struct requests *restrict requests, uint32_t chunk) {
    const uint32_t *image = kernel->image;
    size_t end = requests->chunk_ends[chunk];
    for (size_t i = chunk > 0 ? requests->chunk_ends[chunk - 1] : 0; i < end; i++) {
        const uint32_t *word = image + requests->words[i];
        uint32_t bit = requests->bits[i] % 32;
        requests->entries[requests->readers[i] >> REQUEST_CHILD_SHIFT] =
            is_multi(shape) ? (word[0] >> bit & 1) + 2 * (word[2] >> bit) : word[0] >> bit;
    }
}

/* A view's distances once the entries of the children from `child` on are applied. It does what
 * entry_change does. */
LANES_INLINE lanes apply_entries(struct shape shape, const struct requests *requests,
                                 uint32_t child, lanes distances) {
    lanes entry = lanes_load(requests->entries + child);
    if (is_multi(shape)) return distances + ((entry - distances + 1) & 3) - 1;
    lanes unit = lanes_load(requests->units + child);
    lanes raised = distances + unit;
    lanes falls = lanes_have(raised, 2 * unit) ^ lanes_have(entry, lanes_all(1));
    return raised - (2 * unit & falls);
}

#endif
