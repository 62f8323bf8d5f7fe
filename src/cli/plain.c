#include "cli/plain.h"

#include "api/boards.h"
#include "api/operations/magic_board.h"
#include "api/operations/render.h"
#include "api/operations/scatter.h"
#include "api/operations/scramble.h"
#include "api/operations/solve_reply.h"
#include "api/operations/solve_request.h"
#include "api/operations/verify.h"
#include "app/escape.h"
#include "cli/interrupt.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <utf8proc.h>

/* ---- Labels, boards and notes ---------------------------------------------------------------- */

static bool put_escaped(void *file, const char *text, size_t bytes) {
    return escape_unprintable(text, bytes, text_sink_of_file(file));
}

/* Adds the columns that a piece of valid UTF-8 takes on a terminal. */
static bool add_columns(void *total, const char *text, size_t bytes) {
    for (const char *end = text + bytes; text < end;) {
        utf8proc_int32_t point = 0;
        text += utf8proc_iterate((const uint8_t *)text, end - text, &point);
        *(size_t *)total += (size_t)utf8proc_charwidth(point);
    }
    return true;
}

static bool add_escaped_columns(void *total, const char *text, size_t bytes) {
    return escape_unprintable(text, bytes, (struct text_sink){add_columns, total});
}

/* So that the board reads back, the blank is 0 or _. */
static void spell_label(const char *label, struct text_sink sink) {
    label_write(*label ? label : "_", LABEL_IN_BOARD, sink);
}

static size_t label_columns(const char *label) {
    size_t columns = 0;
    spell_label(label, (struct text_sink){add_escaped_columns, &columns});
    return columns;
}

/* Pads each cell to `cell_columns`, and ends each row but the last with `row_end`. */
static void print_board(FILE *out, const taquin_puzzle *puzzle, const uint16_t *tiles,
                        size_t cell_columns, char row_end) {
    int width = taquin_puzzle_width(puzzle);
    int cells = puzzle_cells(puzzle);
    for (int cell = 0; cell < cells; cell++) {
        const char *label = taquin_puzzle_label(puzzle, tiles[cell]);
        if (cell_columns) fprintf(out, "%*s", (int)(cell_columns - label_columns(label)), "");
        spell_label(label, (struct text_sink){put_escaped, out});
        fputc(cell + 1 == cells ? '\n' : (cell + 1) % width ? ' ' : row_end, out);
    }
}

__attribute__((format(printf, 2, 3))) static void add_note(FILE *notes, const char *format, ...) {
    if (ftell(notes) > 0) fputs("; ", notes);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(notes, format, arguments);
    va_end(arguments);
}

static void name_missing_table(FILE *notes, const char *table) {
    if (table) fprintf(notes, " (the table %s would help)", table);
}

static void note_ignored(FILE *notes, const struct api_request *request) {
    for (size_t i = 0; request->puzzle && taquin_puzzle_ignored(request->puzzle, i); i++)
        add_note(notes, "ignored '%s'", taquin_puzzle_ignored(request->puzzle, i));
    if (request->operation != &MAGIC_BOARD_OPERATION) return;
    const taquin_magic *magic = ((const struct magic_request *)request)->magic;
    for (const char *const *text = magic->ignored; *text; text++)
        add_note(notes, "ignored '%s'", *text);
}

/* ---- The operations. Each returns false only when out of memory. ----------------------------- */

static bool print_scatter(const struct api_request *request, struct output output) {
    const struct scatter_request *scatter = (const struct scatter_request *)request;
    fprintf(output.answer, "%" PRId64, scatter->scatter);
    if (scatter->wants_heuristics)
        fprintf(output.answer,
                scatter->pattern_database == TAQUIN_UNKNOWN ? " %" PRId64 " -"
                                                            : " %" PRId64 " %" PRId64,
                scatter->linear_conflict, scatter->pattern_database);
    fputc('\n', output.answer);
    return true;
}

