#include "api/operations/solve_reply.h"

#include <inttypes.h>

enum { REASON_BYTES = 400 };

static const char *undecided_cause(const struct solve_request *solve) {
    switch (solve->request.result->limit_met) {
    case TAQUIN_TIME_LIMIT: return "the time ran out";
    case TAQUIN_NODE_LIMIT: return "max_nodes ran out";
    case TAQUIN_STOP_HOOK: return solve->request.stop_reason;
    case TAQUIN_DEPTH_LIMIT: return "the board is too far from its goal for a proof to be tried";
    default: return "the staged solution is longer than max_moves";
    }
}

/* Writes why a result is undecided, and returns `reason`. */
static const char *undecided_reason(const struct solve_request *solve, char reason[REASON_BYTES]) {
    const char *table = solve->request.result->missing_table;
    int used = snprintf(reason, REASON_BYTES, "%.200s", undecided_cause(solve));
    if (table)
        snprintf(reason + used, REASON_BYTES - (size_t)used,
                 "; the table %s would help (taquin tables build %s)", table, table);
    return reason;
}

/* The whole move that the index-th hint begins, as steps that are written into `steps`. */
static taquin_path next_slide(const taquin_result *result, size_t index,
                              uint8_t steps[TAQUIN_MAX_SIDE]) {
    size_t count = result->next_slides[index];
    return (taquin_path){memset(steps, result->next[index], count), count};
}

/* ---- JSON ------------------------------------------------------------------------------------ */

static void write_route(struct writer *writer, const struct solve_request *solve) {
    const taquin_path *path = &solve->request.result->path;
    struct playback playback;
    writer_note(writer, playback_start(&playback, solve->request.puzzle));
    write_open(writer, "route", '[');
    for (size_t made = 0; made <= path->count && !writer_failed(writer); made++) {
        if (made > 0) playback_step(&playback, path->steps[made - 1]);
        write_board(writer, NULL, playback.puzzle, playback.tiles);
    }
    write_close(writer, ']');
    playback_free(&playback);
}

static void write_stages(struct writer *writer, const struct solve_request *solve) {
    const taquin_result *result = solve->request.result;
    struct playback playback;
    writer_note(writer, playback_start(&playback, solve->request.puzzle));
    write_open(writer, "stages", '[');
    for (size_t i = 0; i < result->stage_count && !writer_failed(writer); i++) {
        const taquin_stage *stage = &result->stages[i];
        write_open(writer, NULL, '{');
        write_open(writer, "tiles", '[');
        for (size_t j = 0; j < stage->tile_count; j++)
            write_label(writer, NULL, playback.puzzle, stage->tiles[j]);
        write_close(writer, ']');
        taquin_path stretch = {stage->step_count ? result->path.steps + stage->first_step : NULL,
                               stage->step_count};
        write_played(writer, "moves", &solve->request, &playback, stretch);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    playback_free(&playback);
}

static void write_position(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                           int cell) {
    write_open(writer, key, '[');
    write_integer(writer, NULL, cell / taquin_puzzle_width(puzzle));
    write_integer(writer, NULL, cell % taquin_puzzle_width(puzzle));
    write_close(writer, ']');
}

static void write_slide(struct writer *writer, const struct solve_request *solve, int blank,
                        size_t index) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
    uint8_t steps[TAQUIN_MAX_SIDE];
    taquin_path slide = next_slide(solve->request.result, index, steps);
    for (size_t i = 0; i < slide.count; i++) blank = taquin_step_target(puzzle, blank, steps[i]);
    write_open(writer, "slide", '{');
    write_path(writer, "moves", &solve->request, slide);
    write_label(writer, "tile", puzzle, taquin_puzzle_tiles(puzzle)[blank]);
    write_close(writer, '}');
}

static void write_next(struct writer *writer, const struct solve_request *solve) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
    const taquin_result *result = solve->request.result;
    const uint16_t *tiles = taquin_puzzle_tiles(puzzle);
    int blank = blank_cell(puzzle, tiles);
    write_open(writer, "next", '[');
    for (size_t i = 0; i < result->next_count; i++) {
        int cell = taquin_step_target(puzzle, blank, result->next[i]);
        write_open(writer, NULL, '{');
        write_path(writer, "move", &solve->request, (taquin_path){&result->next[i], 1});
        write_label(writer, "tile", puzzle, tiles[cell]);
        write_position(writer, "from", puzzle, cell);
        write_position(writer, "to", puzzle, blank);
        if (solve->request.shared.metric == TAQUIN_METRIC_MULTI)
            write_slide(writer, solve, blank, i);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    write_boolean(writer, "next_complete", result->next_complete);
}

static void write_solutions(struct writer *writer, const struct solve_request *solve) {
    write_open(writer, "solutions", '[');
    for (size_t i = 0; i < solve->request.result->solution_count; i++)
        write_path(writer, NULL, &solve->request, solve->request.result->solutions[i]);
    write_close(writer, ']');
    write_boolean(writer, "complete", solve->request.result->solutions_complete);
}

