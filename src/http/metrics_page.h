/* GET /metrics: the server's counts and load, as Prometheus text. */
#ifndef TAQUIN_HTTP_METRICS_PAGE_H
#define TAQUIN_HTTP_METRICS_PAGE_H

#include "http/exchange.h"

enum MHD_Result metrics_page_answer(struct exchange *exchange);

#endif
