/* Trains the scores of the beam search; docs/big-boards.md says how `make fit` uses it. */
#include "ranks.h"
#include "solvers/beam/nnue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_SIDE = 3 };

static const char USAGE[] = "Usage: fit single|multi SIDE|any SEARCHES WEIGHTS\n"
                            "A side from %d to %d gives a network, and \"any\" the local score.\n";

static int usage(void) {
    fprintf(stderr, USAGE, MIN_SIDE, NNUE_MAX_SIDE);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 5) return usage();
    bool is_multi = strcmp(argv[1], "multi") == 0;
    bool is_local = strcmp(argv[2], "any") == 0;
    long side = strtol(argv[2], NULL, 10);
    long searches = (long)strtod(argv[3], NULL);
    if (!is_multi && strcmp(argv[1], "single") != 0) return usage();
    if (searches <= 0 || (!is_local && (side < MIN_SIDE || side > NNUE_MAX_SIDE))) return usage();
    /* A path that cannot be written is told before the training, not after it. */
    FILE *file = fopen(argv[4], "wb");
    if (file) {
        taquin_metric metric = is_multi ? TAQUIN_METRIC_MULTI : TAQUIN_METRIC_SINGLE;
        struct image image = is_local ? train_local_score(metric, searches)
                                      : train_network((int)side, metric, searches);
        bool is_written = fwrite(image.bytes, image.size, 1, file) == 1;
        if (fclose(file) == 0 && is_written) return EXIT_SUCCESS;
    }
    perror(argv[4]);
    return EXIT_FAILURE;
}
