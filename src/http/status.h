/* The routes that tell about the server itself. */
#ifndef TAQUIN_HTTP_STATUS_H
#define TAQUIN_HTTP_STATUS_H

#include "http/exchange.h"

/* Each is a route's `answer`: for /healthz, /readyz, /info and /metrics. */
enum MHD_Result status_answer_health(struct exchange *exchange);
enum MHD_Result status_answer_ready(struct exchange *exchange);
enum MHD_Result status_answer_info(struct exchange *exchange);
enum MHD_Result status_answer_metrics(struct exchange *exchange);

#endif
