/* Running an operation: on the I/O thread when that is quick, and else as a job. */
#ifndef TAQUIN_HTTP_CALL_H
#define TAQUIN_HTTP_CALL_H

#include "http/exchange.h"

/* A route's `answer`. */
enum MHD_Result call_answer(struct exchange *exchange);

/* ---- The steps of a job, which the lines of a batch take too --------------------------------- */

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

/* Books a reply's memory while it is written. */
struct reply_booking {
    struct growth_watch watch; /* for the writer */
    /* The rest is private. */
    struct memory_account *account;
    const taquin_budget *budget;
    size_t bytes;
};

/* `budget`, unless it is NULL, is polled so that a long reply can be paused. */
void reply_booking_start(struct reply_booking *booking, struct memory_account *account,
                         const taquin_budget *budget);
/* Leaves `kept_bytes` booked: the reply's final size, or 0 if it was not written. */
void reply_booking_end(struct reply_booking *booking, size_t kept_bytes);

#endif
