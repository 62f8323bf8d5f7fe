/* Whole distances from entries that hold them modulo 4: every entry but the goal has a lower
 * neighbour, so the distance is the length of a greedy descent. */
#include "tables/pdb.h"

#include <stdlib.h>
#include <string.h>

/* Above every true distance, and a multiple of 4. */
enum { FAR = 256 };
enum { MAX_WALKS = 8 };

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

static void list_homes(const struct pdb *pattern, uint8_t homes[PDB_MAX_TILES]) {
    memset(homes, 0, PDB_MAX_TILES);
    for (uint32_t left = pattern->homes; left; left &= left - 1)
        *homes++ = (uint8_t)__builtin_ctz(left);
}

/* A placement on its way down to the goal. It tries one move at a time, since each try is a read
 * from a far part of the table. */
struct pattern_walk {
    const struct pdb *pattern;
    struct placement placement;
    int start, moves; /* `start` is right modulo 4 */
    /* The move that is being tried: */
    struct placement next;
    struct entry entry;
    uint32_t next_blank;
    /* In the single-tile metric. A set of moves has a word for each axis, with a bit for the cell
     * of each tile that goes back, and in the upper half for each that goes forward. */
    uint8_t homes[PDB_MAX_CELLS]; /* of the tile on each cell */
    uint64_t homeward[2];         /* the moves, legal or not, that take a tile nearer its home */
    uint64_t untried[4]; /* two sets: the homeward moves, as most descents are, and the rest */
    /* In the multi-tile metric: */
    int edge_count;
    struct edge edges[PDB_MAX_EDGES];
};

static void place_tile(struct pattern_walk *walk, int cell, uint8_t home) {
    const struct pdb_index *index = walk->pattern->index;
    const uint8_t *lines[2] = {index->rows, index->columns};
    walk->homes[cell] = home;
    for (int axis = 0; axis < 2; axis++) {
        uint64_t ways = (uint64_t)(lines[axis][home] > lines[axis][cell]) << 32 |
                        (lines[axis][home] < lines[axis][cell]);
        walk->homeward[axis] =
            (walk->homeward[axis] & ~(UINT64_C(0x100000001) << cell)) | ways << cell;
    }
}

static void list_moves(struct pattern_walk *walk, int blank) {
    const struct pdb_index *index = walk->pattern->index;
    uint32_t cells = walk->placement.cells;
    if (index->metric == TAQUIN_METRIC_MULTI) {
        walk->edge_count = pdb_index_edges(index, cells, blank, walk->edges);
        return;
    }
    uint32_t region = pdb_index_region(index, cells, blank);
    const uint64_t legal[2] = {(uint64_t)(region >> index->width & cells) << 32 |
                                   (region << index->width & cells),
                               (uint64_t)((region & index->rooms[TAQUIN_WEST]) >> 1 & cells) << 32 |
                                   ((region & index->rooms[TAQUIN_EAST]) << 1 & cells)};
    for (int axis = 0; axis < 2; axis++) {
        walk->untried[axis] = legal[axis] & walk->homeward[axis];
        walk->untried[2 + axis] = legal[axis] & ~walk->homeward[axis];
    }
}

/* Each of these two takes a move off the list, and makes it the next. False if none is left. */
static bool choose_step(struct pattern_walk *walk) {
    int list = !walk->untried[0];
    while (list < 4 && !walk->untried[list]) list++;
    if (list == 4) return false;
    uint32_t move = (uint32_t)__builtin_ctzll(walk->untried[list]);
    walk->untried[list] &= walk->untried[list] - 1;
    uint32_t from = walk->next_blank = move % 32;
    uint32_t span = list % 2 ? 1 : (uint32_t)walk->pattern->index->width;
    walk->next = placement_moved(walk->placement, from, from - span + move / 32 * 2 * span);
    return true;
}

static bool choose_slide(struct pattern_walk *walk) {
    if (walk->edge_count == 0) return false;
    const struct edge *edge = &walk->edges[--walk->edge_count];
    walk->next = (struct placement){edge->cells, order_after(walk->placement.order, edge)};
    walk->next_blank = edge->blank;
    return true;
}

/* Prefetches the entry of the next move. False if none is left, as happens only at the goal. */
static bool try_next(struct pattern_walk *walk) {
    taquin_metric metric = walk->pattern->index->metric;
    bool has_next = metric == TAQUIN_METRIC_MULTI ? choose_slide(walk) : choose_step(walk);
    if (!has_next || walk->moves == FAR) return false;
    walk->entry = pdb_entry(walk->pattern, metric, walk->next, walk->next_blank);
    __builtin_prefetch(walk->entry.word);
    return true;
}

/* Makes the move that was tried, if it lowers the distance. */
static void descend(struct pattern_walk *walk) {
    taquin_metric metric = walk->pattern->index->metric;
    if (entry_change(walk->entry, metric, walk->start - walk->moves) != -1) return;
    if (metric == TAQUIN_METRIC_SINGLE)
        place_tile(walk, __builtin_ctz(walk->next.cells & ~walk->placement.cells),
                   walk->homes[walk->next_blank]);
    walk->placement = walk->next;
    walk->moves++;
    list_moves(walk, (int)walk->next_blank);
}

static void start_walk(struct pattern_walk *walk, const struct measurement *measurement) {
    struct placement placement = walk->placement = measurement->placement;
    walk->pattern = measurement->pattern;
    walk->start = FAR + pdb_distance_modulo_4(walk->pattern, placement, measurement->blank);
    walk->moves = 0;
    uint8_t homes[PDB_MAX_TILES];
    list_homes(walk->pattern, homes);
    walk->homeward[0] = walk->homeward[1] = 0;
    for (uint32_t cells = placement.cells; cells; cells &= cells - 1, placement.order >>= 3)
        place_tile(walk, __builtin_ctz(cells), homes[placement.order & 7]);
    list_moves(walk, measurement->blank);
}

static void measure_together(struct measurement *const *measurements, int count) {
    struct pattern_walk walks[MAX_WALKS];
    uint32_t walking = 0; /* as bits */
    for (int i = 0; i < count; i++) {
        start_walk(&walks[i], measurements[i]);
        walking |= (uint32_t)try_next(&walks[i]) << i;
    }
    while (walking)
        for (int i = 0; i < count; i++) {
            if (!(walking >> i & 1)) continue;
            descend(&walks[i]);
            if (!try_next(&walks[i])) walking ^= 1U << i;
        }
    for (int i = 0; i < count; i++) measurements[i]->distance = walks[i].moves;
}

void pdb_measure(struct measurement *const *measurements, int count) {
    for (; count > 0; count -= MAX_WALKS, measurements += MAX_WALKS) {
        measure_together(measurements, count < MAX_WALKS ? count : MAX_WALKS);
        if (count <= MAX_WALKS) return;
    }
}

uint32_t pdb_manhattan(const struct pdb *pattern, struct placement placement) {
    const struct pdb_index *index = pattern->index;
    uint8_t homes[PDB_MAX_TILES];
    list_homes(pattern, homes);
    int sum = 0;
    for (uint32_t cells = placement.cells; cells; cells &= cells - 1, placement.order >>= 3) {
        int cell = __builtin_ctz(cells);
        int home = homes[placement.order & 7];
        sum += abs(index->rows[cell] - index->rows[home]) +
               abs(index->columns[cell] - index->columns[home]);
    }
    return (uint32_t)sum;
}
