/* What a request or a batch line does as a job: it takes working memory, runs, and is written. */
#ifndef TAQUIN_HTTP_WORK_H
#define TAQUIN_HTTP_WORK_H

#include "http/server.h"

struct work {
    struct server *server;
    struct job *job;
    const taquin_budget *budget;
    struct api_problem *problem; /* receives the cause when a function here returns false */
    /* When the request arrived, from which its time limit counts and it waits only briefly for
     * memory. 0 for a batch line, whose time starts with its run, and which waits as long as
     * needed.
     */
    int64_t arrival_us;
    /* The rest is private. */
    size_t bytes;
    struct account account;
};

/* Exchanges what the work holds of the working memory for `bytes`, waiting until there is room.
 * End with 0. */
bool work_reserve(struct work *work, size_t bytes);

/* Runs a request, and writes its reply. One that a shutdown cuts short is refused. */
bool work_answer(struct work *work, struct api_request *request, struct api_slice id,
                 struct api_json *reply);

#endif
