/* Tables that are computed on first use and never stored. Only filling one takes the lock. */
#include "runtime/pages.h"
#include "tables/catalogue.h"
#include "tables/magic.h"
#include "tables/slot.h"

const void *tables_derived(taquin_tables *tables, const struct derived_table *kind) {
    struct derived *entry = tables->derived;
    struct derived *end = entry + MAX_DERIVED;
    for (; entry < end && entry->kind; entry++)
        if (entry->kind == kind) return entry->table;
    pthread_mutex_lock(&tables->derived_lock);
    while (entry < end && entry->kind && entry->kind != kind) entry++;
    if (entry < end && !entry->kind) {
        entry->table = pages_allocate(kind->bytes);
        if (entry->table) kind->fill(entry->table);
        if (entry->table) entry->kind = kind;
    }
    const void *table = entry < end ? entry->table : NULL;
    pthread_mutex_unlock(&tables->derived_lock);
    return table;
}

const void *tables_magic(taquin_tables *tables) {
    static const struct derived_table unstored = {.bytes = MAGIC_TABLE_BYTES,
                                                  .fill = magic_table_fill_default};
    const struct pdb_set *pdb_set = tables->slots[TABLE_KIND_MAGIC].pdb_set;
    return pdb_set ? pdb_set->image.bytes + TABLE_HEADER_BYTES : tables_derived(tables, &unstored);
}
