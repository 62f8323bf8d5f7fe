#include "tables/pdb_index.h"

#include <stdlib.h>

enum { HEAD_TILES = ORDER_HALF_BITS / 3 };

static uint32_t all_cells(const struct pdb_index *index) {
    return (1U << index->width * index->height) - 1;
}

/* The cells from which the blank can take this step. */
static uint32_t cells_with_room(const struct pdb_index *index, int step) {
    uint32_t all = all_cells(index);
    /* A repunit in base 2^width: the first bit of each row. */
    uint32_t left_column = all / ((1U << index->width) - 1);
    if (step == TAQUIN_WEST) return all & ~left_column;
    if (step == TAQUIN_EAST) return all & ~(left_column << (index->width - 1));
    return step == TAQUIN_SOUTH ? all >> index->width : all >> index->width << index->width;
}

uint32_t pdb_index_region(const struct pdb_index *index, uint32_t cells, int blank) {
    uint32_t region = 1U << blank;
    if (index->metric == TAQUIN_METRIC_MULTI) return region;
    uint32_t free_cells = all_cells(index) & ~cells;
    uint32_t not_left = index->rooms[TAQUIN_WEST];
    for (uint32_t before = 0; region != before;) {
        before = region;
        region |= free_cells & (region << index->width | region >> index->width |
                                (region << 1 & not_left) | (region & not_left) >> 1);
    }
    return region;
}

/* Moves the blank from `blank` to `target`, and with that any tile on `target`. */
static void extend_edge(struct edge *edge, int blank, int target) {
    edge->blank = (uint8_t)target;
    if (!(edge->cells >> target & 1)) return;
    uint32_t others = edge->cells ^ 1U << target;
    struct shift shift = {.from = (uint8_t)cells_before(others, (uint32_t)target),
                          .to = (uint8_t)cells_before(others, (uint32_t)blank)};
    if (shift.from != shift.to) edge->shifts[edge->shift_count++] = shift;
    edge->cells = others | 1U << blank;
}

int pdb_index_edges(const struct pdb_index *index, uint32_t cells, int blank,
                    struct edge edges[PDB_MAX_EDGES]) {
    uint32_t region = pdb_index_region(index, cells, blank);
    int count = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        uint32_t room = index->rooms[step];
        int offset = step_offset(step, index->width);
        if (index->metric == TAQUIN_METRIC_MULTI) {
            struct edge edge = {.cells = cells};
            for (int cell = blank; room >> cell & 1; cell += offset) {
                extend_edge(&edge, cell, cell + offset);
                edges[count++] = edge;
            }
            continue;
        }
        uint32_t beside_tile = offset > 0 ? cells >> offset : cells << -offset;
        for (uint32_t left = region & room & beside_tile; left; left &= left - 1) {
            edges[count] = (struct edge){.cells = cells};
            extend_edge(&edges[count++], __builtin_ctz(left), __builtin_ctz(left) + offset);
        }
    }
    return count;
}

uint32_t pdb_index_order_of(const struct pdb_index *index, uint32_t permutation) {
    uint32_t unused = ORDER_OF_GOAL;
    uint32_t order = 0;
    uint32_t weight = index->permutation_count;
    for (int place = 0; place < index->tiles; place++) {
        weight /= (uint32_t)(index->tiles - place);
        unused = order_shifted(unused, permutation / weight, 0);
        order |= (unused & 7) << 3 * place;
        unused >>= 3;
        permutation %= weight;
    }
    return order;
}

struct occupancy *pdb_index_list_occupancies(const struct pdb_index *index) {
    struct occupancy *list = calloc(index->occupancy_count, sizeof *list);
    if (!list) return NULL;
    for (uint32_t cells = (1U << index->tiles) - 1; cells <= all_cells(index);
         cells = cells_after(cells))
        for (uint32_t left = all_cells(index) & ~cells; left; left &= left - 1) {
            uint8_t blank = (uint8_t)__builtin_ctz(left);
            list[pdb_index_occupancy(index, index->metric, cells, blank)] =
                (struct occupancy){.cells = cells, .blank = blank};
        }
    return list;
}

