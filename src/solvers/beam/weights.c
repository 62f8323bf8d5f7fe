#include "solvers/beam/weights.h"

#include "runtime/platform.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the weights files are little-endian");

#define EMBED_WEIGHTS(metric, size)                                                                \
    PLATFORM_EMBED_SHORTS(taquin_weights_##metric##size,                                           \
                          "src/solvers/beam/weights/" #metric "-" #size ".bin")

EMBED_WEIGHTS(single, 5);
EMBED_WEIGHTS(single, 6);
EMBED_WEIGHTS(single, 7);
EMBED_WEIGHTS(single, any);
EMBED_WEIGHTS(multi, 5);
EMBED_WEIGHTS(multi, any);

enum { SIDE_COUNT = NNUE_MAX_SIDE - NNUE_MIN_SIDE + 1 };

/* By metric and side. */
static const void *const NETWORKS[2][SIDE_COUNT] = {
    {taquin_weights_single5, taquin_weights_single6, taquin_weights_single7},
    {taquin_weights_multi5}};

static int side_for(int width, int height) {
    int side = width > height ? width : height;
    return side > NNUE_MIN_SIDE ? side : NNUE_MIN_SIDE;
}

bool weights_have_network(int width, int height, taquin_metric metric) {
    int side = side_for(width, height);
    return side <= NNUE_MAX_SIDE && NETWORKS[metric][side - NNUE_MIN_SIDE];
}

struct scoring weights_of_network(int width, int height, taquin_metric metric) {
    int side = side_for(width, height);
    return (struct scoring){.nnue = nnue_at(NETWORKS[metric][side - NNUE_MIN_SIDE], side)};
}

struct scoring weights_of_local_score(taquin_metric metric) {
    const void *image =
        metric == TAQUIN_METRIC_MULTI ? taquin_weights_multiany : taquin_weights_singleany;
    return (struct scoring){.pairs = image};
}
