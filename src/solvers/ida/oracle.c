#include "solvers/ida/oracle.h"

#include "solvers/ida/optimal.h"

enum oracle_reply oracle_within(const struct instance *like, const struct board *board,
                                int64_t min_length, int64_t max_length, struct path *witness) {
    if (max_length < 0 || max_length < min_length) return ORACLE_NO;
    /* A short search may end before its first poll, and callers ask millions of them. */
    if (budget_poll(like->budget, 0)) return ORACLE_OUT_OF_TIME;
    struct instance instance = *like;
    instance.board = board;
    instance.watcher = NULL;
    instance.subtree = NULL;
    instance.min_length = min_length > 0 ? min_length : 0;
    instance.max_length = max_length;
    struct answer answer = {0};
    enum oracle_reply reply = ORACLE_OUT_OF_TIME;
    if (!optimal_search(&instance, &answer))
        reply = ORACLE_OUT_OF_MEMORY;
    else if (answer.lower_bound > max_length)
        reply = ORACLE_NO;
    else if (answer.found && steps_length(answer.path.steps, answer.path.count, instance.metric) ==
                                 answer.lower_bound)
        reply = ORACLE_YES;
    if (reply == ORACLE_YES && witness) {
        path_free(witness);
        *witness = answer.path;
    } else {
        path_free(&answer.path);
    }
    return reply;
}

enum oracle_reply oracle_distance(const struct instance *like, const struct board *board,
                                  int64_t min_length, int64_t max_length, int64_t *distance) {
    struct path witness = {0};
    enum oracle_reply reply = oracle_within(like, board, min_length, max_length - 1, &witness);
    if (reply == ORACLE_YES) *distance = steps_length(witness.steps, witness.count, like->metric);
    if (reply == ORACLE_NO) *distance = max_length;
    path_free(&witness);
    return oracle_failed(reply) ? reply : ORACLE_YES;
}
