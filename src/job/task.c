#include "job/task.h"

#include "api/operations/solve_reply.h"
#include "division/stored_result.h"

#include <stdlib.h>

/* JSON cannot say "none" for a time limit. In mode optimal, that is the default of a job. */
#define CENTURY_MS INT64_C(3155760000000)
enum { BLANK_NAME_BYTES = 24 };

/* Whether the board's numbers alone give its goal. */
static bool has_default_goal(const taquin_puzzle *puzzle) {
    int last = puzzle_cells(puzzle) - 1;
    bool is_default = taquin_puzzle_is_numeric(puzzle) && !taquin_puzzle_leaves_room(puzzle) &&
                      taquin_puzzle_blank_tile(puzzle) == last;
    char digits[DECIMAL_BYTES];
    for (int tile = 0; tile < last && is_default; tile++)
        is_default = strcmp(taquin_puzzle_label(puzzle, tile), decimal_of(tile + 1, digits)) == 0;
    return is_default;
}

static void write_settings(struct writer *writer, const struct api_request *request) {
    const struct api_field *const *fields = request->operation->fields;
    for (int index = 0; fields[index]; index++) {
        const struct api_field *field = fields[index];
        bool is_setting = field->type == API_CHOICE || field->type == API_INTEGER;
        if (!is_setting || field->limit == API_SIDE_LIMIT) continue;
        int64_t value = *(const int64_t *)((const char *)request + field->offset);
        if (value == field->fallback) continue;
        if (field->choices)
            write_string(writer, field->name, field->choices[value]);
        else if (value != TAQUIN_UNLIMITED)
            write_integer(writer, field->name, value);
        else if (((const struct solve_request *)request)->mode != TAQUIN_OPTIMAL)
            write_integer(writer, field->name, CENTURY_MS);
    }
    if (request->moves.text) write_string(writer, "moves", request->moves.text);
}

static bool reads_back(const struct api_request *request, struct span line) {
    struct api_answer refusal = {0};
    struct api_request *again = api_call_read(request->service, NULL, line, NULL, &refusal);
    bool is_same =
        again && puzzle_fingerprint(again->puzzle) == puzzle_fingerprint(request->puzzle);
    api_request_free(again);
    free(refusal.json);
    return is_same;
}

/* Writes a label for the blank that no tile has. Left unnamed, it could be taken for a tile "0". */
static void name_blank(const taquin_puzzle *puzzle, char name[BLANK_NAME_BYTES]) {
    for (int number = 0, tile = 0; tile < puzzle_cells(puzzle); number++) {
        snprintf(name, BLANK_NAME_BYTES, "blank%d", number);
        tile = 0;
        while (tile < puzzle_cells(puzzle) &&
               strcasecmp(taquin_puzzle_label(puzzle, tile), name) != 0)
            tile++;
    }
}

/* As write_board, with that name for the blank. */
static void write_rows(struct writer *writer, const char *key, const taquin_puzzle *puzzle,
                       const uint16_t *tiles, const char *blank) {
    int width = taquin_puzzle_width(puzzle);
    write_open(writer, key, '[');
    for (int cell = 0; cell < puzzle_cells(puzzle); cell++) {
        int tile = tiles ? tiles[cell] : cell;
        const char *label =
            tile == taquin_puzzle_blank_tile(puzzle) ? blank : taquin_puzzle_label(puzzle, tile);
        if (cell % width == 0) write_open(writer, NULL, '[');
        write_string(writer, NULL,
                     !tiles && taquin_puzzle_is_free_cell(puzzle, cell) ? "?" : label);
        if (cell % width == width - 1) write_close(writer, ']');
    }
    write_close(writer, ']');
}

void task_restate(const struct api_request *request, struct text_sink out) {
    const taquin_puzzle *puzzle = request->puzzle;
    bool is_usual = has_default_goal(puzzle);
    struct writer writer = {0};
    write_open(&writer, NULL, '{');
    write_string(&writer, "op", request->operation->name);
    if (is_usual) {
        api_print_board(write_string_begin(&writer, "board"), puzzle, taquin_puzzle_tiles(puzzle),
                        NULL);
        write_string_end(&writer);
    } else {
        char blank[BLANK_NAME_BYTES] = "0";
        if (!taquin_puzzle_is_numeric(puzzle)) name_blank(puzzle, blank);
        write_rows(&writer, "board", puzzle, taquin_puzzle_tiles(puzzle), blank);
        write_rows(&writer, "goal", puzzle, NULL, blank);
        write_string(&writer, "blank", blank);
    }
    write_settings(&writer, request);
    write_close(&writer, '}');
    struct span line = {writer.text, writer.bytes};
    if (!writer_failed(&writer) && (is_usual || reads_back(request, line)))
        sink_put(out, line.start, line.bytes);
    free(writer.text);
}

enum task_kind task_kind_of(const struct api_request *request) {
    const char *name = request->operation->name;
    if (strcmp(name, "solve") != 0 && strcmp(name, "hint") != 0) return TASK_OTHER;
    taquin_solve_options options = solve_options_of((const struct solve_request *)request);
    if (options.mode == TAQUIN_STAGED) return TASK_OTHER;
    bool asks_more = options.hint || options.max_solutions > 0 || options.max_nodes > 0;
    return options.mode == TAQUIN_OPTIMAL && !asks_more ? TASK_PROOF : TASK_SEARCH;
}

bool task_question(const struct api_request *request, struct proof_question *question,
                   struct api_problem *problem) {
    taquin_solve_options options = solve_options_of((const struct solve_request *)request);
    *question = (struct proof_question){.tables = request->service->tables,
                                        .puzzle = request->puzzle,
                                        .metric = options.metric,
                                        .max_moves = options.max_moves};
    if (request->moves.text) question->moves = request_parse_moves(request, NULL, problem);
    return !request->moves.text || question->moves;
}

void task_question_free(struct proof_question *question) {
    taquin_moves_free((taquin_moves *)question->moves);
    question->moves = NULL;
}
