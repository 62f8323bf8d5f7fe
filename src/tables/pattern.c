#include "tables/pattern.h"

/* Above every true distance, and a multiple of 4. */
enum { FAR = 256 };

struct placement pattern_placement(const struct pattern *pattern, const uint8_t *tiles) {
    struct placement placement = {0};
    int place = 0;
    for (int cell = 0; place < pattern->space->tiles; cell++) {
        if (!(pattern->homes >> tiles[cell] & 1)) continue;
        placement.cells |= 1U << cell;
        placement.order |= cells_before(pattern->homes, tiles[cell]) << 3 * place++;
    }
    return placement;
}

static int colour_sum(const struct space *space, uint32_t cells) {
    int sum = 0;
    for (; cells; cells &= cells - 1)
        sum += __builtin_ctz(cells) / space->width + __builtin_ctz(cells) % space->width;
    return sum;
}

/* Each single move takes one tile to a cell of the other colour, which gives bit 0. */
static int distance_modulo_4(const struct pattern *pattern, struct placement placement, int blank) {
    const struct space *space = pattern->space;
    struct entry entry = pattern_entry(pattern, space->metric, placement, (uint32_t)blank);
    int first = (int)(entry.word[0] >> entry.bit & 1);
    if (space->metric == TAQUIN_METRIC_MULTI)
        return first + 2 * (int)(entry.word[1] >> entry.bit & 1);
    return 2 * first + colour_sum(space, placement.cells ^ pattern->homes) % 2;
}

/* Makes a move that lowers the distance. False at the goal, the only place without one. */
static bool descend(const struct pattern *pattern, struct placement *placement, int *blank,
                    int distance) {
    taquin_metric metric = pattern->space->metric;
    struct edge edges[SPACE_MAX_EDGES];
    struct placement next[SPACE_MAX_EDGES];
    struct entry entries[SPACE_MAX_EDGES];
    int count = space_edges(pattern->space, placement->cells, *blank, edges);
    for (int i = 0; i < count; i++) {
        next[i] = (struct placement){edges[i].cells, placement->order};
        for (int j = 0; j < edges[i].shift_count; j++)
            next[i].order =
                order_shifted(next[i].order, edges[i].shifts[j].from, edges[i].shifts[j].to);
        entries[i] = pattern_entry(pattern, metric, next[i], edges[i].blank);
        __builtin_prefetch(entries[i].word);
    }
    for (int i = 0; i < count; i++) {
        if (entry_change(entries[i], metric, distance) != -1) continue;
        *placement = next[i];
        *blank = edges[i].blank;
        return true;
    }
    return false;
}

int pattern_distance(const struct pattern *pattern, struct placement placement, int blank) {
    int start = FAR + distance_modulo_4(pattern, placement, blank);
    int moves = 0;
    while (moves < FAR && descend(pattern, &placement, &blank, start - moves)) moves++;
    return moves;
}