static bool print_render(const struct api_request *request, struct output output) {
    bool has_memory =
        render_draw((const struct render_request *)request, text_sink_of_file(output.answer));
    fputc('\n', output.answer);
    return has_memory;
}

/* Prints the status in place of the moves, and returns false, unless there are moves. */
static bool print_status(const struct solve_request *solve, struct output output) {
    const taquin_result *result = solve->result;
    bool is_solved = result->status == TAQUIN_SOLVED;
    if (!is_solved) fprintf(output.answer, "%s\n", STATUS_NAMES[result->status]);
    if (result->status == TAQUIN_UNDECIDED) {
        add_note(output.notes, "%s; at least %" PRId64 " moves are needed",
                 solve_undecided_reason(&solve->request, (char[REASON_BYTES]){0}),
                 result->lower_bound);
    } else if (is_solved && !result->optimal && solve->options.mode != TAQUIN_STAGED) {
        add_note(output.notes,
                 "%" PRId64 " moves, not proven shortest; at least %" PRId64 " are needed",
                 result->length, result->lower_bound);
        name_missing_table(output.notes, result->missing_table);
    }
    if (solve->options.max_nodes && !result->repeatable)
        add_note(output.notes, "not repeatable: the work was cut short");
    return is_solved;
}

static bool print_path(FILE *out, const struct solve_request *solve, taquin_path path, char end) {
    bool is_spelled = path_spell(solve->request.puzzle, path, &solve->style,
                                 (struct text_sink){put_escaped, out});
    fputc(end, out);
    return is_spelled || ferror(out);
}

static bool print_route(FILE *out, const taquin_puzzle *puzzle, taquin_path path) {
    size_t cell_columns = 0;
    for (int tile = 0; tile < puzzle_cells(puzzle); tile++) {
        size_t columns = label_columns(taquin_puzzle_label(puzzle, tile));
        if (columns > cell_columns) cell_columns = columns;
    }
    struct follower follower;
    bool has_memory = follower_start(&follower, puzzle);
    for (size_t made = 0; has_memory && made <= path.count; made++) {
        if (made > 0) follower_step(&follower, path.steps[made - 1]);
        fputc('\n', out);
        print_board(out, puzzle, follower.tiles, cell_columns, '\n');
    }
    follower_free(&follower);
    return has_memory;
}

static bool print_solve(const struct api_request *request, struct output output) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const taquin_result *result = solve->result;
    if (!print_status(solve, output)) return true;
    /* The path is the first of the solutions, where those are listed. */
    bool has_memory = print_path(output.answer, solve, result->path, '\n');
    for (size_t i = 1; i < result->solution_count; i++)
        has_memory &= print_path(output.answer, solve, result->solutions[i], '\n');
    return has_memory &&
           (!solve->wants_route || print_route(output.answer, request->puzzle, result->path));
}

static bool print_hint(const struct api_request *request, struct output output) {
    const struct solve_request *solve = (const struct solve_request *)request;
    const taquin_result *result = solve->result;
    if (!print_status(solve, output)) return true;
    if (result->next_count == 0) fputc('\n', output.answer);
    bool has_memory = true;
    for (size_t i = 0; i < result->next_count; i++) {
        uint8_t steps[TAQUIN_MAX_SIDE];
        taquin_path move = {memset(steps, result->next[i], sizeof steps), result->next_slides[i]};
        /* The labels of one slide have spaces between them already. */
        bool has_spaces =
            solve->style.notation == TAQUIN_TILES && solve->options.metric == TAQUIN_METRIC_MULTI;
        if (i > 0 && has_spaces) fputc(' ', output.answer);
        char end = has_spaces ? ',' : ' ';
        if (i + 1 == result->next_count) end = '\n';
        has_memory &= print_path(output.answer, solve, move, end);
    }
    return has_memory;
}

