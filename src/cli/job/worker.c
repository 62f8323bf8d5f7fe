#include "cli/job/worker.h"

#include "cli/interrupt.h"
#include "job/outlook.h"
#include "runtime/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/random.h>

/* The pause between two saves is a share of the run's time so far, and many times what a save
 * takes, up to a limit. */
enum { TICK_MS = 200, RUN_TIME_DIVISOR = 8, SAVE_TIME_FACTOR = 20, LONGEST_PAUSE_MS = 15000 };

bool worker_fail(struct worker_run *run) {
    is_stopping = run->has_failed = true;
    return false;
}

bool worker_open(struct worker_run *run, size_t first, size_t count) {
    const struct job_folder *folder = &run->plan.folder;
    pthread_mutex_init(&run->lock, NULL);
    if (getrandom(&run->id, sizeof run->id, 0) != sizeof run->id)
        return complain("cannot get a random number: %s", strerror(errno));
    run->shards = calloc(count, sizeof *run->shards);
    if (!run->shards) return complain("out of memory");
    if (!plan_collect_solutions(&run->plan)) return false;
    for (size_t index = first; index < first + count; index++) {
        struct working_shard *shard = &run->shards[run->shard_count++];
        shard->answers.seed = shard->progress.seed = folder_work_seed(folder, index);
        shard->answers.path = folder_file(folder, "shards/%zu/answers-%016" PRIx64, index, run->id);
        shard->progress.path =
            folder_file(folder, "shards/%zu/progress-%016" PRIx64, index, run->id);
        if (!shard_read(&shard->state, &run->plan, index, true)) return false;
    }
    return true;
}

/* ---- Saving. The caller holds the lock. ------------------------------------------------------ */

/* Tells the others of a part's solution if it is the shortest, and else gives it the shortest. */
static bool exchange_solution(struct worker_run *run, struct divided_proof *proof,
                              struct shard_part *kept) {
    struct proof_part *part = &kept->part;
    if (part->length == proof->best.length) return true;
    bool is_shortest = part->length < proof->best.length;
    kept->is_unsaved = true;
    if (!part_adopt_solution(part, &proof->best) || !part_adopt_solution(&proof->best, part))
        return complain("out of memory");
    return !is_shortest || plan_share_solution(&run->plan, proof, run->id);
}

static bool exchange_solutions(struct worker_run *run) {
    for (size_t i = 0; i < run->plan.folder.proofs; i++)
        for (size_t j = 0; j < run->shard_count; j++)
            if (!exchange_solution(run, &run->plan.proofs[i], &run->shards[j].state.parts[i]))
                return false;
    return true;
}

/* Whether a part is to be saved now. */
static bool take_change(struct shard_part *part) {
    bool has_changed = part->is_unsaved || part->is_running;
    part->is_unsaved = false;
    return has_changed;
}

static bool save_shard(const struct job_plan *plan, struct working_shard *shard) {
    struct shard *state = &shard->state;
    for (size_t i = 0; i < plan->folder.proofs; i++)
        if (take_change(&state->parts[i]))
            shard_put_part(&shard->progress, plan->proofs[i].task, &state->parts[i].part);
    for (size_t i = 0; i < state->held_count; i++)
        if (take_change(&state->held[i]->proof))
            shard_put_own_proof(&shard->progress, state->held[i]);
    if (shard->unsaved_tasks > 0)
        shard_put_time(&shard->progress, shard->unsaved_tasks, shard->unsaved_us);
    shard->unsaved_tasks = 0;
    shard->unsaved_us = 0;
    return journal_write(&shard->answers, true) && journal_write(&shard->progress, true);
}

static void save(struct worker_run *run) {
    bool is_saved = true;
    for (size_t i = 0; i < run->shard_count && is_saved; i++)
        is_saved = save_shard(&run->plan, &run->shards[i]);
    if (!is_saved) worker_fail(run);
}

