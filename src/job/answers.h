/* One shard's answers, from the files of all the runs that have worked on it. Each file has its
 * tasks in rising order, but files may overlap and have gaps. */
#ifndef TAQUIN_JOB_ANSWERS_H
#define TAQUIN_JOB_ANSWERS_H

#include "job/folder.h"

/* All its members are private. It has one buffer, however many files there are. */
struct answers {
    struct file_list files;
    struct answer_cursor {
        off_t offset;
        size_t task; /* no earlier one is left in the file */
    } * cursors;
    size_t current; /* the file that had the last answer */
    struct sealed_reader reader;
};

/* False after a complaint. Release the answers either way. */
bool answers_open(struct answers *answers, const struct job_folder *folder, size_t shard,
                  size_t piece_bytes);
/* Gives a task's answer, which lasts until the next call; false if there is none. Each call asks
 * for a later task than the one before. */
bool answers_find(struct answers *answers, size_t task, struct span *answer);
void answers_free(struct answers *answers);

#endif
