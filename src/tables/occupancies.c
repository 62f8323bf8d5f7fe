#include "tables/occupancies.h"

#include "core/random.h"
#include "runtime/pages.h"

#include <stdlib.h>

enum { MAX_MAPS = 1 << (32 - OCCUPANCY_MAP_SHIFT), MAP_SLOTS = 2 * MAX_MAPS };
enum { RANK_WORDS = OCCUPANCY_LOWS + (1 << OCCUPANCY_LOW_CELLS) };

/* The distinct region maps so far, by open addressing. A slot holds one more than a map's number.
 */
struct map_table {
    uint16_t slots[MAP_SLOTS];
    uint32_t bits[MAX_MAPS][3];
    uint32_t count;
};

/* The number of a set's map, or MAX_MAPS if there is no room for it. The blank is never on a tile's
 * cell, so those take the number of most of the free cells, which makes many maps equal. */
static uint32_t map_number(uint8_t *maps, struct map_table *table, const struct cell_set *set,
                           uint32_t cells, int free_cells) {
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
            uint8_t *map = maps + (size_t)table->count * OCCUPANCY_MAP_BYTES;
            for (uint32_t cell = 0; cell < OCCUPANCY_MAP_BYTES; cell++)
                map[cell] = region_of(bits, cell);
            for (int i = 0; i < 3; i++) table->bits[table->count][i] = bits[i];
            table->slots[slot] = (uint16_t)++table->count;
        }
        const uint32_t *held = table->bits[table->slots[slot] - 1];
        if (held[0] == bits[0] && held[1] == bits[1] && held[2] == bits[2])
            return table->slots[slot] - 1U;
    }
}

static bool fill_sets(uint8_t *maps, struct map_table *table, const struct pdb_index *index,
                      uint32_t *words) {
    uint32_t cells = (1U << index->tiles) - 1;
    for (uint32_t number = 0; number < index->set_count; number++, cells = cells_after(cells)) {
        uint32_t map = map_number(maps, table, &index->sets[number], cells,
                                  index->width * index->height - index->tiles);
        if (map == MAX_MAPS) return false;
        words[number] = index->sets[number].first_occupancy | map << OCCUPANCY_MAP_SHIFT;
    }
    return index->occupancy_count <= 1U << OCCUPANCY_MAP_SHIFT;
}

/* Sets are numbered in ascending order. So a set's number is that of the first set with its high
 * cells, plus the rank of its low cells among those of their size. `first_set` is the offset of the
 * index's sets, if it has any. */
static void fill_slot(uint32_t *slot, const struct pdb_index *index, uint32_t first_set) {
    int cells = index->width * index->height;
    bool is_multi = index->metric == TAQUIN_METRIC_MULTI;
    uint32_t per_set = is_multi ? (uint32_t)(cells - index->tiles) : 1;
    uint32_t lows_of_size[PDB_MAX_CELLS] = {0};
    for (uint32_t low = 0; low < 1U << OCCUPANCY_LOW_CELLS && low < 1U << cells; low++)
        slot[OCCUPANCY_LOWS + low] = per_set * lows_of_size[bits_count(low)]++;
    uint32_t number = is_multi ? 0 : first_set;
    for (uint32_t high = 0; high << OCCUPANCY_LOW_CELLS < 1U << cells; high++) {
        slot[high] = number;
        int low_size = index->tiles - (int)bits_count(high);
        if (low_size >= 0) number += per_set * lows_of_size[low_size];
    }
}

static bool fill_direct(uint64_t *slot, const struct pdb_index *index) {
    uint32_t cells = (1U << index->tiles) - 1;
    for (uint32_t number = 0; number < index->set_count; number++, cells = cells_after(cells)) {
        const struct cell_set *set = &index->sets[number];
        slot[cells] = set->first_occupancy;
        for (uint32_t rest = set->region_bits[0] | set->region_bits[1] | set->region_bits[2]; rest;
             rest &= rest - 1) {
            uint32_t cell = (uint32_t)__builtin_ctz(rest);
            slot[cells] |= (uint64_t)region_of(set->region_bits, cell)
                           << (OCCUPANCY_REGIONS_SHIFT + 3 * cell);
        }
    }
    return index->occupancy_count <= 1U << OCCUPANCY_REGIONS_SHIFT;
}

/* An even number. */
static size_t words_of(const struct pdb_index *index, bool is_direct) {
    if (!index->sets) return RANK_WORDS;
    if (is_direct) return (size_t)2 << index->width * index->height;
    return RANK_WORDS + index->set_count + index->set_count % 2;
}

bool occupancies_fill(struct occupancy_table *table, struct pdb_index *const *indexes, size_t count,
                      uint32_t *slots) {
    bool is_direct = true;
    for (size_t i = 0; i < count; i++)
        is_direct &= indexes[i]->width * indexes[i]->height <= OCCUPANCY_DIRECT_CELLS;
    for (size_t i = 0; i < count; i++)
        table->bytes += words_of(indexes[i], is_direct) * sizeof(uint32_t);
    void *block = pages_allocate(table->bytes);
    table->words = block;
    table->direct = is_direct ? block : NULL;
    table->maps = is_direct ? NULL : calloc(MAX_MAPS, OCCUPANCY_MAP_BYTES);
    struct map_table *seen = is_direct ? NULL : calloc(1, sizeof *seen);
    bool is_filled = block && (is_direct || (table->maps && seen));
    uint32_t offset = 0;
    for (size_t i = 0; i < count && is_filled; i++) {
        const struct pdb_index *index = indexes[i];
        if (is_direct && index->sets) {
            slots[i] = offset / 2;
            is_filled = fill_direct(table->direct + slots[i], index);
        } else {
            slots[i] = offset;
            fill_slot(table->words + offset, index, offset + RANK_WORDS);
            if (index->sets)
                is_filled = fill_sets(table->maps, seen, index, table->words + offset + RANK_WORDS);
        }
        offset += (uint32_t)words_of(index, is_direct);
    }
    free(seen);
    return is_filled;
}

void occupancies_free(struct occupancy_table *table) {
    pages_free(table->words, table->bytes);
    free(table->maps);
}
