#include "api/boards.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

enum { DEFAULT_TIME_LIMIT_MS = 30000, MAX_INLINE_CELLS = 1024, MAX_SEED_BYTES = 256 };

static const struct api_field COUNT_FIELD = {"count", API_INTEGER,
                                             "how many distinct boards (default 1)", NULL};
static const struct api_field SEED_FIELD = {
    "seed", API_TEXT, "the same seed deals the same boards (default random)", NULL};
static const struct api_field LENGTH_FIELD = {
    "length", API_INTEGER, "the exact optimal length; without it, boards are uniform", NULL};
static const struct api_field TIME_LIMIT_FIELD = {"time_limit_ms", API_INTEGER, "default 30000",
                                                  NULL};
static const struct api_field BLANK_HOME_FIELD = {"blank_home", API_BOOLEAN,
                                                  "leave the blank in its goal cell", NULL};
static const struct api_field SOLVABLE_FIELD = {
    "solvable", API_BOOLEAN, "false deals unsolvable boards (default true)", NULL};

struct scramble_request {
    struct api_request request;
    taquin_scramble_options options;
    char seed[MAX_SEED_BYTES + 1];
};

static bool read_seed(struct scramble_request *scramble, const struct value *seed,
                      struct api_problem *problem) {
    if (seed && seed->text_bytes > MAX_SEED_BYTES)
        return api_fail(problem, API_LIMIT_EXCEEDED, "seed", "'seed' is %zu bytes; the limit is %d",
                        seed->text_bytes, MAX_SEED_BYTES);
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
    if (!read_time_limit(request, fields, &TIME_LIMIT_FIELD, DEFAULT_TIME_LIMIT_MS, problem) ||
        !fields_bounded(fields, &COUNT_FIELD, 1, request->service->limits.max_count, &count,
                        problem) ||
        !fields_bounded(fields, &LENGTH_FIELD, 1, TAQUIN_UNLIMITED, &options->length, problem) ||
        !read_seed(scramble, fields_get(fields, &SEED_FIELD), problem) ||
        !read_puzzle(request, fields, problem))
        return false;
    options->count = (size_t)count;
    double cells = (double)count * puzzle_cells(request->puzzle);
    request->needs_worker = options->length > 0 || cells > MAX_INLINE_CELLS;
    return check_reply_cells(request, "count", cells, problem);
}

static void write_deal(struct writer *writer, const struct scramble_request *scramble,
                       const taquin_deal *deal) {
    const taquin_puzzle *puzzle = scramble->request.puzzle;
    int64_t length = scramble->options.length;
    write_string(writer, "status", deal->end == TAQUIN_DEALT_ALL ? "complete" : "partial");
    if (deal->end != TAQUIN_DEALT_ALL)
        write_string(writer, "reason",
                     deal->end == TAQUIN_OUT_OF_TIME ? "the time ran out"
                                                     : "no more such boards exist");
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
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

static bool run_scramble(const struct api_request *request, const taquin_budget *budget,
                         struct writer *writer, struct api_reply *reply,
                         struct api_problem *problem) {
    static const enum api_outcome outcomes[] = {API_ANSWERED, API_NEGATIVE, API_CUT_SHORT};
    const struct scramble_request *scramble = (const struct scramble_request *)request;
    taquin_scramble_options options = scramble->options;
    options.budget = budget;
    taquin_error error;
    taquin_deal *deal =
        taquin_scramble(request->service->tables, request->puzzle, &options, &error);
    if (!deal) return api_fail_as(problem, &error);
    write_deal(writer, scramble, deal);
    reply->outcome = outcomes[deal->end];
    reply->could_improve = deal->end == TAQUIN_OUT_OF_TIME;
    reply->nodes = deal->nodes;
    taquin_deal_free(deal);
    return true;
}

const struct api_operation SCRAMBLE_OPERATION = {
    .name = "scramble",
    .summary = "Deal random boards, of an exact optimal length if asked",
    .fields = (const struct api_field *const[]){&WIDTH_FIELD, &HEIGHT_FIELD, &GOAL_FIELD,
                                                &BLANK_FIELD, &COUNT_FIELD, &SEED_FIELD,
                                                &LENGTH_FIELD, &METRIC_FIELD, &TIME_LIMIT_FIELD,
                                                &BLANK_HOME_FIELD, &SOLVABLE_FIELD, NULL},
    .handler =
        &(struct api_handler){sizeof(struct scramble_request), read_scramble, run_scramble, NULL},
};
