/* A job's folder: its manifest, the names of its files, and which shard has which task.
 * docs/job-format.md defines all of it. */
#ifndef TAQUIN_JOB_FOLDER_H
#define TAQUIN_JOB_FOLDER_H

#include "division/part.h"
#include "job/sealed.h"

enum { JOB_FORMAT_VERSION = 1, MAX_SHARDS = 10000, MAX_JOB_TABLES = 32, MAX_JOB_FLAGS = 48 };

struct job_table {
    char name[PART_TABLE_NAME_BYTES];
    uint64_t checksum;
};

struct job_folder {
    const char *path;
    uint64_t id;       /* random; it seals the plan's lines */
    uint64_t checksum; /* of the manifest; it seals the workers' lines */
    char version[32];  /* of the taquin that made the plan */
    size_t shards;
    size_t tasks;  /* one for each board or line of the input, good or bad */
    size_t proofs; /* of those, how many are divided among all shards */
    bool is_batch;
    uint64_t input_checksum;
    char *flags[MAX_JOB_FLAGS + 1]; /* of solve, each from malloc; ends with NULL */
    struct job_table tables[MAX_JOB_TABLES];
    size_t table_count;
};

/* Reads the manifest into a folder that is zeroed but for its path. False after a complaint.
 * Release the folder either way. */
bool folder_read(struct job_folder *folder);
/* Writes it, which completes the plan. False after a complaint. */
bool folder_write(const struct job_folder *folder);
void folder_free(struct job_folder *folder);

/* Complains that a file of the plan is damaged, and returns false. */
bool folder_report_damage(const char *path);

/* A path inside the folder. Release it with free. NULL when out of memory. */
char *folder_file(const struct job_folder *folder, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The paths of some files, in no order. */
struct file_list {
    char **paths;
    size_t count, capacity;
};

/* Lists the files whose names start with `prefix` in a folder, which need not exist. It releases
 * `folder_path`, which comes from folder_file. False after a complaint. */
bool file_list_find(struct file_list *list, char *folder_path, const char *prefix);
void file_list_free(struct file_list *list);

/* The seeds of the lines that the plan, and the workers, write for a shard. */
static inline uint64_t folder_plan_seed(const struct job_folder *folder, size_t shard) {
    return folder->id + shard;
}

static inline uint64_t folder_work_seed(const struct job_folder *folder, size_t shard) {
    return folder->checksum + shard;
}

/* Tasks are dealt in rounds of one for each shard. Each round starts one shard later than the last,
 * so that a pattern in the input does not fall on the same shards. */
static inline size_t shard_of_task(const struct job_folder *folder, size_t task) {
    return (task + task / folder->shards) % folder->shards;
}

/* A shard's task in a round. There is none, in this round or a later one, from folder->tasks on. */
static inline size_t task_of_shard(const struct job_folder *folder, size_t shard, size_t round) {
    size_t shards = folder->shards;
    return round * shards + (shard + shards - round % shards) % shards;
}

/* The buffer for one shard's file, when those of all shards are in use at once. */
size_t folder_piece_bytes(const struct job_folder *folder);

#endif
