/* A planned job, as it is read back: its manifest, and the proofs that are divided among all its
 * shards. */
#ifndef TAQUIN_JOB_PLAN_H
#define TAQUIN_JOB_PLAN_H

#include "job/folder.h"

struct divided_proof {
    size_t task;
    uint32_t line;           /* of the input */
    char *request;           /* as a line of a batch */
    struct proof_part whole; /* as the plan left it */
    struct proof_part best;  /* for the shortest solution that is known */
};

struct job_plan {
    struct job_folder folder;
    struct divided_proof *proofs; /* by rising task */
};

/* False after a complaint. Release the plan either way. */
bool plan_read(struct job_plan *plan, const char *path);
void plan_free(struct job_plan *plan);

/* NULL unless the task is divided. */
struct divided_proof *plan_find_proof(const struct job_plan *plan, size_t task);

/* Shards tell each other of shorter solutions. That only saves work: no proof depends on it, and so
 * the second function ignores what it cannot read. Both return false after a complaint. */
bool plan_share_solution(const struct job_plan *plan, const struct divided_proof *proof,
                         uint64_t run);
bool plan_collect_solutions(const struct job_plan *plan);

#endif
