#include "api/operations/verify.h"

#include "api/boards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INLINE_CELLS = 256, MAX_INLINE_MOVES = 4096 };

static const struct api_field MOVES_FIELD = {"moves", API_MOVES, "the moves to replay", NULL};
static const struct api_field REVIEW_FIELD = {"review", API_BOOLEAN,
                                              "also find where moves were lost", NULL};
static const struct api_field TIME_LIMIT_FIELD = {"time_limit_ms", API_INTEGER,
                                                  "for the review (default 1000)", NULL};

static bool read_verify(struct api_request *request, const struct fields *fields,
                        struct api_problem *problem) {
    struct verify_request *verify = (struct verify_request *)request;
    verify->options = (taquin_verify_options)TAQUIN_VERIFY_OPTIONS_INIT;
    verify->options.metric = (taquin_metric)fields_number(fields, &METRIC_FIELD, 0);
    verify->options.review = fields_number(fields, &REVIEW_FIELD, false);
    verify->style = read_style(fields);
    if (!read_time_limit(request, fields, &TIME_LIMIT_FIELD, TAQUIN_SHORT_TIME_LIMIT_MS, problem) ||
        !read_puzzle(request, fields, problem))
        return false;
    const struct value *moves = fields_get(fields, &MOVES_FIELD);
    if (!moves) return api_fail(problem, API_INVALID_FIELD, "moves", "'moves' is missing");
    if (!move_text_take(&verify->moves, request, fields, &MOVES_FIELD,
                        request->service->limits.max_moves_in, problem))
        return false;
    bool is_long = request->size.steps > MAX_INLINE_MOVES || request->size.cells > MAX_INLINE_CELLS;
    request->needs_worker = verify->options.review || is_long;
    if (verify->options.review) request->size.steps += most_steps(request->puzzle);
    return true;
}

static bool explain_illegal_move(struct verify_request *verify, const taquin_moves *moves) {
    static const char *const directions[] = {"up", "right", "down", "left"};
    static const char *const edges[] = {"top row", "last column", "bottom row", "first column"};
    const taquin_puzzle *puzzle = verify->request.puzzle;
    size_t index = verify->verdict->legal_count;
    int blank = blank_cell(puzzle, verify->verdict->tiles);
    int row = blank / taquin_puzzle_width(puzzle) + 1;
    int column = blank % taquin_puzzle_width(puzzle) + 1;
    if (moves->tiles) {
        verify->illegal.move = taquin_puzzle_label(puzzle, moves->tiles[index]);
        snprintf(verify->illegal.reason, sizeof verify->illegal.reason,
                 "tile %.60s is not next to the blank (row %d, column %d)", verify->illegal.move,
                 row, column);
        return true;
    }
    int step = moves->steps[index];
    bool is_tile = verify->style.mover == TAQUIN_MOVER_TILE;
    snprintf(verify->illegal.reason, sizeof verify->illegal.reason,
             "the blank is in the %s (row %d, column %d), so %s move %s", edges[step], row, column,
             is_tile ? "no tile can" : "it cannot", directions[is_tile ? step ^ 2 : step]);
    char *letter = taquin_moves_write(puzzle, moves->steps, index, 1, &verify->style, NULL);
    if (!letter) return false;
    verify->illegal.letter[0] = *letter;
    verify->illegal.move = verify->illegal.letter;
    free(letter);
    return true;
}

size_t verify_unreviewed(const taquin_verdict *verdict) {
    size_t count = 0;
    for (size_t i = 0; i < verdict->legal_count; i++)
        count += verdict->distances[i] == TAQUIN_UNKNOWN;
    return count;
}

static bool run_verify(struct api_request *request, const taquin_budget *budget,
                       struct api_problem *problem) {
    struct verify_request *verify = (struct verify_request *)request;
    taquin_verify_options options = verify->options;
    options.budget = budget;
    taquin_moves *moves =
        move_text_parse(&verify->moves, request->puzzle, &verify->style, budget, problem);
    if (!moves) return false;
    taquin_error error;
    verify->verdict =
        taquin_verify(request->service->tables, request->puzzle, moves, &options, &error);
    const taquin_verdict *verdict = verify->verdict;
    bool has_memory = !verdict || verdict->legal || explain_illegal_move(verify, moves);
    taquin_moves_free(moves);
    if (!verdict) return api_fail_as(problem, &error);
    request->outcome = verdict->solves ? API_ANSWERED : API_NEGATIVE;
    request->nodes = verdict->nodes;
    request->is_lasting = !options.review || (verdict->optimal_length != TAQUIN_UNKNOWN &&
                                              verify_unreviewed(verdict) == 0);
    return has_memory || api_fail_no_memory(problem);
}