/* The share of the first `places` tiles in the lexicographic rank of an order of `tiles`. A
 * Lehmer digit counts the smaller tiles that come later: for the head, those that have not come
 * earlier; for the tail, they are all within the half. */
static uint32_t rank_share(uint32_t half, int tiles, int places, bool is_head) {
    uint32_t rank = 0;
    for (int place = 0; place < tiles; place++) {
        rank *= (uint32_t)(tiles - place);
        if (place >= places) continue;
        uint32_t tile = half >> 3 * place & 7;
        rank += is_head ? tile : 0;
        for (int other = 0; other < places; other++) {
            if ((half >> 3 * other & 7) >= tile) continue;
            if (is_head && other < place) rank--;
            if (!is_head && other > place) rank++;
        }
    }
    return rank;
}

static void number_permutations(struct pdb_index *index) {
    int head = index->tiles < HEAD_TILES ? index->tiles : HEAD_TILES;
    int tail = index->tiles - head;
    index->permutation_count = 1;
    for (int factor = 2; factor <= index->tiles; factor++)
        index->permutation_count *= (uint32_t)factor;
    for (uint32_t half = 0; half < 1U << 3 * head; half++)
        index->permutation_by_head[half] = (uint16_t)rank_share(half, index->tiles, head, true);
    for (uint32_t half = 0; half < 1U << 3 * tail; half++)
        index->permutation_by_tail[half] = (uint8_t)rank_share(half, tail, tail, false);
}

/* Numbers the sets in ascending order, and returns how many there are. */
static uint32_t number_sets(struct pdb_index *index) {
    uint32_t lows_of_size[PDB_MAX_CELLS] = {0};
    index->low_cells = index->width * index->height / 2;
    for (uint32_t low = 0; low < 1U << index->low_cells; low++)
        index->set_by_low[low] = (uint16_t)lows_of_size[__builtin_popcount(low)]++;
    uint32_t count = 0;
    for (uint32_t high = 0; high <= all_cells(index) >> index->low_cells; high++) {
        index->set_by_high[high] = count;
        int low_size = index->tiles - __builtin_popcount(high);
        if (low_size >= 0) count += lows_of_size[low_size];
    }
    return count;
}

/* No set of these sizes leaves more than eight regions. */
static void number_regions(struct pdb_index *index) {
    struct cell_set *set = index->sets;
    for (uint32_t cells = (1U << index->tiles) - 1; cells <= all_cells(index);
         cells = cells_after(cells), set++) {
        set->first_occupancy = index->occupancy_count;
        for (uint32_t left = all_cells(index) & ~cells; left; index->occupancy_count++) {
            uint32_t region = pdb_index_region(index, cells, __builtin_ctz(left));
            for (int bit = 0; bit < 3; bit++)
                if ((index->occupancy_count - set->first_occupancy) >> bit & 1)
                    set->region_bits[bit] |= region;
            left &= ~region;
        }
    }
}

struct pdb_index *pdb_index_new(int width, int height, int tiles, taquin_metric metric) {
    struct pdb_index *index = calloc(1, sizeof *index);
    if (!index) return NULL;
    index->width = width;
    index->height = height;
    index->tiles = tiles;
    index->metric = metric;
    for (int cell = 0; cell < width * height; cell++) {
        index->rows[cell] = (uint8_t)(cell / width);
        index->columns[cell] = (uint8_t)(cell % width);
    }
    for (int step = 0; step < STEP_COUNT; step++) index->rooms[step] = cells_with_room(index, step);
    number_permutations(index);
    index->set_count = number_sets(index);
    if (metric == TAQUIN_METRIC_MULTI) {
        index->occupancy_count = index->set_count * (uint32_t)(width * height - tiles);
    } else {
        index->sets = calloc(index->set_count + 1, sizeof *index->sets);
        if (!index->sets) {
            pdb_index_free(index);
            return NULL;
        }
        number_regions(index);
    }
    index->occupancy_bits = (index->occupancy_count + 63) / 64 * 64;
    return index;
}

void pdb_index_free(struct pdb_index *index) {
    if (!index) return;
    free(index->sets);

    free(index);
}
