#include "tables/pdb_gather.h"

#include "core/random.h"
#include "runtime/pages.h"

#include <stdlib.h>

enum { MAX_MAPS = 1 << (32 - GATHER_MAP_SHIFT), MAP_SLOTS = 2 * MAX_MAPS };

/* The distinct region maps so far, by open addressing. A slot holds one more than a map's number.
 */
struct map_table {
    uint16_t slots[MAP_SLOTS];
    uint32_t bits[MAX_MAPS][3];
    uint32_t count;
};

/* The number of a set's map, or MAX_MAPS if there is no room for it. The blank is never on a tile's
 * cell, so those take the number of most of the free cells, which makes many maps equal. */
static uint32_t map_number(struct pdb_gather *gather, struct map_table *table,
                           const struct cell_set *set, uint32_t cells, int free_cells) {
    uint32_t bits[3];
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        bits[i] = set->region_bits[i] |
                  (2 * (int)bits_count(set->region_bits[i]) > free_cells ? cells : 0);
        hash = random_mix(hash ^ bits[i]);
    }
    for (size_t slot = hash % MAP_SLOTS;; slot = (slot + 1) % MAP_SLOTS) {
        if (table->slots[slot] == 0) {
            if (table->count == MAX_MAPS) return MAX_MAPS;
            uint8_t *map = gather->maps + ((size_t)table->count << gather->map_bits);
            for (uint32_t cell = 0; cell < 1U << gather->map_bits; cell++)
                map[cell] = (uint8_t)((bits[0] >> cell & 1) + 2 * (bits[1] >> cell & 1) +
                                      4 * (bits[2] >> cell & 1));
            for (int i = 0; i < 3; i++) table->bits[table->count][i] = bits[i];
            table->slots[slot] = (uint16_t)++table->count;
        }
        const uint32_t *held = table->bits[table->slots[slot] - 1];
        if (held[0] == bits[0] && held[1] == bits[1] && held[2] == bits[2])
            return table->slots[slot] - 1U;
    }
}

static bool fill_sets(struct pdb_gather *gather, struct map_table *table,
                      const struct pdb_index *index, uint32_t *words) {
    uint32_t cells = (1U << index->tiles) - 1;
    for (uint32_t number = 0; number < index->set_count; number++, cells = cells_after(cells)) {
        uint32_t map = map_number(gather, table, &index->sets[number], cells,
                                  index->width * index->height - index->tiles);
        if (map == MAX_MAPS) return false;
        words[number] = index->sets[number].first_occupancy | map << GATHER_MAP_SHIFT;
    }
    return index->occupancy_count <= 1U << GATHER_MAP_SHIFT;
}

/* `first_set` is the offset of the index's sets, if it has any. */
static void fill_slot(uint32_t *slot, const struct pdb_index *index, uint32_t first_set) {
    int cells = index->width * index->height;
    bool is_multi = index->metric == TAQUIN_METRIC_MULTI;
    uint32_t per_set = is_multi ? (uint32_t)(cells - index->tiles) : 1;
    for (uint32_t half = 0; half < 1U << (cells - index->low_cells); half++)
        slot[GATHER_HIGH + half] = index->set_by_high[half] * per_set + (is_multi ? 0 : first_set);
    for (uint32_t half = 0; half < 1U << index->low_cells; half++)
        slot[GATHER_LOW + half] = index->set_by_low[half] * per_set;
    uint32_t row_words = index->occupancy_bits / 32 * (is_multi ? 2 : 1);
    for (uint32_t half = 0; half < 1U << ORDER_HALF_BITS; half++) {
        slot[GATHER_HEAD + half] = index->permutation_by_head[half] * row_words;
        slot[GATHER_TAIL + half] = index->permutation_by_tail[half] * row_words;
    }
}

bool pdb_gather_fill(struct pdb_gather *gather, struct pdb_index *const *indexes, size_t count) {
    size_t words = count << GATHER_SLOT_BITS;
    gather->map_bits = 4;
    for (size_t i = 0; i < count; i++) {
        if (indexes[i]->sets) words += indexes[i]->set_count;
        if (indexes[i]->width * indexes[i]->height > 16) gather->map_bits = 5;
    }
    gather->bytes = words * sizeof(uint32_t);
    gather->words = pages_allocate(gather->bytes);
    gather->maps = calloc(((size_t)MAX_MAPS << gather->map_bits) + sizeof(uint32_t), 1);
    struct map_table *table = calloc(1, sizeof *table);
    bool is_filled = gather->words && gather->maps && table && count <= GATHER_MAX_SLOTS;
    size_t first_set = count << GATHER_SLOT_BITS;
    for (size_t i = 0; i < count && is_filled; i++) {
        fill_slot(gather->words + (i << GATHER_SLOT_BITS), indexes[i], (uint32_t)first_set);
        if (!indexes[i]->sets) continue;
        is_filled = fill_sets(gather, table, indexes[i], gather->words + first_set);
        first_set += indexes[i]->set_count;
    }
    free(table);
    return is_filled;
}

void pdb_gather_free(struct pdb_gather *gather) {
    pages_free(gather->words, gather->bytes);
    free(gather->maps);
}
