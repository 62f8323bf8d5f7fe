#include "http/metrics.h"

#include <inttypes.h>

/* The last stands for any other. */
static const unsigned STATUSES[METRIC_STATUSES] = {200, 204, 304, 400, 404, 405,
                                                   413, 415, 431, 499, 503, 500};
static const int64_t BUCKETS_US[METRIC_BUCKETS] = {
    100, 500, 1000, 5000, 10000, 50000, 100000, 250000, 1000000, 2500000, 10000000, 60000000};

void metrics_count(struct metrics *metrics, const char *label, unsigned status,
                   int64_t elapsed_us) {
    struct route_metrics *route = metrics->routes;
    while (route->label && route->label != label && route < metrics->routes + METRIC_ROUTES - 2)
        route++;
    route->label = label;
    int index = 0;
    while (index < METRIC_STATUSES - 1 && STATUSES[index] != status) index++;
    route->by_status[index]++;
    for (index = 0; index < METRIC_BUCKETS && elapsed_us > BUCKETS_US[index];) index++;
    route->by_bucket[index]++;
    route->total_us += elapsed_us;
}

void metrics_print_head(struct text_sink out, const char *name, const char *type,
                        const char *help) {
    sink_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

void metrics_print_requests(struct text_sink out, const struct metrics *metrics) {
    static const char total[] = "taquin_requests_total";
    static const char duration[] = "taquin_request_duration_seconds";
    metrics_print_head(out, total, "counter",
                       "Requests by route and status; 499 is a client that left.");
    for (const struct route_metrics *route = metrics->routes; route->label; route++)
        for (int i = 0; i < METRIC_STATUSES; i++)
            if (route->by_status[i])
                sink_printf(out, "%s{route=\"%s\",status=\"%u\"} %" PRIu64 "\n", total,
                            route->label, STATUSES[i], route->by_status[i]);
    metrics_print_head(out, duration, "histogram",
                       "From a request's headers to the end of its reply.");
    for (const struct route_metrics *route = metrics->routes; route->label; route++) {
        uint64_t count = 0;
        for (int i = 0; i <= METRIC_BUCKETS; i++) {
            char bound[24] = "+Inf";
            if (i < METRIC_BUCKETS)
                snprintf(bound, sizeof bound, "%g", (double)BUCKETS_US[i] / 1e6);
            count += route->by_bucket[i];
            sink_printf(out, "%s_bucket{route=\"%s\",le=\"%s\"} %" PRIu64 "\n", duration,
                        route->label, bound, count);
        }
        sink_printf(out, "%s_sum{route=\"%s\"} %.6f\n%s_count{route=\"%s\"} %" PRIu64 "\n",
                    duration, route->label, (double)route->total_us / 1e6, duration, route->label,
                    count);
    }
}
