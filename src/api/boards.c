#include "api/boards.h"

#include <stdlib.h>
#include <string.h>

const struct api_field BOARD_FIELD = {"board", API_BOARD, "the board, in any spelling", NULL};
const struct api_field GOAL_FIELD = {
    "goal", API_BOARD, "blank-last (default), blank-first, snail, or a board, which may hold ?",
    NULL};
const struct api_field WIDTH_FIELD = {"width", API_INTEGER, "the number of columns", NULL};
const struct api_field HEIGHT_FIELD = {"height", API_INTEGER, "the number of rows", NULL};
const struct api_field BLANK_FIELD = {"blank", API_TEXT,
                                      "the blank's label, if it is not a usual one", NULL};
const struct api_field NOTATION_FIELD = {"notation", API_CHOICE,
                                         "how moves are written (default nesw)",
                                         (const char *const[]){"nesw", "udlr", "tiles", NULL}};
const struct api_field MOVER_FIELD = {"mover", API_CHOICE,
                                      "whose direction a letter gives (default blank)",
                                      (const char *const[]){"blank", "tile", NULL}};
const struct api_field RUN_LENGTH_FIELD = {"run_length", API_BOOLEAN, "write EEES as E3S", NULL};
const struct api_field METRIC_FIELD = {"metric", API_CHOICE,
                                       "multi counts a straight slide once (default single)",
                                       (const char *const[]){"single", "multi", NULL}};
const struct api_field MAX_MOVES_FIELD = {"max_moves", API_INTEGER, "accept no longer solution",
                                          NULL};
const struct api_field ROUTE_FIELD = {"route", API_BOOLEAN, "give every board on the way", NULL};

const char *const STATUS_NAMES[] = {[TAQUIN_SOLVED] = "solved",
                                    [TAQUIN_UNSOLVABLE] = "unsolvable",
                                    [TAQUIN_EXCEEDS_MAX_MOVES] = "exceeds_max_moves",
                                    [TAQUIN_UNDECIDED] = "undecided"};

