/* An estimate of the work that some shards have done, and have left. Times are those of one worker
 * at a time, with as many threads as the workers so far have had. */
#ifndef TAQUIN_JOB_OUTLOOK_H
#define TAQUIN_JOB_OUTLOOK_H

#include "job/shard.h"

/* It starts zeroed. */
struct outlook {
    size_t tasks, open_tasks; /* that are not divided */
    /* The rest is private. */
    size_t most_open_tasks, timed_tasks; /* the first in one shard */
    double timed_s;
    double proofs_done_s, proofs_left_s, most_proofs_left_s; /* the last in one shard */
    bool is_incomplete;
};

void outlook_add(struct outlook *outlook, const struct job_plan *plan, const struct shard *shard);

/* From 0 to 1, and 1 only if all the shards are complete. */
double outlook_share_done(const struct outlook *outlook);
/* For all the shards in turn, and for the longest of them. Negative while tasks are open and none
 * has been timed. */
double outlook_seconds_left(const struct outlook *outlook);
double outlook_longest_seconds_left(const struct outlook *outlook);

/* Writes a time as a person would say it, such as "3 min", and returns `text`. */
enum { DURATION_BYTES = 32 };
const char *duration_text(double seconds, char text[DURATION_BYTES]);

#endif
