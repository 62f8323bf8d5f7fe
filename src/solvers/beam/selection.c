#include "solvers/beam/selection.h"

#include <string.h>

enum { MIN_BINS = 32, MAX_BINS = 2048, PREFETCH_AHEAD = 12 };
enum { SEEN_PER_LEAF = 2, MIN_SEEN_SLOTS = 4096 };

/* The root may move in every direction, so there is room for a few children more. */
static size_t list_room(size_t capacity, int most_moves) {
    return ((capacity < CHUNK_LEAVES ? capacity : CHUNK_LEAVES) + 1) * (size_t)most_moves;
}

static size_t seen_slots(size_t capacity) {
    size_t slots = MIN_SEEN_SLOTS;
    while (slots < SEEN_PER_LEAF * capacity) slots *= 2;
    return slots;
}

size_t selection_bytes(size_t capacity, int most_moves) {
    size_t children_bytes = list_room(capacity, most_moves) * sizeof(struct beam_node);
    return tree_chunks(capacity) * (sizeof(struct child_list) + children_bytes) +
           seen_slots(capacity) * sizeof(uint32_t);
}

void selection_start(struct selection *selection, void *memory, size_t capacity, int most_moves) {
    *selection = (struct selection){.lists = memory, .seen_mask = seen_slots(capacity) - 1};
    struct beam_node *children = (void *)(selection->lists + tree_chunks(capacity));
    for (size_t chunk = 0; chunk < tree_chunks(capacity); chunk++) {
        selection->lists[chunk].children = children;
        children += list_room(capacity, most_moves);
    }
    selection->seen = (void *)children;
}

/* Histogram selection, in linear time: the ranks are counted into bins, to find the bin in which
 * the width runs out. All below it stay, and of that bin the first that there is room for. `all`
 * sums the lists up. */
static size_t keep_best(const struct child_list *lists, size_t chunks, struct child_list all,
                        size_t width, struct beam_node *leaves) {
    size_t bins = MIN_BINS;
    while (bins < MAX_BINS && bins < all.count) bins *= 2;
    int shift = 0;
    while ((size_t)(all.highest - all.lowest) >> shift >= bins) shift++;
    uint32_t counts[MAX_BINS];
    memset(counts, 0, bins * sizeof *counts);
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        const struct beam_node *child = lists[chunk].children;
        for (size_t left = lists[chunk].count; left > 0; left--, child++)
            counts[(child->rank - all.lowest) >> shift]++;
    }
    int last_bin = 0;
    size_t room = width < all.count ? width : all.count;
    while (counts[last_bin] < room) room -= counts[last_bin++];
    size_t kept = 0;
    for (size_t chunk = 0; chunk < chunks; chunk++) {
        const struct beam_node *child = lists[chunk].children;
        for (size_t left = lists[chunk].count; left > 0; left--, child++) {
            int bin = (child->rank - all.lowest) >> shift;
            bool takes_room = (bin == last_bin) & (room > 0);
            /* Always copying, and counting only a keeper, avoids an unpredictable branch. */
            leaves[kept] = *child;
            kept += (bin < last_bin) | takes_room;
            room -= takes_room;
        }
    }
    return kept;
}

/* Drops nodes that the transposition table holds, enters the rest, and counts those. */
static size_t drop_seen(const struct selection *selection, struct beam_node *nodes, size_t count) {
    /* A product's low bits are its worst, so they are left out of the slot's number. */
    enum { WEAK_BITS = 8 };
    uint32_t *seen = selection->seen;
    size_t mask = selection->seen_mask;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            __builtin_prefetch(&seen[nodes[i + PREFETCH_AHEAD].hash >> WEAK_BITS & mask]);
        struct beam_node node = nodes[i];
        uint32_t *slot = &seen[node.hash >> WEAK_BITS & mask];
        nodes[kept] = node;
        kept += *slot != node.hash;
        *slot = node.hash;
    }
    return kept;
}

size_t selection_choose(struct selection *selection, struct tree *tree, size_t width,
                        bool *is_goal) {
    size_t chunks = tree_chunks(tree->leaf_count);
    struct child_list all = {.lowest = INT32_MAX, .highest = INT32_MIN};
    for (const struct child_list *list = selection->lists; list < selection->lists + chunks;
         list++) {
        all.count += list->count;
        all.lowest = list->lowest < all.lowest ? list->lowest : all.lowest;
        all.highest = list->highest > all.highest ? list->highest : all.highest;
        if (list->has_goal && !all.has_goal) tree->leaves[0] = list->children[list->count - 1];
        all.has_goal |= list->has_goal;
    }
    selection->child_count = all.count;
    *is_goal = all.has_goal;
    if (all.has_goal || all.count == 0) return all.has_goal;
    size_t kept = keep_best(selection->lists, chunks, all, width, tree->leaves);
    kept = drop_seen(selection, tree->leaves, kept);
    /* A narrow beam may have seen all of its best. It then goes on from the last of them. */
    return kept > 0 ? kept : 1;
}
