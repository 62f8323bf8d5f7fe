/* /solve, and /hint, which adds the next moves to it. */
#include "api/boards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIME_LIMIT_MS = 1000, OPTIMAL_TIME_LIMIT_MS = 30000, MAX_INLINE_CELLS = 25 };

static const struct api_field MODE_FIELD = {
    "mode", API_CHOICE, "best in the time (default), proven shortest, or row by row",
    (const char *const[]){"best", "optimal", "staged", NULL}};
static const struct api_field TIME_LIMIT_FIELD = {"time_limit_ms", API_INTEGER,
                                                  "default 1000, or 30000 in mode optimal", NULL};
static const struct api_field MAX_SOLUTIONS_FIELD = {
    "max_solutions", API_INTEGER, "in mode optimal, list the first so many in alphabetical order",
    NULL};

struct solve_request {
    struct api_request request;
    taquin_solve_options options;
    taquin_style style;
    bool wants_route;
};

/* A reply being written. */
struct draft {
    struct writer *writer;
    const struct solve_request *solve;
    const taquin_puzzle *puzzle;
    const taquin_result *result;
};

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
    if (!read_time_limit(request, fields, &TIME_LIMIT_FIELD,
                         is_optimal ? OPTIMAL_TIME_LIMIT_MS : DEFAULT_TIME_LIMIT_MS, problem) ||
        !fields_bounded(fields, &MAX_MOVES_FIELD, 0, TAQUIN_UNLIMITED, &options->max_moves,
                        problem) ||
        !fields_bounded(fields, &MAX_SOLUTIONS_FIELD, 1, request->service->limits.max_count,
                        &solutions, problem))
        return false;
    if (solutions > 0 && !is_optimal)
        return api_fail(problem, API_INVALID_FIELD, "max_solutions",
                        "'max_solutions' needs mode 'optimal'");
    options->max_solutions = (size_t)solutions;
    if (!read_puzzle(request, fields, problem)) return false;
    bool is_immediate = (options->mode == TAQUIN_STAGED && !solve->wants_route && !options->hint) ||
                        !taquin_is_solvable(request->puzzle);
    request->needs_worker = !is_immediate || puzzle_cells(request->puzzle) > MAX_INLINE_CELLS;
    return true;
}

static void write_moves(const struct draft *draft, const char *key, const uint8_t *steps,
                        size_t first, size_t count) {
    if (writer_failed(draft->writer)) return;
    char *moves = taquin_moves_write(draft->puzzle, steps, count ? first : 0, count,
                                     &draft->solve->style, NULL);
    draft->writer->out_of_memory = !moves;
    if (moves) write_string(draft->writer, key, moves);
    free(moves);
}

/* Follows a solution, to tell which tiles it moves and which boards it passes. */
struct follower {
    const taquin_puzzle *puzzle;
    uint16_t *tiles;
    int blank;
};

static bool follower_start(struct follower *follower, const struct draft *draft) {
    size_t bytes = (size_t)puzzle_cells(draft->puzzle) * sizeof(uint16_t);
    *follower = (struct follower){draft->puzzle, malloc(bytes), 0};
    draft->writer->out_of_memory |= !follower->tiles;
    if (!follower->tiles) return false;
    memcpy(follower->tiles, taquin_puzzle_tiles(draft->puzzle), bytes);
    while (follower->tiles[follower->blank] != taquin_puzzle_blank_tile(draft->puzzle))
        follower->blank++;
    return true;
}

/* Returns the tile that moved. */
static int follower_step(struct follower *follower, int step) {
    int target = taquin_step_target(follower->puzzle, follower->blank, step);
    uint16_t tile = follower->tiles[target];
    follower->tiles[target] = follower->tiles[follower->blank];
    follower->tiles[follower->blank] = tile;
    follower->blank = target;
    return tile;
}

/* Long labels could make the moves too large even to spell. */
static void check_spelled_size(const struct draft *draft) {
    struct follower follower;
    if (draft->solve->style.notation != TAQUIN_TILES || !follower_start(&follower, draft)) return;
    size_t bytes = 0;
    for (size_t i = 0; i < draft->result->path.count && bytes <= WRITER_MAX_BYTES; i++)
        bytes += strlen(taquin_puzzle_label(
            draft->puzzle, follower_step(&follower, draft->result->path.steps[i])));
    draft->writer->is_too_long |= bytes > WRITER_MAX_BYTES;
    free(follower.tiles);
}

