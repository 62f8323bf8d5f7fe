/* Lists of puzzles for benchmarks: dealt from a seed, or read from a file. Only the public
 * header may be used here: see bench_proofs.c. */
#ifndef TAQUIN_TESTS_SAMPLES_H
#define TAQUIN_TESTS_SAMPLES_H

#include "taquin.h"

#include <stdio.h>

enum { MAX_SAMPLES = 10000 };

struct samples {
    size_t count;
    taquin_puzzle *puzzles[MAX_SAMPLES];
    int lengths[MAX_SAMPLES][2]; /* by metric, from after a line's '#'; 0 when not given */
};

/* These exit with a message on a failure. `goal` may be NULL. Release the list with samples_free.
 */
struct samples *samples_deal(int width, int height, const char *goal, size_t count);
/* One square board a line. */
struct samples *samples_read(const char *path);
void samples_free(struct samples *samples);

struct tally {
    double seconds, mean_length, slowest_ms;
    uint64_t nodes;
    size_t proven, wrong; /* wrong: a proof or a bound that contradicts the given length */
};

struct trial {
    taquin_mode mode;
    taquin_metric metric;
    int threads;
    int64_t limit_ms; /* for each board */
    FILE *lines; /* unless NULL, gets each board's ms, nodes, lower bound, and 1 if it is proven */
};

/* Solves them one at a time. */
struct tally samples_solve(const struct samples *samples, taquin_tables *tables,
                           struct trial trial);

/* The tables in the folder that a variable names, or in the default one. */
taquin_tables *tables_in(const char *variable);
double seconds_now(void);

#endif
