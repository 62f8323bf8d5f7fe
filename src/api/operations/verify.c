#include "api/boards.h"
#include "api/move_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_TIME_LIMIT_MS = 1000, MAX_INLINE_CELLS = 256, MAX_INLINE_BYTES = 1024 };

static const struct api_field MOVES_FIELD = {"moves", API_MOVES, "the moves to replay", NULL};
static const struct api_field REVIEW_FIELD = {"review", API_BOOLEAN,
                                              "also find where moves were lost", NULL};
static const struct api_field TIME_LIMIT_FIELD = {"time_limit_ms", API_INTEGER,
                                                  "for the review (default 1000)", NULL};

/* The moves stay text until it runs: a few bytes can stand for millions of them. */
struct verify_request {
    struct api_request request;
    taquin_verify_options options;
    taquin_style style;
    struct move_text moves;
};

static bool has_large_count(const char *text) {
    for (; *text; text++)
        if (strspn(text, "0123456789") > 2) return true;
    return false;
}

static bool read_verify(struct api_request *request, const struct fields *fields,
                        struct api_problem *problem) {
    struct verify_request *verify = (struct verify_request *)request;
    verify->options = (taquin_verify_options)TAQUIN_VERIFY_OPTIONS_INIT;
    verify->options.metric = (taquin_metric)fields_number(fields, &METRIC_FIELD, 0);
    verify->options.review = fields_number(fields, &REVIEW_FIELD, false);
    verify->style = read_style(fields);
    if (!read_time_limit(request, fields, &TIME_LIMIT_FIELD, DEFAULT_TIME_LIMIT_MS, problem) ||
        !read_puzzle(request, fields, problem))
        return false;
    const struct value *moves = fields_get(fields, &MOVES_FIELD);
    if (!moves) return api_fail(problem, API_INVALID_FIELD, "moves", "'moves' is missing");
    if (!move_text_read(&verify->moves, moves, problem)) return false;
    request->needs_worker = verify->options.review || verify->moves.bytes > MAX_INLINE_BYTES ||
                            has_large_count(verify->moves.text) ||
                            puzzle_cells(request->puzzle) > MAX_INLINE_CELLS;
    return true;
}

static void write_illegal_move(struct writer *writer, const struct verify_request *verify,
                               const taquin_moves *moves, const taquin_verdict *verdict) {
    static const char *const directions[] = {"up", "right", "down", "left"};
    static const char *const edges[] = {"top row", "last column", "bottom row", "first column"};
    const taquin_puzzle *puzzle = verify->request.puzzle;
    size_t index = verdict->legal_count;
    int width = taquin_puzzle_width(puzzle);
    int blank = 0;
    while (verdict->tiles[blank] != taquin_puzzle_blank_tile(puzzle)) blank++;
    char reason[200];
    write_open(writer, "illegal_move", '{');
    write_integer(writer, "index", (int64_t)index);
    if (moves->tiles) {
        const char *label = taquin_puzzle_label(puzzle, moves->tiles[index]);
        write_string(writer, "move", label);
        snprintf(reason, sizeof reason, "tile %.60s is not next to the blank (row %d, column %d)",
                 label, blank / width + 1, blank % width + 1);
    } else {
        int step = moves->steps[index];
        char *move = taquin_moves_write(puzzle, moves->steps, index, 1, &verify->style, NULL);
        writer->out_of_memory |= !move;
        write_string(writer, "move", move ? move : "");
        free(move);
        bool is_tile = verify->style.mover == TAQUIN_MOVER_TILE;
        snprintf(reason, sizeof reason, "the blank is in the %s (row %d, column %d), so %s move %s",
                 edges[step], blank / width + 1, blank % width + 1,
                 is_tile ? "no tile can" : "it cannot", directions[is_tile ? step ^ 2 : step]);
    }
    write_string(writer, "reason", reason);
    write_close(writer, '}');
}

static void write_if_known(struct writer *writer, const char *key, int64_t number) {
    if (number == TAQUIN_UNKNOWN)
        write_raw(writer, key, "null", 4);
    else
        write_integer(writer, key, number);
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

static void write_verdict(struct writer *writer, const struct verify_request *verify,
                          const taquin_moves *moves, const taquin_verdict *verdict) {
    write_boolean(writer, "legal", verdict->legal);
    write_boolean(writer, "solves", verdict->solves);
    write_integer(writer, "length", verdict->length);
    write_board(writer, "board", verify->request.puzzle, verdict->tiles);
    if (!verdict->legal) write_illegal_move(writer, verify, moves, verdict);
    if (verdict->solves_mirrored)
        write_string(writer, "solves_with_mover", MOVER_FIELD.choices[!verify->style.mover]);
    if (verify->options.review) write_review(writer, verdict);
    write_style(writer, &verify->style, verify->options.metric);
    write_shape(writer, verify->request.puzzle);
}

static bool run_verify(const struct api_request *request, const taquin_budget *budget,
                       struct writer *writer, struct api_reply *reply,
                       struct api_problem *problem) {
    const struct verify_request *verify = (const struct verify_request *)request;
    taquin_verify_options options = verify->options;
    options.budget = budget;
    taquin_error error;
    taquin_moves *moves =
        taquin_moves_read(request->puzzle, verify->moves.text, verify->moves.bytes, &verify->style,
                          (size_t)request->service->limits.max_moves_in, &error);
    taquin_verdict *verdict =
        moves ? taquin_verify(request->service->tables, request->puzzle, moves, &options, &error)
              : NULL;
    if (verdict) {
        write_verdict(writer, verify, moves, verdict);
        reply->outcome = verdict->solves ? API_ANSWERED : API_NEGATIVE;
        reply->nodes = verdict->nodes;
        /* Distances are found from the last one back. */
        reply->could_improve =
            options.review &&
            (verdict->excess == TAQUIN_UNKNOWN ||
             (verdict->legal_count > 0 && verdict->distances[0] == TAQUIN_UNKNOWN));
    }
    bool has_run = verdict != NULL;
    taquin_verdict_free(verdict);
    taquin_moves_free(moves);
    return has_run || api_fail_as(problem, &error);
}

static void release_verify(struct api_request *request) {
    free(((struct verify_request *)request)->moves.text);
}

const struct api_operation VERIFY_OPERATION = {
    .name = "verify",
    .summary = "Replay moves on a board, and review them",
    .fields = (const struct api_field *const[]){BOARD_FIELDS, &MOVES_FIELD, &REVIEW_FIELD,
                                                &TIME_LIMIT_FIELD, MOVE_FIELDS, NULL},
    .text_field = "board",
    .takes_large_body = true,
    .handler = &(struct api_handler){sizeof(struct verify_request), read_verify, run_verify,
                                     release_verify},
};
