/* Whole distances from entries that hold them modulo 4: every entry but the goal has a lower
 * neighbour, so the distance is the length of a greedy descent. */
#include "tables/pdb.h"

#include <stdlib.h>

/* Above every true distance, and a multiple of 4. */
enum { FAR = 256 };

struct placement pdb_placement(const struct pdb *pattern, const uint8_t *tiles) {
    struct placement placement = {0};
    int place = 0;
    for (int cell = 0; place < pattern->index->tiles; cell++) {
        if (!(pattern->homes >> tiles[cell] & 1)) continue;
        placement.cells |= 1U << cell;
        placement.order |= cells_before(pattern->homes, tiles[cell]) << 3 * place++;
    }
    return placement;
}

/* Its parity is that of the number of cells on a chessboard's dark squares. */
static int colour_sum(const struct pdb_index *index, uint32_t cells) {
    int sum = 0;
    for (; cells; cells &= cells - 1)
        sum += index->rows[__builtin_ctz(cells)] + index->columns[__builtin_ctz(cells)];
    return sum;
}

/* Each single move takes one tile to a cell of the other colour, which gives bit 0. */
int pdb_distance_modulo_4(const struct pdb *pattern, struct placement placement, int blank) {
    const struct pdb_index *index = pattern->index;
    struct entry entry = pdb_entry(pattern, index->metric, placement, (uint32_t)blank);
    int first = (int)(entry.word[0] >> entry.bit & 1);
    if (index->metric == TAQUIN_METRIC_MULTI)
        return first + 2 * (int)(entry.word[1] >> entry.bit & 1);
    return 2 * first + colour_sum(index, placement.cells ^ pattern->homes) % 2;
}

/* A placement on its way down to the goal. It tries one move at a time, since each try is a read
 * from a far part of the table. */
struct pattern_walk {
    const struct pdb *pattern;
    struct placement placement;
    uint8_t homes[PDB_MAX_TILES];
    int start, moves; /* `start` is right modulo 4 */
    int count, tried;
    struct edge edges[PDB_MAX_EDGES];
    struct placement next; /* by the move that is being tried */
    struct entry entry;
};

/* Whether a tile's move to a neighbouring cell takes it nearer its home. */
static bool nears_home(const struct pdb_index *index, int from, int to, int home) {
    const uint8_t *line = abs(to - from) == 1 ? index->columns : index->rows;
    return to > from ? line[home] > line[from] : line[home] < line[from];
}

/* Lists the moves, and first those that take a tile nearer its home, as most descents do. */
static void list_moves(struct pattern_walk *walk, int blank) {
    const struct pdb_index *index = walk->pattern->index;
    struct placement placement = walk->placement;
    walk->count = pdb_index_edges(index, placement.cells, blank, walk->edges);
    walk->tried = 0;
    for (int i = 0, likely = 0; i < walk->count && index->metric == TAQUIN_METRIC_SINGLE; i++) {
        struct edge edge = walk->edges[i];
        int home =
            walk->homes[placement.order >> 3 * cells_before(placement.cells, edge.blank) & 7];
        if (!nears_home(index, edge.blank, __builtin_ctz(edge.cells & ~placement.cells), home))
            continue;
        walk->edges[i] = walk->edges[likely];
        walk->edges[likely++] = edge;
    }
}

/* Prefetches the entry of the next move. False if none is left, as happens only at the goal. */
static bool try_next(struct pattern_walk *walk) {
    if (walk->tried == walk->count || walk->moves == FAR) return false;
    const struct edge *edge = &walk->edges[walk->tried++];
    walk->next =
        (struct placement){.cells = edge->cells, .order = order_after(walk->placement.order, edge)};
    walk->entry = pdb_entry(walk->pattern, walk->pattern->index->metric, walk->next, edge->blank);
    __builtin_prefetch(walk->entry.word);
    return true;
}

/* Makes the move that was tried, if it lowers the distance. */
static void descend(struct pattern_walk *walk) {
    if (entry_change(walk->entry, walk->pattern->index->metric, walk->start - walk->moves) != -1)
        return;
    walk->placement = walk->next;
    walk->moves++;
    list_moves(walk, walk->edges[walk->tried - 1].blank);
}

void pdb_measure(struct measurement *measurements, int count) {
    struct pattern_walk walks[MAX_MEASUREMENTS];
    uint32_t walking = 0; /* as bits */
    for (int i = 0; i < count; i++) {
        struct pattern_walk *walk = &walks[i];
        walk->pattern = measurements[i].pattern;
        walk->placement = measurements[i].placement;
        for (uint32_t homes = walk->pattern->homes, tile = 0; homes; homes &= homes - 1)
            walk->homes[tile++] = (uint8_t)__builtin_ctz(homes);
        walk->start =
            FAR + pdb_distance_modulo_4(walk->pattern, walk->placement, measurements[i].blank);
        walk->moves = 0;
        list_moves(walk, measurements[i].blank);
        walking |= (uint32_t)try_next(walk) << i;
    }
    while (walking)
        for (int i = 0; i < count; i++) {
            if (!(walking >> i & 1)) continue;
            descend(&walks[i]);
            if (!try_next(&walks[i])) walking ^= 1U << i;
        }
    for (int i = 0; i < count; i++) measurements[i].distance = walks[i].moves;
}
