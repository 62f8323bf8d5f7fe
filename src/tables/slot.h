/* The members of a taquin_tables: a slot for each kind of table, and the derived tables. Private to
 * this folder. A slot's pdb_set is published once, atomically, and searches read it with no lock.
 */
#ifndef TAQUIN_TABLES_SLOT_H
#define TAQUIN_TABLES_SLOT_H

#include "tables/pdb_set.h"

enum { MAX_DERIVED = 8 };

struct derived_table;
struct goal_pdb;

struct slot {
    taquin_tables *tables;
    const struct table_kind *kind;
    char *path;
    atomic_bool claimed; /* by the thread that is loading it */
    atomic_bool building, in_memory_only;
    atomic_bool has_failed; /* a search has tried to load it, and lacked the memory */
    _Atomic double progress;
    _Atomic uint64_t refused;    /* the file's stamp, if the last reading found it bad; or 0 */
    _Atomic int64_t deferred_ns; /* spent searching with lesser heuristics in its place */
    _Atomic int64_t tried_ns;    /* spent in trials with no table */
    struct pdb_set *_Atomic pdb_set;
};

struct derived {
    const struct derived_table *_Atomic kind; /* set after `table`; NULL marks the end */
    void *table;
};

struct taquin_tables {
    taquin_tables_options options;
    char *folder;
    struct slot slots[TABLE_KIND_COUNT];
    pthread_mutex_t derived_lock;
    struct derived derived[MAX_DERIVED];
    pthread_mutex_t goal_lock;
    struct goal_pdb *goal_pdbs; /* the list of goal_cache.c */
};

/* NULL, with an error that lists the names, when there is no such table. */
struct slot *slot_named(taquin_tables *tables, const char *name, taquin_error *error);

/* Whether there is a file that is not known to be bad. If so, `bytes`, unless NULL, gets its size.
 */
bool slot_is_stored(const struct slot *slot, uint64_t *bytes);

#endif
