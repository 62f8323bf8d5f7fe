/* Boards as arrays of integers, for a binding whose users have millions of them. No board passes
 * through JSON. The functions start no thread: a binding may call some of them from several. */
#ifndef TAQUIN_API_ARRAY_H
#define TAQUIN_API_ARRAY_H

#include "api/api.h"

/* ---- Solving --------------------------------------------------------------------------------- */

/* Integers in the machine's byte order, which need not be aligned. The axes are the board, the row
 * and the column. */
struct api_array {
    const char *data;
    size_t shape[3];
    ptrdiff_t strides[3]; /* in bytes */
    size_t item_bytes;    /* 1, 2, 4 or 8 */
    bool is_signed;
};

enum api_array_question {
    /* An int64_t for each board: its proven length, or one of the two values below. */
    API_ARRAY_DISTANCES,
    /* Four bools for each board: whether north, east, south and west begin a shortest solution. All
     * are false unless all four are proven. */
    API_ARRAY_BEST_MOVES
};

enum { API_ARRAY_UNSOLVABLE = -1, API_ARRAY_UNDECIDED = -2 };

struct api_array_job;

/* Prepares to answer a question on each board, as /solve would read it. `fields` is a JSON object
 * with that route's `goal`, `blank`, `metric` and `time_limit_ms`. The boards and `answers` must
 * outlive the job. NULL, with the problem, if the fields are refused. */
struct api_array_job *api_array_open(const struct api_service *service, struct span fields,
                                     const struct api_array *boards,
                                     enum api_array_question question, void *answers,
                                     struct api_problem *problem);

/* The job's two passes. Any number of threads may call a pass at once, and then share its boards.
 * All must return from the first before any calls the second. So a bad board is found before any
 * search begins. A pass ends early if the budget's stop hook says so. */
void api_array_check(struct api_array_job *job, const taquin_budget *budget);
void api_array_solve(struct api_array_job *job, const taquin_budget *budget);

/* Releases the job. False if a board has failed. *index is then the lowest index of one, or
 * SIZE_MAX if the fields are at fault. */
bool api_array_close(struct api_array_job *job, size_t *index, struct api_problem *problem);

/* ---- Dealing --------------------------------------------------------------------------------- */

/* Room for the labels of so many cells. */
struct api_labels {
    int64_t *start;
    size_t capacity;
};

/* Answers a JSON request of /scramble, but the boards go into `labels`, and not into the answer.
 * The time limit is for each board. *count receives the number of boards. */
struct api_answer api_array_deal(const struct api_service *service, struct span json,
                                 struct api_labels labels, size_t *count,
                                 const taquin_budget *budget);

#endif