static void write_unsolvable(struct writer *writer, const struct solve_request *solve) {
    const taquin_puzzle *puzzle = solve->request.puzzle;
    write_string(
        writer, "reason",
        "the board has the wrong parity, so no moves lead to this goal; exchanging any two "
        "tiles would make it solvable");
    write_board(writer, "goal", puzzle, NULL);
    write_open(writer, "reachable_goals", '[');
    for (size_t i = 0;; i++) {
        const char *goal = taquin_reachable_goal(puzzle, i);
        if (!goal) break;
        write_string(writer, NULL, goal);
    }
    write_close(writer, ']');
    write_open(writer, "swap", '[');
    for (int i = 0; i < 2; i++)
        write_label(writer, NULL, puzzle,
                    taquin_puzzle_tiles(puzzle)[solve->request.result->swap[i]]);
    write_close(writer, ']');
}

static void write_status(struct writer *writer, const struct solve_request *solve) {
    const taquin_result *result = solve->request.result;
    write_string(writer, "status", STATUS_NAMES[result->status]);
    if (result->status == TAQUIN_UNSOLVABLE) {
        write_unsolvable(writer, solve);
        return;
    }
    if (result->status == TAQUIN_SOLVED) {
        write_path(writer, "moves", &solve->request, result->path);
        write_integer(writer, "length", result->length);
        write_boolean(writer, "optimal", result->optimal);
        if (solve->request.moves.text) write_integer(writer, "saved", result->saved);
    }
    write_integer(writer, "lower_bound", result->lower_bound);
    if (result->status != TAQUIN_UNDECIDED) return;
    if (result->upper_bound != TAQUIN_UNKNOWN)
        write_integer(writer, "upper_bound", result->upper_bound);
    write_string(writer, "reason", undecided_reason(solve, (char[REASON_BYTES]){0}));
}

void write_solve(const struct api_request *request, struct writer *writer) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const taquin_result *result = solve->request.result;
    write_status(writer, solve);
    if (result->missing_table) write_string(writer, "missing_table", result->missing_table);
    if (solve->max_nodes != API_ABSENT) write_boolean(writer, "repeatable", result->repeatable);
    if (solve->is_hint) write_next(writer, solve);
    write_style(writer, request);
    write_shape(writer, request);
    if (result->status == TAQUIN_SOLVED) {
        if (taquin_puzzle_leaves_room(request->puzzle))
            write_board(writer, "reached", request->puzzle, result->reached);
        if (solve->max_solutions != API_ABSENT) write_solutions(writer, solve);
        if (solve->mode == TAQUIN_STAGED) write_stages(writer, solve);
        if (request->shared.route) write_route(writer, solve);
    }
    write_open(writer, "stats", '{');
    write_integer(writer, "nodes", (int64_t)result->nodes);
    write_decimal(writer, "elapsed_ms", result->elapsed_ms);
    write_close(writer, '}');
}

/* ---- Plain text ------------------------------------------------------------------------------ */

/* Notes what is not proven. Unless there is a solution, it prints the status and returns false. */
static bool print_status(const struct solve_request *solve, const struct api_plain *plain) {
    const taquin_result *result = solve->request.result;
    bool is_solved = result->status == TAQUIN_SOLVED;
    if (!is_solved) {
        sink_puts(plain->answer, STATUS_NAMES[result->status]);
        sink_puts(plain->answer, "\n");
    }
    if (result->status == TAQUIN_UNDECIDED) {
        api_note(plain->notes, "%s; at least %" PRId64 " moves are needed",
                 undecided_reason(solve, (char[REASON_BYTES]){0}), result->lower_bound);
        if (result->upper_bound != TAQUIN_UNKNOWN)
            api_note(plain->notes, "%" PRId64 " are enough", result->upper_bound);
    }
    if (is_solved && !result->optimal && solve->mode != TAQUIN_STAGED) {
        api_note(plain->notes,
                 "%" PRId64 " moves, not proven shortest; at least %" PRId64 " are needed",
                 result->length, result->lower_bound);
        if (result->missing_table)
            api_note(plain->notes, "the table %s would help", result->missing_table);
    }
    if (solve->max_nodes != API_ABSENT && !result->repeatable)
        api_note(plain->notes, "not repeatable: the work was cut short");
    return is_solved;
}

bool print_solve(const struct api_request *request, const struct api_plain *plain) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const taquin_result *result = solve->request.result;
    if (!print_status(solve, plain)) return true;
    if (plain->part == API_ONLY_LENGTH) {
        print_integer(plain->answer, result->length, "\n");
        return true;
    }
    /* The path is the first of the solutions, where those are listed. */
    bool has_memory = print_path(plain->answer, request, request->puzzle, result->path, "\n");
    for (size_t i = 1; i < result->solution_count && has_memory; i++)
        has_memory =
            print_path(plain->answer, request, request->puzzle, result->solutions[i], "\n");
    return has_memory &&
           (!request->shared.route || print_route(plain->answer, request->puzzle, result->path));
}

bool print_hint(const struct api_request *request, const struct api_plain *plain) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const taquin_result *result = solve->request.result;
    if (!print_status(solve, plain)) return true;
    /* The labels of one slide have spaces between them already. */
    bool has_spaces =
        request->shared.notation == TAQUIN_TILES && request->shared.metric == TAQUIN_METRIC_MULTI;
    for (size_t i = 0; i < result->next_count; i++) {
        uint8_t steps[TAQUIN_MAX_SIDE];
        if (i > 0) sink_puts(plain->answer, has_spaces ? ", " : " ");
        if (!print_path(plain->answer, request, request->puzzle, next_slide(result, i, steps), ""))
            return false;
    }
    sink_puts(plain->answer, "\n");
    return true;
}
