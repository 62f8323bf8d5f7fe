/* /scramble: deals boards. */
#include "api/reply.h"
#include "app/csv.h"

#include "runtime/clock.h"
#include "text/cell.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_SEED_BYTES = 256 };
/* Dealing so many cells in all, with no length or scatter, takes microseconds. */
enum { MAX_QUICK_CELLS = 1024 };
/* With as_moves: up to so many cells a shortest solution is quick to find, and above that the
 * search has so many nodes for each cell. */
enum { MAX_PROVEN_CELLS = 12, NODES_PER_CELL = 8000, MAX_NODES = 2000000 };

struct scramble_request {
    struct api_request request;
    int64_t count, length, scatter, blank_home, solvable, as_moves;
    struct api_text given_seed;
    char seed[MAX_SEED_BYTES + 1];
    char *blank; /* how to print the blank, if the usual mark is also a tile's label; or NULL */
    /* Once it has run: */
    taquin_deal *deal;
    taquin_deal_end end;
    size_t dealt;             /* the boards that are answered */
    struct text_buffer moves; /* with as_moves: those of each board, each followed by a 0 */
};

#define OWN(member) offsetof(struct scramble_request, member)

static const struct api_field COUNT_FIELD = {"count",
                                             API_INTEGER,
                                             OWN(count),
                                             .fallback = 1,
                                             .least = 1,
                                             .limit = API_COUNT_LIMIT,
                                             .help = "how many different boards to deal"};
static const struct api_field SEED_FIELD = {
    "seed", API_TEXT, OWN(given_seed),
    .help = "the same seed deals the same boards (default random)"};
static const struct api_field LENGTH_FIELD = {
    "length",   API_INTEGER, OWN(length),
    API_ABSENT, .least = 1,  .help = "the exact length of each board's shortest solution"};
static const struct api_field SCATTER_FIELD = {
    "scatter",  API_INTEGER, OWN(scatter),
    API_ABSENT, .least = 1,  .help = "the exact scatter, in place of a length; quick on any size"};
static const struct api_field TIME_LIMIT_FIELD = {TIME_LIMIT, .fallback = TAQUIN_LONG_TIME_LIMIT_MS,
                                                  .help = "the time for all the boards"};
static const struct api_field BLANK_HOME_FIELD = {"blank_home", API_BOOLEAN, OWN(blank_home),
                                                  .help = "leave the blank in its goal cell"};
static const struct api_field SOLVABLE_FIELD = {"solvable", API_BOOLEAN, OWN(solvable),
                                                .fallback = true,
                                                .help = "false deals unsolvable boards"};
static const struct api_field AS_MOVES_FIELD = {
    "as_moves", API_BOOLEAN, OWN(as_moves),
    .help = "give each board as moves that make it from the goal"};

static bool read_seed(struct scramble_request *scramble, struct api_problem *problem) {
    struct span seed = scramble->given_seed.text;
    if (seed.bytes > MAX_SEED_BYTES)
        return api_fail(problem, API_LIMIT_EXCEEDED, "seed", "'seed' is %zu bytes; the limit is %d",
                        seed.bytes, MAX_SEED_BYTES);
    if (seed.start) {
        memcpy(scramble->seed, seed.start, seed.bytes);
        return true;
    }
    uint64_t random = 0;
    if (getentropy(&random, sizeof random) != 0)
        return api_fail(problem, API_INTERNAL, NULL,
                        "the system has no random numbers; give 'seed'");
    snprintf(scramble->seed, sizeof scramble->seed, "%016" PRIx64, random);
    return true;
}

/* Whether a tile has a label that would be read as the blank. */
static bool has_tile_like_blank(const taquin_puzzle *puzzle) {
    for (int tile = 0; tile < puzzle_cells(puzzle); tile++) {
        struct cell cell = cell_of(span_of(taquin_puzzle_label(puzzle, tile)));
        if (tile != taquin_puzzle_blank_tile(puzzle) && cell_is_blank(&cell)) return true;
    }
    return false;
}

