/* What one table file holds: every pattern database that its layouts need, for every home of the
 * blank. The magic board's file is a set without patterns. */
#ifndef TAQUIN_TABLES_PDB_SET_H
#define TAQUIN_TABLES_PDB_SET_H

#include "tables/automaton.h"
#include "tables/file.h"
#include "tables/layouts.h"
#include "tables/occupancies.h"
#include "tables/pdb_build.h"

enum { PDB_SET_MAX_PATTERNS = 80 };

/* A layout with one home chosen for the blank. */
struct partition {
    const struct layout *layout;
    int width, height, blank_home;
    int pattern_count;
    const struct pdb *patterns[LAYOUT_MAX_PATTERNS];
};

struct pdb_set {
    struct table_identity identity;
    struct table_image image; /* empty until attached */
    size_t index_count, pattern_count, partition_count;
    struct pdb_index *indexes[PDB_SET_MAX_PATTERNS];
    struct pdb patterns[PDB_SET_MAX_PATTERNS];
    struct partition partitions[PDB_SET_MAX_PATTERNS];
    /* What the search needs beside the entries, once pdb_set_equip has made it. */
    uint32_t slots[PDB_SET_MAX_PATTERNS]; /* of each index, in the occupancies */
    struct occupancy_table occupancies;
    uint32_t *automaton;
};

/* Works out the patterns and the file's identity. NULL when out of memory. */
struct pdb_set *pdb_set_plan(const struct table_kind *kind);
/* Allocates, fills and seals a read-only image. Returns as pdb_build does. */
taquin_code pdb_set_build(const struct pdb_set *pdb_set, struct budget *budget,
                          const struct build_progress *progress, struct table_image *image);
/* Takes over an image, and points the patterns into it. */
void pdb_set_attach(struct pdb_set *pdb_set, struct table_image image);
/* Readies a set for searches, in milliseconds or on 5x5 a fraction of a second. False when out of
 * memory. */
bool pdb_set_equip(struct pdb_set *pdb_set);
/* Where one of its indexes is in the occupancies of an equipped set. */
uint32_t pdb_set_slot(const struct pdb_set *pdb_set, const struct pdb_index *index);
/* Checks every entry of an attached image. Returns as pdb_check does. */
taquin_code pdb_set_check(const struct pdb_set *pdb_set, struct budget *budget);
void pdb_set_free(struct pdb_set *pdb_set);

#endif
