/* The boards of /scramble, as an array of their labels. */
#include "api/array.h"
#include "api/operation.h"

#include <errno.h>
#include <stdlib.h>

struct array_deal {
    const taquin_budget *budget;
    size_t cells, count;
    int64_t *labels_by_tile;
    int64_t *labels; /* of the boards */
};

static void take_board(void *context, const uint16_t *tiles) {
    struct array_deal *deal = context;
    int64_t *board = deal->labels + deal->count++ * deal->cells;
    for (size_t cell = 0; cell < deal->cells; cell++)
        board[cell] = deal->labels_by_tile[tiles[cell]];
}

static bool read_labels(struct array_deal *deal, const taquin_puzzle *goal,
                        struct api_problem *problem) {
    bool are_integers = taquin_puzzle_is_numeric(goal);
    for (size_t tile = 0; are_integers && tile < deal->cells; tile++) {
        errno = 0;
        deal->labels_by_tile[tile] = strtoll(taquin_puzzle_label(goal, (int)tile), NULL, 10);
        are_integers = errno == 0;
    }
    return are_integers || api_fail(problem, API_INVALID_BOARD, "goal",
                                    "an array holds only numbers, so the labels of 'goal' must be "
                                    "numbers of up to 18 digits");
}

static bool run_deal(void *context, struct api_request *request, struct api_problem *problem) {
    struct array_deal *deal = context;
    request->on_board = take_board;
    request->context = deal;
    deal->cells = request->size.cells;
    deal->labels_by_tile = malloc(deal->cells * sizeof *deal->labels_by_tile);
    if (!deal->labels_by_tile) return api_fail_no_memory(problem);
    return read_labels(deal, request->puzzle, problem) &&
           api_request_run(request, deal->budget, 0, problem);
}

struct api_answer api_array_deal(const struct api_service *service, struct span json,
                                 struct api_labels labels, size_t *count,
                                 const taquin_budget *budget) {
    struct api_service roomy = *service;
    roomy.limits.max_reply_cells = (int64_t)labels.capacity;
    struct array_deal deal = {.budget = budget, .labels = labels.start};
    struct api_host host = {.run = run_deal, .context = &deal};
    struct api_answer answer =
        api_call(&roomy, api_operation_named("scramble"), json, budget, &host);
    free(deal.labels_by_tile);
    *count = deal.count;
    return answer;
}
