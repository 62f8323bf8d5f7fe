/* The occupancies of all indexes of a set, in the form that the search's kernel reads. Everything
 * is in one block, so that the nodes of one batch can use different indexes. `slot` is an index's
 * offset in that block. There are two forms.
 *
 * The direct form serves the single-tile metric on up to 16 cells. direct[slot + cells] holds the
 * set's first occupancy, and above it three bits for each cell: the number of its region.
 *
 * In the ranked form, a set of cells has the number
 *
 *   set = words[slot + (cells >> OCCUPANCY_LOW_CELLS)] + words[slot + OCCUPANCY_LOWS + other cells]
 *
 * In the multi-tile metric that is the set's first occupancy. In the other it is the offset of a
 * word that holds the first occupancy and, above it, the number of a region map. A map has a byte
 * for each cell, with the number of its region. Many sets share one. */
#ifndef TAQUIN_TABLES_OCCUPANCIES_H
#define TAQUIN_TABLES_OCCUPANCIES_H

#include "tables/pdb_index.h"

enum {
    OCCUPANCY_DIRECT_CELLS = 16,
    OCCUPANCY_REGIONS_SHIFT = 16,
    OCCUPANCY_LOW_CELLS = 12,
    OCCUPANCY_LOWS = 1 << (PDB_MAX_CELLS - OCCUPANCY_LOW_CELLS),
    OCCUPANCY_MAP_SHIFT = 18,
    OCCUPANCY_MAP_BYTES = 32
};

struct occupancy_table {
    uint32_t *words;
    uint64_t *direct; /* in the same block; or NULL if the single-tile indexes are ranked */
    size_t bytes;
    uint8_t *maps;
};

/* Fills in `table`, which starts zeroed and is to be released whatever happens, and a slot for each
 * index. False when out of memory, or if the indexes are too large for these fields, as no shipped
 * table's are. */
bool occupancies_fill(struct occupancy_table *table, struct pdb_index *const *indexes, size_t count,
                      uint32_t *slots);
void occupancies_free(struct occupancy_table *table);

/* `shift` is OCCUPANCY_REGIONS_SHIFT + 3 * the blank's cell. */
static inline uint32_t occupancy_direct(uint64_t word, uint32_t shift) {
    return (uint16_t)word + (uint32_t)(word >> shift & 7);
}

/* For the word of a set in the ranked form. */
static inline uint32_t occupancy_mapped(const uint8_t *maps, uint32_t word, uint32_t blank) {
    return (word & ((1 << OCCUPANCY_MAP_SHIFT) - 1)) +
           maps[(word >> OCCUPANCY_MAP_SHIFT) * OCCUPANCY_MAP_BYTES + blank];
}

#endif
