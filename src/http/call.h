/* Running an operation for a request: on the loop's thread when that is quick, else in the pool. */
#ifndef TAQUIN_HTTP_CALL_H
#define TAQUIN_HTTP_CALL_H

#include "http/exchange.h"

/* Called when the body is in, and again after the pool has finished. */
enum MHD_Result call_answer(struct exchange *exchange);

#endif
