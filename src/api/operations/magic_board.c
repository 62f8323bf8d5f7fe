#include "api/boards.h"
#include "api/move_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INLINE_BYTES = 1024 };

static const struct api_field TARGET_FIELD = {"target", API_BOARD, "the eight labels to reach",
                                              NULL};
static const struct api_field START_FIELD = {
    "start", API_BOARD, "the eight labels to start from (default 1 to 8)", NULL};
static const struct api_field ORDER_FIELD = {"order", API_CHOICE,
                                             "how a flat board is read (default clockwise)",
                                             (const char *const[]){"clockwise", "rows", NULL}};
static const struct api_field OPERATIONS_FIELD = {
    "operations", API_OBJECT, "other operations, such as {\"A\": [3,4,1,2,7,8,5,6]}", NULL};
static const struct api_field MOVES_FIELD = {"moves", API_MOVES, "a sequence to check", NULL};

struct magic_request {
    struct api_request request;
    taquin_magic *magic;
    int64_t max_moves;
    bool wants_route;
    struct move_text moves;
};

struct board {
    uint8_t tiles[TAQUIN_MAGIC_CELLS];
};

static const struct board START = {{0, 1, 2, 3, 4, 5, 6, 7}};

static bool read_operation(const cJSON *item, taquin_magic_operation *operation,
                           struct api_problem *problem) {
    if (strlen(item->string) != 1)
        return api_fail(problem, API_INVALID_FIELD, "operations",
                        "an operation's name must be one letter, not '%.40s'", item->string);
    operation->letter = item->string[0];
    int count = 0;
    const cJSON *cell = cJSON_IsArray(item) ? item->child : NULL;
    for (; cell && count < TAQUIN_MAGIC_CELLS; cell = cell->next) {
        double value = cJSON_IsNumber(cell) ? cell->valuedouble : 0;
        if (value < 1 || value > TAQUIN_MAGIC_CELLS || value != (int)value) break;
        operation->result[count++] = (uint8_t)value;
    }
    return (count == TAQUIN_MAGIC_CELLS && !cell) ||
           api_fail(problem, API_INVALID_FIELD, "operations",
                    "operation %s must be a list of the numbers 1 to 8", item->string);
}

static bool read_operations(const struct value *value, taquin_magic_operation *operations,
                            taquin_magic_options *options, struct api_problem *problem) {
    if (!value) return true;
    options->operations = operations;
    options->operation_count = (size_t)cJSON_GetArraySize(value->json);
    const cJSON *item = value->json->child;
    for (int i = 0; item && i < TAQUIN_MAGIC_MAX_OPERATIONS; i++, item = item->next)
        if (!read_operation(item, &operations[i], problem)) return false;
    return true;
}

static bool read_magic(struct api_request *request, const struct fields *fields,
                       struct api_problem *problem) {
    struct magic_request *magic = (struct magic_request *)request;
    const struct value *target = fields_get(fields, &TARGET_FIELD);
    const struct value *start = fields_get(fields, &START_FIELD);
    const struct value *moves = fields_get(fields, &MOVES_FIELD);
    if (!target)
        return api_fail(
            problem, API_INVALID_FIELD, "target",
            "'target' is missing: send it as the body, or as a field of a JSON request");
    magic->max_moves = TAQUIN_UNLIMITED;
    magic->wants_route = fields_number(fields, &ROUTE_FIELD, false);
    struct spelling spellings[2] = {0};
    taquin_magic_operation operations[TAQUIN_MAGIC_MAX_OPERATIONS];
    taquin_magic_options options = TAQUIN_MAGIC_OPTIONS_INIT;
    options.start = start ? &spellings[1].board : NULL;
    options.order = (taquin_order)fields_number(fields, &ORDER_FIELD, options.order);
    if (fields_bounded(fields, &MAX_MOVES_FIELD, 0, TAQUIN_UNLIMITED, &magic->max_moves, problem) &&
        read_operations(fields_get(fields, &OPERATIONS_FIELD), operations, &options, problem) &&
        (!moves || move_text_read(&magic->moves, moves, problem)) &&
        spelling_read(&spellings[0], target, "target", problem) &&
        (!start || spelling_read(&spellings[1], start, "start", problem))) {
        taquin_error error;
        magic->magic = taquin_magic_read(&spellings[0].board, &options, &error);
        if (!magic->magic) api_fail_as(problem, &error);
    }
    free(spellings[0].storage);
    free(spellings[1].storage);
    request->needs_worker = options.operations || magic->moves.bytes > MAX_INLINE_BYTES;
    return magic->magic != NULL;
}

