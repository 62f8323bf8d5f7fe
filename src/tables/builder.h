/* Filling a pattern table by breadth-first search from its goal. */
#ifndef TAQUIN_TABLES_BUILDER_H
#define TAQUIN_TABLES_BUILDER_H

#include "core/crew.h"
#include "tables/pattern.h"

struct build_progress {
    void (*report)(void *context, double fraction); /* called on the caller's thread */
    void *context;
};

/* Fills `words`, which has pattern_bytes; it needs up to four times that while it works. Returns
 * TAQUIN_OK, TAQUIN_STOPPED or TAQUIN_OUT_OF_MEMORY. */
taquin_code pattern_build(const struct pattern *pattern, uint64_t *words, struct crew *crew,
                          const struct build_progress *progress);

#endif
