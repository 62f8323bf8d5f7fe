#include "core/options.h"

#include "core/error.h"

#include <string.h>

void options_adopt(void *defaults, const void *given) {
    if (!given) return;
    size_t ours = *(const size_t *)defaults;
    size_t theirs = *(const size_t *)given;
    size_t shared = ours < theirs ? ours : theirs;
    if (shared > sizeof(size_t))
        memcpy((size_t *)defaults + 1, (const size_t *)given + 1, shared - sizeof(size_t));
}

bool options_check_metric(taquin_metric metric, taquin_error *error) {
    return (unsigned)metric <= TAQUIN_METRIC_MULTI ||
           error_set(error, TAQUIN_INVALID_ARGUMENT, "metric", "unknown metric");
}