/* The cells of a JSON list, with room after them for those that are numbers. */
struct cell_list {
    const char **cells;
    char (*digits)[NUMBER_TEXT_BYTES];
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

bool spelling_read(struct spelling *spelling, const struct value *value, const char *field,
                   struct api_problem *problem) {
    *spelling = (struct spelling){{.text = value->text, .text_bytes = value->text_bytes}, NULL};
    if (!value->json) return true;
    taquin_spelling *board = &spelling->board;
    board->cell_count = (size_t)cJSON_GetArraySize(value->json);
    bool has_rows = cJSON_IsArray(value->json->child);
    if (has_rows && !measure_rows(value->json, field, board, problem)) return false;
    spelling->storage = malloc(board->cell_count * (sizeof(char *) + NUMBER_TEXT_BYTES) + 1);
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

static bool read_sides(const struct api_request *request, const struct fields *fields,
                       taquin_read_options *options, struct api_problem *problem) {
    int64_t limit = request->service->limits.max_side;
    if (limit < 0 || limit > TAQUIN_MAX_SIDE) limit = TAQUIN_MAX_SIDE;
    int64_t width = 0;
    int64_t height = 0;
    if (!fields_bounded(fields, &WIDTH_FIELD, 2, limit, &width, problem) ||
        !fields_bounded(fields, &HEIGHT_FIELD, 2, limit, &height, problem))
        return false;
    options->width = (int)width;
    options->height = (int)height;
    options->max_side = (int)limit;
    return true;
}

bool read_puzzle(struct api_request *request, const struct fields *fields,
                 struct api_problem *problem) {
    const struct value *board = fields_get(fields, &BOARD_FIELD);
    const struct value *goal = fields_get(fields, &GOAL_FIELD);
    const struct value *blank = fields_get(fields, &BLANK_FIELD);
    if (!board && request->operation->text_field)
        return api_fail(problem, API_INVALID_FIELD, "board",
                        "'board' is missing: send it as the body, or as a field of a JSON request");
    struct spelling spellings[2] = {0};
    taquin_read_options options = TAQUIN_READ_OPTIONS_INIT;
    options.budget = fields->budget;
    options.goal = goal ? &spellings[1].board : NULL;
    options.blank = blank ? blank->text : NULL;
    if (read_sides(request, fields, &options, problem) &&
        (!board || spelling_read(&spellings[0], board, "board", problem)) &&
        (!goal || spelling_read(&spellings[1], goal, "goal", problem))) {
        taquin_error error;
        request->puzzle = !board ? taquin_puzzle_solved(&options, &error)
                          : board->record
                              ? taquin_puzzle_read_record(board->record, &options, &error)
                              : taquin_puzzle_read(&spellings[0].board, &options, &error);
        if (!request->puzzle) api_fail_as(problem, &error);
    }
    free(spellings[0].storage);
    free(spellings[1].storage);
    if (!request->puzzle) return false;
    request->size.cells = (size_t)puzzle_cells(request->puzzle);
    for (int tile = 0;
         !taquin_puzzle_is_numeric(request->puzzle) && tile < (int)request->size.cells; tile++)
        request->size.text_bytes += strlen(taquin_puzzle_label(request->puzzle, tile));
    return fields_number(fields, &NOTATION_FIELD, TAQUIN_NESW) != TAQUIN_TILES ||
           !taquin_puzzle_repeats_labels(request->puzzle) ||
           api_fail(problem, API_INVALID_FIELD, "notation",
                    "labels repeat on this board, so they cannot name moves; use nesw or udlr");
}

taquin_style read_style(const struct fields *fields) {
    taquin_style style = TAQUIN_STYLE_INIT;
    style.notation = (taquin_notation)fields_number(fields, &NOTATION_FIELD, style.notation);
    style.mover = (taquin_mover)fields_number(fields, &MOVER_FIELD, style.mover);
    style.run_length = fields_number(fields, &RUN_LENGTH_FIELD, false);
    return style;
}

void set_time_limit(struct api_request *request, int64_t wanted_ms) {
    int64_t limit_ms = request->service->limits.max_time_limit_ms;
    request->time_limit_ms = limit_ms >= 0 && limit_ms < wanted_ms ? limit_ms : wanted_ms;
}

bool read_time_limit(struct api_request *request, const struct fields *fields,
                     const struct api_field *field, int64_t default_ms,
                     struct api_problem *problem) {
    int64_t limit_ms = request->service->limits.max_time_limit_ms;
    set_time_limit(request, default_ms);
    return fields_bounded(fields, field, 0, limit_ms, &request->time_limit_ms, problem);
}

bool check_reply_cells(const struct api_request *request, const char *field, double cells,
                       struct api_problem *problem) {
    int64_t limit = request->service->limits.max_reply_cells;
    return limit < 0 || cells <= (double)limit ||
           api_fail(problem, API_LIMIT_EXCEEDED, field,
                    "with this '%s' the reply would hold at least %.0f cells; the limit is %lld",
                    field, cells, (long long)limit);
}

/* A staged solution, the longest kind, has under 1.5 steps for each cell and each cell of a row and
 * a column. */
size_t most_steps(const taquin_puzzle *puzzle) {
    size_t sides = (size_t)taquin_puzzle_width(puzzle) + (size_t)taquin_puzzle_height(puzzle);
    return 3 * (size_t)puzzle_cells(puzzle) * sides / 2;
}

void write_if_known(struct writer *writer, const char *key, int64_t number) {
    if (number == TAQUIN_UNKNOWN)
        write_raw(writer, key, "null", 4);
    else
        write_integer(writer, key, number);
}

void write_path(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                taquin_path path, const taquin_style *style) {
    writer_note(writer, path_spell(puzzle, path, style, write_string_begin(writer, key)));
    write_string_end(writer);
}

void write_label(struct writer *writer, const char *key, const taquin_puzzle *puzzle, int tile) {
    const char *label = taquin_puzzle_label(puzzle, tile);
    if (taquin_puzzle_is_numeric(puzzle))
        write_numeral(writer, key, label);
    else
        write_string(writer, key, label);
}

void write_board(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                 const uint16_t *tiles) {
    int width = taquin_puzzle_width(puzzle);
    int cells = puzzle_cells(puzzle);
    write_open(writer, key, '[');
    for (int first = 0; first < cells && !writer_failed(writer); first += width) {
        write_open(writer, NULL, '[');
        for (int cell = first; cell < first + width; cell++)
            if (!tiles && taquin_puzzle_is_free_cell(puzzle, cell))
                write_string(writer, NULL, "?");
            else
                write_label(writer, NULL, puzzle, tiles ? tiles[cell] : cell);
        write_close(writer, ']');
    }
    write_close(writer, ']');
}

void write_position(struct writer *writer, const char *key, const taquin_puzzle *puzzle, int cell) {
    write_open(writer, key, '[');
    write_integer(writer, NULL, cell / taquin_puzzle_width(puzzle));
    write_integer(writer, NULL, cell % taquin_puzzle_width(puzzle));
    write_close(writer, ']');
}

void write_shape(struct writer *writer, const taquin_puzzle *puzzle) {
    write_integer(writer, "width", taquin_puzzle_width(puzzle));
    write_integer(writer, "height", taquin_puzzle_height(puzzle));
    if (!taquin_puzzle_ignored(puzzle, 0)) return;
    write_open(writer, "ignored", '[');
    for (size_t i = 0; taquin_puzzle_ignored(puzzle, i); i++)
        write_string(writer, NULL, taquin_puzzle_ignored(puzzle, i));
    write_close(writer, ']');
}

void write_style(struct writer *writer, const taquin_style *style, taquin_metric metric) {
    write_string(writer, "notation", NOTATION_FIELD.choices[style->notation]);
    write_string(writer, "mover", MOVER_FIELD.choices[style->mover]);
    write_string(writer, "metric", METRIC_FIELD.choices[metric]);
}