static bool read_scramble(struct api_request *request, const taquin_budget *budget,
                          struct api_problem *problem) {
    struct scramble_request *scramble = (struct scramble_request *)request;
    if (scramble->as_moves && !scramble->solvable)
        return api_fail(problem, API_INVALID_FIELD, "as_moves",
                        "no moves make an unsolvable board, so 'as_moves' needs 'solvable'");
    if (!read_seed(scramble, problem) || !request_read_puzzle(request, budget, problem))
        return false;
    if (request->shared.blank.text.start && has_tile_like_blank(request->puzzle)) {
        scramble->blank = strdup(request->shared.blank.text.start);
        if (!scramble->blank) return api_fail_no_memory(problem);
    }
    double cells = (double)scramble->count * (double)request->size.cells;
    bool searches =
        scramble->length != API_ABSENT || scramble->scatter != API_ABSENT || scramble->as_moves;
    request->needs_worker = searches || cells > MAX_QUICK_CELLS;
    /* Plain boards are printed as they are dealt, so there may be any number. */
    if (request->is_plain) return true;
    if (!check_reply_cells(request, "count", cells, problem)) return false;
    /* The boards dealt, and for each its key in a set, take less than so many steps would. */
    request->size.steps = (size_t)(cells / 2) + 4 * (size_t)scramble->count;
    if (scramble->as_moves)
        request->size.steps += most_steps(request->puzzle) * (1 + (size_t)scramble->count);
    return true;
}

/* ---- Boards as moves ------------------------------------------------------------------------- */

/* Spells short moves that make a board from the goal. They depend on no clock and no table: on a
 * small board they are the first of the shortest, and else the result of counted work without
 * tables. False if the budget ends first, or when out of memory. */
static bool spell_as_moves(const struct scramble_request *scramble, const uint16_t *tiles,
                           const taquin_budget *budget, struct text_sink out) {
    const struct api_request *request = &scramble->request;
    taquin_solve_options options = TAQUIN_SOLVE_OPTIONS_INIT;
    options.metric = (taquin_metric)request->shared.metric;
    options.budget = budget;
    bool is_small =
        request->size.cells <= MAX_PROVEN_CELLS && !taquin_puzzle_leaves_room(request->puzzle);
    int64_t nodes = (int64_t)request->size.cells * NODES_PER_CELL;
    if (is_small) {
        options.mode = TAQUIN_OPTIMAL;
        options.max_solutions = 1;
    } else {
        options.max_nodes = nodes < MAX_NODES ? nodes : MAX_NODES;
    }
    taquin_puzzle *board = taquin_puzzle_with_tiles(request->puzzle, tiles, NULL);
    taquin_result *result =
        board ? taquin_solve(is_small ? request->service->tables : NULL, board, &options, NULL)
              : NULL;
    bool is_solved = result && result->status == TAQUIN_SOLVED && (is_small || result->repeatable);
    size_t count = is_solved ? result->path.count : 0;
    uint8_t *steps = is_solved ? malloc(count + 1) : NULL;
    /* Going back, each step is the opposite one: north and south differ by 2, as do east and west.
     */
    for (size_t i = 0; steps && i < count; i++) steps[i] = result->path.steps[count - 1 - i] ^ 2;
    bool is_spelled =
        steps && print_path(out, request, request->puzzle, (taquin_path){steps, count}, "");
    free(steps);
    taquin_result_free(result);
    taquin_puzzle_free(board);
    return is_spelled;
}

/* ---- Dealing --------------------------------------------------------------------------------- */

/* One run of a request. */
struct dealing {
    struct scramble_request *scramble;
    const taquin_budget *budget;
    int64_t start_ms;
    bool has_failed; /* a board's moves were not found, or the output cannot be written */
};

/* Appends a board's moves, and a 0, to the request's. */
static void add_moves(struct dealing *dealing, const uint16_t *tiles) {
    taquin_budget left = *dealing->budget;
    int64_t spent_ms = clock_now_ms() - dealing->start_ms;
    /* A plain deal may be endless, so there each board has the whole time. */
    if (left.time_limit_ms != TAQUIN_UNLIMITED && !dealing->scramble->request.is_plain)
        left.time_limit_ms = spent_ms < left.time_limit_ms ? left.time_limit_ms - spent_ms : 0;
    struct text_sink moves = text_sink_of_buffer(&dealing->scramble->moves);
    dealing->has_failed =
        !spell_as_moves(dealing->scramble, tiles, &left, moves) || !sink_put(moves, "", 1);
}

/* The next command needs the goal, unless that is the default one. */
static bool has_goal_column(const struct api_request *request) {
    return text_is_given(&request->shared.goal) || text_is_given(&request->shared.blank);
}

