/* /verify: replays an answer on its board, and reviews it. */
#include "api/reply.h"

#include <inttypes.h>
#include <stdlib.h>

/* Up to these sizes, a replay takes microseconds. */
enum { MAX_QUICK_CELLS = 256, MAX_QUICK_MOVES = 4096 };

struct verify_request {
    struct api_request request;
    int64_t wants_review;
    /* Once it has run: */
    taquin_moves *moves;
    taquin_verdict *verdict;
    bool is_solvable;
};

static const struct api_field MOVES_FIELD = {
    MOVES, .help = "the answer to check: moves, or the claim 'unsolvable'"};
static const struct api_field REVIEW_FIELD = {"review", API_BOOLEAN,
                                              offsetof(struct verify_request, wants_review),
                                              .help = "also find where moves were lost"};
static const struct api_field TIME_LIMIT_FIELD = {
    TIME_LIMIT, .fallback = TAQUIN_SHORT_TIME_LIMIT_MS, .help = "the time for the review"};

static bool read_verify(struct api_request *request, const taquin_budget *budget,
                        struct api_problem *problem) {
    bool wants_review = ((struct verify_request *)request)->wants_review;
    if (!request_read_puzzle(request, budget, problem)) return false;
    if (!text_is_given(&request->shared.moves))
        return api_fail(problem, API_INVALID_FIELD, "moves", "'moves' is missing");
    if (!request_keep_moves(request, request->service->limits.max_moves_in, budget, problem))
        return false;
    bool is_long = request->size.steps > MAX_QUICK_MOVES || request->size.cells > MAX_QUICK_CELLS;
    request->needs_worker = wants_review || is_long;
    if (wants_review) request->size.steps += most_steps(request->puzzle);
    return true;
}

/* After how many steps of a review the distance to the goal is not known. */
static size_t count_unreviewed(const taquin_verdict *verdict) {
    size_t count = 0;
    for (size_t i = 0; i < verdict->legal_count; i++)
        count += verdict->distances[i] == TAQUIN_UNKNOWN;
    return count;
}

static bool run_verify(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    struct verify_request *verify = (struct verify_request *)request;
    taquin_verify_options options = TAQUIN_VERIFY_OPTIONS_INIT;
    options.metric = (taquin_metric)request->shared.metric;
    options.review = verify->wants_review;
    options.budget = budget;
    verify->moves = request_parse_moves(request, budget, problem);
    if (!verify->moves) return false;
    taquin_error error;
    const taquin_verdict *verdict = verify->verdict =
        taquin_verify(request->service->tables, request->puzzle, verify->moves, &options, &error);
    if (!verdict) return api_fail_as(problem, &error);
    verify->is_solvable = verdict->solves || taquin_is_solvable(request->puzzle);
    bool is_correct = verify->moves->claims_unsolvable ? !verify->is_solvable : verdict->solves;
    request->outcome = is_correct ? API_ANSWERED : API_NEGATIVE;
    request->nodes = verdict->nodes;
    request->is_lasting = !options.review || (verdict->optimal_length != TAQUIN_UNKNOWN &&
                                              count_unreviewed(verdict) == 0);
    return true;
}

/* The `mover` with which the answer would solve, if that is not the request's; else NULL. */
static const char *better_mover(const struct verify_request *verify) {
    const struct api_shared_fields *shared = &verify->request.shared;
    bool has_directions = !notation_names_tiles((taquin_notation)shared->notation);
    return has_directions && verify->verdict->solves_mirrored ? MOVER_FIELD.choices[!shared->mover]
                                                              : NULL;
}

/* ---- JSON ------------------------------------------------------------------------------------ */

static void write_shortcuts(struct writer *writer, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    bool needs_board = notation_names_tiles((taquin_notation)verify->request.shared.notation);
    struct playback playback;
    writer_note(writer, playback_start(&playback, verify->request.puzzle));
    write_open(writer, "shortcuts", '[');
    for (size_t i = 0, made = 0; i < verdict->shortcut_count && !writer_failed(writer); i++) {
        const taquin_shortcut *shortcut = &verdict->shortcuts[i];
        for (; needs_board && made < shortcut->from; made++)
            playback_step(&playback, verdict->made.steps[made]);
        write_open(writer, NULL, '{');
        write_integer(writer, "from", (int64_t)shortcut->from);
        write_integer(writer, "to", (int64_t)shortcut->to);
        /* This takes the playback to the shortcut's end. */
        write_played(writer, "moves", &verify->request, &playback, shortcut->path);
        made = shortcut->to;
        write_close(writer, '}');
    }
    write_close(writer, ']');
    playback_free(&playback);
}

static void write_review(struct writer *writer, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    write_if_known(writer, "optimal_length", verdict->optimal_length);
    write_if_known(writer, "excess", verdict->excess);
    write_open(writer, "distances", '[');
    for (size_t i = 0; i < verdict->legal_count; i++)
        write_if_known(writer, NULL, verdict->distances[i]);
    write_close(writer, ']');
    if (verdict->missing_table) write_string(writer, "missing_table", verdict->missing_table);
    if (verdict->best_length == TAQUIN_UNKNOWN) return;
    write_integer(writer, "best_length", verdict->best_length);
    write_path(writer, "best_moves", &verify->request, verdict->best);
    write_integer(writer, "excess_at_least", verdict->length - verdict->best_length);
    write_shortcuts(writer, verify);
}

