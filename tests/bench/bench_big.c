/* Mean lengths in mode best, on two threads, one board at a time.
 *
 *   bench_big                       seeded boards of each kind, at the usual time limits
 *   bench_big SIDE COUNT MS...      so many seeded boards, at each of these limits
 *
 * With the second form, BOARDS may name a file to take them from. The total length is also given
 * over the total scatter, and over that of the file's own lengths. */
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 2 };

struct row {
    int width, height;
    const char *goal; /* or NULL */
    taquin_metric metric;
    size_t count;
    int64_t limit_ms;
};

static const struct row USUAL[] = {
    {5, 5, NULL, TAQUIN_METRIC_SINGLE, 50, 50},
    {5, 5, NULL, TAQUIN_METRIC_MULTI, 50, 100},
    {6, 6, NULL, TAQUIN_METRIC_SINGLE, 5, 2000},
    {7, 7, NULL, TAQUIN_METRIC_SINGLE, 5, 2000},
    {8, 8, NULL, TAQUIN_METRIC_SINGLE, 5, 2000},
    {10, 10, NULL, TAQUIN_METRIC_SINGLE, 10, 2000},
    {12, 12, NULL, TAQUIN_METRIC_SINGLE, 5, 2000},
    {16, 16, NULL, TAQUIN_METRIC_SINGLE, 5, 2000},
    {20, 20, NULL, TAQUIN_METRIC_SINGLE, 3, 2000},
    {50, 50, NULL, TAQUIN_METRIC_SINGLE, 2, 2000},
    {100, 100, NULL, TAQUIN_METRIC_SINGLE, 2, 2000},
    {100, 100, NULL, TAQUIN_METRIC_SINGLE, 2, 200},
    {30, 12, NULL, TAQUIN_METRIC_SINGLE, 3, 2000},
    {50, 3, NULL, TAQUIN_METRIC_SINGLE, 5, 500},
    {16, 16, "snail", TAQUIN_METRIC_SINGLE, 3, 2000},
    {16, 16, NULL, TAQUIN_METRIC_MULTI, 3, 2000},
};

static bool measure(taquin_tables *tables, const struct samples *samples, struct row row) {
    struct trial trial = {
        .mode = TAQUIN_BEST, .metric = row.metric, .threads = THREADS, .limit_ms = row.limit_ms};
    struct tally tally = samples_solve(samples, tables, trial);
    trial.mode = TAQUIN_STAGED;
    double staged = samples_solve(samples, tables, trial).mean_length;
    double scatter = 0;
    double given = 0;
    for (size_t i = 0; i < samples->count; i++) {
        scatter += (double)taquin_scatter(samples->puzzles[i], NULL) / (double)samples->count;
        given += samples->lengths[i][row.metric] / (double)samples->count;
    }
    printf("%3dx%-3d %-5s %-6s %5lld ms: mean length %9.1f of %2zu boards, %.3f of the scatter, "
           "%.3f of staged; took %7.2f ms, at most %6.1f",
           taquin_puzzle_width(samples->puzzles[0]), taquin_puzzle_height(samples->puzzles[0]),
           row.goal ? row.goal : "", row.metric == TAQUIN_METRIC_MULTI ? "multi" : "single",
           (long long)row.limit_ms, tally.mean_length, samples->count, tally.mean_length / scatter,
           tally.mean_length / staged, 1e3 * tally.seconds / (double)samples->count,
           tally.slowest_ms);
    if (given > 0) printf("; %.4f of the file's", tally.mean_length / given);
    puts("");
    fflush(stdout);
    return tally.wrong == 0;
}

int main(int argc, char **argv) {
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    bool is_right = true;
    for (size_t i = 0; argc < 4 && i < sizeof USUAL / sizeof *USUAL; i++) {
        struct row row = USUAL[i];
        struct samples *samples = samples_deal(row.width, row.height, row.goal, row.count);
        is_right &= measure(tables, samples, row);
        samples_free(samples);
    }
    for (int i = 3; i < argc; i++) {
        const char *path = getenv("BOARDS");
        int side = (int)strtol(argv[1], NULL, 10);
        size_t count = strtoul(argv[2], NULL, 10);
        struct samples *samples =
            path && *path ? samples_read(path) : samples_deal(side, side, NULL, count);
        while (samples->count > count) taquin_puzzle_free(samples->puzzles[--samples->count]);
        struct row row = {.limit_ms = strtol(argv[i], NULL, 10)};
        is_right &= samples->count > 0 && measure(tables, samples, row);
        samples_free(samples);
    }
    taquin_tables_close(tables);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
