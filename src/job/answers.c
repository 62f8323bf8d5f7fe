#include "job/answers.h"

#include "app/flags.h"

#include <stdlib.h>

bool answers_open(struct answers *answers, const struct job_folder *folder, size_t shard,
                  size_t piece_bytes) {
    *answers = (struct answers){
        .reader = {.seed = folder_work_seed(folder, shard), .piece_bytes = piece_bytes}};
    if (!file_list_find(&answers->files, folder_file(folder, "shards/%zu", shard), "answers-"))
        return false;
    answers->cursors = calloc(answers->files.count + 1, sizeof *answers->cursors);
    return answers->cursors || complain("out of memory");
}

static bool find_in_file(struct answers *answers, size_t file, size_t task, struct span *answer) {
    struct answer_cursor *cursor = &answers->cursors[file];
    if (cursor->task > task) return false;
    sealed_seek(&answers->reader, answers->files.paths[file], cursor->offset);
    for (struct words line; sealed_next(&answers->reader, &line);) {
        cursor->task = (size_t)take_number(&line, 0, INT64_MAX);
        /* A later task's line is read again when that is asked for. */
        if (cursor->task > task) return false;
        cursor->offset = sealed_tell(&answers->reader);
        *answer = line.rest;
        if (cursor->task == task && !line.is_bad) return true;
    }
    cursor->task = SIZE_MAX;
    return false;
}

bool answers_find(struct answers *answers, size_t task, struct span *answer) {
    for (size_t tried = 0; tried < answers->files.count; tried++) {
        if (find_in_file(answers, answers->current, task, answer)) return true;
        answers->current = (answers->current + 1) % answers->files.count;
    }
    return false;
}

void answers_free(struct answers *answers) {
    sealed_reader_free(&answers->reader);
    file_list_free(&answers->files);
    free(answers->cursors);
    answers->cursors = NULL;
}
