/* What the solvers ask of a taquin_tables. */
#ifndef TAQUIN_TABLES_CATALOGUE_H
#define TAQUIN_TABLES_CATALOGUE_H

#include "tables/pdb_set.h"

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

/* The pattern databases of a kind of table, or else of its fallback; NULL while neither is loaded.
 */
const struct pdb_set *tables_pdb_set(taquin_tables *tables, int kind);

/* The name of the table whose databases that call gives; it must give some. */
const char *tables_loaded_name(taquin_tables *tables, int kind);

/* The name of the table that the user should get for a kind, or NULL if it is loaded or would be on
 * demand. For an optional kind that is its fallback, while neither is there. `tables` may be NULL.
 */
const char *tables_missing(taquin_tables *tables, int kind);

/* What a search waits for, when another thread is to load its table. */
enum table_wait { WAIT_FOR_NO_TABLE, WAIT_FOR_ANY_TABLE, WAIT_FOR_BEST_TABLE };

/* Gets a kind of table for a search, or failing that its fallback; true when one is ready. With
 * `on_demand` the search loads it, and that time is not charged to the budget; its stop hook is
 * then polled while other searches may be waiting for the same table. Without, the search holds
 * nothing, and at most waits within its budget for another thread to load a default table. */
bool tables_prepare(taquin_tables *tables, int kind, struct budget *budget, enum table_wait wait);
/* False if that call would neither load nor wait. */
bool tables_may_take_time(taquin_tables *tables, int kind, enum table_wait wait);

/* Loading a large table takes longer than an easy search with its fallback. So a process that loads
 * on demand puts that off, until its searches have spent about as long without the table as getting
 * it would take. */

/* Whether searches use a kind's fallback only because its own table has been put off. */
bool tables_are_deferring(taquin_tables *tables, int kind);
/* How much longer searches should do without a kind's table; 0 if they should have it now. If that
 * is positive, this has loaded the fallback, as tables_prepare would. */
int64_t tables_defer(taquin_tables *tables, int kind, struct budget *budget);
/* Books the time of a search that has done without it. */
void tables_count_deferral(taquin_tables *tables, int kind, int64_t spent_ns);

/* An easy board is solved sooner with no table at all, and so a search first makes a brief trial.
 * But many easy boards are not, and so a process that loads on demand allows only so much of that.
 */
bool tables_allow_trial(taquin_tables *tables, int kind);
void tables_count_trial(taquin_tables *tables, int kind, int64_t spent_ns);

/* Whether a better table than any loaded for a kind is a default one or has a file, and so may come
 * at any moment. Never with `on_demand`. */
bool tables_are_loading(taquin_tables *tables, int kind);

#endif
