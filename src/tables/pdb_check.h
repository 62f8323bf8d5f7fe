/* Checking every entry of a pattern database. */
#ifndef TAQUIN_TABLES_PDB_CHECK_H
#define TAQUIN_TABLES_PDB_CHECK_H

#include "runtime/team.h"
#include "tables/pdb.h"

/* TAQUIN_OK if every bit is right, and TAQUIN_BAD_TABLE if any is not; or TAQUIN_STOPPED or
 * TAQUIN_OUT_OF_MEMORY. It needs three bits an entry while it works. */
taquin_code pdb_check(const struct pdb *pattern, struct team *team);

#endif