static void write_flat(struct writer *writer, const char *key, const taquin_magic *magic,
                       const struct board *board) {
    write_open(writer, key, '[');
    for (int place = 0; place < TAQUIN_MAGIC_CELLS; place++) {
        const char *label = magic->labels[board->tiles[place]];
        if (magic->is_numeric)
            write_raw(writer, NULL, label, strlen(label));
        else
            write_string(writer, NULL, label);
    }
    write_close(writer, ']');
}

static void write_route(struct writer *writer, const taquin_magic *magic, const char *moves) {
    struct board board = START;
    write_open(writer, "route", '[');
    write_flat(writer, NULL, magic, &board);
    for (; *moves; moves++) {
        taquin_magic_apply(magic, *moves, board.tiles);
        write_flat(writer, NULL, magic, &board);
    }
    write_close(writer, ']');
}

static bool write_check(struct writer *writer, const struct magic_request *request,
                        const taquin_magic_result *result, struct api_problem *problem) {
    const taquin_magic *magic = request->magic;
    struct board board = START;
    size_t count = 0;
    for (size_t i = 0; i < request->moves.bytes; i++) {
        char letter = request->moves.text[i];
        if (isspace((unsigned char)letter) || (letter && strchr(",\"[]", letter))) continue;
        if (!taquin_magic_apply(magic, letter, board.tiles))
            return api_fail(problem, API_INVALID_MOVES, "moves",
                            "'%c' (move %zu) is not one of the operations %s",
                            letter ? letter : '?', count + 1, magic->letters);
        count++;
    }
    bool solves = memcmp(board.tiles, magic->target, sizeof board.tiles) == 0;
    write_open(writer, "check", '{');
    write_boolean(writer, "solves", solves);
    write_boolean(writer, "optimal", solves && count == result->length);
    write_flat(writer, "board", magic, &board);
    write_close(writer, '}');
    return true;
}

static bool run_magic(const struct api_request *request, const taquin_budget *budget,
                      struct writer *writer, struct api_reply *reply, struct api_problem *problem) {
    (void)budget;
    const struct magic_request *asked = (const struct magic_request *)request;
    const taquin_magic *magic = asked->magic;
    taquin_error error;
    taquin_magic_result *result = taquin_magic_solve(request->service->tables, magic, &error);
    if (!result) return api_fail_as(problem, &error);
    bool is_too_long = asked->max_moves >= 0 && (int64_t)result->length > asked->max_moves;
    bool is_solved = result->status == TAQUIN_SOLVED && !is_too_long;
    write_string(writer, "status",
                 is_solved     ? "solved"
                 : is_too_long ? "exceeds_max_moves"
                               : "unsolvable");
    if (is_too_long) write_integer(writer, "lower_bound", (int64_t)result->length);
    if (is_solved) write_integer(writer, "length", (int64_t)result->length);
    if (is_solved) write_string(writer, "moves", result->moves);
    if (is_solved && asked->wants_route) write_route(writer, magic, result->moves);
    if (magic->ignored[0]) write_open(writer, "ignored", '[');
    for (const char *const *text = magic->ignored; *text; text++) write_string(writer, NULL, *text);
    if (magic->ignored[0]) write_close(writer, ']');
    bool is_checked = !asked->moves.text || write_check(writer, asked, result, problem);
    reply->outcome = is_solved ? API_ANSWERED : API_NEGATIVE;
    taquin_magic_result_free(result);
    return is_checked;
}

static void release_magic(struct api_request *request) {
    taquin_magic_free(((struct magic_request *)request)->magic);
    free(((struct magic_request *)request)->moves.text);
}

const struct api_operation MAGIC_BOARD_OPERATION = {
    .name = "magic-board",
    .summary = "Find the shortest operations that reach a target on the 2x4 magic board",
    .fields = (const struct api_field *const[]){&TARGET_FIELD, &START_FIELD, &ORDER_FIELD,
                                                &OPERATIONS_FIELD, &MAX_MOVES_FIELD, &ROUTE_FIELD,
                                                &MOVES_FIELD, NULL},
    .text_field = "target",
    .handler =
        &(struct api_handler){sizeof(struct magic_request), read_magic, run_magic, release_magic},
};
