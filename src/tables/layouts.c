#include "tables/layouts.h"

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
static const struct layout four_by_four_multi[] = {{MULTI, "AAAA/AAA./BBbb/BBbb"}, {0}};
static const struct layout five_by_three[] = {
    {SINGLE, "AAABB/AAbbb/AAbbb"}, {SINGLE, "AAAAA/AAbbb/BBbbb"}, {0}};
static const struct layout five_by_four[] = {
    {SINGLE, "AAAAA/BBACC/BBccc/BBccc"}, {SINGLE, "AAABB/AABBB/AAccc/CCccc"}, {0}};
static const struct layout eight_by_two[] = {
    {SINGLE, "AAAABBBB/AAAAbbbb"}, {SINGLE, "BBAAAABB/BBAAaabb"}, {0}};
static const struct layout five_by_five[] = {{SINGLE, "AAABB/AAABB/CCdBB/CCddD/CCddd"}, {0}};

const struct table_kind TABLE_KINDS[TABLE_KIND_COUNT] = {
    {"magic-board", "the magic board", true, NULL},
    {"small", "boards of up to 12 cells, in both metrics", true, small},
    {"4x4", "4x4 boards", true, four_by_four},
    {"4x4-multi", "4x4 boards in the multi-tile metric", false, four_by_four_multi},
    {"5x3", "5x3 and 3x5 boards", false, five_by_three},
    {"5x4", "5x4 and 4x5 boards", false, five_by_four},
    {"8x2", "8x2 and 2x8 boards", false, eight_by_two},
    {"5x5", "5x5 boards", false, five_by_five},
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

int table_kind_for(int width, int height, taquin_metric metric) {
    int longer = width > height ? width : height;
    for (int kind = 0; kind < TABLE_KIND_COUNT; kind++)
        for (const struct layout *layout = TABLE_KINDS[kind].layouts; layout && layout->picture;
             layout++)
            if (layout->metric == metric && layout_width(layout) == longer &&
                layout_height(layout) == width + height - longer)
                return kind;
    return -1;
}
