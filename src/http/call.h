/* Running an operation for a request: on the I/O thread when that is quick, else as a job. */
#ifndef TAQUIN_HTTP_CALL_H
#define TAQUIN_HTTP_CALL_H

#include "http/exchange.h"

/* A route's `answer`. */
enum MHD_Result call_answer(struct exchange *exchange);

#endif
