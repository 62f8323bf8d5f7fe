/* Where a shard stands, by the files of all the runs that have worked on it. */
#ifndef TAQUIN_JOB_SHARD_H
#define TAQUIN_JOB_SHARD_H

#include "job/plan.h"

/* A part of a proof, and what its worker needs to save it. */
struct shard_part {
    struct proof_part part;
    bool is_running, is_unsaved;
};

/* A task with no answer in the answer files, of which something has been saved. */
struct held_task {
    size_t task;
    uint32_t line;
    char *answer;            /* that came before an earlier task's; or NULL */
    struct shard_part proof; /* that the shard makes alone; it has no units if there is none */
};

struct shard {
    size_t index;
    struct shard_part *parts; /* one for each divided proof */
    /* Its tasks that are not divided: */
    size_t tasks, open_tasks;
    size_t timed_tasks; /* so many were answered in `timed_us` */
    int64_t timed_us;
    struct held_task **held; /* by rising task */
    size_t held_count, held_capacity;
};

/* Each part gets the plan's best solution, if that is shorter than its own, and the plan gets the
 * part's. Only with `reads_answers` are the tasks counted and held. False after a complaint.
 * Release the shard either way. */
bool shard_read(struct shard *shard, const struct job_plan *plan, size_t index, bool reads_answers);
void shard_free(struct shard *shard, const struct job_plan *plan);

/* NULL if the task is not held. */
struct held_task *shard_find_held(const struct shard *shard, size_t task);
/* Holds it first, if need be. NULL when out of memory. */
struct held_task *shard_hold(struct shard *shard, size_t task, uint32_t line);
void shard_release_held(struct shard *shard, size_t task);

/* Each of these adds a line to a journal of progress. */
void shard_put_part(struct journal *progress, size_t task, const struct proof_part *part);
void shard_put_own_proof(struct journal *progress, const struct held_task *held);
void shard_put_early_answer(struct journal *progress, size_t task, struct span answer);
void shard_put_time(struct journal *progress, size_t tasks, int64_t spent_us);

bool shard_is_complete(const struct shard *shard, const struct job_plan *plan);

/* The sum of all the parts of each divided proof, with the plan's own work. Release them with
 * sums_free. NULL after a complaint. */
struct proof_part *sums_read(const struct job_plan *plan);
void sums_free(struct proof_part *sums, const struct job_plan *plan);

#endif
