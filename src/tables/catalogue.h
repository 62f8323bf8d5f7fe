/* The inside of a taquin_tables, as far as the solvers need it. */
#ifndef TAQUIN_TABLES_CATALOGUE_H
#define TAQUIN_TABLES_CATALOGUE_H

#include "tables/contents.h"

/* A small table that takes milliseconds to fill, and so is never stored. */
struct derived_table {
    size_t bytes;
    void (*fill)(void *table); /* is given zeroed memory, aligned to 64 bytes */
};

/* The table of that kind, filled on its first use and kept until the tables are closed. `kind` is
 * a static constant, known by its address. NULL when out of memory. */
const void *tables_derived(taquin_tables *tables, const struct derived_table *kind);

/* The magic board's table for the operations A, B and C; see tables/magic.h. It takes a few
 * milliseconds if it is not loaded yet. NULL when out of memory. */
const void *tables_magic(taquin_tables *tables);

/* The contents of a kind of table, or NULL while it is not loaded. */
const struct contents *tables_contents(taquin_tables *tables, int kind);

/* Gets a kind of table for a search, as `on_demand` says. Time spent on loading it is added to the
 * budget; waiting for another thread, which is done only if `wait`, is not. True when it is ready.
 */
bool tables_prepare(taquin_tables *tables, int kind, struct budget *budget, bool wait);

#endif
