/* A set's indexes once more, in the form that vector gathers need: every table is a run of 32-bit
 * words in one block, so that each lane can use another index by adding its own offset.
 *
 * For a placement and a blank, with `at` the offset of its index's slot:
 *
 *   set     = words[at + GATHER_HIGH + high half of cells] + words[at + GATHER_LOW + low half]
 *   row     = words[at + GATHER_HEAD + head of order] + words[at + GATHER_TAIL + tail]
 *
 * `row` is where the permutation's entries start, in 32-bit words from the pattern's start. In the
 * multi-tile metric `set` is the set's first occupancy. In the other it is the offset of a word
 * that holds the first occupancy and, above it, the number of a region map, which many sets share.
 * A map has a byte for each cell: the number of its region. */
#ifndef TAQUIN_TABLES_PDB_GATHER_H
#define TAQUIN_TABLES_PDB_GATHER_H

#include "tables/pdb_index.h"

enum {
    GATHER_HIGH = 0,
    GATHER_LOW = GATHER_HIGH + (1 << PDB_HALF_CELLS),
    GATHER_HEAD = GATHER_LOW + (1 << PDB_HALF_CELLS),
    GATHER_TAIL = GATHER_HEAD + (1 << ORDER_HALF_BITS),
    GATHER_SLOT_BITS = 15, /* the index-th slot is at index << GATHER_SLOT_BITS */
    GATHER_MAX_SLOTS = 32,
    GATHER_MAP_SHIFT = 18
};

struct pdb_gather {
    uint32_t *words;
    size_t bytes;
    uint8_t *maps;     /* readable for three bytes past the last */
    uint32_t map_bits; /* a map takes 1 << map_bits bytes */
};

/* Fills in `gather`, which starts zeroed and is to be released whatever happens. False when out of
 * memory, or if the indexes are too many or too large for these fields, as no shipped table's are.
 */
bool pdb_gather_fill(struct pdb_gather *gather, struct pdb_index *const *indexes, size_t count);
void pdb_gather_free(struct pdb_gather *gather);

#endif