static void print_csv_header(const struct scramble_request *scramble, struct text_sink out) {
    sink_puts(out, has_goal_column(&scramble->request) ? "board,goal,seed" : "board,seed");
    if (scramble->length != API_ABSENT) sink_puts(out, ",length");
    if (scramble->scatter != API_ABSENT) sink_puts(out, ",scatter");
    sink_puts(out, scramble->as_moves ? ",moves,error\n" : ",error\n");
}

static void print_csv_board(const struct scramble_request *scramble, const uint16_t *tiles,
                            struct text_sink out) {
    struct text_buffer board = {0};
    api_print_board(text_sink_of_buffer(&board), scramble->request.puzzle, tiles, scramble->blank);
    csv_put_text(out, (struct span){board.text, board.bytes}, ",");
    free(board.text);
}

static void print_csv_row(const struct scramble_request *scramble, const uint16_t *tiles,
                          struct text_sink out) {
    if (scramble->dealt == 0) print_csv_header(scramble, out);
    print_csv_board(scramble, tiles, out);
    /* The request's own board is the goal. */
    if (has_goal_column(&scramble->request))
        print_csv_board(scramble, taquin_puzzle_tiles(scramble->request.puzzle), out);
    csv_put_text(out, span_of(scramble->seed), "");
    if (scramble->length != API_ABSENT) sink_printf(out, ",%" PRId64, scramble->length);
    if (scramble->scatter != API_ABSENT) sink_printf(out, ",%" PRId64, scramble->scatter);
    if (scramble->as_moves) sink_puts(out, ",");
    if (scramble->as_moves) csv_put_text(out, span_of(scramble->moves.text), "");
    sink_puts(out, ",");
}

static void print_dealt(void *context, const uint16_t *tiles) {
    struct dealing *dealing = context;
    struct scramble_request *scramble = dealing->scramble;
    const struct api_plain *plain = scramble->request.plain;
    scramble->moves.bytes = 0;
    if (scramble->as_moves && !dealing->has_failed) add_moves(dealing, tiles);
    if (dealing->has_failed) return;
    if (plain->part == API_CSV_ROWS)
        print_csv_row(scramble, tiles, plain->answer);
    else if (scramble->as_moves)
        sink_puts(plain->answer, scramble->moves.text);
    else
        api_print_board(plain->answer, scramble->request.puzzle, tiles, scramble->blank);
    dealing->has_failed = !sink_puts(plain->answer, "\n");
    scramble->dealt++;
}

static bool run_scramble(struct api_request *request, const taquin_budget *budget,
                         struct api_problem *problem) {
    static const enum api_outcome OUTCOMES[] = {
        [TAQUIN_DEALT_ALL] = API_ANSWERED,     [TAQUIN_NO_MORE_EXIST] = API_NEGATIVE,
        [TAQUIN_OUT_OF_TIME] = API_CUT_SHORT,  [TAQUIN_NO_MORE_FOUND] = API_NEGATIVE,
        [TAQUIN_DEAL_STOPPED] = API_CUT_SHORT, [TAQUIN_TOO_LONG_TO_PROVE] = API_NEGATIVE};
    struct scramble_request *scramble = (struct scramble_request *)request;
    struct dealing dealing = {scramble, budget, clock_now_ms(), false};
    taquin_scramble_options options = TAQUIN_SCRAMBLE_OPTIONS_INIT;
    options.seed = scramble->seed;
    options.count = (size_t)scramble->count;
    options.metric = (taquin_metric)request->shared.metric;
    options.blank_home = scramble->blank_home;
    options.solvable = scramble->solvable;
    options.budget = budget;
    options.on_board = request->is_plain ? print_dealt : request->on_board;
    options.context = request->is_plain ? &dealing : request->context;
    options.limit_is_per_board = request->on_board != NULL;
    if (scramble->length != API_ABSENT) options.length = scramble->length;
    if (scramble->scatter != API_ABSENT) options.scatter = scramble->scatter;
    taquin_error error;
    const taquin_deal *deal = scramble->deal =
        taquin_scramble(request->service->tables, request->puzzle, &options, &error);
    if (!deal) return api_fail_as(problem, &error);
    while (!options.on_board && scramble->dealt < deal->count && !dealing.has_failed) {
        if (scramble->as_moves)
            add_moves(&dealing, deal->tiles + scramble->dealt * request->size.cells);
        scramble->dealt += !dealing.has_failed;
    }
    if (scramble->moves.lacks_memory) return api_fail_no_memory(problem);
    bool is_stopped =
        dealing.has_failed && budget->should_stop && budget->should_stop(budget->context);
    scramble->end = deal->end;
    if (dealing.has_failed) scramble->end = is_stopped ? TAQUIN_DEAL_STOPPED : TAQUIN_OUT_OF_TIME;
    request->outcome = OUTCOMES[scramble->end];
    request->nodes = deal->nodes;
    request->is_lasting = text_is_given(&scramble->given_seed) && request->outcome == API_ANSWERED;
    return true;
}

