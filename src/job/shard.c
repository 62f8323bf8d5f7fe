#include "job/shard.h"

#include "app/flags.h"
#include "core/array.h"
#include "job/answers.h"

#include <stdlib.h>

/* ---- Held tasks ------------------------------------------------------------------------------ */

/* The place of the first held task from `task` on. */
static size_t place_of(const struct shard *shard, size_t task) {
    size_t low = 0;
    for (size_t high = shard->held_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (shard->held[middle]->task < task)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct held_task *shard_find_held(const struct shard *shard, size_t task) {
    size_t place = place_of(shard, task);
    return place < shard->held_count && shard->held[place]->task == task ? shard->held[place]
                                                                         : NULL;
}

struct held_task *shard_hold(struct shard *shard, size_t task, uint32_t line) {
    struct held_task *held = shard_find_held(shard, task);
    if (held) return held;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (!ARRAY_RESERVE(shard->held, shard->held_capacity, shard->held_count + 1)) return NULL;
    held = malloc(sizeof *held);
    if (!held) return NULL;
    *held = (struct held_task){.task = task, .line = line};
    size_t place = place_of(shard, task);
    for (size_t i = shard->held_count++; i > place; i--) shard->held[i] = shard->held[i - 1];
    return shard->held[place] = held;
}

static void free_held(struct held_task *held) {
    free(held->answer);
    part_free(&held->proof.part);
    free(held);
}

void shard_release_held(struct shard *shard, size_t task) {
    struct held_task *held = shard_find_held(shard, task);
    if (!held) return;
    size_t place = place_of(shard, task);
    for (shard->held_count--; place < shard->held_count; place++)
        shard->held[place] = shard->held[place + 1];
    free_held(held);
}

/* ---- Lines of progress ----------------------------------------------------------------------- */

static struct text_sink begin_line(struct journal *progress, const char *kind, size_t number) {
    struct text_sink line = journal_begin_line(progress);
    put_word(line, kind);
    put_number(line, (int64_t)number);
    return line;
}

void shard_put_part(struct journal *progress, size_t task, const struct proof_part *part) {
    part_put(begin_line(progress, "part", task), part);
    journal_end_line(progress);
}

void shard_put_own_proof(struct journal *progress, const struct held_task *held) {
    struct text_sink line = begin_line(progress, "own", held->task);
    put_number(line, held->line);
    part_put(line, &held->proof.part);
    journal_end_line(progress);
}

void shard_put_early_answer(struct journal *progress, size_t task, struct span answer) {
    sink_put(begin_line(progress, "early", task), answer.start, answer.bytes);
    journal_end_line(progress);
}

void shard_put_time(struct journal *progress, size_t tasks, int64_t spent_us) {
    put_number(begin_line(progress, "time", tasks), spent_us);
    journal_end_line(progress);
}

/* Keeps the record that has come farther, with the shorter of their solutions. False when out of
 * memory. */
static bool merge_part(struct proof_part *kept, struct words *line) {
    struct proof_part other = {0};
    part_take(line, &other);
    bool is_first = kept->stride == 0;
    if (!line->is_bad && (is_first || part_is_ahead(&other, kept))) {
        struct proof_part behind = *kept;
        *kept = other;
        other = behind;
    }
    bool has_memory = line->is_bad || is_first || part_adopt_solution(kept, &other);
    part_free(&other);
    return has_memory;
}

/* Tasks before `first_open` are not held. False when out of memory. */
static bool take_progress(struct shard *shard, const struct job_plan *plan, size_t first_open,
                          struct words *line) {
    struct span kind = take_word(line);
    size_t number = (size_t)take_number(line, 0, INT64_MAX);
    const struct divided_proof *proof = plan_find_proof(plan, number);
    if (line->is_bad) return true;
    if (span_equals(kind, SPAN("part")) && proof)
        return merge_part(&shard->parts[proof - plan->proofs].part, line);
    if (span_equals(kind, SPAN("time"))) {
        shard->timed_tasks += number;
        shard->timed_us += take_number(line, 0, INT64_MAX);
    }
    bool is_own = span_equals(kind, SPAN("own"));
    if (number < first_open || !(is_own || span_equals(kind, SPAN("early")))) return true;
    struct held_task *held = shard_hold(shard, number, 0);
    if (!held) return false;
    if (is_own) {
        held->line = (uint32_t)take_number(line, 0, UINT32_MAX);
        return merge_part(&held->proof.part, line);
    }
    if (!held->answer) held->answer = strndup(line->rest.start, line->rest.bytes);
    return held->answer != NULL;
}

static bool read_progress(struct shard *shard, const struct job_plan *plan, size_t first_open) {
    const struct job_folder *folder = &plan->folder;
    struct file_list files;
    bool is_good =
        file_list_find(&files, folder_file(folder, "shards/%zu", shard->index), "progress-");
    struct sealed_reader reader = {.seed = folder_work_seed(folder, shard->index),
                                   .piece_bytes = USUAL_PIECE_BYTES};
    for (size_t i = 0; i < files.count && is_good; i++) {
        sealed_seek(&reader, files.paths[i], 0);
        for (struct words line; is_good && sealed_next(&reader, &line);)
            is_good = take_progress(shard, plan, first_open, &line) || complain("out of memory");
    }
    sealed_reader_free(&reader);
    file_list_free(&files);
    return is_good;
}

/* ---- The whole shard ------------------------------------------------------------------------- */

/* Counts the tasks, and releases the held ones that have an answer. */
static bool count_tasks(struct shard *shard, const struct job_plan *plan, size_t *first_open) {
    const struct job_folder *folder = &plan->folder;
    struct answers answers;
    bool is_open = answers_open(&answers, folder, shard->index, USUAL_PIECE_BYTES);
    shard->tasks = shard->open_tasks = 0;
    for (size_t round = 0; is_open; round++) {
        size_t task = task_of_shard(folder, shard->index, round);
        if (task >= folder->tasks) break;
        if (plan_find_proof(plan, task)) continue;
        shard->tasks++;
        struct span answer;
        if (answers_find(&answers, task, &answer))
            shard_release_held(shard, task);
        else if (shard->open_tasks++ == 0)
            *first_open = task;
    }
    answers_free(&answers);
    return is_open;
}

/* A part that no run has saved stands at its start. It has its number of units once it runs. */
static bool settle_part(struct shard_part *kept, struct divided_proof *proof) {
    struct proof_part *part = &kept->part;
    if (part->stride == 0 && !part_start(part, &proof->whole, proof->whole.unit_count))
        return false;
    /* A shard is complete only when its own files say so, whatever it has heard from others. */
    kept->is_unsaved = proof->best.length < part->length;
    return part_adopt_solution(&proof->best, part) && part_adopt_solution(part, &proof->best);
}

bool shard_read(struct shard *shard, const struct job_plan *plan, size_t index,
                bool reads_answers) {
    *shard = (struct shard){.index = index,
                            .parts = calloc(plan->folder.proofs + 1, sizeof *shard->parts)};
    if (!shard->parts) return complain("out of memory");
    size_t first_open = SIZE_MAX;
    if (reads_answers && !count_tasks(shard, plan, &first_open)) return false;
    if (!read_progress(shard, plan, first_open)) return false;
    if (shard->held_count > 0 && !count_tasks(shard, plan, &first_open)) return false;
    for (size_t i = 0; i < plan->folder.proofs; i++)
        if (!settle_part(&shard->parts[i], &plan->proofs[i])) return complain("out of memory");
    return true;
}

void shard_free(struct shard *shard, const struct job_plan *plan) {
    for (size_t i = 0; shard->parts && i < plan->folder.proofs; i++)
        part_free(&shard->parts[i].part);
    for (size_t i = 0; i < shard->held_count; i++) free_held(shard->held[i]);
    free(shard->parts);
    free(shard->held);
    *shard = (struct shard){0};
}

bool shard_is_complete(const struct shard *shard, const struct job_plan *plan) {
    for (size_t i = 0; i < plan->folder.proofs; i++)
        if (!part_is_complete(&shard->parts[i].part)) return false;
    return shard->open_tasks == 0;
}

/* ---- All shards ------------------------------------------------------------------------------ */

static bool add_shard(struct proof_part *sums, const struct job_plan *plan, size_t index) {
    struct shard shard;
    bool is_good = shard_read(&shard, plan, index, false);
    for (size_t i = 0; i < plan->folder.proofs && is_good; i++) {
        /* The plan's own bound is no part's. */
        if (index == 0) sums[i].bound = shard.parts[i].part.bound;
        is_good = part_add(&sums[i], &shard.parts[i].part) || complain("out of memory");
    }
    shard_free(&shard, plan);
    return is_good;
}

struct proof_part *sums_read(const struct job_plan *plan) {
    const struct job_folder *folder = &plan->folder;
    struct proof_part *sums = calloc(folder->proofs + 1, sizeof *sums);
    bool is_good = sums != NULL;
    for (size_t i = 0; i < folder->proofs && is_good; i++) {
        const struct proof_part *whole = &plan->proofs[i].whole;
        is_good = part_start(&sums[i], whole, whole->unit_count) && part_add(&sums[i], whole);
    }
    if (!is_good) complain("out of memory");
    for (size_t index = 0; index < folder->shards && folder->proofs > 0 && is_good; index++)
        is_good = add_shard(sums, plan, index);
    if (is_good) return sums;
    sums_free(sums, plan);
    return NULL;
}

void sums_free(struct proof_part *sums, const struct job_plan *plan) {
    for (size_t i = 0; sums && i < plan->folder.proofs; i++) part_free(&sums[i]);
    free(sums);
}
