/* The index of a pattern database: a perfect hash of where a few tiles and the blank stand.
 *
 *   . 2 . 0      cells   = the set {1, 3, 4, 9}, as bits
 *   3 . . .      order   = 2, 0, 3, 1: the tiles in reading order, three bits each
 *   . 1 . _      region  = the free cells that the blank reaches without moving one of them
 *
 * An entry has two coordinates, both dense. Its occupancy numbers the set of cells, by its rank in
 * the combinatorial number system, together with the blank's region. Its permutation is the order's
 * lexicographic (Lehmer) rank. A sideways move changes only the occupancy. In the multi-tile metric
 * every move counts, so each free cell is a region of its own. */
#ifndef TAQUIN_TABLES_PDB_INDEX_H
#define TAQUIN_TABLES_PDB_INDEX_H

#include "core/bits.h"
#include "core/board.h"

enum { PDB_MAX_CELLS = 25, PDB_MAX_TILES = 8, PDB_MAX_EDGES = 4 * PDB_MAX_TILES };
enum { PDB_MAX_SHIFTS = 3, PDB_HALF_CELLS = 13, ORDER_HALF_BITS = 12 };
enum { ORDER_OF_GOAL = 076543210 };

struct placement {
    uint32_t cells, order;
};

/* A set of cells, and any one cell of the blank's region. */
struct occupancy {
    uint32_t cells;
    uint8_t blank;
};

/* One set's occupancies. Bit c of region_bits[i] is bit i of cell c's region number. */
struct cell_set {
    uint32_t first_occupancy, region_bits[3];
};

struct pdb_index {
    int width, height, tiles;
    taquin_metric metric;
    int low_cells; /* how many cells make the low half of a set */
    uint8_t rows[PDB_MAX_CELLS], columns[PDB_MAX_CELLS]; /* of each cell */
    uint32_t rooms[STEP_COUNT]; /* the cells from which the blank can take each step */
    uint32_t set_count, occupancy_count, permutation_count;
    uint32_t occupancy_bits; /* occupancy_count, rounded up to whole words */
    struct cell_set *sets;   /* NULL in the multi-tile metric */
    /* Each rank is a sum over two halves, which keeps its tables in the L1 cache. */
    uint32_t set_by_high[1 << PDB_HALF_CELLS];
    uint16_t set_by_low[1 << PDB_HALF_CELLS];
    uint16_t permutation_by_head[1 << ORDER_HALF_BITS];
    uint8_t permutation_by_tail[1 << ORDER_HALF_BITS];
};

/* A tile leaves one place of the order for another. */
struct shift {
    uint8_t from, to;
};

/* One move, which leads to these cells and this blank. */
struct edge {
    uint32_t cells;
    uint8_t blank, shift_count;
    struct shift shifts[PDB_MAX_SHIFTS];
};

/* NULL when out of memory. The height is at most 4 in the multi-tile metric. */
struct pdb_index *pdb_index_new(int width, int height, int tiles, taquin_metric metric);
void pdb_index_free(struct pdb_index *index);

/* The blank's region, as bits. */
uint32_t pdb_index_region(const struct pdb_index *index, uint32_t cells, int blank);
/* Lists the moves out of an occupancy, and returns their number. Each can be undone by one move. */
int pdb_index_edges(const struct pdb_index *index, uint32_t cells, int blank,
                    struct edge edges[PDB_MAX_EDGES]);
/* The inverse of pdb_index_permutation. */
uint32_t pdb_index_order_of(const struct pdb_index *index, uint32_t permutation);
/* The inverse of pdb_index_occupancy, as an array to release with free. NULL when out of memory. */
struct occupancy *pdb_index_list_occupancies(const struct pdb_index *index);

/* The next larger set of as many cells. */
static inline uint32_t cells_after(uint32_t cells) {
    return (uint32_t)bits_next_set(cells);
}

/* How many of the set's cells come before `cell`: a tile's place in the order. */
static inline uint32_t cells_before(uint32_t cells, uint32_t cell) {
    return bits_count(cells & ((1U << cell) - 1));
}

/* Takes the tile at place `from` out of an order, and puts it in at place `to`. `rest` is the order
 * with the gap closed; its `head` stays below the tile, and the remainder moves up one place. */
static inline uint32_t order_shifted(uint32_t order, uint32_t from, uint32_t to) {
    uint32_t tile = order >> 3 * from & 7;
    uint32_t below_from = (1U << 3 * from) - 1;
    uint32_t rest = (order & below_from) | (order >> 3 & ~below_from);
    uint32_t head = rest & ((1U << 3 * to) - 1);
    return head | tile << 3 * to | (rest ^ head) << 3;
}

static inline uint32_t order_after(uint32_t order, const struct edge *edge) {
    for (int i = 0; i < edge->shift_count; i++)
        order = order_shifted(order, edge->shifts[i].from, edge->shifts[i].to);
    return order;
}

/* Moves the tile on `from` to the free cell `to`. */
static inline struct placement placement_moved(struct placement placement, uint32_t from,
                                               uint32_t to) {
    uint32_t others = placement.cells ^ 1U << from;
    return (struct placement){.cells = others | 1U << to,
                              .order = order_shifted(placement.order, cells_before(others, from),
                                                     cells_before(others, to))};
}

/* The set's rank among those of its size. */
static inline uint32_t pdb_index_set(const struct pdb_index *index, uint32_t cells) {
    return index->set_by_high[cells >> index->low_cells] +
           index->set_by_low[cells & ((1U << index->low_cells) - 1)];
}

/* The number of a cell's region, from the `region_bits` of a cell_set. */
static inline uint8_t region_of(const uint32_t bits[3], uint32_t cell) {
    return (uint8_t)((bits[0] >> cell & 1) + 2 * (bits[1] >> cell & 1) + 4 * (bits[2] >> cell & 1));
}

/* `metric` is the index's own; passing it lets a caller make it a constant. */
static inline uint32_t pdb_index_occupancy(const struct pdb_index *index, taquin_metric metric,
                                           uint32_t cells, uint32_t blank) {
    uint32_t number = pdb_index_set(index, cells);
    if (metric == TAQUIN_METRIC_MULTI)
        return number * (uint32_t)(index->width * index->height - index->tiles) +
               cells_before(~cells, blank);
    const struct cell_set *set = &index->sets[number];
    return set->first_occupancy + region_of(set->region_bits, blank);
}

static inline uint32_t pdb_index_permutation(const struct pdb_index *index, uint32_t order) {
    return (uint32_t)index->permutation_by_head[order & ((1U << ORDER_HALF_BITS) - 1)] +
           index->permutation_by_tail[order >> ORDER_HALF_BITS];
}

#endif
