/* Proves boards one at a time, and prints a line for each, which compare.py reads.
 *
 *   bench_proofs THREADS single|multi LIMIT_MS [TABLE...]
 *
 * BOARDS names a file to take in place of seeded 4x4 boards. The default tables and the named ones
 * are made ready first. This file and samples.c use only the public header as it was first
 * released, so that they compile against any commit's library. */
#include "support/samples.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SEEDED_COUNT = 1000, FIRST_TABLE_ARGUMENT = 4 };

static bool is_among(const char *name, char **names) {
    while (*names && strcmp(*names, name) != 0) names++;
    return *names != NULL;
}

static bool has_table(taquin_tables *tables, const char *name) {
    taquin_table_info info;
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
        if (strcmp(info.name, name) == 0) return true;
    return false;
}

static bool load_tables(taquin_tables *tables, char **names) {
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.max_threads = (int)sysconf(_SC_NPROCESSORS_ONLN);
    taquin_table_info info;
    taquin_error error;
    for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
        if ((info.is_default || is_among(info.name, names)) &&
            !taquin_tables_load(tables, info.name, &budget, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return false;
        }
    for (; *names; names++)
        if (!has_table(tables, *names)) fprintf(stderr, "this side has no table %s\n", *names);
    return true;
}

int main(int argc, char **argv) {
    bool is_multi = argc > 2 && strcmp(argv[2], "multi") == 0;
    if (argc < FIRST_TABLE_ARGUMENT || (!is_multi && strcmp(argv[2], "single") != 0)) {
        fputs("usage: bench_proofs THREADS single|multi LIMIT_MS [TABLE...]\n", stderr);
        return EXIT_FAILURE;
    }
    struct trial trial = {.mode = TAQUIN_OPTIMAL,
                          .metric = is_multi ? TAQUIN_METRIC_MULTI : TAQUIN_METRIC_SINGLE,
                          .threads = (int)strtol(argv[1], NULL, 10),
                          .limit_ms = strtol(argv[3], NULL, 10),
                          .lines = stdout};
    const char *path = getenv("BOARDS");
    struct samples *samples =
        path && *path ? samples_read(path) : samples_deal(4, 4, NULL, SEEDED_COUNT);
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    bool is_right = load_tables(tables, argv + FIRST_TABLE_ARGUMENT) &&
                    samples_solve(samples, tables, trial).wrong == 0;
    samples_free(samples);
    taquin_tables_close(tables);
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