static void save_if_due(struct worker_run *run) {
    int64_t start_ms = clock_now_ms();
    if (start_ms < run->next_save_ms || run->has_failed) return;
    if (!plan_collect_solutions(&run->plan) || !exchange_solutions(run)) worker_fail(run);
    save(run);
    int64_t end_ms = clock_now_ms();
    int64_t pause_ms =
        (end_ms - run->start_ms) / RUN_TIME_DIVISOR + SAVE_TIME_FACTOR * (end_ms - start_ms);
    run->next_save_ms = end_ms + (pause_ms < LONGEST_PAUSE_MS ? pause_ms : LONGEST_PAUSE_MS);
}

/* Writes the label of the progress bar, and returns the share done. */
static double describe_progress(const struct worker_run *run, char label[LABEL_BYTES]) {
    struct outlook outlook = {0};
    for (size_t i = 0; i < run->shard_count; i++)
        outlook_add(&outlook, &run->plan, &run->shards[i].state);
    double left_s = outlook_seconds_left(&outlook);
    int used = *run->activity ? snprintf(label, LABEL_BYTES, "%s", run->activity)
                              : snprintf(label, LABEL_BYTES, "%zu of %zu done",
                                         outlook.tasks - outlook.open_tasks, outlook.tasks);
    if (left_s >= 0)
        snprintf(label + used, LABEL_BYTES - (size_t)used, "; about %s left",
                 duration_text(left_s, (char[DURATION_BYTES]){0}));
    return outlook_share_done(&outlook);
}

static void tick(void *argument) {
    struct worker_run *run = argument;
    bool shows_progress = context_shows_progress(&run->context);
    char label[LABEL_BYTES];
    pthread_mutex_lock(&run->lock);
    save_if_due(run);
    double share = shows_progress ? describe_progress(run, label) : 0;
    pthread_mutex_unlock(&run->lock);
    if (shows_progress) context_show_progress(&run->context, label, share);
}

/* ---- The run --------------------------------------------------------------------------------- */

bool worker_start(struct worker_run *run) {
    run->start_ms = run->next_save_ms = clock_now_ms();
    return ticker_start(&run->saver, TICK_MS, tick, run) || complain("cannot start a thread");
}

bool worker_close(struct worker_run *run) {
    ticker_stop(&run->saver);
    if (run->start_ms > 0) save(run);
    for (size_t i = 0; i < run->shard_count; i++) {
        shard_free(&run->shards[i].state, &run->plan);
        journal_free(&run->shards[i].answers);
        journal_free(&run->shards[i].progress);
    }
    free(run->shards);
    return !run->has_failed;
}

void worker_announce(struct worker_run *run, uint32_t line, int64_t bound) {
    char label[sizeof run->activity];
    snprintf(label, sizeof label, "line %u: searching for %" PRId64 " moves", line ? line : 1,
             bound);
    pthread_mutex_lock(&run->lock);
    memcpy(run->activity, label, sizeof label);
    pthread_mutex_unlock(&run->lock);
    if (run->context.writes_lines) context_show_progress(&run->context, label, PROGRESS_MILESTONE);
}

bool worker_search(struct worker_run *run, const struct proof_question *question,
                   const taquin_budget *budget, struct shard_part *part, struct span units) {
    pthread_mutex_lock(&run->lock);
    part->is_running = true;
    int64_t length = part->part.length;
    pthread_mutex_unlock(&run->lock);
    enum division_outcome outcome = division_search(
        question, budget,
        &(struct division_work){.part = &part->part, .units = units, .lock = &run->lock});
    pthread_mutex_lock(&run->lock);
    part->is_running = false;
    part->is_unsaved = true;
    if (outcome == DIVISION_OUT_OF_MEMORY) complain("out of memory");
    if (outcome == DIVISION_DAMAGED) complain("the saved state of a proof does not fit its board");
    bool is_good = outcome == DIVISION_DONE || outcome == DIVISION_STOPPED;
    /* The first round finds the shortest solution, and the second hands it to the parts before. */
    for (int round = 0; round < 2 && is_good && part->part.length != length; round++)
        is_good = exchange_solutions(run);
    if (!is_good) worker_fail(run);
    pthread_mutex_unlock(&run->lock);
    return is_good && outcome == DIVISION_DONE;
}
