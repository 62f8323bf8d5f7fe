/* taquin_verify: replays moves, and reviews them. */
#include "core/error.h"
#include "core/options.h"
#include "core/puzzle.h"
#include "solvers/optimal.h"
#include "solvers/oracle.h"

#include <stdlib.h>

enum { DEFAULT_TIME_LIMIT_MS = 1000 };

/* A verdict with what it points to. */
struct verifying {
    taquin_verdict verdict;
    struct board reached;
    struct path made;
    int32_t *distances; /* before each move, and after the last */
};

static int step_to_tile(const struct board *board, int tile) {
    for (int step = 0; step < STEP_COUNT; step++) {
        int cell = board_neighbour(board, board->blank, step);
        if (cell >= 0 && board->tiles[cell] == tile) return step;
    }
    return STEP_COUNT;
}

static bool make_moves(const taquin_moves *moves, struct board *board, struct path *made) {
    if (moves->steps)
        return path_append(made, moves->steps, board_replay(board, moves->steps, moves->count));
    for (size_t i = 0; i < moves->count; i++) {
        int step = step_to_tile(board, moves->tiles[i]);
        if (!board_step(board, step)) break;
        path_push(made, step);
    }
    return !made->out_of_memory;
}

static bool try_mirrored(const struct board *start, const taquin_moves *moves, bool *solves) {
    struct board board;
    if (!board_copy(&board, start)) return false;
    size_t count = 0;
    while (count < moves->count && board_step(&board, step_opposite(moves->steps[count]))) count++;
    *solves = count == moves->count && board_is_solved(&board);
    board_free(&board);
    return true;
}

static enum oracle_reply measure(const struct job *job, const struct board *board, int64_t at_least,
                                 int64_t at_most, int32_t *distance) {
    if (*distance != TAQUIN_UNKNOWN) return ORACLE_YES;
    int64_t found = TAQUIN_UNKNOWN;
    enum oracle_reply reply = oracle_distance(job, board, at_least, at_most, &found);
    *distance = (int32_t)found;
    return reply;
}

/* The start matters most, so it gets the first half of the time. The rest goes from the end back,
 * where boards are easiest and each distance is within one of the last. */
static bool review(const struct job *job, struct verifying *verifying) {
    int32_t *distances = verifying->distances;
    struct budget *budget = job->budget;
    optimal_prepare(job, true);
    int64_t deadline_ns = budget->deadline_ns;
    if (deadline_ns != BUDGET_NEVER) budget->deadline_ns -= budget_left_ns(budget) / 2;
    enum oracle_reply reply = measure(job, job->board, 0, JOB_ANY_LENGTH, &distances[0]);
    budget->deadline_ns = deadline_ns;
    struct board board;
    if (reply == ORACLE_OUT_OF_MEMORY || !board_copy(&board, &verifying->reached)) return false;
    size_t index = verifying->made.count;
    if (board_is_solved(&board)) distances[index] = 0;
    reply = measure(job, &board, 0, JOB_ANY_LENGTH, &distances[index]);
    for (; reply == ORACLE_YES && index > 0; index--) {
        board_step(&board, step_opposite(verifying->made.steps[index - 1]));
        reply = measure(job, &board, distances[index] > 0 ? distances[index] - 1 : 1,
                        distances[index] + 1, &distances[index - 1]);
    }
    board_free(&board);
    if (reply == ORACLE_OUT_OF_TIME) verifying->verdict.missing_table = optimal_missing_table(job);
    return reply != ORACLE_OUT_OF_MEMORY;
}

static bool add_review(taquin_tables *tables, const struct board *start,
                       const taquin_verify_options *options, struct verifying *verifying) {
    size_t count = verifying->made.count;
    int32_t *distances = verifying->distances = malloc((count + 1) * sizeof *distances);
    if (!distances) return false;
    for (size_t i = 0; i <= count; i++) distances[i] = TAQUIN_UNKNOWN;
    struct budget budget;
    budget_start(&budget, options->budget, DEFAULT_TIME_LIMIT_MS);
    struct job job = {tables, start, options->metric, 0, JOB_ANY_LENGTH, &budget};
    if (board_is_solvable(start) && !review(&job, verifying)) return false;
    taquin_verdict *verdict = &verifying->verdict;
    verdict->distances = distances + 1;
    verdict->nodes = budget.nodes;
    verdict->optimal_length = distances[0];
    if (distances[0] != TAQUIN_UNKNOWN && distances[count] != TAQUIN_UNKNOWN)
        verdict->excess = verdict->length + distances[count] - distances[0];
    return true;
}

static bool judge(const struct board *start, const taquin_moves *moves, taquin_metric metric,
                  struct verifying *verifying) {
    const struct path *made = &verifying->made;
    if (!board_copy(&verifying->reached, start) ||
        !make_moves(moves, &verifying->reached, &verifying->made))
        return false;
    taquin_verdict *verdict = &verifying->verdict;
    *verdict = (taquin_verdict){
        .legal = made->count == moves->count,
        .solves = made->count == moves->count && board_is_solved(&verifying->reached),
        .legal_count = made->count,
        .length = steps_length(made->steps, made->count, metric),
        .tiles = verifying->reached.tiles,
        .optimal_length = TAQUIN_UNKNOWN,
        .excess = TAQUIN_UNKNOWN,
    };
    return verdict->solves || !moves->steps ||
           try_mirrored(start, moves, &verdict->solves_mirrored);
}

taquin_verdict *taquin_verify(taquin_tables *tables, const taquin_puzzle *puzzle,
                              const taquin_moves *moves, const taquin_verify_options *options,
                              taquin_error *error) {
    taquin_verify_options chosen = TAQUIN_VERIFY_OPTIONS_INIT;
    options_adopt(&chosen, options);
    struct verifying *verifying = calloc(1, sizeof *verifying);
    if (verifying && judge(&puzzle->board, moves, chosen.metric, verifying) &&
        (!chosen.review || add_review(tables, &puzzle->board, &chosen, verifying)))
        return &verifying->verdict;
    taquin_verdict_free((taquin_verdict *)verifying);
    error_no_memory(error);
    return NULL;
}

void taquin_verdict_free(taquin_verdict *verdict) {
    struct verifying *verifying = (struct verifying *)verdict;
    if (!verifying) return;
    board_free(&verifying->reached);
    path_free(&verifying->made);
    free(verifying->distances);
    free(verifying);
}
