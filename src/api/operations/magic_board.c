/* /magic-board: the shortest operations that turn a start into a target. */
#include "api/reply.h"

#include <stdlib.h>

struct magic_request {
    struct api_request request;
    struct api_text operations;
    int64_t order;
    taquin_magic *magic;
    bool has_moves; /* to check */
    /* Once it has run: */
    taquin_magic_result *result;
    taquin_status status; /* the result's, unless that exceeds max_moves */
    bool moves_solve, moves_are_shortest;
};

/* Each place's tile, named by its place in the start. */
struct magic_tiles {
    uint8_t tiles[TAQUIN_MAGIC_CELLS];
};

static const struct magic_tiles START_TILES = {{0, 1, 2, 3, 4, 5, 6, 7}};

#define OWN(member) offsetof(struct magic_request, member)

/* The target is the board that a body or a file gives. The start holds for all of them, as a goal
 * does. */
static const struct api_field TARGET_FIELD = {"target", API_BOARD, SHARED(board),
                                              .help = "the eight labels to reach"};
static const struct api_field START_FIELD = {
    "start", API_BOARD, SHARED(goal), .help = "the eight labels to start from (default 1 to 8)"};
static const struct api_field ORDER_FIELD = {"order", API_CHOICE, OWN(order),
                                             .choices = LIST_OF("clockwise", "rows"),
                                             .help = "how a flat list lies on the two rows"};
static const struct api_field OPERATIONS_FIELD = {
    "operations", API_OBJECT, OWN(operations),
    .help = "other operations, such as {\"A\": [3,4,1,2,7,8,5,6]}"};
static const struct api_field MOVES_FIELD = {MOVES, .adds_lines = true,
                                             .help = "a sequence of operations to check"};

