/* What one table file holds: every pattern that its layouts need, for every home of the blank. */
#ifndef TAQUIN_TABLES_CONTENTS_H
#define TAQUIN_TABLES_CONTENTS_H

#include "tables/builder.h"
#include "tables/file.h"
#include "tables/layouts.h"

enum { CONTENTS_MAX_PATTERNS = 80 };

/* A layout with one home chosen for the blank. */
struct partition {
    const struct layout *layout;
    int width, height, blank_home;
    int pattern_count;
    const struct pattern *patterns[LAYOUT_MAX_PATTERNS];
};

struct contents {
    struct table_identity identity;
    struct table_image image; /* empty until attached */
    size_t space_count, pattern_count, partition_count;
    struct space *spaces[CONTENTS_MAX_PATTERNS];
    struct pattern patterns[CONTENTS_MAX_PATTERNS];
    struct partition partitions[CONTENTS_MAX_PATTERNS];
};

/* Works out the patterns and the file's identity. NULL when out of memory. */
struct contents *contents_plan(const struct table_kind *kind);
/* Allocates, fills and seals an image. Returns as pattern_build does. */
taquin_code contents_build(const struct contents *contents, struct budget *budget,
                           const struct build_progress *progress, struct table_image *image);
/* Takes over an image, and points the patterns into it. */
void contents_attach(struct contents *contents, struct table_image image);
void contents_free(struct contents *contents);

#endif