const char *verify_other_mover(const struct verify_request *verify) {
    return MOVER_FIELD.choices[!verify->style.mover];
}

static void write_shortcuts(struct writer *writer, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    bool by_tiles = verify->style.notation == TAQUIN_TILES;
    struct follower follower;
    writer_note(writer, follower_start(&follower, verify->request.puzzle));
    write_open(writer, "shortcuts", '[');
    for (size_t i = 0, made = 0; i < verdict->shortcut_count && !writer_failed(writer); i++) {
        const taquin_shortcut *shortcut = &verdict->shortcuts[i];
        /* Labels need the board; spelling them takes the follower to the shortcut's end. */
        for (; by_tiles && made < shortcut->from; made++)
            follower_step(&follower, verdict->made.steps[made]);
        made = shortcut->to;
        write_open(writer, NULL, '{');
        write_integer(writer, "from", (int64_t)shortcut->from);
        write_integer(writer, "to", (int64_t)shortcut->to);
        writer_note(writer, follower_spell(&follower, shortcut->path, &verify->style,
                                           write_string_begin(writer, "moves")));
        write_string_end(writer);
        write_close(writer, '}');
    }
    write_close(writer, ']');
    follower_free(&follower);
}

static void write_best(struct writer *writer, const struct verify_request *verify) {
    const taquin_verdict *verdict = verify->verdict;
    write_integer(writer, "best_length", verdict->best_length);
    write_path(writer, "best_moves", verify->request.puzzle, verdict->best, &verify->style);
    write_integer(writer, "excess_at_least", verdict->length - verdict->best_length);
    write_shortcuts(writer, verify);
}

static void write_review(struct writer *writer, const taquin_verdict *verdict) {
    write_if_known(writer, "optimal_length", verdict->optimal_length);
    write_if_known(writer, "excess", verdict->excess);
    write_open(writer, "distances", '[');
    for (size_t i = 0; i < verdict->legal_count; i++)
        write_if_known(writer, NULL, verdict->distances[i]);
    write_close(writer, ']');
    if (verdict->missing_table) write_string(writer, "missing_table", verdict->missing_table);
}

static void write_verify(const struct api_request *request, struct writer *writer) {
    const struct verify_request *verify = (const struct verify_request *)request;
    const taquin_verdict *verdict = verify->verdict;
    write_boolean(writer, "legal", verdict->legal);
    write_boolean(writer, "solves", verdict->solves);
    write_integer(writer, "length", verdict->length);
    write_board(writer, "board", verify->request.puzzle, verdict->tiles);
    if (!verdict->legal) {
        write_open(writer, "illegal_move", '{');
        write_integer(writer, "index", (int64_t)verdict->legal_count);
        write_string(writer, "move", verify->illegal.move);
        write_string(writer, "reason", verify->illegal.reason);
        write_close(writer, '}');
    }
    if (verdict->solves_mirrored)
        write_string(writer, "solves_with_mover", verify_other_mover(verify));
    if (verify->options.review) write_review(writer, verdict);
    if (verdict->best_length != TAQUIN_UNKNOWN) write_best(writer, verify);
    write_style(writer, &verify->style, verify->options.metric);
    write_shape(writer, verify->request.puzzle);
}

static void release_verify(struct api_request *request) {
    free(((struct verify_request *)request)->moves.text);
    taquin_verdict_free(((struct verify_request *)request)->verdict);
}

const struct api_operation VERIFY_OPERATION = {
    .name = "verify",
    .summary = "Replay moves on a board, and review them",
    .fields = (const struct api_field *const[]){BOARD_FIELDS, &MOVES_FIELD, &REVIEW_FIELD,
                                                &TIME_LIMIT_FIELD, MOVE_FIELDS, NULL},
    .text_field = "board",
    .takes_large_body = true,
    .handler = &(struct api_handler){.request_bytes = sizeof(struct verify_request),
                                     .read = read_verify,
                                     .run = run_verify,
                                     .write = write_verify,
                                     .release = release_verify},
};
