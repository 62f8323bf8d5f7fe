/* Some of a job's shards, in words. */
#ifndef TAQUIN_CLI_JOB_SHARD_LIST_H
#define TAQUIN_CLI_JOB_SHARD_LIST_H

#include "core/sink.h"

/* Writes the marked ones as Slurm's --array takes them, such as "0-2,7", and returns their number.
 */
size_t shard_list_put(struct text_sink out, const bool *marks, size_t shards);

#endif
