/* A zero-aware additive pattern database (PDB): how many moves some tiles, the pattern, need to get
 * home when the others are all alike. In the single-tile metric only the pattern's own moves count,
 * so the distances of disjoint patterns add up to an admissible heuristic (Korf and Felner,
 * "Disjoint pattern database heuristics", 2002). Zero-aware means that an entry also knows the
 * blank's region, which makes the heuristic consistent (Clausecker and Reinefeld, "Zero-aware
 * pattern databases with 1-bit compression for sliding tile puzzles", 2019). In the multi-tile
 * metric every move counts, and a search takes the maximum.
 *
 * A search knows the parent's distance, so an entry need only tell the change. A single-tile move
 * changes the distance by exactly 1, and an entry keeps only its bit 1. A multi-tile move may also
 * leave it as it is, and an entry keeps bits 0 and 1, in adjacent words: two planes. Entries lie
 * permutation by permutation, so that a sideways move often stays in its cache line. */
#ifndef TAQUIN_TABLES_PDB_H
#define TAQUIN_TABLES_PDB_H

#include "tables/occupancies.h"

struct pdb {
    const struct pdb_index *index;
    uint32_t homes; /* the tiles' goal cells */
    int blank_home;
    const uint64_t *words;
    /* Its index's slot in the direct form of the occupancies, or NULL. A search keeps that cached.
     */
    const uint64_t *direct;
};

/* Where an entry lies. */
struct entry {
    const uint64_t *word;
    uint32_t bit;
};

static inline size_t pdb_planes(taquin_metric metric) {
    return metric == TAQUIN_METRIC_MULTI ? 2 : 1;
}

/* The bit that an entry at this distance has in a plane. */
static inline bool pdb_stored_bit(taquin_metric metric, size_t plane, int distance) {
    return distance >> (metric == TAQUIN_METRIC_MULTI ? plane : 1) & 1;
}

/* The goal's permutation is 0. */
static inline uint32_t pdb_goal_occupancy(const struct pdb *pattern) {
    return pdb_index_occupancy(pattern->index, pattern->index->metric, pattern->homes,
                               (uint32_t)pattern->blank_home);
}

static inline size_t pdb_bytes(const struct pdb_index *index) {
    return (size_t)index->permutation_count * (index->occupancy_bits / 8) *
           pdb_planes(index->metric);
}

static inline struct entry pdb_entry(const struct pdb *pattern, taquin_metric metric,
                                     struct placement placement, uint32_t blank) {
    const struct pdb_index *index = pattern->index;
    uint32_t occupancy = pattern->direct
                             ? occupancy_direct(pattern->direct[placement.cells],
                                                OCCUPANCY_REGIONS_SHIFT + 3 * blank)
                             : pdb_index_occupancy(index, metric, placement.cells, blank);
    size_t word =
        (size_t)pdb_index_permutation(index, placement.order) * (index->occupancy_bits / 64) +
        occupancy / 64;
    return (struct entry){.word = pattern->words + word * pdb_planes(metric),
                          .bit = occupancy % 64};
}

/* How the distance changes by a move to `entry` from a placement at `distance`: -1, 0 or 1.
 *
 * Single-tile: distance + 1 and distance - 1 are 2 apart, and so differ in bit 1. The move rises if
 * the stored bit is that of distance + 1, and falls otherwise.
 * Multi-tile: the two bits are the new distance modulo 4. Less `distance`, that is 3, 0 or 1;
 * adding 1 before the mask and taking it off afterwards turns the 3 into -1. */
static inline int entry_change(struct entry entry, taquin_metric metric, int distance) {
    int first = (int)(entry.word[0] >> entry.bit & 1);
    if (metric == TAQUIN_METRIC_SINGLE) return 1 - 2 * ((first ^ ((distance + 1) >> 1)) & 1);
    return ((first + 2 * (int)(entry.word[1] >> entry.bit & 1) - distance + 1) & 3) - 1;
}

/* Where the pattern's tiles stand. `tiles` holds each cell's goal cell. */
struct placement pdb_placement(const struct pdb *pattern, const uint8_t *tiles);

/* What entry_change needs to know of a placement's distance. */
int pdb_distance_modulo_4(const struct pdb *pattern, struct placement placement, int blank);

/* The sum of the Manhattan distances of a placement's tiles. No distance is below it. */
uint32_t pdb_manhattan(const struct pdb *pattern, struct placement placement);

/* A request for a whole distance, which a search needs only at its root. */
struct measurement {
    const struct pdb *pattern;
    struct placement placement;
    int blank, distance;
};

/* Fills in the placements' whole distances by walking down to the goal. The walks take turns, so
 * that their reads overlap. */
void pdb_measure(struct measurement *const *measurements, int count);

#endif
