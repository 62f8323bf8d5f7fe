#include "api/operation.h"

#include "runtime/clock.h"
#include "text/quoting.h"

#include <stdlib.h>

const struct api_field BOARD_FIELD = {"board", API_BOARD, SHARED(board),
                                      .help = "the board, in any spelling"};
const struct api_field SCRAMBLE_FIELD = {
    "scramble", API_MOVES, SHARED(scramble),
    .help = "in place of a board: the moves that make it from the goal"};
const struct api_field GOAL_FIELD = {
    "goal", API_BOARD, SHARED(goal),
    .help = "blank-last (default), blank-first, snail, snake, or a board, which may hold ?"};
const struct api_field WIDTH_FIELD = {"width",
                                      API_INTEGER,
                                      SHARED(width),
                                      API_ABSENT,
                                      .least = 2,
                                      .limit = API_SIDE_LIMIT,
                                      .help = "the number of columns"};
const struct api_field HEIGHT_FIELD = {"height",
                                       API_INTEGER,
                                       SHARED(height),
                                       API_ABSENT,
                                       .least = 2,
                                       .limit = API_SIDE_LIMIT,
                                       .help = "the number of rows"};
const struct api_field BLANK_FIELD = {"blank", API_TEXT, SHARED(blank),
                                      .help = "the blank's label, if it is not a usual one"};
const struct api_field FROM_SOLUTION_FIELD = {
    "from_solution", API_BOOLEAN, SHARED(from_solution),
    .help = "in place of a board: use the one that the moves solve"};
const struct api_field NOTATION_FIELD = {
    "notation", API_CHOICE, SHARED(notation),
    .choices = LIST_OF("nesw", "udlr", "tiles", "taps", "cells"), .help = "how moves are written"};
const struct api_field MOVER_FIELD = {"mover", API_CHOICE, SHARED(mover),
                                      .choices = LIST_OF("blank", "tile"),
                                      .help = "whose direction a letter gives"};
const struct api_field RUN_LENGTH_FIELD = {"run_length", API_BOOLEAN, SHARED(run_length),
                                           .help = "write EEES as E3S"};
const struct api_field METRIC_FIELD = {"metric", API_CHOICE, SHARED(metric),
                                       .choices = LIST_OF("single", "multi"),
                                       .help = "multi counts a straight slide as one move"};
const struct api_field MAX_MOVES_FIELD = {"max_moves", API_INTEGER, SHARED(max_moves), API_ABSENT,
                                          .help = "accept no solution that is longer than this"};
const struct api_field ROUTE_FIELD = {"route", API_BOOLEAN, SHARED(route), .adds_lines = true,
                                      .help = "also give every board on the way"};

taquin_style request_style(const struct api_request *request) {
    taquin_style style = TAQUIN_STYLE_INIT;
    style.notation = (taquin_notation)request->shared.notation;
    style.mover = (taquin_mover)request->shared.mover;
    style.run_length = request->shared.run_length;
    return style;
}

static bool reading_should_stop(void *context) {
    struct reading_budget *reading = context;
    if (!reading->whole || !reading->whole->should_stop) return false;
    if (!reading->whole->should_stop(reading->whole->context)) return false;
    if (!reading->stop_ms) reading->stop_ms = clock_now_ms() + reading->grace_ms;
    return clock_now_ms() >= reading->stop_ms;
}

const taquin_budget *reading_budget_start(struct reading_budget *reading,
                                          const struct api_service *service,
                                          const taquin_budget *whole) {
    *reading = (struct reading_budget){
        .budget = TAQUIN_BUDGET_INIT, .whole = whole, .grace_ms = service->reading_grace_ms};
    reading->budget.should_stop = reading_should_stop;
    reading->budget.context = reading;
    return &reading->budget;
}

bool request_prepare(struct api_request *request, const taquin_budget *budget,
                     struct api_problem *problem) {
    const struct api_operation *operation = request->operation;
    if (operation->check && !operation->check(request, problem)) return false;
    if (!operation->read(request, budget, problem)) return false;
    /* A default gives way to a lower limit of the service. */
    int64_t most_ms = request->service->limits.max_time_limit_ms;
    if (most_ms != TAQUIN_UNLIMITED && request->time_limit_ms > most_ms)
        request->time_limit_ms = most_ms;
    return true;
}

/* ---- Boards ---------------------------------------------------------------------------------- */

/* The cells of a JSON list, with room after them for those that are numbers. */
struct cell_list {
    const char **cells;
    char (*digits)[DECIMAL_BYTES];
    size_t count;
};

static bool add_cell(struct cell_list *list, const cJSON *item, size_t row_cells, const char *field,
                     struct api_problem *problem) {
    size_t cell = list->count++;
    list->cells[cell] = cJSON_IsNull(item) ? "" : json_label(item, list->digits[cell]);
    if (list->cells[cell]) return true;
    static const char rule[] = "must be a whole number, a string or null";
    if (!row_cells)
        return api_fail(problem, API_INVALID_BOARD, field, "cell %zu of '%s' %s", cell + 1, field,
                        rule);
    return api_fail(problem, API_INVALID_BOARD, field, "row %zu, column %zu of '%s' %s",
                    cell / row_cells + 1, cell % row_cells + 1, field, rule);
}

