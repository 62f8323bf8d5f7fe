#include "tables/space.h"

#include <stdlib.h>

enum { HEAD_TILES = ORDER_HALF_BITS / 3 };

static uint32_t all_cells(const struct space *space) {
    return (1U << space->width * space->height) - 1;
}

/* The cells from which the blank can take this step. */
static uint32_t cells_with_room(const struct space *space, int step) {
    uint32_t all = all_cells(space);
    uint32_t left_column = all / ((1U << space->width) - 1);
    if (step == TAQUIN_WEST) return all & ~left_column;
    if (step == TAQUIN_EAST) return all & ~(left_column << (space->width - 1));
    return step == TAQUIN_SOUTH ? all >> space->width : all >> space->width << space->width;
}

uint32_t space_region(const struct space *space, uint32_t cells, int blank) {
    uint32_t region = 1U << blank;
    if (space->metric == TAQUIN_METRIC_MULTI) return region;
    uint32_t free_cells = all_cells(space) & ~cells;
    uint32_t not_left = cells_with_room(space, TAQUIN_WEST);
    for (uint32_t before = 0; region != before;) {
        before = region;
        region |= free_cells & (region << space->width | region >> space->width |
                                (region << 1 & not_left) | (region & not_left) >> 1);
    }
    return region;
}

/* Moves the blank from `blank` to `target`, and with that any tile on `target`. */
static void extend_edge(struct edge *edge, int blank, int target) {
    edge->blank = (uint8_t)target;
    if (!(edge->cells >> target & 1)) return;
    uint32_t others = edge->cells ^ 1U << target;
    struct shift shift = {(uint8_t)cells_before(others, (uint32_t)target),
                          (uint8_t)cells_before(others, (uint32_t)blank)};
    if (shift.from != shift.to) edge->shifts[edge->shift_count++] = shift;
    edge->cells = others | 1U << blank;
}

int space_edges(const struct space *space, uint32_t cells, int blank,
                struct edge edges[SPACE_MAX_EDGES]) {
    uint32_t region = space_region(space, cells, blank);
    int count = 0;
    for (int step = 0; step < STEP_COUNT; step++) {
        uint32_t room = cells_with_room(space, step);
        int offset = step_offset(step, space->width);
        if (space->metric == TAQUIN_METRIC_MULTI) {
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

uint32_t space_order_of(const struct space *space, uint32_t column) {
    uint32_t unused = ORDER_OF_GOAL;
    uint32_t order = 0;
    uint32_t weight = space->column_count;
    for (int place = 0; place < space->tiles; place++) {
        weight /= (uint32_t)(space->tiles - place);
        unused = order_shifted(unused, column / weight, 0);
        order |= (unused & 7) << 3 * place;
        unused >>= 3;
        column %= weight;
    }
    return order;
}

/* The share of the first `places` tiles in the lexicographic rank of an order of `tiles`. For the
 * head, the smaller tiles yet to come are those not yet seen; for the tail, they are in view. */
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

static void number_columns(struct space *space) {
    int head = space->tiles < HEAD_TILES ? space->tiles : HEAD_TILES;
    int tail = space->tiles - head;
    space->column_count = 1;
    for (int factor = 2; factor <= space->tiles; factor++) space->column_count *= (uint32_t)factor;
    for (uint32_t half = 0; half < 1U << 3 * head; half++)
        space->column_by_head[half] = (uint16_t)rank_share(half, space->tiles, head, true);
    for (uint32_t half = 0; half < 1U << 3 * tail; half++)
        space->column_by_tail[half] = (uint8_t)rank_share(half, tail, tail, false);
}

/* Numbers the sets in ascending order, and returns how many there are. */
static uint32_t number_sets(struct space *space) {
    uint32_t lows_of_size[SPACE_MAX_CELLS] = {0};
    space->low_cells = space->width * space->height / 2;
    for (uint32_t low = 0; low < 1U << space->low_cells; low++)
        space->set_by_low[low] = (uint16_t)lows_of_size[__builtin_popcount(low)]++;
    uint32_t count = 0;
    for (uint32_t high = 0; high <= all_cells(space) >> space->low_cells; high++) {
        space->set_by_high[high] = count;
        int low_size = space->tiles - __builtin_popcount(high);
        if (low_size >= 0) count += lows_of_size[low_size];
    }
    return count;
}

/* No set of these sizes leaves more than eight regions. */
static void number_regions(struct space *space) {
    struct cell_set *set = space->sets;
    for (uint32_t cells = (1U << space->tiles) - 1; cells <= all_cells(space);
         cells = cells_after(cells), set++) {
        set->first_row = space->row_count;
        for (uint32_t left = all_cells(space) & ~cells; left; space->row_count++) {
            uint32_t region = space_region(space, cells, __builtin_ctz(left));
            for (int bit = 0; bit < 3; bit++)
                if ((space->row_count - set->first_row) >> bit & 1) set->region_bits[bit] |= region;
            left &= ~region;
        }
    }
}

static void shorten_sets(struct space *space, uint32_t count) {
    for (uint32_t number = 0; number < count; number++) {
        const struct cell_set *set = &space->sets[number];
        uint64_t word = (uint64_t)set->first_row << SHORT_SET_ROW_SHIFT;
        for (int bit = 0; bit < 3; bit++)
            for (uint32_t left = set->region_bits[bit]; left; left &= left - 1)
                word |= UINT64_C(1) << (3 * __builtin_ctz(left) + bit);
        space->short_sets[number] = word;
    }
}

struct space *space_new(int width, int height, int tiles, taquin_metric metric) {
    struct space *space = calloc(1, sizeof *space);
    if (!space) return NULL;
    space->width = width;
    space->height = height;
    space->tiles = tiles;
    space->metric = metric;
    number_columns(space);
    uint32_t set_count = number_sets(space);
    if (metric == TAQUIN_METRIC_MULTI) {
        space->row_count = set_count * (uint32_t)(width * height - tiles);
    } else {
        space->sets = calloc(set_count + 1, sizeof *space->sets);
        bool is_short = width * height == SHORT_SET_CELLS;
        if (is_short) space->short_sets = calloc(set_count + 1, sizeof *space->short_sets);
        if (!space->sets || (is_short && !space->short_sets)) {
            space_free(space);
            return NULL;
        }
        number_regions(space);
        if (is_short) shorten_sets(space, set_count);
    }
    space->row_bits = (space->row_count + 63) / 64 * 64;
    return space;
}

void space_free(struct space *space) {
    if (!space) return;
    free(space->sets);
    free(space->short_sets);
    free(space);
}