/* What the proofs left open, and what was found without them. */
static void print_unproven(FILE *out, const taquin_verdict *verdict) {
    size_t unreviewed = verify_unreviewed(verdict);
    if (verdict->optimal_length == TAQUIN_UNKNOWN && verdict->best_length != TAQUIN_UNKNOWN)
        fprintf(out, "; the best found takes %" PRId64, verdict->best_length);
    if (unreviewed == 0) return;
    for (size_t i = 0; i < verdict->shortcut_count; i++)
        fprintf(out, "%s%zu-%zu", i ? ", " : "; shortcuts for steps ",
                verdict->shortcuts[i].from + 1, verdict->shortcuts[i].to);
    fprintf(out, "; %zu of %zu steps went unreviewed", unreviewed, verdict->legal_count);
    name_missing_table(out, verdict->missing_table);
}

static void print_review(FILE *out, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    if (verdict->optimal_length == TAQUIN_UNKNOWN)
        fputs("; the shortest is not known", out);
    else
        fprintf(out, "; the shortest takes %" PRId64, verdict->optimal_length);
    if (verify->options.metric != TAQUIN_METRIC_SINGLE) return;
    const char *lead = "; lost ground at move ";
    int64_t before = verdict->optimal_length;
    for (size_t i = 0; i < verdict->legal_count; before = verdict->distances[i++]) {
        if (before == TAQUIN_UNKNOWN || verdict->distances[i] <= before) continue;
        fprintf(out, "%s%zu", lead, i + 1);
        lead = ", ";
    }
}

static bool print_verify(const struct api_request *request, struct output output) {
    const struct verify_request *verify = (const struct verify_request *)request;
    const taquin_verdict *verdict = verify->verdict;
    FILE *out = output.answer;
    if (verdict->legal) {
        fprintf(out, "%s %" PRId64 " %s", verdict->solves ? "solves in" : "not solved after",
                verdict->length, verdict->length == 1 ? "move" : "moves");
    } else {
        fprintf(out, "illegal at move %zu (", verdict->legal_count + 1);
        put_escaped(out, verify->illegal.move, strlen(verify->illegal.move));
        fputs("): ", out);
        put_escaped(out, verify->illegal.reason, strlen(verify->illegal.reason));
    }
    if (verdict->solves_mirrored)
        fprintf(out, "; it would solve with --mover %s", verify_other_mover(verify));
    if (verify->options.review && taquin_is_solvable(request->puzzle)) {
        print_review(out, verify);
        print_unproven(out, verdict);
    } else if (verify->options.review) {
        fputs("; the board is unsolvable", out);
    }
    fputc('\n', out);
    return true;
}

struct dealing {
    FILE *out;
    const taquin_puzzle *puzzle;
};

static void print_dealt(void *context, const uint16_t *tiles) {
    const struct dealing *dealing = context;
    print_board(dealing->out, dealing->puzzle, tiles, 0, '/');
    if (ferror(dealing->out)) is_stopping = true;
}

/* The boards are out already. */
static bool print_scramble(const struct api_request *request, struct output output) {
    const taquin_deal *deal = ((const struct scramble_request *)request)->deal;
    const char *reason = scramble_reason((const struct scramble_request *)request);
    if (!reason) return true;
    add_note(output.notes, "dealt only %zu: %s", deal->count, reason);
    name_missing_table(output.notes, deal->missing_table);
    if (deal->advice) add_note(output.notes, "%s", deal->advice);
    return true;
}

static void print_magic_route(FILE *out, const taquin_magic *magic, const char *moves) {
    struct magic_tiles board = MAGIC_START;
    do {
        for (int place = 0; place < TAQUIN_MAGIC_CELLS; place++) {
            spell_label(magic->labels[board.tiles[place]], (struct text_sink){put_escaped, out});
            fputc(place + 1 < TAQUIN_MAGIC_CELLS ? ' ' : '\n', out);
        }
    } while (*moves && taquin_magic_apply(magic, *moves++, board.tiles));
}

