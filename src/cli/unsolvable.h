/* The one note for all of a command's unsolvable boards: how many, and which goals they can reach.
 */
#ifndef TAQUIN_CLI_UNSOLVABLE_H
#define TAQUIN_CLI_UNSOLVABLE_H

#include "api/api.h"

enum { MAX_NAMED_GOALS = 4 };

struct unsolvable_board {
    bool is_unsolvable;
    const char *goals[MAX_NAMED_GOALS]; /* the named ones that it can reach; the rest are NULL */
};

/* It starts zeroed. */
struct unsolvable_tally {
    size_t boards;
    struct goal_count {
        const char *name;
        size_t boards;
    } goals[MAX_NAMED_GOALS];
};

/* For a request that has run. All zeroes, unless solve or hint has answered `unsolvable`. */
struct unsolvable_board unsolvable_of(const struct api_request *request);
void unsolvable_count(struct unsolvable_tally *tally, const struct unsolvable_board *board);
/* Prints the note on standard error, with the goals that suit the most boards; nothing if no board
 * was counted. */
void unsolvable_report(const struct unsolvable_tally *tally);

#endif
