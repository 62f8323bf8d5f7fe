#include "support/samples.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *checked(void *result, const char *message) {
    if (result) return result;
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

struct samples *samples_deal(int width, int height, const char *goal, size_t count) {
    struct samples *samples = checked(calloc(1, sizeof *samples), "out of memory");
    taquin_error error;
    taquin_spelling spelling = {.text = goal, .text_bytes = goal ? strlen(goal) : 0};
    taquin_read_options shape = TAQUIN_READ_OPTIONS_INIT;
    shape.goal = goal ? &spelling : NULL;
    shape.width = width;
    shape.height = height;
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

static bool contradicts(const taquin_result *result, int given_length) {
    return given_length && (result->lower_bound > given_length ||
                            (result->optimal && result->length != given_length));
}

struct tally samples_solve(const struct samples *samples, taquin_tables *tables,
                           struct trial trial) {
    taquin_budget budget = TAQUIN_BUDGET_INIT;
    budget.max_threads = trial.threads;
    budget.time_limit_ms = trial.limit_ms;
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = trial.mode;
    options.metric = trial.metric;
    options.budget = &budget;
    struct tally tally = {0};
    for (size_t i = 0; i < samples->count; i++) {
        taquin_error error;
        double start = seconds_now();
        taquin_result *result =
            checked(taquin_solve(tables, samples->puzzles[i], &options, &error), error.message);
        double seconds = seconds_now() - start;
        tally.seconds += seconds;
        tally.mean_length += (double)result->length / (double)samples->count;
        tally.nodes += result->nodes;
        tally.proven += result->optimal;
        if (result->elapsed_ms > tally.slowest_ms) tally.slowest_ms = result->elapsed_ms;
        if (contradicts(result, samples->lengths[i][trial.metric])) {
            fprintf(stderr, "board %zu: the answer contradicts the given length\n", i + 1);
            tally.wrong++;
        }
        if (trial.lines) {
            fprintf(trial.lines, "%.6f %llu %lld %d\n", 1e3 * seconds,
                    (unsigned long long)result->nodes,
                    (long long)(result->optimal ? result->length : result->lower_bound),
                    result->optimal);
            fflush(trial.lines);
        }
        taquin_result_free(result);
    }
    return tally;
}

taquin_tables *tables_in(const char *variable) {
    taquin_tables_options options = TAQUIN_TABLES_OPTIONS_INIT;
    options.folder = getenv(variable);
    return checked(taquin_tables_open(&options, NULL), "out of memory");
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
