/* The training of each kind of score. It starts from nothing, deals its own boards, and reports on
 * standard output. A program may call one of these once. */
#ifndef TAQUIN_TOOLS_FIT_RANKS_H
#define TAQUIN_TOOLS_FIT_RANKS_H

#include "taquin.h"

/* The contents of a weights file. */
struct image {
    const void *bytes;
    size_t size;
};

struct image train_network(int side, taquin_metric metric, long searches);
struct image train_local_score(taquin_metric metric, long searches);

#endif
