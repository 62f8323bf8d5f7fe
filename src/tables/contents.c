#include "tables/contents.h"

#include "core/pages.h"
#include "tables/magic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE_BYTES = 64 };

static size_t padded_bytes(const struct pattern *pattern) {
    size_t lines = (pattern_bytes(pattern->space) + CACHE_LINE_BYTES - 1) / CACHE_LINE_BYTES;
    return lines * CACHE_LINE_BYTES;
}

static const struct space *space_for(struct contents *contents, const struct partition *partition,
                                     int tiles) {
    taquin_metric metric = partition->layout->metric;
    for (size_t i = 0; i < contents->space_count; i++) {
        const struct space *space = contents->spaces[i];
        if (space->width == partition->width && space->height == partition->height &&
            space->tiles == tiles && space->metric == metric)
            return space;
    }
    struct space *space = space_new(partition->width, partition->height, tiles, metric);
    if (space) contents->spaces[contents->space_count++] = space;
    return space;
}

/* Homes of the blank in one region share a pattern. NULL when out of memory. */
static const struct pattern *pattern_for(struct contents *contents,
                                         const struct partition *partition, uint32_t homes) {
    const struct space *space = space_for(contents, partition, __builtin_popcount(homes));
    if (!space) return NULL;
    int blank_home = __builtin_ctz(space_region(space, homes, partition->blank_home));
    struct pattern *pattern = contents->patterns;
    for (; pattern < contents->patterns + contents->pattern_count; pattern++)
        if (pattern->space == space && pattern->homes == homes && pattern->blank_home == blank_home)
            return pattern;
    *pattern = (struct pattern){space, homes, blank_home, NULL};
    contents->pattern_count++;
    struct table_identity *identity = &contents->identity;
    size_t used = strlen(identity->definition);
    snprintf(identity->definition + used, sizeof identity->definition - used,
             "%dx%d %s tiles %x blank %d\n", space->width, space->height,
             space->metric == TAQUIN_METRIC_MULTI ? "multi" : "single", homes, blank_home);
    identity->payload_bytes += padded_bytes(pattern);
    return pattern;
}

static bool add_partition(struct contents *contents, const struct layout *layout, int blank_home) {
    struct partition *partition = &contents->partitions[contents->partition_count++];
    *partition = (struct partition){.layout = layout,
                                    .width = layout_width(layout),
                                    .height = layout_height(layout),
                                    .blank_home = blank_home};
    for (int index = 0; index < LAYOUT_MAX_PATTERNS; index++) {
        uint32_t homes = layout_cells(layout, index) & ~(1U << blank_home);
        if (!homes) continue;
        const struct pattern *pattern = pattern_for(contents, partition, homes);
        if (!pattern) return false;
        partition->patterns[partition->pattern_count++] = pattern;
    }
    return true;
}

struct contents *contents_plan(const struct table_kind *kind) {
    struct contents *contents = calloc(1, sizeof *contents);
    if (!contents) return NULL;
    if (!kind->layouts) {
        contents->identity = (struct table_identity){"magic board A B C\n", MAGIC_TABLE_BYTES};
        return contents;
    }
    for (const struct layout *layout = kind->layouts; layout->picture; layout++)
        for (uint32_t homes = layout_blank_homes(layout); homes; homes &= homes - 1)
            if (!add_partition(contents, layout, __builtin_ctz(homes))) {
                contents_free(contents);
                return NULL;
            }
    return contents;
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

taquin_code contents_build(const struct contents *contents, struct budget *budget,
                           const struct build_progress *progress, struct table_image *image) {
    size_t size = TABLE_HEADER_BYTES + contents->identity.payload_bytes;
    uint8_t *bytes = pages_allocate(size);
    if (!bytes) return TAQUIN_OUT_OF_MEMORY;
    if (contents->pattern_count == 0) magic_table_fill_default(bytes + TABLE_HEADER_BYTES);
    struct crew crew;
    crew_open(&crew, budget);
    taquin_code code = TAQUIN_OK;
    size_t offset = TABLE_HEADER_BYTES;
    for (size_t i = 0; i < contents->pattern_count && code == TAQUIN_OK; i++) {
        const struct pattern *pattern = &contents->patterns[i];
        struct share share = {progress, (double)offset / (double)size,
                              (double)padded_bytes(pattern) / (double)size};
        code = pattern_build(pattern, (uint64_t *)(bytes + offset), &crew,
                             &(struct build_progress){report_share, &share});
        offset += padded_bytes(pattern);
    }
    crew_close(&crew);
    if (code != TAQUIN_OK) {
        pages_free(bytes, size);
        return code;
    }
    table_image_seal(bytes, &contents->identity);
    *image = (struct table_image){bytes, size};
    return TAQUIN_OK;
}

void contents_attach(struct contents *contents, struct table_image image) {
    contents->image = image;
    size_t offset = TABLE_HEADER_BYTES;
    for (size_t i = 0; i < contents->pattern_count; i++) {
        contents->patterns[i].words = (const uint64_t *)(image.bytes + offset);
        offset += padded_bytes(&contents->patterns[i]);
    }
}

void contents_free(struct contents *contents) {
    if (!contents) return;
    for (size_t i = 0; i < contents->space_count; i++) space_free(contents->spaces[i]);
    pages_free(contents->image.bytes, contents->image.size);
    free(contents);
}
