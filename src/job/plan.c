#include "job/plan.h"

#include "app/flags.h"

#include <inttypes.h>
#include <stdlib.h>

/* False if its two lines are not there, or when out of memory. */
static bool read_proof(struct sealed_reader *reader, struct divided_proof *proof,
                       int64_t least_task, int64_t most_task) {
    struct words line;
    if (!sealed_next(reader, &line)) return false;
    proof->task = (size_t)take_number(&line, least_task, most_task);
    proof->line = (uint32_t)take_number(&line, 0, UINT32_MAX);
    if (line.is_bad) return false;
    proof->request = strndup(line.rest.start, line.rest.bytes);
    if (!proof->request || !sealed_next(reader, &line)) return false;
    take_number(&line, (int64_t)proof->task, (int64_t)proof->task);
    part_take(&line, &proof->whole);
    return !line.is_bad && part_start(&proof->best, &proof->whole, 0);
}

bool plan_read(struct job_plan *plan, const char *path) {
    *plan = (struct job_plan){.folder.path = path};
    const struct job_folder *folder = &plan->folder;
    if (!folder_read(&plan->folder)) return false;
    plan->proofs = calloc(folder->proofs + 1, sizeof *plan->proofs);
    if (!plan->proofs) return complain("out of memory");
    char *file = folder_file(folder, "proofs");
    struct sealed_reader reader = {
        .path = file, .seed = folder_plan_seed(folder, 0), .piece_bytes = USUAL_PIECE_BYTES};
    bool is_good = true;
    for (size_t i = 0; i < folder->proofs && is_good; i++) {
        int64_t least = i > 0 ? (int64_t)plan->proofs[i - 1].task + 1 : 0;
        is_good = read_proof(&reader, &plan->proofs[i], least, (int64_t)folder->tasks - 1) ||
                  folder_report_damage(file);
    }
    sealed_reader_free(&reader);
    free(file);
    return is_good;
}

void plan_free(struct job_plan *plan) {
    for (size_t i = 0; plan->proofs && i < plan->folder.proofs; i++) {
        free(plan->proofs[i].request);
        part_free(&plan->proofs[i].whole);
        part_free(&plan->proofs[i].best);
    }
    free(plan->proofs);
    folder_free(&plan->folder);
}

static int compare_task(const void *task, const void *proof) {
    size_t wanted = *(const size_t *)task;
    size_t found = ((const struct divided_proof *)proof)->task;
    return (wanted > found) - (wanted < found);
}

struct divided_proof *plan_find_proof(const struct job_plan *plan, size_t task) {
    return bsearch(&task, plan->proofs, plan->folder.proofs, sizeof *plan->proofs, compare_task);
}

bool plan_share_solution(const struct job_plan *plan, const struct divided_proof *proof,
                         uint64_t run) {
    struct journal file = {.path = folder_file(&plan->folder,
                                               "solutions/for-%zu-in-%" PRId64 "-%016" PRIx64,
                                               proof->task, proof->best.length, run),
                           .seed = folder_work_seed(&plan->folder, 0)};
    struct text_sink line = journal_begin_line(&file);
    put_word(line, "solution");
    put_number(line, (int64_t)proof->task);
    put_number(line, proof->best.length);
    put_steps(line, proof->best.solution.steps, proof->best.solution.count);
    journal_end_line(&file);
    bool is_written = journal_write(&file, false);
    journal_free(&file);
    return is_written;
}

static bool collect_solution(const struct job_plan *plan, const char *path) {
    /* The name tells whether the file is worth opening. */
    char *rest = NULL;
    size_t task = strtoull(strrchr(path, '/') + strlen("/for-"), &rest, 10);
    struct divided_proof *proof = plan_find_proof(plan, task);
    if (!proof || strncmp(rest, "-in-", strlen("-in-")) != 0) return true;
    if (strtoll(rest + strlen("-in-"), NULL, 10) >= proof->best.length) return true;
    struct sealed_reader reader = {
        .path = path, .seed = folder_work_seed(&plan->folder, 0), .piece_bytes = USUAL_PIECE_BYTES};
    struct proof_part found = {0};
    struct words line;
    bool has_memory = true;
    if (sealed_next(&reader, &line) && span_equals(take_word(&line), SPAN("solution"))) {
        take_number(&line, (int64_t)task, (int64_t)task);
        found.length = take_number(&line, 1, INT64_MAX);
        take_steps(&line, &found.solution);
        has_memory = line.is_bad || part_adopt_solution(&proof->best, &found);
    }
    part_free(&found);
    sealed_reader_free(&reader);
    return has_memory || complain("out of memory");
}

bool plan_collect_solutions(const struct job_plan *plan) {
    if (plan->folder.proofs == 0) return true;
    struct file_list files;
    bool is_good = file_list_find(&files, folder_file(&plan->folder, "solutions"), "for-");
    for (size_t i = 0; i < files.count && is_good; i++)
        is_good = collect_solution(plan, files.paths[i]);
    file_list_free(&files);
    return is_good;
}
