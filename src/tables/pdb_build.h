/* Filling a pattern database by breadth-first search from its goal. */
#ifndef TAQUIN_TABLES_PDB_BUILD_H
#define TAQUIN_TABLES_PDB_BUILD_H

#include "runtime/team.h"
#include "tables/pdb.h"

struct build_progress {
    void (*report)(void *context, double fraction); /* called on the caller's thread */
    void *context;
};

/* Fills `words`, which has pdb_bytes; it needs up to four times that while it works. Returns
 * TAQUIN_OK, TAQUIN_STOPPED or TAQUIN_OUT_OF_MEMORY. */
taquin_code pdb_build(const struct pdb *pattern, uint64_t *words, struct team *team,
                      const struct build_progress *progress);

#endif