/* Counts the cells of a list of rows, which must be alike. */
static bool measure_rows(const cJSON *rows, const char *field, taquin_spelling *board,
                         struct api_problem *problem) {
    board->row_cells = (size_t)cJSON_GetArraySize(rows->child);
    size_t number = 0;
    const cJSON *row = NULL;
    cJSON_ArrayForEach (row, rows) {
        number++;
        if (!cJSON_IsArray(row))
            return api_fail(problem, API_INVALID_BOARD, field,
                            "row %zu of '%s' is not a list, but row 1 is", number, field);
        if ((size_t)cJSON_GetArraySize(row) != board->row_cells)
            return api_fail(problem, API_INVALID_BOARD, field,
                            "row %zu of '%s' has %d cells, but row 1 has %zu", number, field,
                            cJSON_GetArraySize(row), board->row_cells);
    }
    board->cell_count = number * board->row_cells;
    return true;
}

bool spelling_read(struct spelling *spelling, const struct api_text *value, const char *field,
                   struct api_problem *problem) {
    *spelling =
        (struct spelling){{.text = value->text.start, .text_bytes = value->text.bytes}, NULL};
    if (!value->json) return true;
    taquin_spelling *board = &spelling->board;
    board->cell_count = (size_t)cJSON_GetArraySize(value->json);
    bool has_rows = cJSON_IsArray(value->json->child);
    if (has_rows && !measure_rows(value->json, field, board, problem)) return false;
    spelling->storage = malloc(board->cell_count * (sizeof(char *) + DECIMAL_BYTES) + 1);
    if (!spelling->storage) return api_fail_no_memory(problem);
    struct cell_list list = {.cells = spelling->storage};
    list.digits = (void *)(list.cells + board->cell_count);
    board->cells = list.cells;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value->json) {
        if (!has_rows && !add_cell(&list, item, 0, field, problem)) return false;
        for (const cJSON *cell = has_rows ? item->child : NULL; cell; cell = cell->next)
            if (!add_cell(&list, cell, board->row_cells, field, problem)) return false;
    }
    return true;
}

bool request_read_options(const struct api_request *request, taquin_read_options *options,
                          struct spelling *goal, struct api_problem *problem) {
    const struct api_shared_fields *shared = &request->shared;
    int64_t max_side = request->service->limits.max_side;
    *options = (taquin_read_options)TAQUIN_READ_OPTIONS_INIT;
    options->blank = shared->blank.text.start;
    options->width = shared->width > 0 ? (int)shared->width : 0;
    options->height = shared->height > 0 ? (int)shared->height : 0;
    options->max_side = (int)max_side;
    if (!text_is_given(&shared->goal)) return true;
    options->goal = &goal->board;
    return spelling_read(goal, &shared->goal, "goal", problem);
}

/* Makes the puzzle of a scramble, or of a solution. */
static bool read_board_of_moves(struct api_request *request, const taquin_read_options *options,
                                struct api_problem *problem) {
    bool is_solution = request->shared.from_solution;
    const char *field = is_solution ? "moves" : "scramble";
    const struct api_text *value = is_solution ? &request->shared.moves : &request->shared.scramble;
    if (!text_is_given(value))
        return api_fail(problem, API_INVALID_FIELD, "moves", "'from_solution' needs 'moves'");
    struct text_buffer text = {0};
    if (moves_append(&text, value, field, problem)) {
        taquin_style style = request_style(request);
        taquin_error error;
        request->puzzle =
            taquin_puzzle_of_moves(text.text, text.bytes, &style, is_solution,
                                   (size_t)request->service->limits.max_moves_in, options, &error);
        if (!request->puzzle) api_fail_as(problem, &error);
        if (!request->puzzle && strcmp(error.field, "moves") == 0)
            api_fail(problem, problem->code, field, "in '%s', %s", field, error.message);
    }
    free(text.text);
    return request->puzzle != NULL;
}

static bool read_spelled_board(struct api_request *request, const taquin_read_options *options,
                               struct api_problem *problem) {
    struct spelling board = {0};
    taquin_error error;
    bool is_spelled = request->record || !request->operation->body_field ||
                      spelling_read(&board, &request->shared.board, "board", problem);
    if (request->record)
        request->puzzle = taquin_puzzle_read_record(request->record, options, &error);
    else if (!request->operation->body_field)
        request->puzzle = taquin_puzzle_solved(options, &error);
    else if (is_spelled)
        request->puzzle = taquin_puzzle_read(&board.board, options, &error);
    free(board.storage);
    return request->puzzle || (is_spelled && api_fail_as(problem, &error));
}

