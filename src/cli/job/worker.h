/* One run of `taquin job work`: the state of its shards, which a thread of its own keeps saving. */
#ifndef TAQUIN_CLI_JOB_WORKER_H
#define TAQUIN_CLI_JOB_WORKER_H

#include "cli/context.h"
#include "division/division.h"
#include "job/shard.h"

/* A shard, and the two files that this run writes for it. */
struct working_shard {
    struct shard state;
    struct journal answers, progress;
    size_t unsaved_tasks; /* answered since the last line of time */
    int64_t unsaved_us;
};

struct worker_run {
    struct context context;
    struct job_plan plan;
    uint64_t id; /* random; it is in the names of its files */
    struct working_shard *shards;
    size_t shard_count;
    /* The lock guards the shards, the plan's best solutions, and the rest. */
    pthread_mutex_t lock;
    char activity[LABEL_BYTES / 2]; /* for the progress bar */
    bool has_failed;
    int64_t start_ms, next_save_ms;
    struct ticker saver;
};

/* Reads `count` shards of the plan, from `first` on. False after a complaint. Close the run either
 * way. */
bool worker_open(struct worker_run *run, size_t first, size_t count);
/* Starts saving, and showing the progress. False after a complaint. */
bool worker_start(struct worker_run *run);
/* Saves once more, and releases the shards. False if anything has failed in the run. */
bool worker_close(struct worker_run *run);

/* Ends the run after a complaint, and returns false. The caller holds the lock. */
bool worker_fail(struct worker_run *run);

/* Makes a proof's bound the subject of the progress bar, or of a line. The caller holds no lock. */
void worker_announce(struct worker_run *run, uint32_t line, int64_t bound);

/* Refutes a part's present bound, without the lock. False if that was stopped, or has failed. */
bool worker_search(struct worker_run *run, const struct proof_question *question,
                   const taquin_budget *budget, struct shard_part *part, struct span units);

#endif