/* An operation is what it makes of the board 1 to 8, and so is read as a target. */
static bool read_operation(const cJSON *item, const taquin_magic_options *options,
                           taquin_magic_operation *operation, struct api_problem *problem) {
    if (strlen(item->string) != 1)
        return api_fail(problem, API_INVALID_FIELD, "operations",
                        "an operation's name must be one letter, not '%.40s'", item->string);
    operation->letter = item->string[0];
    struct api_text value = {span_of(cJSON_GetStringValue(item)),
                             cJSON_IsArray(item) ? item : NULL};
    taquin_magic_options plain = TAQUIN_MAGIC_OPTIONS_INIT;
    plain.start = &(taquin_spelling){.text = "12345678", .text_bytes = TAQUIN_MAGIC_CELLS};
    plain.order = options->order;
    plain.budget = options->budget;
    struct spelling spelling = {0};
    bool is_spelled =
        text_is_given(&value) && spelling_read(&spelling, &value, "operations", problem);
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

static bool read_operations(const struct api_text *value, taquin_magic_operation *operations,
                            taquin_magic_options *options, struct api_problem *problem) {
    if (!text_is_given(value)) return true;
    cJSON *parsed = value->json ? NULL : json_parse_object(value->text, NULL, NULL, problem);
    const cJSON *object = value->json ? value->json : parsed;
    if (!object)
        return api_fail(problem, API_INVALID_FIELD, "operations",
                        "'operations' must be a JSON object, not '%.*s'", QUOTE(value->text));
    options->operations = operations;
    options->operation_count = (size_t)cJSON_GetArraySize(object);
    bool is_read = true;
    const cJSON *item = object->child;
    for (int i = 0; is_read && item && i < TAQUIN_MAGIC_MAX_OPERATIONS; i++, item = item->next)
        is_read = read_operation(item, options, &operations[i], problem);
    cJSON_Delete(parsed);
    return is_read;
}

/* `options` lack only the start. */
static bool read_boards(struct magic_request *magic, taquin_magic_options options,
                        struct api_problem *problem) {
    const struct api_request *request = &magic->request;
    struct spelling target = {0};
    struct spelling start = {0};
    if (text_is_given(&request->shared.goal)) options.start = &start.board;
    if (spelling_read(&target, &request->shared.board, "target", problem) &&
        spelling_read(&start, &request->shared.goal, "start", problem)) {
        taquin_error error;
        magic->magic = request->record ? taquin_magic_read_record(request->record, &options, &error)
                                       : taquin_magic_read(&target.board, &options, &error);
        if (!magic->magic) api_fail_as(problem, &error);
    }
    free(target.storage);
    free(start.storage);
    return magic->magic != NULL;
}

static bool read_magic(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    struct magic_request *magic = (struct magic_request *)request;
    taquin_magic_operation operations[TAQUIN_MAGIC_MAX_OPERATIONS];
    taquin_magic_options options = TAQUIN_MAGIC_OPTIONS_INIT;
    options.budget = budget;
    options.order = (taquin_order)magic->order;
    if (!read_operations(&magic->operations, operations, &options, problem)) return false;
    if (!request->record && !text_is_given(&request->shared.board))
        return api_fail(
            problem, API_INVALID_FIELD, "target",
            "'target' is missing: send it as the body, or as a field of a JSON request");
    magic->has_moves = text_is_given(&request->shared.moves);
    if (magic->has_moves &&
        !moves_append(&request->moves, &request->shared.moves, "moves", problem))
        return false;
    options.moves = request->moves.text;
    options.moves_bytes = request->moves.bytes;
    if (!read_boards(magic, options, problem)) return false;
    /* Other operations need a table of their own. */
    request->needs_worker = options.operations != NULL;
    request->ignored = magic->magic->ignored;
    request->size.text_bytes = request->moves.bytes;
    for (int tile = 0; tile < TAQUIN_MAGIC_CELLS && !magic->magic->is_numeric; tile++)
        request->size.text_bytes += strlen(magic->magic->labels[tile]);
    return true;
}

static bool run_magic(struct api_request *request, const taquin_budget *budget,
                      struct api_problem *problem) {
    (void)budget;
    struct magic_request *asked = (struct magic_request *)request;
    const taquin_magic *magic = asked->magic;
    taquin_error error;
    asked->result = taquin_magic_solve(request->service->tables, magic, &error);
    if (!asked->result) return api_fail_as(problem, &error);
    int64_t max_moves = request->shared.max_moves;
    bool is_too_long = max_moves != API_ABSENT && (int64_t)asked->result->length > max_moves;
    asked->status = is_too_long ? TAQUIN_EXCEEDS_MAX_MOVES : asked->result->status;
    asked->moves_solve = memcmp(magic->reached, magic->target, sizeof magic->target) == 0;
    asked->moves_are_shortest = asked->moves_solve && magic->move_count == asked->result->length;
    request->is_lasting = true;
    request->outcome = asked->status == TAQUIN_SOLVED ? API_ANSWERED : API_NEGATIVE;
    return true;
}

static void write_flat(struct writer *writer, const char *key, const taquin_magic *magic,
                       const uint8_t *tiles) {
    write_open(writer, key, '[');
    for (int place = 0; place < TAQUIN_MAGIC_CELLS; place++) {
        if (magic->is_numeric)
            write_numeral(writer, NULL, magic->labels[tiles[place]]);
        else
            write_string(writer, NULL, magic->labels[tiles[place]]);
    }
    write_close(writer, ']');
}

static void write_magic_route(struct writer *writer, const taquin_magic *magic, const char *moves) {
    struct magic_tiles board = START_TILES;
    write_open(writer, "route", '[');
    write_flat(writer, NULL, magic, board.tiles);
    for (; *moves; moves++) {
        taquin_magic_apply(magic, *moves, board.tiles);
        write_flat(writer, NULL, magic, board.tiles);
    }
    write_close(writer, ']');
}

static void write_magic(const struct api_request *request, struct writer *writer) {
    const struct magic_request *asked = (const struct magic_request *)request;
    const taquin_magic_result *result = asked->result;
    write_string(writer, "status", STATUS_NAMES[asked->status]);
    if (asked->status == TAQUIN_EXCEEDS_MAX_MOVES)
        write_integer(writer, "lower_bound", (int64_t)result->length);
    if (asked->status == TAQUIN_SOLVED) {
        write_integer(writer, "length", (int64_t)result->length);
        write_string(writer, "moves", result->moves);
        if (request->shared.route) write_magic_route(writer, asked->magic, result->moves);
    }
    write_ignored(writer, request);
    if (!asked->has_moves) return;
    write_open(writer, "check", '{');
    write_boolean(writer, "solves", asked->moves_solve);
    write_boolean(writer, "optimal", asked->moves_are_shortest);
    write_flat(writer, "board", asked->magic, asked->magic->reached);
    write_close(writer, '}');
}

static void print_magic_route(struct text_sink out, const taquin_magic *magic, const char *moves) {
    struct magic_tiles board = START_TILES;
    for (size_t made = 0; made <= strlen(moves); made++) {
        if (made > 0) taquin_magic_apply(magic, moves[made - 1], board.tiles);
        for (int place = 0; place < TAQUIN_MAGIC_CELLS; place++) {
            print_label(out, magic->labels[board.tiles[place]]);
            sink_puts(out, place + 1 < TAQUIN_MAGIC_CELLS ? " " : "\n");
        }
    }
}

static bool print_magic(const struct api_request *request, const struct api_plain *plain) {
    const struct magic_request *asked = (const struct magic_request *)request;
    struct text_sink out = plain->answer;
    bool is_solved = asked->status == TAQUIN_SOLVED;
    if (is_solved && plain->part != API_ONLY_MOVES)
        print_integer(out, (int64_t)asked->result->length, "\n");
    if (!is_solved || plain->part != API_ONLY_LENGTH) {
        sink_puts(out, is_solved ? asked->result->moves : STATUS_NAMES[asked->status]);
        sink_puts(out, "\n");
    }
    if (is_solved && request->shared.route)
        print_magic_route(out, asked->magic, asked->result->moves);
    if (!asked->has_moves) return true;
    if (asked->moves_are_shortest)
        sink_puts(out, "the given moves are a shortest solution\n");
    else if (asked->moves_solve)
        sink_puts(out, "the given moves solve it, but are not shortest\n");
    else
        sink_puts(out, "the given moves do not solve it\n");
    return true;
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
    .body_field = &TARGET_FIELD,
    .reads_magic_boards = true,
    .has_parts = true,
    .columns = LIST_OF("status", "length", "moves", "lower_bound", "check.solves", "check.optimal"),
    .request_bytes = sizeof(struct magic_request),
    .read = read_magic,
    .run = run_magic,
    .write = write_magic,
    .print = print_magic,
    .release = release_magic,
};