static bool print_magic(const struct api_request *request, struct output output) {
    const struct magic_request *magic = (const struct magic_request *)request;
    if (magic->status == TAQUIN_SOLVED) {
        fprintf(output.answer, "%zu\n%s\n", magic->result->length, magic->result->moves);
        if (magic->wants_route)
            print_magic_route(output.answer, magic->magic, magic->result->moves);
    } else {
        fprintf(output.answer, "%s\n", STATUS_NAMES[magic->status]);
    }
    if (magic->has_moves)
        fprintf(output.answer, "the given moves %s\n",
                magic->check.optimal  ? "are a shortest solution"
                : magic->check.solves ? "solve it, but are not shortest"
                                      : "do not solve it");
    return true;
}

static const struct {
    const struct api_operation *operation;
    bool (*print)(const struct api_request *request, struct output output);
} FORMS[] = {{&SCATTER_OPERATION, print_scatter},   {&SOLVE_OPERATION, print_solve},
             {&HINT_OPERATION, print_hint},         {&VERIFY_OPERATION, print_verify},
             {&SCRAMBLE_OPERATION, print_scramble}, {&MAGIC_BOARD_OPERATION, print_magic},
             {&RENDER_OPERATION, print_render}};

/* ---- One part of an answer ------------------------------------------------------------------- */

bool plain_has_parts(const struct api_operation *operation) {
    return operation == &SOLVE_OPERATION || operation == &MAGIC_BOARD_OPERATION;
}

/* A field of the request whose answer takes lines of its own, or NULL. */
static const char *field_beyond_part(const struct api_request *request) {
    if (request->operation == &MAGIC_BOARD_OPERATION) {
        const struct magic_request *magic = (const struct magic_request *)request;
        if (magic->wants_route) return "route";
        return magic->has_moves ? "moves" : NULL;
    }
    const struct solve_request *solve = (const struct solve_request *)request;
    if (solve->wants_route) return "route";
    return solve->options.max_solutions > 1 ? "max_solutions" : NULL;
}

static bool print_part(const struct api_request *request, enum plain_part part,
                       struct output output) {
    if (request->operation == &SOLVE_OPERATION) {
        const struct solve_request *solve = (const struct solve_request *)request;
        if (part == PLAIN_MOVES) return print_solve(request, output);
        if (print_status(solve, output))
            fprintf(output.answer, "%" PRId64 "\n", solve->result->length);
        return true;
    }
    const struct magic_request *magic = (const struct magic_request *)request;
    if (magic->status != TAQUIN_SOLVED) return print_magic(request, output);
    if (part == PLAIN_MOVES)
        fprintf(output.answer, "%s\n", magic->result->moves);
    else
        fprintf(output.answer, "%zu\n", magic->result->length);
    return true;
}

/* ---- An answer ------------------------------------------------------------------------------- */

bool plain_answer(struct api_request *request, struct plain_options options,
                  const taquin_budget *budget, struct output output, struct api_problem *problem) {
    const char *excess = options.part == PLAIN_WHOLE ? NULL : field_beyond_part(request);
    if (excess)
        return api_fail(problem, API_INVALID_FIELD, excess,
                        "--print gives one line for each board, so it cannot go with '%s'", excess);
    struct dealing dealing = {.out = output.answer, .puzzle = request->puzzle};
    if (request->operation == &SCRAMBLE_OPERATION) {
        ((struct scramble_request *)request)->options.on_board = print_dealt;
        ((struct scramble_request *)request)->options.context = &dealing;
    }
    if (!api_request_run(request, budget, 0, problem)) return false;
    context_clear_progress(options.context);
    if (options.notes_ignored) note_ignored(output.notes, request);
    if (options.part != PLAIN_WHOLE)
        return print_part(request, options.part, output) || api_fail_no_memory(problem);
    for (size_t i = 0; i < sizeof FORMS / sizeof *FORMS; i++)
        if (FORMS[i].operation == request->operation)
            return FORMS[i].print(request, output) || api_fail_no_memory(problem);
    return api_fail(problem, API_INTERNAL, NULL, "this command has no plain output; use --json");
}
