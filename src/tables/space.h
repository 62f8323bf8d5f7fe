/* Numbering the ways in which a few tiles and the blank can stand on a board.
 *
 *   . 2 . 0      cells   = the set {1, 3, 4, 9}, as bits
 *   3 . . .      order   = 2, 0, 3, 1: the tiles in reading order, three bits each
 *   . 1 . _      region  = the free cells that the blank reaches without moving one of them
 *
 * A row is a set of cells with one of its regions, and a column is an order. A sideways move
 * changes only the row. In the multi-tile metric every move counts, so each free cell is a region
 * of its own. */
#ifndef TAQUIN_TABLES_SPACE_H
#define TAQUIN_TABLES_SPACE_H

#include "core/board.h"

enum { SPACE_MAX_CELLS = 25, SPACE_MAX_TILES = 8, SPACE_MAX_EDGES = 4 * SPACE_MAX_TILES };
enum { SPACE_MAX_SHIFTS = 3, SPACE_HALF_CELLS = 13, ORDER_HALF_BITS = 12 };
enum { SHORT_SET_CELLS = 16, SHORT_SET_ROW_SHIFT = 3 * SHORT_SET_CELLS };
enum { ORDER_OF_GOAL = 076543210 };

struct placement {
    uint32_t cells, order;
};

/* The rows of one set of cells. Bit c of region_bits[i] is bit i of cell c's region number. */
struct cell_set {
    uint32_t first_row, region_bits[3];
};

struct space {
    int width, height, tiles;
    taquin_metric metric;
    int low_cells;
    uint32_t row_count, column_count;
    uint32_t row_bits;     /* row_count, rounded up to whole words */
    struct cell_set *sets; /* NULL in the multi-tile metric */
    /* On 16 cells, the same in one word: three bits a cell, and above them the first row. */
    uint64_t *short_sets;
    /* Both numberings are sums over two halves, which keeps their tables in the first cache. */
    uint32_t set_by_high[1 << SPACE_HALF_CELLS];
    uint16_t set_by_low[1 << SPACE_HALF_CELLS];
    uint16_t column_by_head[1 << ORDER_HALF_BITS];
    uint8_t column_by_tail[1 << ORDER_HALF_BITS];
};

/* A tile leaves one place of the order for another. */
struct shift {
    uint8_t from, to;
};

/* One move, which leads to these cells and this blank. */
struct edge {
    uint32_t cells;
    uint8_t blank, shift_count;
    struct shift shifts[SPACE_MAX_SHIFTS];
};

/* NULL when out of memory. The height is at most 4 in the multi-tile metric. */
struct space *space_new(int width, int height, int tiles, taquin_metric metric);
void space_free(struct space *space);

/* The blank's region, as bits. */
uint32_t space_region(const struct space *space, uint32_t cells, int blank);
/* Lists the moves out of a row, and returns their number. Each can be undone by one move. */
int space_edges(const struct space *space, uint32_t cells, int blank,
                struct edge edges[SPACE_MAX_EDGES]);
uint32_t space_order_of(const struct space *space, uint32_t column);

/* The next larger set of as many cells. */
static inline uint32_t cells_after(uint32_t cells) {
    uint32_t carried = cells + (cells & -cells);
    return carried | (cells ^ carried) >> 2 >> __builtin_ctz(cells);
}

static inline uint32_t cells_before(uint32_t cells, uint32_t cell) {
    return (uint32_t)__builtin_popcount(cells & ((1U << cell) - 1));
}

static inline uint32_t order_shifted(uint32_t order, uint32_t from, uint32_t to) {
    uint32_t tile = order >> 3 * from & 7;
    uint32_t below_from = (1U << 3 * from) - 1;
    uint32_t rest = (order & below_from) | (order >> 3 & ~below_from);
    uint32_t head = rest & ((1U << 3 * to) - 1);
    return head | tile << 3 * to | (rest ^ head) << 3;
}

/* Moves the tile on `from` to the free cell `to`. */
static inline struct placement placement_moved(struct placement placement, uint32_t from,
                                               uint32_t to) {
    uint32_t others = placement.cells ^ 1U << from;
    return (struct placement){
        others | 1U << to,
        order_shifted(placement.order, cells_before(others, from), cells_before(others, to))};
}

static inline uint32_t space_set(const struct space *space, uint32_t cells) {
    return space->set_by_high[cells >> space->low_cells] +
           space->set_by_low[cells & ((1U << space->low_cells) - 1)];
}

/* `metric` is the space's own; passing it lets a caller make it a constant. */
static inline uint32_t space_row(const struct space *space, taquin_metric metric, uint32_t cells,
                                 uint32_t blank) {
    uint32_t number = space_set(space, cells);
    if (metric == TAQUIN_METRIC_MULTI)
        return number * (uint32_t)(space->width * space->height - space->tiles) +
               cells_before(~cells, blank);
    const struct cell_set *set = &space->sets[number];
    return set->first_row + (set->region_bits[0] >> blank & 1) +
           2 * (set->region_bits[1] >> blank & 1) + 4 * (set->region_bits[2] >> blank & 1);
}

static inline uint32_t space_column(const struct space *space, uint32_t order) {
    return (uint32_t)space->column_by_head[order & ((1U << ORDER_HALF_BITS) - 1)] +
           space->column_by_tail[order >> ORDER_HALF_BITS];
}

#endif
