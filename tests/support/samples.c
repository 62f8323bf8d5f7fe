#include "support/samples.h"

#include "core/budget.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *result, const char *message) {
    if (result) return result;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

struct samples *samples_deal(int width, int height, const char *goal, size_t count) {
    struct samples *samples = checked(calloc(1, sizeof *samples), "out of memory");
    taquin_error error;
    taquin_spelling spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    taquin_read_options shape = {sizeof shape, goal ? &spelling : NULL, NULL, width, height, -1};
    taquin_puzzle *solved = checked(taquin_puzzle_solved(&shape, &error), error.message);
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.seed = "bench";
    options.count = count < MAX_SAMPLES ? count : MAX_SAMPLES;
    taquin_deal *deal = checked(taquin_scramble(NULL, solved, &options, &error), error.message);
    for (; samples->count < deal->count; samples->count++)
        samples->puzzles[samples->count] = checked(
            taquin_puzzle_with_tiles(solved, deal->tiles + samples->count * width * height, &error),
            error.message);
    taquin_deal_free(deal);
    taquin_puzzle_free(solved);
    return samples;
}

struct samples *samples_read(const char *path) {
    struct samples *samples = checked(calloc(1, sizeof *samples), "out of memory");
    FILE *file = checked(fopen(path, "r"), "cannot read the file of boards");
    char *line = NULL;
    for (size_t room = 0; samples->count < MAX_SAMPLES && getline(&line, &room, file) > 0;) {
        if (strchr("#\r\n", line[0])) continue;
        taquin_error error;
        char *note = strchr(line, '#');
        for (int metric = 0; note && metric < 2; metric++)
            samples->lengths[samples->count][metric] = (int)strtol(note + !metric, &note, 10);
        samples->puzzles[samples->count++] =
            checked(taquin_puzzle_parse(line, NULL, &error), error.message);
    }
    free(line);
    fclose(file);
    return samples;
}

void samples_free(struct samples *samples) {
    for (size_t i = 0; i < samples->count; i++) taquin_puzzle_free(samples->puzzles[i]);
    free(samples);
}

struct tally samples_solve(const struct samples *samples, taquin_tables *tables, taquin_mode mode,
                           taquin_metric metric, int threads, int64_t time_limit_ms) {
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.max_threads = threads;
    budget.time_limit_ms = time_limit_ms;
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = mode;
    options.metric = metric;
    options.budget = &budget;
    struct tally tally = {.seconds = -seconds_now()};
    for (size_t i = 0; i < samples->count; i++) {
        taquin_error error;
        taquin_result *result =
            checked(taquin_solve(tables, samples->puzzles[i], &options, &error), error.message);
        int given = samples->lengths[i][metric];
        tally.mean_length += (double)result->length / (double)samples->count;
        tally.nodes += result->nodes;
        tally.proven += result->optimal;
        tally.wrong += result->optimal && given && given != result->length;
        if (result->elapsed_ms > tally.slowest_ms) tally.slowest_ms = result->elapsed_ms;
        taquin_result_free(result);
    }
    tally.seconds += seconds_now();
    return tally;
}

taquin_tables *tables_in(const char *variable) {
    taquin_tables_options options = TAQUIN_TABLES_OPTIONS_INIT;
    options.folder = getenv(variable);
    return checked(taquin_tables_open(&options, NULL), "out of memory");
}

double seconds_now(void) {
    return (double)clock_now_ns() / 1e9;
}
