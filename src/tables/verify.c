/* taquin_tables_verify: a file's header and checksum and, if asked, every entry. */
#include "core/error.h"
#include "tables/slot.h"

bool taquin_tables_verify(taquin_tables *tables, const char *name, taquin_error *error) {
    const struct slot *slot = slot_named(tables, name, error);
    if (!slot) return false;
    struct pdb_set *pdb_set = pdb_set_plan(slot->kind);
    if (!pdb_set) return error_no_memory(error);
    struct budget budget;
    budget_start(&budget, tables->options.deep_verify, TAQUIN_UNLIMITED);
    struct table_reading reading = {
        .path = slot->path, .identity = &pdb_set->identity, .budget = &budget};
    taquin_code code = table_file_read(&reading);
    if (code == TAQUIN_OK) pdb_set_attach(pdb_set, reading.image);
    if (code == TAQUIN_OK && tables->options.deep_verify) {
        code = pdb_set_check(pdb_set, &budget);
        reading.fault = "an entry is wrong";
    }
    pdb_set_free(pdb_set);
    if (code == TAQUIN_OUT_OF_MEMORY) return error_no_memory(error);
    if (code == TAQUIN_STOPPED)
        return error_set(error, code, NULL, "stopped while verifying the table %s", name);
    return code == TAQUIN_OK || error_set(error, code, NULL, "%s: %s", slot->path, reading.fault);
}
