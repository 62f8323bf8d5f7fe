/* /solve and /hint: reading the request, and running it. */
#include "api/boards.h"
#include "api/operations/solve_reply.h"
#include "api/operations/solve_request.h"

#include <stdlib.h>

enum { MAX_INLINE_CELLS = 25 };

static const struct api_field MODE_FIELD = {
    "mode", API_CHOICE, "best in the time (default), proven shortest, or row by row",
    (const char *const[]){"best", "optimal", "staged", NULL}};
static const struct api_field TIME_LIMIT_FIELD = {
    "time_limit_ms", API_INTEGER, "default 1000; 30000 in mode optimal or with max_nodes", NULL};
static const struct api_field MAX_SOLUTIONS_FIELD = {
    "max_solutions", API_INTEGER, "in mode optimal, list the first so many in alphabetical order",
    NULL};

static const struct api_field MOVES_FIELD = {
    "moves", API_MOVES, "a solution in hand; the answer is never longer", NULL};
static const struct api_field MAX_NODES_FIELD = {
    "max_nodes", API_INTEGER, "a budget of work in place of time, for a repeatable answer", NULL};

/* The steps of the solutions that the solvers hold. */
static size_t solution_steps(const struct solve_request *solve) {
    size_t steps = most_steps(solve->request.puzzle);
    /* A listed solution takes a byte a step, a tenth of what one that is worked on does. It is
     * proven, and so has at most 2,000 moves unless it is the one in hand. */
    size_t listed = (size_t)2000 * TAQUIN_MAX_SIDE < steps ? (size_t)2000 * TAQUIN_MAX_SIDE : steps;
    return steps + solve->options.max_solutions * listed / 10;
}

static bool read_solve(struct api_request *request, const struct fields *fields,
                       struct api_problem *problem) {
    struct solve_request *solve = (struct solve_request *)request;
    taquin_solve_options *options = &solve->options;
    *options = (taquin_solve_options)TAQUIN_SOLVE_OPTIONS_INIT;
    options->mode = (taquin_mode)fields_number(fields, &MODE_FIELD, options->mode);
    options->metric = (taquin_metric)fields_number(fields, &METRIC_FIELD, options->metric);
    options->style = &solve->style;
    options->hint = request->operation == &HINT_OPERATION;
    solve->style = read_style(fields);
    solve->wants_route = fields_number(fields, &ROUTE_FIELD, false);
    bool is_optimal = options->mode == TAQUIN_OPTIMAL;
    int64_t solutions = 0;
    if (!fields_bounded(fields, &MAX_NODES_FIELD, 1, TAQUIN_UNLIMITED, &options->max_nodes,
                        problem) ||
        !read_time_limit(request, fields, &TIME_LIMIT_FIELD,
                         is_optimal || options->max_nodes ? TAQUIN_LONG_TIME_LIMIT_MS
                                                          : TAQUIN_SHORT_TIME_LIMIT_MS,
                         problem) ||
        !fields_bounded(fields, &MAX_MOVES_FIELD, 0, TAQUIN_UNLIMITED, &options->max_moves,
                        problem) ||
        !fields_bounded(fields, &MAX_SOLUTIONS_FIELD, 1, request->service->limits.max_count,
                        &solutions, problem))
        return false;
    if (solutions > 0 && !is_optimal)
        return api_fail(problem, API_INVALID_FIELD, "max_solutions",
                        "'max_solutions' needs mode 'optimal'");
    options->max_solutions = (size_t)solutions;
    const struct value *moves = fields_get(fields, &MOVES_FIELD);
    if (moves && options->mode == TAQUIN_STAGED)
        return api_fail(problem, API_INVALID_FIELD, "moves",
                        "mode 'staged' has its own answer, and takes no 'moves'");
    if (!read_puzzle(request, fields, problem) ||
        !move_text_take(&solve->in_hand, request, fields, &MOVES_FIELD,
                        request->service->limits.max_moves_in, problem))
        return false;
    bool is_immediate = (options->mode == TAQUIN_STAGED && !solve->wants_route && !options->hint) ||
                        !taquin_is_solvable(request->puzzle);
    request->needs_worker =
        !is_immediate || moves || puzzle_cells(request->puzzle) > MAX_INLINE_CELLS;
    request->size.steps += solution_steps(solve);
    return true;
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

static bool check_route(const struct solve_request *solve, int64_t steps,
                        struct api_problem *problem) {
    double cells = (double)(steps + 1) * puzzle_cells(solve->request.puzzle);
    return !solve->wants_route || check_reply_cells(&solve->request, "route", cells, problem);
}

/* Refuses a route that no solution would make short enough, unless there is to be no solution. */
static bool check_route_early(const struct solve_request *solve, struct api_problem *problem) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
    int64_t max_moves = solve->options.max_moves;
    return !solve->wants_route ||
           (max_moves >= 0 && quick_bound(puzzle, solve->options.metric) > max_moves) ||
           check_route(solve, quick_bound(puzzle, TAQUIN_METRIC_SINGLE), problem);
}