static bool check_one_source(const struct api_request *request, struct api_problem *problem) {
    const struct api_shared_fields *shared = &request->shared;
    int sources = text_is_given(&shared->board) + text_is_given(&shared->scramble) +
                  (shared->from_solution != 0);
    if (request->record && sources > 0)
        return api_fail(problem, API_INVALID_FIELD, "board",
                        "the input has boards of its own, so a flag cannot give one too");
    if (request->record) return true;
    if (sources > 1)
        return api_fail(problem, API_INVALID_FIELD,
                        shared->from_solution ? "from_solution" : "scramble",
                        "give only one of 'board', 'scramble' and 'from_solution'");
    if (sources == 0 && request->operation->body_field)
        return api_fail(problem, API_INVALID_FIELD, "board",
                        "'board' is missing: send it as the body, or as a field of a JSON request");
    return true;
}

bool request_read_puzzle(struct api_request *request, const taquin_budget *budget,
                         struct api_problem *problem) {
    const struct api_shared_fields *shared = &request->shared;
    taquin_read_options options;
    struct spelling goal = {0};
    bool is_read = (request->record || check_one_source(request, problem)) &&
                   request_read_options(request, &options, &goal, problem);
    options.budget = budget;
    bool is_of_moves = shared->from_solution || text_is_given(&shared->scramble);
    if (is_read && request->record)
        is_read =
            read_spelled_board(request, &options, problem) && check_one_source(request, problem);
    else if (is_read && is_of_moves)
        is_read = read_board_of_moves(request, &options, problem);
    else if (is_read)
        is_read = read_spelled_board(request, &options, problem);
    free(goal.storage);
    if (!is_read) return false;
    const taquin_puzzle *puzzle = request->puzzle;
    request->size.cells = (size_t)puzzle_cells(puzzle);
    if (!taquin_puzzle_is_numeric(puzzle))
        for (int tile = 0; tile < puzzle_cells(puzzle); tile++)
            request->size.text_bytes += strlen(taquin_puzzle_label(puzzle, tile));
    /* Spelling no moves checks that the notation suits the labels. */
    if (!taquin_puzzle_repeats_labels(puzzle)) return true;
    taquin_style style = request_style(request);
    taquin_error error;
    char *no_moves = taquin_moves_write(puzzle, NULL, 0, 0, &style, &error);
    bool suits = no_moves != NULL;
    free(no_moves);
    return suits || api_fail_as(problem, &error);
}

bool check_reply_cells(const struct api_request *request, const char *field, double cells,
                       struct api_problem *problem) {
    int64_t limit = request->service->limits.max_reply_cells;
    if (limit == TAQUIN_UNLIMITED || cells <= (double)limit) return true;
    return api_fail(problem, API_LIMIT_EXCEEDED, field,
                    "with this '%s' the reply would hold at least %.0f cells; the limit is %lld",
                    field, cells, (long long)limit);
}

/* A staged solution, the longest kind, has under 1.5 steps for each cell and each cell of a row and
 * a column. */
size_t most_steps(const taquin_puzzle *puzzle) {
    size_t sides = (size_t)taquin_puzzle_width(puzzle) + (size_t)taquin_puzzle_height(puzzle);
    return 3 * (size_t)puzzle_cells(puzzle) * sides / 2;
}

/* ---- Moves ----------------------------------------------------------------------------------- */

bool moves_append(struct text_buffer *text, const struct api_text *value, const char *field,
                  struct api_problem *problem) {
    struct text_sink sink = text_sink_of_buffer(text);
    sink_put(sink, value->json ? "" : value->text.start, value->text.bytes);
    size_t count = 0;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, value->json) {
        char digits[DECIMAL_BYTES];
        const char *move = json_label(item, digits);
        count++;
        if (!move)
            return api_fail(problem, API_INVALID_MOVES, field,
                            "item %zu of '%s' must be a string or a whole number", count, field);
        label_write_quoted(span_of(move), sink);
        sink_puts(sink, " ");
    }
    return !text->lacks_memory || api_fail_no_memory(problem);
}

bool request_keep_moves(struct api_request *request, int64_t max_count, const taquin_budget *budget,
                        struct api_problem *problem) {
    const struct api_text *value = &request->shared.moves;
    if (!text_is_given(value)) return true;
    /* A text is counted before it is copied, so that fewer copies of it exist at once. */
    if (value->json && !moves_append(&request->moves, value, "moves", problem)) return false;
    struct span text =
        value->json ? (struct span){request->moves.text, request->moves.bytes} : value->text;
    taquin_style style = request_style(request);
    taquin_error error;
    int64_t count = taquin_moves_count(request->puzzle, text.start, text.bytes, &style,
                                       (size_t)max_count, budget, &error);
    if (count < 0) return api_fail_as(problem, &error);
    request->size.text_bytes += text.bytes;
    request->size.steps += (size_t)count;
    return value->json || moves_append(&request->moves, value, "moves", problem);
}

taquin_moves *request_parse_moves(const struct api_request *request, const taquin_budget *budget,
                                  struct api_problem *problem) {
    struct reading_budget reading;
    taquin_style style = request_style(request);
    taquin_error error;
    taquin_moves *moves = taquin_moves_read_within(
        request->puzzle, request->moves.text, request->moves.bytes, &style, SIZE_MAX,
        reading_budget_start(&reading, request->service, budget), &error);
    if (!moves) api_fail_as(problem, &error);
    return moves;
}
