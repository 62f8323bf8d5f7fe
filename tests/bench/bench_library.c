/* The library's speed on seeded boards, but for big ones. */
#include "core/random.h"
#include "runtime/pages.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOARD_COUNT = 1000, READ_SPAN = 200 << 20, READS = 1 << 24, READS_AHEAD = 32 };

static void time_proofs(taquin_tables *tables, const char *work, const char *goal) {
    struct samples *samples = samples_deal(4, 4, goal, BOARD_COUNT);
    struct trial trial = {.mode = TAQUIN_OPTIMAL, .threads = 1, .limit_ms = TAQUIN_UNLIMITED};
    struct tally tally = samples_solve(samples, tables, trial);
    printf("%-34s %10.4f ms a board %6.1f ns a node\n", work, 1e3 * tally.seconds / BOARD_COUNT,
           1e9 * tally.seconds / (double)tally.nodes);
    samples_free(samples);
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
    struct trial trial = {.mode = TAQUIN_STAGED, .threads = 1};
    samples_solve(samples, tables, trial);
    struct tally tally = samples_solve(samples, tables, trial);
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

int main(void) {
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    if (!taquin_tables_load(tables, NULL, NULL, NULL)) return EXIT_FAILURE;
    time_proofs(tables, "random 4x4, one core", NULL);
    time_proofs(tables, "random 4x4 to snail", "snail");
    time_proofs(tables, "random 4x4, blank on an edge", "1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15");
    time_reads();
    time_staged(tables, 4, MAX_SAMPLES);
    time_staged(tables, 100, 5);
    time_magic(tables);
    time_scramble(tables, 50, 30);
    time_scramble(tables, 10, 65);
    taquin_tables_close(tables);
    return EXIT_SUCCESS;
}