/* Whether all of the reply is proven, so that more time could only choose among equals. */
static bool is_final(const struct solve_request *solve) {
    const taquin_result *result = solve->result;
    if (result->status != TAQUIN_SOLVED) return result->status != TAQUIN_UNDECIDED;
    return result->optimal && (!solve->options.hint || result->next_complete) &&
           (result->solutions_complete || result->solution_count == solve->options.max_solutions);
}

static bool run_solve(struct api_request *request, const taquin_budget *budget,
                      struct api_problem *problem) {
    static const enum api_outcome outcomes[] = {[TAQUIN_SOLVED] = API_ANSWERED,
                                                [TAQUIN_UNSOLVABLE] = API_NEGATIVE,
                                                [TAQUIN_EXCEEDS_MAX_MOVES] = API_NEGATIVE,
                                                [TAQUIN_UNDECIDED] = API_CUT_SHORT};
    struct solve_request *solve = (struct solve_request *)request;
    if (!check_route_early(solve, problem)) return false;
    taquin_solve_options options = solve->options;
    options.budget = budget;
    taquin_moves *in_hand = NULL;
    if (solve->in_hand.text) {
        options.moves = in_hand =
            move_text_parse(&solve->in_hand, request->puzzle, &solve->style, budget, problem);
        if (!in_hand) return false;
    }
    taquin_error error;
    solve->result = taquin_solve(request->service->tables, request->puzzle, &options, &error);
    taquin_moves_free(in_hand);
    if (!solve->result) return api_fail_as(problem, &error);
    request->outcome = outcomes[solve->result->status];
    request->nodes = solve->result->nodes;
    request->is_lasting = is_final(solve);
    return check_route(solve, (int64_t)solve->result->path.count, problem);
}

static void release_solve(struct api_request *request) {
    free(((struct solve_request *)request)->in_hand.text);
    taquin_result_free(((struct solve_request *)request)->result);
}

static const struct api_handler HANDLER = {.request_bytes = sizeof(struct solve_request),
                                           .read = read_solve,
                                           .run = run_solve,
                                           .write = solve_reply_write,
                                           .release = release_solve};
static const struct api_field *const FIELDS[] = {
    BOARD_FIELDS,     &MODE_FIELD,  &TIME_LIMIT_FIELD,    &MAX_NODES_FIELD, &MOVES_FIELD,
    &MAX_MOVES_FIELD, &ROUTE_FIELD, &MAX_SOLUTIONS_FIELD, MOVE_FIELDS,      NULL};

const struct api_operation SOLVE_OPERATION = {
    .name = "solve",
    .summary = "Find a short or a shortest solution",
    .fields = FIELDS,
    .text_field = "board",
    .handler = &HANDLER,
};
const struct api_operation HINT_OPERATION = {
    .name = "hint",
    .summary = "Find the best next moves",
    .fields = FIELDS,
    .text_field = "board",
    .handler = &HANDLER,
};
