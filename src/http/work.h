/* What a request or a batch line does as a job: it takes working memory, runs, and is written. */
#ifndef TAQUIN_HTTP_WORK_H
#define TAQUIN_HTTP_WORK_H

#include "http/exchange.h"

struct work {
    struct server *server;
    struct job *job;
    const taquin_budget *budget;
    struct api_problem *problem; /* receives the cause when a function here returns false */
    /* When the request arrived, from which its time limit counts and it waits only briefly for
     * memory. 0 for a batch line, whose time starts with its run, and which waits as long as
     * needed. */
    int64_t arrival_us;
    /* The rest is private. */
    size_t bytes;
    struct memory_account account;
};

/* Exchanges what the work holds of the working memory for `bytes`. Until there is room it waits,
 * and holds no core. End with 0. */
bool work_reserve(struct work *work, size_t bytes);

/* Converts the exchange's body to UTF-8, if its Content-Type names another encoding. */
bool work_convert_body(struct work *work, struct exchange *exchange);

/* Runs a request. One that a shutdown cuts short is refused. */
bool work_run(struct work *work, struct api_request *request);

/* If the work's problem is that it was stopped, makes it say why. */
void work_explain_stop(const struct work *work);

/* A reply, and the account in which its bytes are booked. */
struct booked_reply {
    struct memory_account *account;
    const taquin_budget *budget; /* unless NULL, polled so that a long reply can be paused */
    struct api_json json;
};

/* Writes the reply of a request that has run, and books its memory as it grows. On a failure
 * nothing stays booked. */
bool work_write(struct booked_reply *reply, const struct api_request *request, struct api_slice id,
                struct api_problem *problem);

#endif
