/* What is kept of a request once it is over: its counts in the metrics, and its log line. */
#ifndef TAQUIN_HTTP_ACCESS_LOG_H
#define TAQUIN_HTTP_ACCESS_LOG_H

#include "http/exchange.h"

/* `is_whole`: the reply was sent to its end. */
void access_log_record(const struct exchange *exchange, bool is_whole);

#endif