static void write_verify(const struct api_request *request, struct writer *writer) {
    const struct verify_request *verify = (const struct verify_request *)request;
    const taquin_verdict *verdict = verify->verdict;
    write_boolean(writer, "legal", verdict->legal);
    write_boolean(writer, "solves", verdict->solves);
    write_boolean(writer, "solvable", verify->is_solvable);
    write_boolean(writer, "correct", request->outcome == API_ANSWERED);
    write_integer(writer, "length", verdict->length);
    write_if_known(writer, "met_after", verdict->met_after);
    write_board(writer, "board", request->puzzle, verdict->tiles);
    if (!verdict->legal) {
        write_open(writer, "illegal_move", '{');
        write_integer(writer, "index", (int64_t)verdict->legal_count);
        write_string(writer, "move", verify->moves->illegal_move);
        write_string(writer, "reason", verify->moves->illegal_reason);
        write_close(writer, '}');
    }
    if (better_mover(verify)) write_string(writer, "solves_with_mover", better_mover(verify));
    if (verify->wants_review) write_review(writer, verify);
    write_style(writer, request);
    write_shape(writer, request);
}

/* ---- Plain text ------------------------------------------------------------------------------ */

static void print_length(struct text_sink out, const char *lead, int64_t length) {
    sink_puts(out, lead);
    print_integer(out, length, length == 1 ? " move" : " moves");
}

/* Names each move that did not bring the goal nearer. In the multi-tile metric a move is a slide.
 */
static void print_lost_moves(struct text_sink out, const taquin_verdict *verdict, bool is_multi) {
    const char *lead = is_multi ? "; lost ground at slide " : "; lost ground at move ";
    const uint8_t *steps = verdict->made.steps;
    int64_t before = verdict->optimal_length;
    int64_t number = 0;
    for (size_t i = 0; i < verdict->legal_count; i++) {
        bool slides_on = is_multi && i + 1 < verdict->legal_count && steps[i + 1] == steps[i];
        if (slides_on) continue;
        int64_t after = verdict->distances[i];
        number++;
        if (before != TAQUIN_UNKNOWN && after >= before) {
            sink_puts(out, lead);
            print_integer(out, number, "");
            lead = ", ";
        }
        before = after;
    }
}

static void print_review(struct text_sink out, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    if (verdict->optimal_length == TAQUIN_UNKNOWN)
        sink_puts(out, "; the shortest is not known");
    else
        sink_printf(out, "; the shortest takes %" PRId64, verdict->optimal_length);
    print_lost_moves(out, verdict, verify->request.shared.metric == TAQUIN_METRIC_MULTI);
    if (verdict->optimal_length == TAQUIN_UNKNOWN && verdict->best_length != TAQUIN_UNKNOWN)
        sink_printf(out, "; the best found takes %" PRId64, verdict->best_length);
    size_t unreviewed = count_unreviewed(verdict);
    if (unreviewed == 0) return;
    for (size_t i = 0; i < verdict->shortcut_count; i++)
        sink_printf(out, "%s%zu-%zu", i ? ", " : "; shortcuts for steps ",
                    verdict->shortcuts[i].from + 1, verdict->shortcuts[i].to);
    sink_printf(out, "; %zu of %zu steps went unreviewed", unreviewed, verdict->legal_count);
    if (verdict->missing_table)
        sink_printf(out, " (the table %s would help)", verdict->missing_table);
}

static void print_replay(struct text_sink out, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    if (verdict->legal) {
        print_length(out, verdict->solves ? "solves in " : "not solved after ", verdict->length);
    } else {
        sink_printf(out, "illegal at move %zu (", verdict->legal_count + 1);
        print_text(out, verify->moves->illegal_move);
        sink_puts(out, "): ");
        print_text(out, verify->moves->illegal_reason);
    }
    /* With an open goal, such as the first row alone, this is a split. */
    bool is_met_earlier =
        verdict->met_after != TAQUIN_UNKNOWN && verdict->met_after < verdict->length;
    if (is_met_earlier && taquin_puzzle_leaves_room(verify->request.puzzle))
        print_length(out, "; the goal is first met after ", verdict->met_after);
    if (better_mover(verify))
        sink_printf(out, "; it would solve with --mover %s", better_mover(verify));
}

static bool print_verify(const struct api_request *request, const struct api_plain *plain) {
    const struct verify_request *verify = (const struct verify_request *)request;
    bool is_claim = verify->moves->claims_unsolvable;
    if (is_claim)
        sink_puts(plain->answer, verify->is_solvable ? "wrong: the board is solvable"
                                                     : "correct: the board is unsolvable");
    else
        print_replay(plain->answer, verify);
    if (verify->wants_review && verify->is_solvable) print_review(plain->answer, verify);
    if (verify->wants_review && !verify->is_solvable && !is_claim)
        sink_puts(plain->answer, "; the board is unsolvable");
    sink_puts(plain->answer, "\n");
    return true;
}

static void release_verify(struct api_request *request) {
    taquin_moves_free(((struct verify_request *)request)->moves);
    taquin_verdict_free(((struct verify_request *)request)->verdict);
}

const struct api_operation VERIFY_OPERATION = {
    .name = "verify",
    .summary = "Replay moves on a board, and review them",
    .fields =
        (const struct api_field *const[]){BOARD_FIELDS, &MOVES_FIELD, &FROM_SOLUTION_FIELD,
                                          &REVIEW_FIELD, &TIME_LIMIT_FIELD, MOVE_FIELDS, NULL},
    .body_field = &BOARD_FIELD,
    .takes_answers = true,
    .takes_large_body = true,
    .columns =
        LIST_OF("correct", "legal", "solves", "solvable", "length", "met_after",
                "illegal_move.index", "illegal_move.move", "illegal_move.reason",
                "solves_with_mover", "optimal_length", "excess", "missing_table", "best_length",
                "best_moves", "excess_at_least", "notation", "mover", "metric", "width", "height"),
    .request_bytes = sizeof(struct verify_request),
    .read = read_verify,
    .run = run_verify,
    .write = write_verify,
    .print = print_verify,
    .release = release_verify,
};
