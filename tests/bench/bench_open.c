/* Goals that leave room, on seeded random boards: one at a time on two threads, in mode best.
 *
 *   bench_open [WORD]       only the rows whose name holds the word
 *
 * Each row has tables of its own, so its first boards pay for the goal's pattern databases. */
#include "core/random.h"
#include "support/samples.h"

#include <stdlib.h>
#include <string.h>

enum { THREADS = 2, MAX_CELLS = 25, TEXT_BYTES = 4 * MAX_CELLS, ORDINARY_COUNT = 500 };

/* In a picture, '#' is a tile of its own, '?' a free cell, '_' the blank, and a letter a colour.
 * Then `alike` of the '#', chosen anew for each board, become one more colour. */
static const struct row {
    const char *name, *picture;
    int side, alike;
    size_t count;
    int64_t limit_ms;
} ROWS[] = {{"4x4, 3 alike", "###############_", 4, 3, 200, 1000},
            {"4x4, 6 alike", "###############_", 4, 6, 200, 1000},
            {"4x4 first row", "####????????????", 4, 0, 200, 1000},
            {"4x4 fringe", "#####???#???#???", 4, 0, 100, 1000},
            {"4x4, a colour a row", "aaaabbbbccccddd_", 4, 0, 100, 1000},
            {"5x5 first row", "#####????????????????????", 5, 0, 50, 10000}};

static void spell(char *text, const char *picture, const int *order, int cells, bool is_goal) {
    for (int i = 0; i < cells; i++) {
        char mark = picture[order[i]];
        if (mark == '?' && !is_goal) mark = order[i] == cells - 1 ? '_' : '#';
        text += mark == '#' ? sprintf(text, "%d ", order[i] + 1) : sprintf(text, "%c ", mark);
    }
}

static taquin_puzzle *deal(const struct row *row, uint64_t *random) {
    int cells = row->side * row->side;
    char picture[MAX_CELLS + 1];
    snprintf(picture, sizeof picture, "%s", row->picture);
    for (int left = row->alike; left > 0;) {
        char *mark = &picture[random_below(random, (uint32_t)cells)];
        if (*mark == '#') *mark = 's', left--;
    }
    int order[MAX_CELLS] = {0};
    char goal[TEXT_BYTES];
    char board[TEXT_BYTES];
    for (int cell = 0; cell < cells; cell++) order[cell] = cell;
    spell(goal, picture, order, cells, true);
    for (int cell = cells - 1; cell > 0; cell--) {
        uint32_t other = random_below(random, (uint32_t)cell + 1);
        int kept = order[cell];
        order[cell] = order[other];
        order[other] = kept;
    }
    spell(board, picture, order, cells, false);
    taquin_puzzle *puzzle = taquin_puzzle_parse(board, goal, NULL);
    if (!puzzle) abort();
    return puzzle;
}

static struct tally solve_all(struct samples *samples, int64_t limit_ms) {
    taquin_tables *tables = tables_in("TAQUIN_TABLES");
    if (!taquin_tables_load(tables, "4x4", NULL, NULL)) exit(EXIT_FAILURE);
    struct trial trial = {.mode = TAQUIN_BEST, .threads = THREADS, .limit_ms = limit_ms};
    struct tally tally = samples_solve(samples, tables, trial);
    tally.seconds /= (double)samples->count;
    taquin_tables_close(tables);
    samples_free(samples);
    return tally;
}

int main(int argc, char **argv) {
    double ordinary = solve_all(samples_deal(4, 4, NULL, ORDINARY_COUNT), 1000).seconds;
    for (const struct row *row = ROWS; row < ROWS + sizeof ROWS / sizeof *ROWS; row++) {
        if (argc > 1 && !strstr(row->name, argv[1])) continue;
        struct samples *samples = calloc(1, sizeof *samples);
        if (!samples) return EXIT_FAILURE;
        for (uint64_t random = 1; samples->count < row->count;)
            samples->puzzles[samples->count++] = deal(row, &random);
        struct tally tally = solve_all(samples, row->limit_ms);
        printf("%-20s %3zu of %3zu proven in %5lld ms; mean %7.2f ms (%5.1f ordinary 4x4), slowest "
               "%6.1f ms, %.1f moves\n",
               row->name, tally.proven, row->count, (long long)row->limit_ms, 1e3 * tally.seconds,
               tally.seconds / ordinary, tally.slowest_ms, tally.mean_length);
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}
