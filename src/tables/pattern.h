/* A pattern table: how many moves some tiles need to get home when the others are all alike.
 *
 * One move changes that distance by exactly 1 in the single-tile metric, so an entry keeps only its
 * bit 1. In the multi-tile metric it may also stay, and an entry keeps bits 0 and 1, in adjacent
 * words. Entries lie column by column, so that a sideways move often stays in its cache line. */
#ifndef TAQUIN_TABLES_PATTERN_H
#define TAQUIN_TABLES_PATTERN_H

#include "tables/space.h"

struct pattern {
    const struct space *space;
    uint32_t homes; /* the tiles' goal cells */
    int blank_home;
    const uint64_t *words;
};

/* Where an entry lies. */
struct entry {
    const uint64_t *word;
    uint32_t bit;
};

static inline size_t pattern_planes(taquin_metric metric) {
    return metric == TAQUIN_METRIC_MULTI ? 2 : 1;
}

static inline size_t pattern_bytes(const struct space *space) {
    return (size_t)space->column_count * (space->row_bits / 8) * pattern_planes(space->metric);
}

static inline struct entry pattern_entry(const struct pattern *pattern, taquin_metric metric,
                                         struct placement placement, uint32_t blank) {
    const struct space *space = pattern->space;
    uint32_t row = space_row(space, metric, placement.cells, blank);
    size_t word = (size_t)space_column(space, placement.order) * (space->row_bits / 64) + row / 64;
    return (struct entry){pattern->words + word * pattern_planes(metric), row % 64};
}

/* How the distance changes by a move to `entry` from a placement at `distance`: -1, 0 or 1. */
static inline int entry_change(struct entry entry, taquin_metric metric, int distance) {
    int first = (int)(entry.word[0] >> entry.bit & 1);
    if (metric == TAQUIN_METRIC_SINGLE) return 1 - 2 * ((first ^ (distance + 1) >> 1) & 1);
    return ((first + 2 * (int)(entry.word[1] >> entry.bit & 1) - distance + 1) & 3) - 1;
}

/* Where the pattern's tiles stand. `tiles` holds each cell's goal cell. */
struct placement pattern_placement(const struct pattern *pattern, const uint8_t *tiles);

enum { MAX_MEASUREMENTS = 8 };

struct measurement {
    const struct pattern *pattern;
    struct placement placement;
    int blank, distance;
};

/* Fills in the placements' whole distances by walking down to the goal. The walks take turns, so
 * that their reads overlap. */
void pattern_measure(struct measurement *measurements, int count);

#endif
