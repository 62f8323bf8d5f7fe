/* A worker's run through the tasks that one shard has to itself. */
#ifndef TAQUIN_CLI_JOB_WORK_TASKS_H
#define TAQUIN_CLI_JOB_WORK_TASKS_H

#include "cli/job/worker.h"

/* Answers those that have no answer yet. False after a complaint or a signal. */
bool work_tasks(struct worker_run *run, struct working_shard *shard);

#endif
