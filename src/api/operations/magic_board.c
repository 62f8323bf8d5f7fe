/* /magic-board: its fields, and its reply. */
#include "api/operations/magic_board.h"

#include "api/boards.h"
#include "api/move_text.h"

#include <stdlib.h>
#include <string.h>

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

const struct magic_tiles MAGIC_START = {{0, 1, 2, 3, 4, 5, 6, 7}};

/* An operation is what it makes of the board 1 to 8, and so is read as a target. */
static bool read_operation(const cJSON *item, const taquin_magic_options *options,
                           taquin_magic_operation *operation, struct api_problem *problem) {
    if (strlen(item->string) != 1)
        return api_fail(problem, API_INVALID_FIELD, "operations",
                        "an operation's name must be one letter, not '%.40s'", item->string);
    operation->letter = item->string[0];
    const char *text = cJSON_GetStringValue(item);
    struct value value = {.text = text, .text_bytes = text ? strlen(text) : 0};
    if (cJSON_IsArray(item)) value.json = item;
    const taquin_spelling start = {.text = "12345678", .text_bytes = TAQUIN_MAGIC_CELLS};
    taquin_magic_options plain = TAQUIN_MAGIC_OPTIONS_INIT;
    plain.start = &start;
    plain.order = options->order;
    plain.budget = options->budget;
    struct spelling spelling = {0};
    bool is_spelled =
        (text || value.json) && spelling_read(&spelling, &value, "operations", problem);
    taquin_magic *magic = is_spelled ? taquin_magic_read(&spelling.board, &plain, NULL) : NULL;
    free(spelling.storage);
    if (!magic)
        return api_fail(problem, API_INVALID_FIELD, "operations",
                        "operation %s must be a board of the numbers 1 to 8", item->string);
    for (int cell = 0; cell < TAQUIN_MAGIC_CELLS; cell++)
        operation->result[cell] = (uint8_t)(magic->target[cell] + 1);
    taquin_magic_free(magic);
    return true;
}

static bool read_operations(const struct value *value, taquin_magic_operation *operations,
                            taquin_magic_options *options, struct api_problem *problem) {
    if (!value) return true;
    options->operations = operations;
    options->operation_count = (size_t)cJSON_GetArraySize(value->json);
    const cJSON *item = value->json->child;
    for (int i = 0; item && i < TAQUIN_MAGIC_MAX_OPERATIONS; i++, item = item->next)
        if (!read_operation(item, options, &operations[i], problem)) return false;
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
    magic->has_moves = moves != NULL;
    struct move_text move_text = {0};
    struct spelling spellings[2] = {0};
    taquin_magic_operation operations[TAQUIN_MAGIC_MAX_OPERATIONS];
    taquin_magic_options options = TAQUIN_MAGIC_OPTIONS_INIT;
    options.budget = fields->budget;
    options.start = start ? &spellings[1].board : NULL;
    options.order = (taquin_order)fields_number(fields, &ORDER_FIELD, options.order);
    if (fields_bounded(fields, &MAX_MOVES_FIELD, 0, TAQUIN_UNLIMITED, &magic->max_moves, problem) &&
        read_operations(fields_get(fields, &OPERATIONS_FIELD), operations, &options, problem) &&
        (!moves || move_text_read(&move_text, moves, problem)) &&
        spelling_read(&spellings[0], target, "target", problem) &&
        (!start || spelling_read(&spellings[1], start, "start", problem))) {
        options.moves = move_text.text;
        options.moves_bytes = move_text.bytes;
        taquin_error error;
        magic->magic = target->record ? taquin_magic_read_record(target->record, &options, &error)
                                      : taquin_magic_read(&spellings[0].board, &options, &error);
        if (!magic->magic) api_fail_as(problem, &error);
    }
    free(spellings[0].storage);
    free(spellings[1].storage);
    free(move_text.text);
    request->needs_worker = options.operations != NULL;
    for (int tile = 0; magic->magic && tile < TAQUIN_MAGIC_CELLS; tile++)
        request->size.text_bytes += strlen(magic->magic->labels[tile]);
    return magic->magic != NULL;
}

