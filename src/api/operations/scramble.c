#include "api/operations/scramble.h"

#include "api/boards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { MAX_INLINE_CELLS = 1024 };

static const struct api_field COUNT_FIELD = {"count", API_INTEGER,
                                             "how many distinct boards (default 1)", NULL};
static const struct api_field SEED_FIELD = {
    "seed", API_TEXT, "the same seed deals the same boards (default random)", NULL};
static const struct api_field LENGTH_FIELD = {
    "length", API_INTEGER, "the exact optimal length; without it, boards are uniform", NULL};
static const struct api_field SCATTER_FIELD = {
    "scatter", API_INTEGER, "the exact scatter, in place of a length; quick on any size", NULL};
static const struct api_field TIME_LIMIT_FIELD = {"time_limit_ms", API_INTEGER, "default 30000",
                                                  NULL};
static const struct api_field BLANK_HOME_FIELD = {"blank_home", API_BOOLEAN,
                                                  "leave the blank in its goal cell", NULL};
static const struct api_field SOLVABLE_FIELD = {
    "solvable", API_BOOLEAN, "false deals unsolvable boards (default true)", NULL};

static bool read_seed(struct scramble_request *scramble, const struct value *seed,
                      struct api_problem *problem) {
    if (seed && seed->text_bytes > MAX_SEED_BYTES)
        return api_fail(problem, API_LIMIT_EXCEEDED, "seed", "'seed' is %zu bytes; the limit is %d",
                        seed->text_bytes, MAX_SEED_BYTES);
    scramble->is_seeded = seed;
    uint64_t random = 0;
    if (!seed && getrandom(&random, sizeof random, 0) != sizeof random)
        return api_fail(problem, API_INTERNAL, NULL,
                        "the system has no random numbers; give 'seed'");
    if (seed)
        memcpy(scramble->seed, seed->text, seed->text_bytes);
    else
        snprintf(scramble->seed, sizeof scramble->seed, "%016" PRIx64, random);
    return true;
}

static bool read_scramble(struct api_request *request, const struct fields *fields,
                          struct api_problem *problem) {
    struct scramble_request *scramble = (struct scramble_request *)request;
    taquin_scramble_options *options = &scramble->options;
    *options = (taquin_scramble_options)TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options->seed = scramble->seed;
    options->metric = (taquin_metric)fields_number(fields, &METRIC_FIELD, options->metric);
    options->blank_home = fields_number(fields, &BLANK_HOME_FIELD, false);
    options->solvable = fields_number(fields, &SOLVABLE_FIELD, true);
    int64_t count = 1;
    if (!read_time_limit(request, fields, &TIME_LIMIT_FIELD, TAQUIN_LONG_TIME_LIMIT_MS, problem) ||
        !fields_bounded(fields, &COUNT_FIELD, 1, request->service->limits.max_count, &count,
                        problem) ||
        !fields_bounded(fields, &LENGTH_FIELD, 1, TAQUIN_UNLIMITED, &options->length, problem) ||
        !fields_bounded(fields, &SCATTER_FIELD, 1, TAQUIN_UNLIMITED, &options->scatter, problem) ||
        !read_seed(scramble, fields_get(fields, &SEED_FIELD), problem) ||
        !read_puzzle(request, fields, problem))
        return false;
    options->count = (size_t)count;
    double cells = (double)count * puzzle_cells(request->puzzle);
    request->needs_worker = options->length > 0 || options->scatter > 0 || cells > MAX_INLINE_CELLS;
    if (!check_reply_cells(request, "count", cells, problem)) return false;
    /* The boards dealt, and for each its key in a set, take less than so many steps would. */
    request->size.steps = (size_t)(cells / 2) + 4 * options->count;
    return true;
}

const char *scramble_reason(const struct scramble_request *scramble) {
    switch (scramble->deal->end) {
    case TAQUIN_NO_MORE_EXIST: return "no more such boards exist";
    case TAQUIN_OUT_OF_TIME: return "the time ran out";
    case TAQUIN_NO_MORE_FOUND: return "no more such boards were found";
    case TAQUIN_DEAL_STOPPED: return scramble->request.stop_reason;
    case TAQUIN_TOO_LONG_TO_PROVE: return "this length is too long to be proven";
    default: return NULL;
    }
}

static void write_scramble(const struct api_request *request, struct writer *writer) {
    const struct scramble_request *scramble = (const struct scramble_request *)request;
    const taquin_puzzle *puzzle = request->puzzle;
    const taquin_deal *deal = scramble->deal;
    int64_t length = scramble->options.length;
    write_string(writer, "status", scramble_reason(scramble) ? "partial" : "complete");
    if (scramble_reason(scramble)) write_string(writer, "reason", scramble_reason(scramble));
    if (deal->advice) write_string(writer, "advice", deal->advice);
    if (deal->missing_table) write_string(writer, "missing_table", deal->missing_table);
    write_string(writer, "seed", scramble->seed);
    write_shape(writer, puzzle);
    write_board(writer, "goal", puzzle, NULL);
    if (length > 0) write_string(writer, "metric", METRIC_FIELD.choices[scramble->options.metric]);
    write_open(writer, "boards", '[');
    for (size_t i = 0; i < deal->count; i++) {
        write_open(writer, NULL, '{');
        write_board(writer, "board", puzzle, deal->tiles + i * (size_t)puzzle_cells(puzzle));
        if (length > 0) write_integer(writer, "length", length);
        if (scramble->options.scatter > 0)
            write_integer(writer, "scatter", scramble->options.scatter);
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static bool run_scramble(struct api_request *request, const taquin_budget *budget,
                         struct api_problem *problem) {
    static const enum api_outcome outcomes[] = {
        [TAQUIN_DEALT_ALL] = API_ANSWERED,     [TAQUIN_NO_MORE_EXIST] = API_NEGATIVE,
        [TAQUIN_OUT_OF_TIME] = API_CUT_SHORT,  [TAQUIN_NO_MORE_FOUND] = API_NEGATIVE,
        [TAQUIN_DEAL_STOPPED] = API_CUT_SHORT, [TAQUIN_TOO_LONG_TO_PROVE] = API_NEGATIVE};
    struct scramble_request *scramble = (struct scramble_request *)request;
    taquin_scramble_options options = scramble->options;
    options.budget = budget;
    taquin_error error;
    scramble->deal = taquin_scramble(request->service->tables, request->puzzle, &options, &error);
    if (!scramble->deal) return api_fail_as(problem, &error);
    request->outcome = outcomes[scramble->deal->end];
    request->nodes = scramble->deal->nodes;
    request->is_lasting = scramble->is_seeded && request->outcome == API_ANSWERED;
    return true;
}

static void release_scramble(struct api_request *request) {
    taquin_deal_free(((struct scramble_request *)request)->deal);
}

const struct api_operation SCRAMBLE_OPERATION = {
    .name = "scramble",
    .summary = "Deal random boards, of an exact optimal length or scatter if asked",
    .fields =
        (const struct api_field *const[]){&WIDTH_FIELD, &HEIGHT_FIELD, &GOAL_FIELD, &BLANK_FIELD,
                                          &COUNT_FIELD, &SEED_FIELD, &LENGTH_FIELD, &SCATTER_FIELD,
                                          &METRIC_FIELD, &TIME_LIMIT_FIELD, &BLANK_HOME_FIELD,
                                          &SOLVABLE_FIELD, NULL},
    .handler = &(struct api_handler){.request_bytes = sizeof(struct scramble_request),
                                     .read = read_scramble,
                                     .run = run_scramble,
                                     .write = write_scramble,
                                     .release = release_scramble},
};
