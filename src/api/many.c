/* A sequence of requests on one thread, of which those that solve a board go to the library
 * together. */
#include "api/operation.h"

struct sequence {
    const struct api_feed *feed;
    const taquin_budget *budget;
    struct api_request *begun; /* the list of those that the library has */
    /* Of the latest; the library copies them. */
    taquin_solve_options options;
    taquin_budget limits;
};

static const taquin_puzzle *next_board(void *context, size_t index,
                                       const taquin_solve_options **options) {
    (void)index;
    struct sequence *sequence = context;
    const struct api_feed *feed = sequence->feed;
    for (;;) {
        struct api_request *request = feed->next(feed->context);
        if (!request) return NULL;
        const struct api_operation *operation = request->operation;
        if (!operation->share || !operation->share(request, &sequence->options)) {
            feed->finish(feed->context, request);
            continue;
        }
        sequence->limits = *sequence->budget;
        sequence->limits.time_limit_ms = request->time_limit_ms;
        sequence->options.budget = &sequence->limits;
        *options = &sequence->options;
        request->next_begun = sequence->begun;
        sequence->begun = request;
        return request->puzzle;
    }
}

/* A request whose search has failed makes it again when it runs, and so reports the cause. */
static void board_done(void *context, size_t index, const taquin_puzzle *puzzle,
                       taquin_result *result, const taquin_error *error) {
    (void)index;
    (void)error;
    struct sequence *sequence = context;
    struct api_request **link = &sequence->begun;
    while ((*link)->puzzle != puzzle) link = &(*link)->next_begun;
    struct api_request *request = *link;
    *link = request->next_begun;
    request->result = result;
    sequence->feed->finish(sequence->feed->context, request);
}

void api_run_many(const struct api_service *service, const struct api_feed *feed,
                  const taquin_budget *budget) {
    struct sequence sequence = {.feed = feed, .budget = budget};
    taquin_solve_many(service->tables, next_board, board_done, &sequence);
}
