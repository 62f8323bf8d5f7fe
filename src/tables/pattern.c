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

/* A placement on its way down to the goal. */
struct walk {
    const struct pattern *pattern;
    struct placement placement;
    int blank, start, moves; /* `start` is right modulo 4 */
    bool is_over;
    int count;
    struct edge edges[SPACE_MAX_EDGES];
    struct placement next[SPACE_MAX_EDGES];
    struct entry entries[SPACE_MAX_EDGES];
};

static void look_around(struct walk *walk) {
    const struct space *space = walk->pattern->space;
    walk->count = space_edges(space, walk->placement.cells, walk->blank, walk->edges);
    for (int i = 0; i < walk->count; i++) {
        const struct edge *edge = &walk->edges[i];
        struct placement next = {edge->cells, walk->placement.order};
        for (int j = 0; j < edge->shift_count; j++)
            next.order = order_shifted(next.order, edge->shifts[j].from, edge->shifts[j].to);
        walk->next[i] = next;
        walk->entries[i] = pattern_entry(walk->pattern, space->metric, next, edge->blank);
        __builtin_prefetch(walk->entries[i].word);
    }
}

/* Makes a move that lowers the distance. False at the goal, the only place without one. */
static bool descend(struct walk *walk) {
    taquin_metric metric = walk->pattern->space->metric;
    for (int i = 0; i < walk->count; i++) {
        if (entry_change(walk->entries[i], metric, walk->start - walk->moves) != -1) continue;
        walk->placement = walk->next[i];
        walk->blank = walk->edges[i].blank;
        return ++walk->moves < FAR;
    }
    return false;
}

void pattern_measure(struct measurement *measurements, int count) {
    struct walk walks[MAX_MEASUREMENTS];
    for (int i = 0; i < count; i++) {
        struct walk *walk = &walks[i];
        walk->pattern = measurements[i].pattern;
        walk->placement = measurements[i].placement;
        walk->blank = measurements[i].blank;
        walk->start = FAR + distance_modulo_4(walk->pattern, walk->placement, walk->blank);
        walk->moves = 0;
        walk->is_over = false;
        look_around(walk);
    }
    for (int left = count; left > 0;)
        for (int i = 0; i < count; i++) {
            if (walks[i].is_over) continue;
            walks[i].is_over = !descend(&walks[i]);
            if (!walks[i].is_over) look_around(&walks[i]);
            measurements[i].distance = walks[i].moves;
            left -= walks[i].is_over;
        }
}
