/* Mean lengths in mode best, on two threads, one board at a time.
 *
 *   bench_big                       seeded boards of each size, at the usual time limits
 *   bench_big SIDE COUNT MS...      so many seeded boards, at each of these limits
 *
 * With the second form, BOARDS may name a file to take them from. */
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 2 };

static bool measure(taquin_tables *tables, const struct samples *samples, int64_t limit_ms) {
    struct tally tally =
        samples_solve(samples, tables, TAQUIN_BEST, TAQUIN_METRIC_SINGLE, THREADS, limit_ms);
    int side = taquin_puzzle_width(samples->puzzles[0]);
    printf("%3dx%-3d %5lld ms: mean length %9.1f of %2zu boards, slowest %6.1f ms, %zu proven\n",
           side, side, (long long)limit_ms, tally.mean_length, samples->count, tally.slowest_ms,
           tally.proven);
    fflush(stdout);
    return tally.wrong == 0;
}

int main(int argc, char **argv) {
    static const int usual[][3] = {{5, 50, 50},   {5, 20, 1000}, {6, 10, 2000}, {7, 5, 5000},
                                   {10, 5, 2000}, {20, 3, 2000}, {100, 3, 2000}};
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    bool is_right = true;
    for (size_t i = 0; argc < 4 && i < sizeof usual / sizeof *usual; i++) {
        struct samples *samples = samples_deal(usual[i][0], usual[i][0], NULL, (size_t)usual[i][1]);
        measure(tables, samples, usual[i][2]);
        samples_free(samples);
    }
    for (int i = 3; i < argc; i++) {
        const char *path = getenv("BOARDS");
        int side = (int)strtol(argv[1], NULL, 10);
        size_t count = strtoul(argv[2], NULL, 10);
        struct samples *samples =
            path && *path ? samples_read(path) : samples_deal(side, side, NULL, count);
        while (samples->count > count) taquin_puzzle_free(samples->puzzles[--samples->count]);
        is_right &= samples->count > 0 && measure(tables, samples, strtol(argv[i], NULL, 10));
        samples_free(samples);
    }
    taquin_tables_close(tables);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