static void write_flat(struct writer *writer, const char *key, const taquin_magic *magic,
                       const struct magic_tiles *board) {
    write_open(writer, key, '[');
    for (int place = 0; place < TAQUIN_MAGIC_CELLS; place++) {
        const char *label = magic->labels[board->tiles[place]];
        if (magic->is_numeric)
            write_numeral(writer, NULL, label);
        else
            write_string(writer, NULL, label);
    }
    write_close(writer, ']');
}

static void write_route(struct writer *writer, const taquin_magic *magic, const char *moves) {
    struct magic_tiles board = MAGIC_START;
    write_open(writer, "route", '[');
    write_flat(writer, NULL, magic, &board);
    for (; *moves; moves++) {
        taquin_magic_apply(magic, *moves, board.tiles);
        write_flat(writer, NULL, magic, &board);
    }
    write_close(writer, ']');
}

static bool run_magic(struct api_request *request, const taquin_budget *budget,
                      struct api_problem *problem) {
    (void)budget;
    struct magic_request *magic = (struct magic_request *)request;
    taquin_error error;
    magic->result = taquin_magic_solve(request->service->tables, magic->magic, &error);
    if (!magic->result) return api_fail_as(problem, &error);
    bool is_too_long = magic->max_moves >= 0 && (int64_t)magic->result->length > magic->max_moves;
    magic->status = is_too_long ? TAQUIN_EXCEEDS_MAX_MOVES : magic->result->status;
    request->is_lasting = true;
    request->outcome = magic->status == TAQUIN_SOLVED ? API_ANSWERED : API_NEGATIVE;
    const taquin_magic *read = magic->magic;
    memcpy(magic->check.reached.tiles, read->reached, sizeof read->reached);
    magic->check.solves = memcmp(read->reached, read->target, sizeof read->target) == 0;
    magic->check.optimal = magic->check.solves && read->move_count == magic->result->length;
    return true;
}

static void write_magic(const struct api_request *request, struct writer *writer) {
    const struct magic_request *asked = (const struct magic_request *)request;
    const taquin_magic *magic = asked->magic;
    const taquin_magic_result *result = asked->result;
    write_string(writer, "status", STATUS_NAMES[asked->status]);
    if (asked->status == TAQUIN_EXCEEDS_MAX_MOVES)
        write_integer(writer, "lower_bound", (int64_t)result->length);
    if (asked->status == TAQUIN_SOLVED) {
        write_integer(writer, "length", (int64_t)result->length);
        write_string(writer, "moves", result->moves);
        if (asked->wants_route) write_route(writer, magic, result->moves);
    }
    if (magic->ignored[0]) write_open(writer, "ignored", '[');
    for (const char *const *text = magic->ignored; *text; text++) write_string(writer, NULL, *text);
    if (magic->ignored[0]) write_close(writer, ']');
    if (!asked->has_moves) return;
    write_open(writer, "check", '{');
    write_boolean(writer, "solves", asked->check.solves);
    write_boolean(writer, "optimal", asked->check.optimal);
    write_flat(writer, "board", magic, &asked->check.reached);
    write_close(writer, '}');
}

static void release_magic(struct api_request *request) {
    taquin_magic_free(((struct magic_request *)request)->magic);
    taquin_magic_result_free(((struct magic_request *)request)->result);
}

const struct api_operation MAGIC_BOARD_OPERATION = {
    .name = "magic-board",
    .summary = "Find the shortest operations that reach a target on the 2x4 magic board",
    .fields = (const struct api_field *const[]){&TARGET_FIELD, &START_FIELD, &ORDER_FIELD,
                                                &OPERATIONS_FIELD, &MAX_MOVES_FIELD, &ROUTE_FIELD,
                                                &MOVES_FIELD, NULL},
    .text_field = "target",
    .handler = &(struct api_handler){.request_bytes = sizeof(struct magic_request),
                                     .read = read_magic,
                                     .run = run_magic,
                                     .write = write_magic,
                                     .release = release_magic},
};