/* ---- Answering ------------------------------------------------------------------------------- */

/* Why a deal is partial; NULL when it is complete. */
static const char *reason_of(const struct scramble_request *scramble) {
    switch (scramble->end) {
    case TAQUIN_NO_MORE_EXIST: return "no more such boards exist";
    case TAQUIN_OUT_OF_TIME: return "the time ran out";
    case TAQUIN_NO_MORE_FOUND: return "no more such boards were found";
    case TAQUIN_DEAL_STOPPED: return scramble->request.stop_reason;
    case TAQUIN_TOO_LONG_TO_PROVE: return "this length is too long to be proven";
    default: return NULL;
    }
}

static void write_scramble(const struct api_request *request, struct writer *writer) {
    const struct scramble_request *scramble = (const struct scramble_request *)request;
    const taquin_deal *deal = scramble->deal;
    write_string(writer, "status", reason_of(scramble) ? "partial" : "complete");
    if (reason_of(scramble)) write_string(writer, "reason", reason_of(scramble));
    if (deal->advice) write_string(writer, "advice", deal->advice);
    if (deal->missing_table) write_string(writer, "missing_table", deal->missing_table);
    write_string(writer, "seed", scramble->seed);
    write_shape(writer, request);
    write_board(writer, "goal", request->puzzle, NULL);
    if (scramble->as_moves)
        write_style(writer, request);
    else if (scramble->length != API_ABSENT)
        write_string(writer, "metric", METRIC_FIELD.choices[request->shared.metric]);
    write_open(writer, "boards", '[');
    const char *moves = scramble->moves.text;
    for (size_t i = 0; i < scramble->dealt; i++) {
        write_open(writer, NULL, '{');
        write_board(writer, "board", request->puzzle, deal->tiles + i * request->size.cells);
        if (scramble->length != API_ABSENT) write_integer(writer, "length", scramble->length);
        if (scramble->scatter != API_ABSENT) write_integer(writer, "scatter", scramble->scatter);
        if (scramble->as_moves) write_string(writer, "moves", moves);
        if (scramble->as_moves) moves += strlen(moves) + 1;
        write_close(writer, '}');
    }
    write_close(writer, ']');
}

/* The boards are out already. */
static bool print_scramble(const struct api_request *request, const struct api_plain *plain) {
    const struct scramble_request *scramble = (const struct scramble_request *)request;
    const taquin_deal *deal = scramble->deal;
    if (scramble->dealt == 0 && plain->part == API_CSV_ROWS)
        print_csv_header(scramble, plain->answer);
    if (!reason_of(scramble)) return true;
    api_note(plain->notes, "dealt only %zu: %s", scramble->dealt, reason_of(scramble));
    if (deal->missing_table) api_note(plain->notes, "the table %s would help", deal->missing_table);
    if (deal->advice) api_note(plain->notes, "%s", deal->advice);
    return true;
}

static void release_scramble(struct api_request *request) {
    struct scramble_request *scramble = (struct scramble_request *)request;
    taquin_deal_free(scramble->deal);
    free(scramble->moves.text);
    free(scramble->blank);
}

const struct api_operation SCRAMBLE_OPERATION = {
    .name = "scramble",
    .summary = "Deal random boards, of an exact optimal length or scatter if asked",
    .fields =
        (const struct api_field *const[]){&WIDTH_FIELD, &HEIGHT_FIELD, &GOAL_FIELD, &BLANK_FIELD,
                                          &COUNT_FIELD, &SEED_FIELD, &LENGTH_FIELD, &SCATTER_FIELD,
                                          &TIME_LIMIT_FIELD, &BLANK_HOME_FIELD, &SOLVABLE_FIELD,
                                          &AS_MOVES_FIELD, MOVE_FIELDS, NULL},
    .request_bytes = sizeof(struct scramble_request),
    .read = read_scramble,
    .run = run_scramble,
    .write = write_scramble,
    .print = print_scramble,
    .release = release_scramble,
};
