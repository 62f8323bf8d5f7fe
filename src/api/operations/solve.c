/* /solve, and /hint, which adds the next moves to it: reading the request, and running it. */
#include "api/operations/solve_reply.h"

#include <stdlib.h>

/* Up to so many cells, a staged solution takes microseconds. */
enum { MAX_QUICK_CELLS = 25 };
enum { MAX_SHARED_CELLS = 16 };
/* A proven solution has at most 2,000 moves, and a move is at most a side long. */
enum { MAX_PROVEN_STEPS = 2000 * TAQUIN_MAX_SIDE };

#define OWN(member) offsetof(struct solve_request, member)

static const struct api_field MODE_FIELD = {
    "mode", API_CHOICE, OWN(mode), .choices = LIST_OF("best", "optimal", "staged"),
    .help = "the best found in the time, a proven shortest, or row by row"};
static const struct api_field TIME_LIMIT_FIELD = {
    TIME_LIMIT, .fallback = API_ABSENT,
    .help = "the time for the search (default 1000; 30000 in mode optimal or with max_nodes)"};
static const struct api_field MAX_NODES_FIELD = {
    "max_nodes",
    API_INTEGER,
    OWN(max_nodes),
    API_ABSENT,
    .least = 1,
    .help = "limit the work in place of the time, so that the answer is repeatable"};
static const struct api_field MOVES_FIELD = {
    MOVES, .help = "a solution that you have; the answer is never longer"};
static const struct api_field MAX_SOLUTIONS_FIELD = {
    "max_solutions",
    API_INTEGER,
    OWN(max_solutions),
    API_ABSENT,
    .least = 1,
    .limit = API_COUNT_LIMIT,
    .adds_lines = true,
    .help = "in mode optimal, list so many shortest solutions in alphabetical order"};

taquin_solve_options solve_options_of(const struct solve_request *solve) {
    const struct api_shared_fields *shared = &solve->request.shared;
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = (taquin_mode)solve->mode;
    options.metric = (taquin_metric)shared->metric;
    options.hint = solve->is_hint;
    options.on_bound = solve->request.on_bound;
    options.context = solve->request.context;
    if (shared->max_moves != API_ABSENT) options.max_moves = shared->max_moves;
    if (solve->max_nodes != API_ABSENT) options.max_nodes = solve->max_nodes;
    if (solve->max_solutions != API_ABSENT) options.max_solutions = (size_t)solve->max_solutions;
    return options;
}

static bool check_solve(struct api_request *request, struct api_problem *problem) {
    const struct solve_request *solve = (struct solve_request *)request;
    bool takes_long = solve->mode == TAQUIN_OPTIMAL || solve->max_nodes != API_ABSENT;
    if (request->time_limit_ms == API_ABSENT && solve->mode == TAQUIN_OPTIMAL &&
        request->service->has_patience)
        request->time_limit_ms = TAQUIN_UNLIMITED;
    if (request->time_limit_ms == API_ABSENT)
        request->time_limit_ms =
            takes_long ? TAQUIN_LONG_TIME_LIMIT_MS : TAQUIN_SHORT_TIME_LIMIT_MS;
    taquin_solve_options options = solve_options_of(solve);
    taquin_moves no_moves = {0};
    if (text_is_given(&request->shared.moves)) options.moves = &no_moves;
    taquin_error error;
    return taquin_solve_check(&options, &error) || api_fail_as(problem, &error);
}

static bool read_solve(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    const struct solve_request *solve = (struct solve_request *)request;
    if (!request_read_puzzle(request, budget, problem)) return false;
    if (!request_keep_moves(request, request->service->limits.max_moves_in, budget, problem))
        return false;
    bool is_only_staged = solve->mode == TAQUIN_STAGED && !request->shared.route && !solve->is_hint;
    bool is_short = request->size.cells <= MAX_QUICK_CELLS && !request->moves.text;
    request->needs_worker = !is_short || (!is_only_staged && taquin_is_solvable(request->puzzle));
    size_t steps = most_steps(request->puzzle);
    size_t listed_steps = steps < MAX_PROVEN_STEPS ? steps : MAX_PROVEN_STEPS;
    request->size.steps += steps;
    /* A listed solution takes a byte a step, a tenth of what one that is worked on does. */
    if (solve->max_solutions != API_ABSENT)
        request->size.steps += (size_t)solve->max_solutions * listed_steps / 10;
    return true;
}

static bool read_hint(struct api_request *request, const taquin_budget *budget,
                      struct api_problem *problem) {
    ((struct solve_request *)request)->is_hint = true;
    return read_solve(request, budget, problem);
}

/* The lower bound that needs no search, which is what asking for no moves at all reports. */
static int64_t quick_bound(const taquin_puzzle *puzzle, taquin_metric metric) {
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.mode = TAQUIN_OPTIMAL;
    options.metric = metric;
    options.max_moves = 0;
    taquin_result *result = taquin_solve(NULL, puzzle, &options, NULL);
    int64_t bound = result ? result->lower_bound : 0;
    taquin_result_free(result);
    return bound;
}

