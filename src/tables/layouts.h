/* The tables that exist, and how each divides a board's tiles into patterns. */
#ifndef TAQUIN_TABLES_LAYOUTS_H
#define TAQUIN_TABLES_LAYOUTS_H

#include "taquin.h"

enum { LAYOUT_MAX_PATTERNS = 4 };

/* The picture has a character for each goal cell, and '/' between rows. A letter from A to D names
 * the cell's pattern, and '.' leaves it out. A small letter marks a cell that may be the blank's
 * home instead; every other home is a mirror image of one of those. No layout is taller than it is
 * wide. In the single-tile metric a layout's patterns add up and must leave nothing out. */
struct layout {
    taquin_metric metric;
    const char *picture;
};

struct table_kind {
    const char *name, *purpose;
    bool is_default;
    /* A small default table that serves until the other one of its size and metric is loaded. The
     * tables count as ready without it. */
    bool is_fallback;
    const struct layout *layouts; /* ends with a NULL picture; NULL for the magic board */
};

enum { TABLE_KIND_COUNT = 10, TABLE_KIND_MAGIC = 0 };

extern const struct table_kind TABLE_KINDS[TABLE_KIND_COUNT];

int layout_width(const struct layout *layout);
int layout_height(const struct layout *layout);
/* As bits: the cells of the index-th pattern, and the blank's possible homes. */
uint32_t layout_cells(const struct layout *layout, int index);
uint32_t layout_blank_homes(const struct layout *layout);

/* The kind that serves a size best, either way round, or -1. */
int table_kind_for(int width, int height, taquin_metric metric);
/* The kind that serves in place of this one, or -1. */
int table_kind_fallback(int kind);

#endif
