#include "cli/job/shard_list.h"

size_t shard_list_put(struct text_sink out, const bool *marks, size_t shards) {
    size_t count = 0;
    for (size_t shard = 0; shard < shards; shard++) {
        if (!marks[shard]) continue;
        bool starts_run = shard == 0 || !marks[shard - 1];
        bool ends_run = shard + 1 == shards || !marks[shard + 1];
        if (starts_run) sink_printf(out, "%s%zu", count > 0 ? "," : "", shard);
        if (ends_run && !starts_run) sink_printf(out, "-%zu", shard);
        count++;
    }
    return count;
}
