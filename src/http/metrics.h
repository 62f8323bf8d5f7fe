/* Counts of requests, and their Prometheus text. */
#ifndef TAQUIN_HTTP_METRICS_H
#define TAQUIN_HTTP_METRICS_H

#include "core/sink.h"

#include <stdatomic.h>
#include <stdint.h>

enum { METRIC_ROUTES = 32, METRIC_STATUSES = 12, METRIC_BUCKETS = 12 };

struct route_metrics {
    const char *label;
    uint64_t by_status[METRIC_STATUSES];
    uint64_t by_bucket[METRIC_BUCKETS + 1];
    int64_t total_us;
};

struct metrics {
    struct route_metrics routes[METRIC_ROUTES];
    _Atomic uint64_t nodes, batch_lines;
};

/* `label` is known by its address. */
void metrics_count(struct metrics *metrics, const char *label, unsigned status, int64_t elapsed_us);
/* Prints the counter and the histogram of requests. */
void metrics_print_requests(struct text_sink out, const struct metrics *metrics);
/* Prints the two comment lines that come before a metric's values. */
void metrics_print_head(struct text_sink out, const char *name, const char *type, const char *help);

#endif
