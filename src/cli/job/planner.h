/* A plan while it is being made. Its files are written shard by shard, and its hard proofs are cut.
 */
#ifndef TAQUIN_CLI_JOB_PLANNER_H
#define TAQUIN_CLI_JOB_PLANNER_H

#include "cli/pipeline.h"
#include "job/folder.h"

/* A task that may be hard enough to divide. */
struct candidate {
    size_t task;
    uint32_t line;
    int64_t rank;  /* a higher one is likelier to be hard */
    char *request; /* as a line of a batch */
};

struct planner {
    struct detour detour; /* first, so that a detour leads to its planner */
    struct context *context;
    struct job_folder folder;
    uint64_t divide_from;
    struct journal *files; /* one for each shard: first its tasks, and later its units */
    /* The best of them so far, and as many others at most. */
    struct candidate *candidates;
    size_t candidate_count, most_candidates;
    int64_t least_rank; /* that a further one needs */
};

/* The rank of a request among the candidates; negative if it is none. */
int64_t planner_rank(const struct api_request *request);
/* False when out of memory. */
bool planner_offer(struct planner *planner, const struct item *item, int64_t rank,
                   struct span request);
/* Tries each candidate, and writes the proofs and their units. False after a complaint or a signal.
 */
bool planner_divide(struct planner *planner);

/* Starts the file of this name for each shard, and writes out those that were there before. With
 * NULL it only does the latter. False after a complaint. */
bool planner_turn_to(struct planner *planner, const char *name);
/* Ends a line of a shard's file, and writes the file's lines if they are enough. */
bool planner_end_line(struct planner *planner, size_t shard);
void planner_free(struct planner *planner);

#endif
