#include "tables/layouts.h"

#include "runtime/platform.h"

#include <string.h>

#define SINGLE TAQUIN_METRIC_SINGLE
#define MULTI TAQUIN_METRIC_MULTI

static const struct layout small[] = {
    {SINGLE, "AA/Aa"},          {MULTI, "AA/Aa"},          {SINGLE, "AAA/Aaa"},
    {MULTI, "AAA/Aaa"},         {SINGLE, "AAAA/AAaa"},     {MULTI, "AAAA/AAaa"},
    {SINGLE, "AABBB/AAbbb"},    {MULTI, "AAABB/AAbbb"},    {SINGLE, "AAABBB/AAAbbb"},
    {MULTI, "AAABBB/AAAbbb"},   {SINGLE, "AAA/Aaa/Aaa"},   {MULTI, "AAA/Abb/Abb"},
    {SINGLE, "AABB/AAbb/AAbb"}, {MULTI, "AABB/AAbb/AAbb"}, {0},
};
static const struct layout four_by_four[] = {{SINGLE, "AAAA/AAAA/BBbb/BBbb"}, {0}};
static const struct layout four_by_four_small[] = {{SINGLE, "AACC/AACb/AAbb/BBbb"}, {0}};
static const struct layout four_by_four_multi[] = {{MULTI, "AAAA/AAA./BBbb/BBbb"}, {0}};
static const struct layout four_by_four_multi_small[] = {{MULTI, "AAAA/AA../B.bb/BBbb"}, {0}};
static const struct layout five_by_three[] = {
    {SINGLE, "AAABB/AAbbb/AAbbb"}, {SINGLE, "AAAAA/AAbbb/BBbbb"}, {0}};
static const struct layout five_by_four[] = {
    {SINGLE, "AAAAA/BBACC/BBccc/BBccc"}, {SINGLE, "AAABB/AABBB/AAccc/CCccc"}, {0}};
static const struct layout eight_by_two[] = {
    {SINGLE, "AAAABBBB/AAAAbbbb"}, {SINGLE, "BBAAAABB/BBAAaabb"}, {0}};
/* After the first, which serves every goal, come six for a blank in the corner. They are partitions
 * that Robert Clausecker found to complement each other, in his 24puzzle catalogue
 * "small-compound". */
static const struct layout five_by_five[] = {
    {SINGLE, "AAABB/AAABB/CCdBB/CCddD/CCddd"}, {SINGLE, "CCDDD/CCDDD/CCBAA/BBBAA/BBAAa"},
    {SINGLE, "DDDDD/DCCCC/CCAAA/BBBAA/BBBAa"}, {SINGLE, "DDDDD/DCCCC/CCBAA/BBBAA/BBAAa"},
    {SINGLE, "DDCCA/DDCCA/DDCCA/BBBAA/BBBAa"}, {SINGLE, "BCDDD/BCDDD/BCCAA/BCCAA/BBAAa"},
    {SINGLE, "DDDDA/DCCCA/DCCCA/BBBAA/BBBAa"}, {0}};

/* A table of over 100 MB takes too long to build at every start, where it cannot be stored. */
#define LARGE_IS_DEFAULT PLATFORM_HAS_FILES

const struct table_kind TABLE_KINDS[TABLE_KIND_COUNT] = {
    {.name = "magic-board", .purpose = "the magic board", .is_default = true},
    {.name = "small",
     .purpose = "boards of up to 12 cells, in both metrics",
     .is_default = true,
     .layouts = small},
    {.name = "4x4-small",
     .purpose = "4x4 boards, until 4x4 is loaded",
     .is_default = true,
     .is_fallback = true,
     .layouts = four_by_four_small},
    {.name = "4x4",
     .purpose = "4x4 boards",
     .is_default = LARGE_IS_DEFAULT,
     .layouts = four_by_four},
    {.name = "4x4-multi",
     .purpose = "4x4 boards in the multi-tile metric",
     .layouts = four_by_four_multi},
    {.name = "5x3", .purpose = "5x3 and 3x5 boards", .layouts = five_by_three},
    {.name = "5x4", .purpose = "5x4 and 4x5 boards", .layouts = five_by_four},
    {.name = "8x2", .purpose = "8x2 and 2x8 boards", .layouts = eight_by_two},
    {.name = "5x5", .purpose = "5x5 boards", .layouts = five_by_five},
    {.name = "4x4-multi-small",
     .purpose = "4x4 boards in the multi-tile metric, without 4x4-multi",
     .is_default = LARGE_IS_DEFAULT,
     .is_fallback = true,
     .layouts = four_by_four_multi_small},
};

int layout_width(const struct layout *layout) {
    return (int)strcspn(layout->picture, "/");
}

int layout_height(const struct layout *layout) {
    return ((int)strlen(layout->picture) + 1) / (layout_width(layout) + 1);
}

static uint32_t cells_marked(const struct layout *layout, const char *marks) {
    uint32_t cells = 0;
    int cell = 0;
    for (const char *mark = layout->picture; *mark; mark++)
        if (*mark != '/') cells |= (uint32_t)(strchr(marks, *mark) != NULL) << cell++;
    return cells;
}

uint32_t layout_cells(const struct layout *layout, int index) {
    const char marks[] = {(char)('A' + index), (char)('a' + index), '\0'};
    return cells_marked(layout, marks);
}

uint32_t layout_blank_homes(const struct layout *layout) {
    return cells_marked(layout, "abcd");
}

static bool serves(const struct table_kind *kind, int width, int height, taquin_metric metric) {
    int longer = width > height ? width : height;
    int shorter = width + height - longer;
    size_t picture_bytes = (size_t)(longer + 1) * (size_t)shorter - 1;
    for (const struct layout *layout = kind->layouts; layout && layout->picture; layout++) {
        if (layout->metric != metric || strlen(layout->picture) != picture_bytes) continue;
        if (layout_width(layout) == longer) return true;
    }
    return false;
}

static int find_kind(int width, int height, taquin_metric metric, bool is_fallback) {
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++) {
        if (TABLE_KINDS[kind].is_fallback != is_fallback) continue;
        if (serves(&TABLE_KINDS[kind], width, height, metric)) return kind;
    }
    return -1;
}

int table_kind_for(int width, int height, taquin_metric metric) {
    return find_kind(width, height, metric, false);
}

int table_kind_fallback(int kind) {
    const struct layout *layout = TABLE_KINDS[kind].layouts;
    if (!layout || TABLE_KINDS[kind].is_fallback) return -1;
    return find_kind(layout_width(layout), layout_height(layout), layout->metric, true);
}