static void write_route(const struct draft *draft) {
    struct follower follower;
    if (!follower_start(&follower, draft)) return;
    write_open(draft->writer, "route", '[');
    write_board(draft->writer, NULL, draft->puzzle, follower.tiles);
    for (size_t i = 0; i < draft->result->path.count; i++) {
        follower_step(&follower, draft->result->path.steps[i]);
        write_board(draft->writer, NULL, draft->puzzle, follower.tiles);
    }
    write_close(draft->writer, ']');
    free(follower.tiles);
}

/* The end of the first `count` labels in moves of the notation `tiles`. */
static char *past_labels(char *moves, size_t count) {
    for (size_t i = 0; i < count; i++) {
        moves += i > 0;
        bool is_quoted = *moves == '"' || *moves == '\'';
        moves = is_quoted ? strchrnul(moves + 1, *moves) : moves;
        moves = strchrnul(moves, ' ');
        if (!*moves) break;
    }
    return moves;
}

/* Which tile a step moves depends on all the steps before it, so `labels` is cut from the whole. */
static void write_stage_moves(const struct draft *draft, const taquin_stage *stage, char **labels) {
    if (!*labels || stage->step_count == 0) {
        write_moves(draft, "moves", draft->result->path.steps, stage->first_step,
                    stage->step_count);
        return;
    }
    char *end = past_labels(*labels, stage->step_count);
    bool has_more = *end != '\0';
    *end = '\0';
    write_string(draft->writer, "moves", *labels);
    *labels = end + has_more;
}

