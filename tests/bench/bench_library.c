/* The library's speed, but for big boards. BOARDS names a file of 4x4 boards to take in place of
 * seeded ones; lengths after a '#' are checked.
 *
 *   bench_library                              the whole table
 *   bench_library THREADS single|multi MS      only the boards, with a limit for each (-1: none) */
#include "core/pages.h"
#include "core/random.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOARD_COUNT = 1000, READ_SPAN = 200 << 20, READS = 1 << 24, READS_AHEAD = 32 };

static bool report(const char *work, const struct samples *samples, struct tally tally) {
    printf("%-34s %10.4f ms a board %6.1f ns a node %5zu of %zu proven, %zu wrong\n", work,
           1e3 * tally.seconds / (double)samples->count, 1e9 * tally.seconds / (double)tally.nodes,
           tally.proven, samples->count, tally.wrong);
    return tally.wrong == 0;
}

static bool prove(const char *work, const struct samples *samples, taquin_tables *tables,
                  taquin_metric metric, int threads, int64_t limit_ms) {
    return report(work, samples,
                  samples_solve(samples, tables, TAQUIN_OPTIMAL, metric, threads, limit_ms));
}

/* What a table look-up costs at the least. */
static void time_reads(void) {
    uint8_t *bytes = pages_allocate(READ_SPAN);
    if (!bytes) return;
    memset(bytes, 1, READ_SPAN);
    uint64_t sum = 0;
    double start = seconds_now();
    for (uint64_t i = 0; i < READS; i++) {
        __builtin_prefetch(bytes + ((random_mix(i + READS_AHEAD) >> 32) * READ_SPAN >> 32));
        sum += bytes[(random_mix(i) >> 32) * READ_SPAN >> 32];
    }
    printf("%-34s %10.1f ns\n", "an overlapped read of 200 MB",
           1e9 * (seconds_now() - start) / (double)sum);
    pages_free(bytes, READ_SPAN);
}

static void time_staged(taquin_tables *tables, int side, size_t count) {
    struct samples *samples = samples_deal(side, side, NULL, count);
    samples_solve(samples, tables, TAQUIN_STAGED, TAQUIN_METRIC_SINGLE, 1, 0);
    struct tally tally = samples_solve(samples, tables, TAQUIN_STAGED, TAQUIN_METRIC_SINGLE, 1, 0);
    printf("staged, %3dx%-22d %10.4f ms a board, %.0f moves\n", side, side,
           1e3 * tally.seconds / (double)count, tally.mean_length);
    samples_free(samples);
}

static void time_magic(taquin_tables *tables) {
    enum { TARGETS = 1000, ROUNDS = 200 };
    static taquin_magic *magics[TARGETS];
    char text[] = "12345678";
    for (int i = 0; i < TARGETS; i++)
        magics[i] = taquin_magic_read(&(taquin_spelling){.text = strfry(text), .text_bytes = 8},
                                      NULL, NULL);
    double start = seconds_now();
    for (int i = 0; i < TARGETS * ROUNDS; i++)
        taquin_magic_result_free(taquin_magic_solve(tables, magics[i % TARGETS], NULL));
    printf("%-34s %10.3f us an answer\n", "the magic board",
           1e6 * (seconds_now() - start) / TARGETS / ROUNDS);
    for (int i = 0; i < TARGETS; i++) taquin_magic_free(magics[i]);
}

static void time_scramble(taquin_tables *tables, size_t count, int length) {
    taquin_puzzle *goal = taquin_puzzle_solved(NULL, NULL);
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.count = count;
    options.length = length;
    double start = seconds_now();
    taquin_deal *deal = taquin_scramble(tables, goal, &options, NULL);
    printf("scramble, %2zu 4x4 boards of %d moves %9.1f ms\n", deal ? deal->count : 0, length,
           1e3 * (seconds_now() - start));
    taquin_deal_free(deal);
    taquin_puzzle_free(goal);
}

static bool run_all(taquin_tables *tables, const struct samples *samples) {
    static const char *const goals[][2] = {
        {"random 4x4 to snail", "snail"},
        {"random 4x4, blank on an edge", "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15"}};
    bool is_right = prove("optimal 4x4, one core", samples, tables, TAQUIN_METRIC_SINGLE, 1, -1);
    for (int i = 0; i < 2; i++) {
        struct samples *others = samples_deal(4, 4, goals[i][1], BOARD_COUNT);
        prove(goals[i][0], others, tables, TAQUIN_METRIC_SINGLE, 1, -1);
        samples_free(others);
    }
    if (taquin_tables_verify(tables, "4x4-multi", NULL) &&
        taquin_tables_load(tables, "4x4-multi", NULL, NULL))
        is_right &=
            prove("the first, multi-tile metric", samples, tables, TAQUIN_METRIC_MULTI, 1, -1);
    time_reads();
    time_staged(tables, 4, MAX_SAMPLES);
    time_staged(tables, 100, 5);
    time_magic(tables);
    time_scramble(tables, 50, 30);
    time_scramble(tables, 10, 65);
    return is_right;
}

int main(int argc, char **argv) {
    const char *path = getenv("BOARDS");
    struct samples *samples =
        path && *path ? samples_read(path) : samples_deal(4, 4, NULL, BOARD_COUNT);
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
        if (info.is_default || info.state == TAQUIN_TABLE_STORED)
            taquin_tables_load(tables, info.name, NULL, NULL);
    bool is_right = argc == 4 ? prove("optimal", samples, tables, strcmp(argv[2], "multi") == 0,
                                      (int)strtol(argv[1], NULL, 10), strtol(argv[3], NULL, 10))
                              : run_all(tables, samples);
    samples_free(samples);
    taquin_tables_close(tables);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
