/* Opening, closing and describing the tables of a folder. */
#include "tables/catalogue.h"
#include "core/error.h"
#include "core/options.h"
#include "runtime/pages.h"
#include "tables/goal_cache.h"
#include "tables/slot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *folder_for(const char *given) {
    if (given && *given) return strdup(given);
    const char *cache = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    if (!home || !*home) home = ".";
    bool has_cache = cache && *cache == '/';
    char *folder = NULL;
    int made = has_cache ? asprintf(&folder, "%s/taquin", cache)
                         : asprintf(&folder, "%s/.cache/taquin", home);
    return made < 0 ? NULL : folder;
}

taquin_tables *taquin_tables_open(const taquin_tables_options *options, taquin_error *error) {
    taquin_tables_options chosen = TAQUIN_TABLES_OPTIONS_INIT;
    if (!options_take(&chosen, options, "taquin_tables_options", error) ||
        !options_check_budget(chosen.deep_verify, error))
        return NULL;
    taquin_tables *tables = calloc(1, sizeof *tables);
    bool opened = tables != NULL;
    if (opened) {
        tables->options = chosen;
        pthread_mutex_init(&tables->derived_lock, NULL);
        pthread_mutex_init(&tables->goal_lock, NULL);
        tables->folder = folder_for(tables->options.folder);
        opened = tables->folder != NULL;
    }
    for (int kind = 0; opened && kind < TABLE_KIND_COUNT; kind++) {
        struct slot *slot = &tables->slots[kind];
        slot->tables = tables;
        slot->kind = &TABLE_KINDS[kind];
        slot->path = table_file_path(tables->folder, slot->kind->name, "");
        opened = slot->path != NULL;
    }
    if (opened) return tables;
    taquin_tables_close(tables);
    error_no_memory(error);
    return NULL;
}

void taquin_tables_close(taquin_tables *tables) {
    if (!tables) return;
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        pdb_set_free(tables->slots[kind].pdb_set);
        free(tables->slots[kind].path);
    }
    for (struct derived *slot = tables->derived; slot < tables->derived + MAX_DERIVED; slot++)
        if (slot->kind) pages_free(slot->table, slot->kind->bytes);
    goal_cache_clear(tables);
    pthread_mutex_destroy(&tables->goal_lock);
    pthread_mutex_destroy(&tables->derived_lock);
    free(tables->folder);
    free(tables);
}

const char *taquin_tables_folder(const taquin_tables *tables) {
    return tables->folder;
}

bool slot_is_stored(const struct slot *slot, uint64_t *bytes) {
    uint64_t size = 0;
    uint64_t stamp = table_file_stamp(slot->path, &size);
    if (!stamp || stamp == slot->refused) return false;
    if (bytes) *bytes = size;
    return true;
}

bool taquin_tables_describe(taquin_tables *tables, size_t index, taquin_table_info *info) {
    if (index >= TABLE_KIND_COUNT) return false;
    struct slot *slot = &tables->slots[index];
    *info = (taquin_table_info){.name = slot->kind->name,
                                .purpose = slot->kind->purpose,
                                .is_default = slot->kind->is_default,
                                .in_memory_only = slot->in_memory_only,
                                .is_fallback = slot->kind->is_fallback};
    const struct pdb_set *pdb_set = slot->pdb_set;
    if (pdb_set) {
        info->state = TAQUIN_TABLE_READY;
        info->progress = 1;
        info->bytes = pdb_set->image.size;
        info->checksum = table_image_checksum(&pdb_set->image);
    } else if (slot->building) {
        info->state = TAQUIN_TABLE_BUILDING;
        info->progress = slot->progress;
    } else if (slot_is_stored(slot, &info->bytes)) {
        info->state = TAQUIN_TABLE_STORED;
    }
    return true;
}

taquin_table_needs taquin_tables_needs(size_t index) {
    /* A pattern is built in so many matrices of its own size; see pdb_build.h. The rest is for
     * the indexes and the automaton. */
    enum { BUILDING_MATRICES = 4, EQUIPMENT_BYTES = 8 << 20 };
    struct pdb_set *plan = index < TABLE_KIND_COUNT ? pdb_set_plan(&TABLE_KINDS[index]) : NULL;
    if (!plan) return (taquin_table_needs){0};
    taquin_table_needs needs = {.bytes = plan->identity.payload_bytes + EQUIPMENT_BYTES};
    for (size_t i = 0; i < plan->pattern_count; i++) {
        uint64_t bytes = BUILDING_MATRICES * (uint64_t)pdb_bytes(plan->patterns[i].index);
        if (bytes > needs.building_bytes) needs.building_bytes = bytes;
    }
    pdb_set_free(plan);
    return needs;
}

struct slot *slot_named(taquin_tables *tables, const char *name, taquin_error *error) {
    char names[128] = "";
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        if (name && strcmp(name, TABLE_KINDS[kind].name) == 0) return &tables->slots[kind];
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", used ? ", " : "",
                 TABLE_KINDS[kind].name);
    }
    error_set(error, TAQUIN_INVALID_ARGUMENT, NULL, "no table is named '%.60s'; there are %s",
              name ? name : "", names);
    return NULL;
}

bool taquin_tables_ready(taquin_tables *tables) {
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++)
        if (TABLE_KINDS[kind].is_default && !TABLE_KINDS[kind].is_fallback &&
            !tables->slots[kind].pdb_set)
            return false;
    return true;
}

const struct pdb_set *tables_pdb_set(taquin_tables *tables, int kind) {
    const struct pdb_set *pdb_set = tables->slots[kind].pdb_set;
    int fallback = pdb_set ? -1 : table_kind_fallback(kind);
    return fallback < 0 ? pdb_set : tables->slots[fallback].pdb_set;
}

const char *tables_loaded_name(taquin_tables *tables, int kind) {
    return TABLE_KINDS[tables->slots[kind].pdb_set ? kind : table_kind_fallback(kind)].name;
}

static bool is_available(taquin_tables *tables, int kind) {
    if (!tables) return false;
    const struct slot *slot = &tables->slots[kind];
    if (slot->pdb_set) return true;
    if (!tables->options.on_demand || slot->has_failed) return false;
    return slot->kind->is_default || slot_is_stored(slot, NULL);
}

const char *tables_missing(taquin_tables *tables, int kind) {
    if (is_available(tables, kind)) return NULL;
    int fallback = TABLE_KINDS[kind].is_default ? -1 : table_kind_fallback(kind);
    bool lacks_both = fallback >= 0 && !is_available(tables, fallback);
    return TABLE_KINDS[lacks_both ? fallback : kind].name;
}
