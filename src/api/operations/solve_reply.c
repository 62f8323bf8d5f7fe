#include "api/operations/solve_reply.h"

#include "api/boards.h"
#include "api/operations/solve_request.h"

#include <string.h>

static void write_route(struct writer *writer, const struct solve_request *solve) {
    const taquin_path *path = &solve->result->path;
    struct follower follower;
    writer_note(writer, follower_start(&follower, solve->request.puzzle));
    write_open(writer, "route", '[');
    for (size_t made = 0; made <= path->count && !writer_failed(writer); made++) {
        if (made > 0) follower_step(&follower, path->steps[made - 1]);
        write_board(writer, NULL, follower.puzzle, follower.tiles);
    }
    write_close(writer, ']');
    follower_free(&follower);
}

static void write_stages(struct writer *writer, const struct solve_request *solve) {
    const taquin_result *result = solve->result;
    struct follower follower;
    writer_note(writer, follower_start(&follower, solve->request.puzzle));
    write_open(writer, "stages", '[');
    for (size_t i = 0; i < result->stage_count && !writer_failed(writer); i++) {
        const taquin_stage *stage = &result->stages[i];
        write_open(writer, NULL, '{');
        write_open(writer, "tiles", '[');
        for (size_t j = 0; j < stage->tile_count; j++)
            write_label(writer, NULL, follower.puzzle, stage->tiles[j]);
        write_close(writer, ']');
        taquin_path stretch = {stage->step_count ? result->path.steps + stage->first_step : NULL,
                               stage->step_count};
        writer_note(writer, follower_spell(&follower, stretch, &solve->style,
                                           write_string_begin(writer, "moves")));
        write_string_end(writer);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    follower_free(&follower);
}

static void write_slide(struct writer *writer, const struct solve_request *solve, int blank,
                        size_t index) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
    uint8_t steps[TAQUIN_MAX_SIDE];
    taquin_path slide = {steps, solve->result->next_slides[index]};
    memset(steps, solve->result->next[index], slide.count);
    for (size_t i = 0; i < slide.count; i++) blank = taquin_step_target(puzzle, blank, steps[i]);
    write_open(writer, "slide", '{');
    write_path(writer, "moves", puzzle, slide, &solve->style);
    write_label(writer, "tile", puzzle, taquin_puzzle_tiles(puzzle)[blank]);
    write_close(writer, '}');
}

static void write_next(struct writer *writer, const struct solve_request *solve) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
    const taquin_result *result = solve->result;
    const uint16_t *tiles = taquin_puzzle_tiles(puzzle);
    int blank = blank_cell(puzzle, tiles);
    write_open(writer, "next", '[');
    for (size_t i = 0; i < result->next_count; i++) {
        int cell = taquin_step_target(puzzle, blank, result->next[i]);
        write_open(writer, NULL, '{');
        write_path(writer, "move", solve->request.puzzle, (taquin_path){&result->next[i], 1},
                   &solve->style);
        write_label(writer, "tile", puzzle, tiles[cell]);
        write_position(writer, "from", puzzle, cell);
        write_position(writer, "to", puzzle, blank);
        if (solve->options.metric == TAQUIN_METRIC_MULTI) write_slide(writer, solve, blank, i);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    write_boolean(writer, "next_complete", result->next_complete);
}

static void write_solutions(struct writer *writer, const struct solve_request *solve) {
    write_open(writer, "solutions", '[');
    for (size_t i = 0; i < solve->result->solution_count; i++)
        write_path(writer, NULL, solve->request.puzzle, solve->result->solutions[i], &solve->style);
    write_close(writer, ']');
    write_boolean(writer, "complete", solve->result->solutions_complete);
}

static void write_unsolvable(struct writer *writer, const struct solve_request *solve) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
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
        write_label(writer, NULL, puzzle, taquin_puzzle_tiles(puzzle)[solve->result->swap[i]]);
    write_close(writer, ']');
}

static const char *undecided_cause(const struct solve_request *solve) {
    switch (solve->result->limit_met) {
    case TAQUIN_TIME_LIMIT: return "the time ran out";
    case TAQUIN_NODE_LIMIT: return "max_nodes ran out";
    case TAQUIN_STOP_HOOK: return solve->request.stop_reason;
    case TAQUIN_DEPTH_LIMIT: return "the board is too far from its goal for a proof to be tried";
    default: return "the staged solution is longer than max_moves";
    }
}

const char *solve_undecided_reason(const struct api_request *request, char reason[REASON_BYTES]) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const char *table = solve->result->missing_table;
    int used = snprintf(reason, REASON_BYTES, "%.200s", undecided_cause(solve));
    if (table)
        snprintf(reason + used, REASON_BYTES - (size_t)used,
                 "; the table %s would help (taquin tables build %s)", table, table);
    return reason;
}

void solve_reply_write(const struct api_request *request, struct writer *writer) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const taquin_result *result = solve->result;
    bool is_solved = result->status == TAQUIN_SOLVED;
    write_string(writer, "status", STATUS_NAMES[result->status]);
    if (is_solved) {
        write_path(writer, "moves", solve->request.puzzle, result->path, &solve->style);
        write_integer(writer, "length", result->length);
        write_boolean(writer, "optimal", result->optimal);
        if (solve->in_hand.text) write_integer(writer, "saved", result->saved);
    }
    if (result->status == TAQUIN_UNSOLVABLE)
        write_unsolvable(writer, solve);
    else
        write_integer(writer, "lower_bound", result->lower_bound);
    if (result->status == TAQUIN_UNDECIDED)
        write_string(writer, "reason", solve_undecided_reason(request, (char[REASON_BYTES]){0}));
    if (result->missing_table) write_string(writer, "missing_table", result->missing_table);
    if (solve->options.max_nodes) write_boolean(writer, "repeatable", result->repeatable);
    if (solve->options.hint) write_next(writer, solve);
    write_style(writer, &solve->style, solve->options.metric);
    write_shape(writer, request->puzzle);
    if (is_solved && taquin_puzzle_leaves_room(request->puzzle))
        write_board(writer, "reached", request->puzzle, result->reached);
    if (is_solved && solve->options.max_solutions) write_solutions(writer, solve);
    if (is_solved && solve->options.mode == TAQUIN_STAGED) write_stages(writer, solve);
    if (is_solved && solve->wants_route) write_route(writer, solve);
    write_open(writer, "stats", '{');
    write_integer(writer, "nodes", (int64_t)result->nodes);
    write_decimal(writer, "elapsed_ms", result->elapsed_ms);
    write_close(writer, '}');
}
