#include "tables/pdb_set.h"

#include "runtime/pages.h"
#include "tables/magic.h"
#include "tables/pdb_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64 };

static size_t padded_bytes(const struct pdb *pattern) {
    size_t lines = (pdb_bytes(pattern->index) + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES;
    return lines * CACHE_LINE_BYTES;
}

static const struct pdb_index *pdb_index_for(struct pdb_set *pdb_set,
                                             const struct partition *partition, int tiles) {
    taquin_metric metric = partition->layout->metric;
    for (size_t i = 0; i < pdb_set->index_count; i++) {
        const struct pdb_index *index = pdb_set->indexes[i];
        bool has_size = index->width == partition->width && index->height == partition->height;
        if (has_size && index->tiles == tiles && index->metric == metric) return index;
    }
    struct pdb_index *index = pdb_index_new(partition->width, partition->height, tiles, metric);
    if (index) pdb_set->indexes[pdb_set->index_count++] = index;
    return index;
}

/* Homes of the blank in one region share a pattern. NULL when out of memory. */
static const struct pdb *pdb_for(struct pdb_set *pdb_set, const struct partition *partition,
                                 uint32_t homes) {
    const struct pdb_index *index = pdb_index_for(pdb_set, partition, __builtin_popcount(homes));
    if (!index) return NULL;
    int blank_home = __builtin_ctz(pdb_index_region(index, homes, partition->blank_home));
    struct pdb *pattern = pdb_set->patterns;
    for (; pattern < pdb_set->patterns + pdb_set->pattern_count; pattern++)
        if (pattern->index == index && pattern->homes == homes && pattern->blank_home == blank_home)
            return pattern;
    *pattern = (struct pdb){.index = index, .homes = homes, .blank_home = blank_home};
    pdb_set->pattern_count++;
    struct table_identity *identity = &pdb_set->identity;
    size_t used = strlen(identity->definition);
    snprintf(identity->definition + used, sizeof identity->definition - used,
             "%dx%d %s tiles %x blank %d\n", index->width, index->height,
             index->metric == TAQUIN_METRIC_MULTI ? "multi" : "single", homes, blank_home);
    identity->payload_bytes += padded_bytes(pattern);
    return pattern;
}

static bool add_partition(struct pdb_set *pdb_set, const struct layout *layout, int blank_home) {
    struct partition *partition = &pdb_set->partitions[pdb_set->partition_count++];
    *partition = (struct partition){.layout = layout,
                                    .width = layout_width(layout),
                                    .height = layout_height(layout),
                                    .blank_home = blank_home};
    for (int index = 0; index < LAYOUT_MAX_PATTERNS; index++) {
        uint32_t homes = layout_cells(layout, index) & ~(1U << blank_home);
        if (!homes) continue;
        const struct pdb *pattern = pdb_for(pdb_set, partition, homes);
        if (!pattern) return false;
        partition->patterns[partition->pattern_count++] = pattern;
    }
    return true;
}

struct pdb_set *pdb_set_plan(const struct table_kind *kind) {
    struct pdb_set *pdb_set = calloc(1, sizeof *pdb_set);
    if (!pdb_set) return NULL;
    if (!kind->layouts) {
        pdb_set->identity = (struct table_identity){"magic board A B C\n", MAGIC_TABLE_BYTES};
        return pdb_set;
    }
    for (const struct layout *layout = kind->layouts; layout->picture; layout++) {
        for (uint32_t homes = layout_blank_homes(layout); homes; homes &= homes - 1)
            if (!add_partition(pdb_set, layout, __builtin_ctz(homes))) {
                pdb_set_free(pdb_set);
                return NULL;
            }
    }
    return pdb_set;
}

/* One pattern's part in the progress of a whole file. */
struct share {
    const struct build_progress *whole;
    double start, size;
};

static void report_share(void *context, double fraction) {
    const struct share *share = context;
    share->whole->report(share->whole->context, share->start + fraction * share->size);
}

taquin_code pdb_set_build(const struct pdb_set *pdb_set, struct budget *budget,
                          const struct build_progress *progress, struct table_image *image) {
    size_t size = TABLE_HEADER_BYTES + pdb_set->identity.payload_bytes;
    uint8_t *bytes = pages_allocate(size);
    if (!bytes) return TAQUIN_OUT_OF_MEMORY;
    if (pdb_set->pattern_count == 0) magic_table_fill_default(bytes + TABLE_HEADER_BYTES);
    struct team team;
    team_open(&team, budget);
    taquin_code code = TAQUIN_OK;
    size_t offset = TABLE_HEADER_BYTES;
    for (size_t i = 0; i < pdb_set->pattern_count && code == TAQUIN_OK; i++) {
        const struct pdb *pattern = &pdb_set->patterns[i];
        struct share share = {.whole = progress,
                              .start = (double)offset / (double)size,
                              .size = (double)padded_bytes(pattern) / (double)size};
        code = pdb_build(pattern, (uint64_t *)(bytes + offset), &team,
                         &(struct build_progress){report_share, &share});
        offset += padded_bytes(pattern);
    }
    team_close(&team);
    if (code != TAQUIN_OK) {
        pages_free(bytes, size);
        return code;
    }
    table_image_seal(bytes, &pdb_set->identity);
    pages_make_read_only(bytes, size);
    *image = (struct table_image){bytes, size};
    return TAQUIN_OK;
}

void pdb_set_attach(struct pdb_set *pdb_set, struct table_image image) {
    pdb_set->image = image;
    size_t offset = TABLE_HEADER_BYTES;
    for (size_t i = 0; i < pdb_set->pattern_count; i++) {
        pdb_set->patterns[i].words = (const uint64_t *)(image.bytes + offset);
        offset += padded_bytes(&pdb_set->patterns[i]);
    }
}

/* Each further step of the automaton prunes a little more, and takes over twice as long to learn.
 */
static int automaton_depth(int cells) {
    return cells > 20 ? 14 : cells > 16 ? 12 : cells > 12 ? 11 : 6;
}

bool pdb_set_equip(struct pdb_set *pdb_set) {
    if (pdb_set->pattern_count == 0) return true;
    int width = 0;
    int height = 0;
    int cells = 0;
    for (size_t i = 0; i < pdb_set->index_count; i++) {
        const struct pdb_index *index = pdb_set->indexes[i];
        if (index->metric == TAQUIN_METRIC_MULTI) continue;
        if (index->width > width) width = index->width;
        if (index->height > height) height = index->height;
        if (index->width * index->height > cells) cells = index->width * index->height;
    }
    pdb_set->automaton = automaton_new(width, height, automaton_depth(cells));
    struct occupancy_table *occupancies = &pdb_set->occupancies;
    if (!pdb_set->automaton ||
        !occupancies_fill(occupancies, pdb_set->indexes, pdb_set->index_count, pdb_set->slots))
        return false;
    for (size_t i = 0; i < pdb_set->pattern_count && occupancies->direct; i++) {
        struct pdb *pattern = &pdb_set->patterns[i];
        if (pattern->index->sets)
            pattern->direct = occupancies->direct + pdb_set_slot(pdb_set, pattern->index);
    }
    return true;
}

uint32_t pdb_set_slot(const struct pdb_set *pdb_set, const struct pdb_index *index) {
    size_t place = 0;
    while (pdb_set->indexes[place] != index) place++;
    return pdb_set->slots[place];
}

static taquin_code check_magic(const uint8_t *stored) {
    void *fresh = malloc(MAGIC_TABLE_BYTES);
    if (!fresh) return TAQUIN_OUT_OF_MEMORY;
    magic_table_fill_default(fresh);
    bool is_same = memcmp(stored, fresh, MAGIC_TABLE_BYTES) == 0;
    free(fresh);
    return is_same ? TAQUIN_OK : TAQUIN_BAD_TABLE;
}

taquin_code pdb_set_check(const struct pdb_set *pdb_set, struct budget *budget) {
    if (pdb_set->pattern_count == 0) return check_magic(pdb_set->image.bytes + TABLE_HEADER_BYTES);
    struct team team;
    team_open(&team, budget);
    taquin_code code = TAQUIN_OK;
    for (size_t i = 0; i < pdb_set->pattern_count && code == TAQUIN_OK; i++)
        code = pdb_check(&pdb_set->patterns[i], &team);
    team_close(&team);
    return code;
}

void pdb_set_free(struct pdb_set *pdb_set) {
    if (!pdb_set) return;
    for (size_t i = 0; i < pdb_set->index_count; i++) pdb_index_free(pdb_set->indexes[i]);
    pages_free(pdb_set->image.bytes, pdb_set->image.size);
    occupancies_free(&pdb_set->occupancies);
    free(pdb_set->automaton);
    free(pdb_set);
}