static bool check_route(const struct api_request *request, int64_t steps,
                        struct api_problem *problem) {
    return check_reply_cells(request, "route", (double)(steps + 1) * (double)request->size.cells,
                             problem);
}

/* Refuses a route that no solution would make short enough, unless there is to be no solution. */
static bool check_route_early(const struct api_request *request,
                              const taquin_solve_options *options, struct api_problem *problem) {
    bool is_ruled_out = options->max_moves >= 0 &&
                        quick_bound(request->puzzle, options->metric) > options->max_moves;
    return is_ruled_out ||
           check_route(request, quick_bound(request->puzzle, TAQUIN_METRIC_SINGLE), problem);
}

/* Whether all of the reply is proven, so that more time could only choose among equals. */
static bool is_final(const taquin_result *result, const taquin_solve_options *options) {
    if (result->status != TAQUIN_SOLVED) return result->status != TAQUIN_UNDECIDED;
    bool has_all_hints = !options->hint || result->next_complete;
    bool has_all_solutions =
        result->solutions_complete || result->solution_count == options->max_solutions;
    return result->optimal && has_all_hints && has_all_solutions;
}

/* Only a plain question about a small board, whose search needs no memory beyond its budget's. */
static bool share_solve(const struct api_request *request, taquin_solve_options *options) {
    *options = solve_options_of((const struct solve_request *)request);
    return request->size.cells <= MAX_SHARED_CELLS && !request->shared.route &&
           !request->moves.text && options->max_solutions == 0;
}

static bool find_result(struct api_request *request, taquin_solve_options options,
                        const taquin_budget *budget, struct api_problem *problem) {
    taquin_style style = request_style(request);
    options.style = &style;
    options.budget = budget;
    if (request->shared.route && !check_route_early(request, &options, problem)) return false;
    taquin_moves *in_hand =
        request->moves.text ? request_parse_moves(request, budget, problem) : NULL;
    if (request->moves.text && !in_hand) return false;
    options.moves = in_hand;
    taquin_error error;
    request->result = taquin_solve(request->service->tables, request->puzzle, &options, &error);
    taquin_moves_free(in_hand);
    return request->result || api_fail_as(problem, &error);
}

static bool run_solve(struct api_request *request, const taquin_budget *budget,
                      struct api_problem *problem) {
    static const enum api_outcome OUTCOMES[] = {[TAQUIN_SOLVED] = API_ANSWERED,
                                                [TAQUIN_UNSOLVABLE] = API_NEGATIVE,
                                                [TAQUIN_EXCEEDS_MAX_MOVES] = API_NEGATIVE,
                                                [TAQUIN_UNDECIDED] = API_CUT_SHORT};
    taquin_solve_options options = solve_options_of((struct solve_request *)request);
    if (!request->result && !find_result(request, options, budget, problem)) return false;
    const taquin_result *result = request->result;
    request->outcome = OUTCOMES[result->status];
    request->is_unsolvable = result->status == TAQUIN_UNSOLVABLE;
    request->nodes = result->nodes;
    request->is_lasting = is_final(result, &options);
    return !request->shared.route || check_route(request, (int64_t)result->path.count, problem);
}

static const struct api_field *const FIELDS[] = {
    BOARD_FIELDS,     &MODE_FIELD,  &TIME_LIMIT_FIELD,    &MAX_NODES_FIELD, &MOVES_FIELD,
    &MAX_MOVES_FIELD, &ROUTE_FIELD, &MAX_SOLUTIONS_FIELD, MOVE_FIELDS,      NULL};

#define COLUMNS                                                                                    \
    "status", "moves", "length", "optimal", "saved", "lower_bound", "upper_bound", "reason",       \
        "missing_table", "repeatable", "complete", "notation", "mover", "metric", "width",         \
        "height"

const struct api_operation SOLVE_OPERATION = {
    .name = "solve",
    .summary = "Find a short or a shortest solution",
    .fields = FIELDS,
    .body_field = &BOARD_FIELD,
    .has_parts = true,
    .columns = LIST_OF(COLUMNS),
    .request_bytes = sizeof(struct solve_request),
    .check = check_solve,
    .read = read_solve,
    .share = share_solve,
    .run = run_solve,
    .write = write_solve,
    .print = print_solve,
};

const struct api_operation HINT_OPERATION = {
    .name = "hint",
    .summary = "Find the best next moves",
    .fields = FIELDS,
    .body_field = &BOARD_FIELD,
    .columns = LIST_OF(COLUMNS, "next_complete"),
    .request_bytes = sizeof(struct solve_request),
    .check = check_solve,
    .read = read_hint,
    .share = share_solve,
    .run = run_solve,
    .write = write_solve,
    .print = print_hint,
};
