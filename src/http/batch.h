/* POST /batch: each line is a job, and their replies stream out in order. */
#ifndef TAQUIN_HTTP_BATCH_H
#define TAQUIN_HTTP_BATCH_H

#include "http/exchange.h"

/* A route's `answer`. */
enum MHD_Result batch_answer(struct exchange *exchange);

/* The batch's exchange has ended. The batch lasts until its running lines have too. */
void batch_abandon(struct http_batch *batch);

/* Resumes the streams that have something to send, and releases the batches that are over. */
void batches_tend(struct server *server);

#endif