static void write_stages(const struct draft *draft) {
    struct writer *writer = draft->writer;
    const taquin_path *path = &draft->result->path;
    char *whole = NULL;
    if (draft->solve->style.notation == TAQUIN_TILES && !writer_failed(writer)) {
        whole = taquin_moves_write(draft->puzzle, path->steps, 0, path->count, &draft->solve->style,
                                   NULL);
        writer->out_of_memory = !whole;
    }
    char *labels = whole;
    write_open(writer, "stages", '[');
    for (size_t i = 0; i < draft->result->stage_count && !writer_failed(writer); i++) {
        const taquin_stage *stage = &draft->result->stages[i];
        write_open(writer, NULL, '{');
        write_open(writer, "tiles", '[');
        for (size_t j = 0; j < stage->tile_count; j++)
            write_label(writer, NULL, draft->puzzle, stage->tiles[j]);
        write_close(writer, ']');
        write_stage_moves(draft, stage, &labels);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    free(whole);
}

static void write_next(const struct draft *draft) {
    struct writer *writer = draft->writer;
    struct follower follower;
    if (!follower_start(&follower, draft)) return;
    write_open(writer, "next", '[');
    for (size_t i = 0; i < draft->result->next_count; i++) {
        int cell = taquin_step_target(draft->puzzle, follower.blank, draft->result->next[i]);
        write_open(writer, NULL, '{');
        write_moves(draft, "move", &draft->result->next[i], 0, 1);
        write_label(writer, "tile", draft->puzzle, follower.tiles[cell]);
        write_position(writer, "from", draft->puzzle, cell);
        write_position(writer, "to", draft->puzzle, follower.blank);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    write_boolean(writer, "next_complete", draft->result->next_complete);
    free(follower.tiles);
}

static void write_solutions(const struct draft *draft) {
    write_open(draft->writer, "solutions", '[');
    for (size_t i = 0; i < draft->result->solution_count; i++)
        write_moves(draft, NULL, draft->result->solutions[i].steps, 0,
                    draft->result->solutions[i].count);
    write_close(draft->writer, ']');
    write_boolean(draft->writer, "complete", draft->result->solutions_complete);
}

static void write_unsolvable(const struct draft *draft) {
    struct writer *writer = draft->writer;
    const taquin_puzzle *puzzle = draft->puzzle;
    write_string(
        writer, "reason",
        "the board has the wrong parity: each move exchanges the blank with a tile, and no "
        "number of such exchanges both orders the tiles and brings the blank home");
    write_board(writer, "goal", puzzle, NULL);
    write_open(writer, "reachable_goals", '[');
    const char *goal = NULL;
    for (size_t i = 0; (goal = taquin_reachable_goal(puzzle, i)); i++)
        write_string(writer, NULL, goal);
    write_close(writer, ']');
    write_open(writer, "swap", '[');
    for (int i = 0; i < 2; i++)
        write_label(writer, NULL, puzzle, taquin_puzzle_tiles(puzzle)[draft->result->swap[i]]);
    write_close(writer, ']');
}

static void write_undecided(const struct draft *draft) {
    char reason[160] = "the staged solution is longer than max_moves";
    if (draft->solve->options.mode != TAQUIN_STAGED)
        snprintf(reason, sizeof reason, "the time ran out");
    if (draft->result->missing_table)
        snprintf(reason, sizeof reason,
                 "the time ran out; the table %s would help (taquin tables build %s)",
                 draft->result->missing_table, draft->result->missing_table);
    write_string(draft->writer, "reason", reason);
}

static void write_result(const struct draft *draft) {
    static const char *const statuses[] = {"solved", "unsolvable", "exceeds_max_moves",
                                           "undecided"};
    struct writer *writer = draft->writer;
    const taquin_result *result = draft->result;
    bool is_solved = result->status == TAQUIN_SOLVED;
    write_string(writer, "status", statuses[result->status]);
    if (is_solved) {
        check_spelled_size(draft);
        write_moves(draft, "moves", result->path.steps, 0, result->path.count);
        write_integer(writer, "length", result->length);
        write_boolean(writer, "optimal", result->optimal);
    }
    if (result->status == TAQUIN_UNSOLVABLE)
        write_unsolvable(draft);
    else
        write_integer(writer, "lower_bound", result->lower_bound);
    if (result->status == TAQUIN_UNDECIDED) write_undecided(draft);
    if (result->missing_table) write_string(writer, "missing_table", result->missing_table);
    if (draft->solve->options.hint) write_next(draft);
    write_style(writer, &draft->solve->style, draft->solve->options.metric);
    write_shape(writer, draft->puzzle);
    if (is_solved && draft->solve->options.max_solutions) write_solutions(draft);
    if (is_solved && draft->solve->options.mode == TAQUIN_STAGED) write_stages(draft);
    if (is_solved && draft->solve->wants_route) write_route(draft);
    write_open(writer, "stats", '{');
    write_integer(writer, "nodes", (int64_t)result->nodes);
    write_decimal(writer, "elapsed_ms", result->elapsed_ms);
    write_close(writer, '}');
}

static bool run_solve(const struct api_request *request, const taquin_budget *budget,
                      struct writer *writer, struct api_reply *reply, struct api_problem *problem) {
    static const enum api_outcome outcomes[] = {API_ANSWERED, API_NEGATIVE, API_NEGATIVE,
                                                API_CUT_SHORT};
    const struct solve_request *solve = (const struct solve_request *)request;
    taquin_solve_options options = solve->options;
    options.budget = budget;
    taquin_error error;
    taquin_result *result =
        taquin_solve(request->service->tables, request->puzzle, &options, &error);
    if (!result) return api_fail_as(problem, &error);
    reply->outcome = outcomes[result->status];
    reply->nodes = result->nodes;
    reply->could_improve =
        options.mode != TAQUIN_STAGED && reply->outcome != API_NEGATIVE &&
        (!result->optimal || (options.hint && !result->next_complete) ||
         (result->solution_count < options.max_solutions && !result->solutions_complete));
    double route_cells = (double)(result->path.count + 1) * puzzle_cells(request->puzzle);
    bool fits = !solve->wants_route || check_reply_cells(request, "route", route_cells, problem);
    if (fits) write_result(&(struct draft){writer, solve, request->puzzle, result});
    taquin_result_free(result);
    return fits;
}

static const struct api_handler HANDLER = {sizeof(struct solve_request), read_solve, run_solve,
                                           NULL};
static const struct api_field *const FIELDS[] = {
    BOARD_FIELDS, &MODE_FIELD,          &TIME_LIMIT_FIELD, &MAX_MOVES_FIELD,
    &ROUTE_FIELD, &MAX_SOLUTIONS_FIELD, MOVE_FIELDS,       NULL};

const struct api_operation SOLVE_OPERATION = {
    "solve", "Find a short or a shortest solution", FIELDS, "board", false, &HANDLER};
const struct api_operation HINT_OPERATION = {
    "hint", "Find the best next moves", FIELDS, "board", false, &HANDLER};
