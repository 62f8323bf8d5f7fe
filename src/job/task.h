/* A request as a job's task. */
#ifndef TAQUIN_JOB_TASK_H
#define TAQUIN_JOB_TASK_H

#include "api/api.h"
#include "division/division.h"

/* A proof of more nodes than this is divided, unless the plan is told another number. */
enum { DIVIDE_FROM_NODES = 20000000 };

/* Writes a request to solve a board as a line of a batch, which needs nothing else of its file.
 * It leaves out the fields that only change how the answer is printed. It writes nothing if the
 * line would not give the same puzzle, or when out of memory. */
void task_restate(const struct api_request *request, struct text_sink out);

enum task_kind {
    TASK_OTHER,
    TASK_SEARCH, /* it solves a board, and may use a table */
    TASK_PROOF   /* it asks only for one proven shortest solution, so its work can be saved */
};

enum task_kind task_kind_of(const struct api_request *request);

/* Fills in the question of a request that is not TASK_OTHER. It points into the request. False,
 * with the problem, when out of memory. Release it either way. */
bool task_question(const struct api_request *request, struct proof_question *question,
                   struct api_problem *problem);
void task_question_free(struct proof_question *question);

#endif
