#include "cli/job/work_tasks.h"

#include "cli/interrupt.h"
#include "cli/pipeline.h"
#include "division/stored_result.h"
#include "job/answers.h"
#include "job/task.h"
#include "runtime/clock.h"

#include <stdlib.h>

/* A proof first runs as solve would run it. One that takes longer than this starts again, in a form
 * that can be saved. */
enum { FIRST_TRY_MS = 2000 };
enum { WRITE_FROM_BYTES = 1 << 20 };

/* An item's attachment. */
struct task_note {
    size_t task;
    int64_t time_limit_ms; /* its own, while the request has that of a first try */
};

struct task_source {
    struct source source; /* first, so that a source leads to this struct */
    struct worker_run *run;
    struct working_shard *shard;
    char *path;
    struct sealed_reader tasks;
    struct answers answers;
    size_t round;
    /* The run's lock guards the rest. */
    int own_proofs;       /* that are running */
    int64_t delivered_us; /* the time of the last answer */
};

static void fail(struct worker_run *run, const char *message) {
    pthread_mutex_lock(&run->lock);
    if (!run->has_failed) complain("%s", message);
    worker_fail(run);
    pthread_mutex_unlock(&run->lock);
}

/* ---- Reading --------------------------------------------------------------------------------- */

/* Finds the line of a task, which follows that of the last one asked for. */
static bool find_task(struct task_source *tasks, size_t task, struct words *line) {
    while (sealed_next(&tasks->tasks, line)) {
        size_t found = (size_t)take_number(line, 0, INT64_MAX);
        if (found >= task) return found == task;
    }
    return false;
}

static bool next_task(struct source *source, struct item *item, const char **fault) {
    struct task_source *tasks = (struct task_source *)source;
    const struct job_plan *plan = &tasks->run->plan;
    size_t task = 0;
    struct span answer;
    do {
        task = task_of_shard(&plan->folder, tasks->shard->state.index, tasks->round++);
        if (task >= plan->folder.tasks || is_stopping) return false;
    } while (plan_find_proof(plan, task) || answers_find(&tasks->answers, task, &answer));
    struct words line;
    if (!find_task(tasks, task, &line)) {
        *fault = "the shard's later tasks are left undone";
        return folder_report_damage(tasks->path);
    }
    item->line = (uint32_t)take_number(&line, 0, UINT32_MAX);
    item->text = strndup(line.rest.start, line.rest.bytes);
    item->text_bytes = line.rest.bytes;
    struct task_note *note = item->attachment = malloc(sizeof *note);
    if (item->text && note)
        note->task = task;
    else
        *fault = "out of memory";
    return !*fault;
}

static struct api_request *read_task(struct source *source, const struct item *item,
                                     const taquin_budget *budget, struct item_output *output) {
    const struct task_source *tasks = (struct task_source *)source;
    struct worker_run *run = tasks->run;
    struct task_note *note = item->attachment;
    pthread_mutex_lock(&run->lock);
    const struct held_task *held = shard_find_held(&tasks->shard->state, note->task);
    pthread_mutex_unlock(&run->lock);
    /* The plan could not read a task that is only "-", and `results` will say why. */
    const char *known = strcmp(item->text, " -") == 0 ? item->text : held ? held->answer : NULL;
    if (known) {
        sink_puts(output->answer, known);
        return NULL;
    }
    struct api_answer refusal = {0};
    struct api_request *request = api_call_read(
        &run->context.service, NULL, (struct span){item->text, item->text_bytes}, budget, &refusal);
    if (!request && !is_stopping) fail(run, api_answer_json(&refusal).start);
    free(refusal.json);
    if (!request) return NULL;
    note->time_limit_ms = request->time_limit_ms;
    bool is_long = request->time_limit_ms < 0 || request->time_limit_ms > FIRST_TRY_MS;
    if (is_long && task_kind_of(request) == TASK_PROOF)
        request->time_limit_ms = held ? 0 : FIRST_TRY_MS;
    return request;
}

/* ---- A proof that the shard makes alone ------------------------------------------------------ */

/* The budget that is left of a task's time limit. */
static taquin_budget budget_after(const taquin_budget *budget, int64_t limit_ms, int64_t spent_us) {
    taquin_budget left = *budget;
    int64_t left_ms = limit_ms - spent_us / 1000;
    left.time_limit_ms = limit_ms < 0 ? TAQUIN_UNLIMITED : left_ms > 0 ? left_ms : 0;
    return left;
}

/* Returns the task's saved proof, or else begins one. NULL if there is no need, or on a failure. */
static struct held_task *hold_proof(struct task_source *tasks, const struct item *item,
                                    const struct proof_question *question,
                                    const taquin_result *first_try, const taquin_budget *budget) {
    struct worker_run *run = tasks->run;
    const struct task_note *note = item->attachment;
    pthread_mutex_lock(&run->lock);
    struct held_task *held = shard_find_held(&tasks->shard->state, note->task);
    pthread_mutex_unlock(&run->lock);
    if (held) return held;
    int64_t tried_us = (int64_t)(1000 * first_try->elapsed_ms);
    taquin_budget left = budget_after(budget, note->time_limit_ms, tried_us);
    struct proof_part whole = {0};
    if (division_begin(question, &left, DIVIDE_FROM_NODES, 1, &whole) == DIVISION_DONE) {
        /* If the time runs out, the answer is to be no weaker than the first try's. */
        if (first_try->lower_bound > whole.bound && note->time_limit_ms >= 0)
            whole.bound = first_try->lower_bound;
        whole.elapsed_us += tried_us;
        whole.other_nodes += first_try->nodes;
        pthread_mutex_lock(&run->lock);
        held = shard_hold(&tasks->shard->state, note->task, item->line);
        if (held) held->proof = (struct shard_part){whole, .is_unsaved = true};
        pthread_mutex_unlock(&run->lock);
    }
    if (!held) part_free(&whole);
    return held;
}

static void count_own_proofs(struct task_source *tasks, int change) {
    pthread_mutex_lock(&tasks->run->lock);
    tasks->own_proofs += change;
    if (tasks->own_proofs == 0) *tasks->run->activity = '\0';
    pthread_mutex_unlock(&tasks->run->lock);
}

/* Replaces the result of a first try. It leaves none if the request is to be run as it is. */
static void prove_alone(struct task_source *tasks, const struct item *item,
                        struct api_request *request, const taquin_budget *budget) {
    const struct task_note *note = item->attachment;
    struct proof_question question;
    struct api_problem problem;
    count_own_proofs(tasks, 1);
    struct held_task *held = task_question(request, &question, &problem)
                                 ? hold_proof(tasks, item, &question, request->result, budget)
                                 : NULL;
    taquin_result_free(request->result);
    request->result = NULL;
    if (held) {
        const struct proof_part *part = &held->proof.part;
        division_load_table(&question, budget, &(const char *){NULL});
        for (bool goes_on = true; goes_on && !part_is_complete(part);) {
            taquin_budget left = budget_after(budget, note->time_limit_ms, part->elapsed_us);
            worker_announce(tasks->run, item->line, part->bound);
            goes_on = worker_search(tasks->run, &question, &left, &held->proof, DIVISION_ONE_UNIT);
        }
        /* The task is released with its answer, so its last state is recorded now. */
        pthread_mutex_lock(&tasks->run->lock);
        shard_put_own_proof(&tasks->shard->progress, held);
        held->proof.is_unsaved = false;
        pthread_mutex_unlock(&tasks->run->lock);
        taquin_error error;
        request->result = division_result(&question, part, &error);
        if (!request->result) fail(tasks->run, error.message);
    }
    count_own_proofs(tasks, -1);
    task_question_free(&question);
}

/* ---- Answering ------------------------------------------------------------------------------- */

/* Runs a request, and writes its stored answer. False if that is not one to keep. */
static bool finish_task(const struct task_source *tasks, struct api_request *request,
                        const taquin_budget *budget, struct text_sink out) {
    struct api_problem problem;
    bool has_run = api_request_run(request, budget, 0, &problem);
    if (!has_run && (problem.code == API_OUT_OF_MEMORY || problem.code == API_INTERNAL)) {
        if (!is_stopping) fail(tasks->run, problem.detail);
        return false;
    }
    if (!has_run) return sink_puts(out, " -");
    if (!tasks->run->plan.folder.is_batch) return result_put(out, request->puzzle, request->result);
    struct writer writer = {0};
    if (!api_request_write(request, request->id, &writer, &problem))
        return problem.code == API_LIMIT_EXCEEDED && sink_puts(out, " -");
    put_number(out, request->outcome);
    put_word(out, writer.text);
    free(writer.text);
    return sink_puts(out, "");
}

static void answer_task(struct source *source, const struct item *item, struct api_request *request,
                        const taquin_budget *budget, struct item_output *output) {
    struct task_source *tasks = (struct task_source *)source;
    const struct task_note *note = item->attachment;
    struct api_problem problem;
    bool needs_more = request->time_limit_ms != note->time_limit_ms &&
                      api_request_run(request, budget, 0, &problem) &&
                      request->result->limit_met == TAQUIN_TIME_LIMIT;
    request->time_limit_ms = note->time_limit_ms;
    if (needs_more && !is_stopping) prove_alone(tasks, item, request, budget);
    struct text_buffer answer = {0};
    /* After a signal, an answer may be one that the signal has cut short. */
    if (!is_stopping && finish_task(tasks, request, budget, text_sink_of_buffer(&answer)) &&
        !is_stopping) {
        sink_put(output->answer, answer.text, answer.bytes);
        /* Answers are delivered in order, so this one may have to wait for hours. */
        pthread_mutex_lock(&tasks->run->lock);
        if (tasks->own_proofs > 0)
            shard_put_early_answer(&tasks->shard->progress, note->task,
                                   (struct span){answer.text, answer.bytes});
        pthread_mutex_unlock(&tasks->run->lock);
    }
    free(answer.text);
    api_request_free(request);
}

static bool keep_answer(struct detour *detour, struct source *source, const struct item *item,
                        struct span answer, bool has_request) {
    (void)detour;
    (void)has_request;
    struct task_source *tasks = (struct task_source *)source;
    if (answer.bytes == 0) return is_stopping || complain("out of memory");
    struct working_shard *shard = tasks->shard;
    size_t task = ((const struct task_note *)item->attachment)->task;
    pthread_mutex_lock(&tasks->run->lock);
    struct text_sink line = journal_begin_line(&shard->answers);
    put_number(line, (int64_t)task);
    sink_put(line, answer.start, answer.bytes);
    journal_end_line(&shard->answers);
    shard_release_held(&shard->state, task);
    int64_t spent_us = clock_now_us() - tasks->delivered_us;
    tasks->delivered_us += spent_us;
    shard->state.open_tasks--;
    shard->state.timed_tasks++;
    shard->state.timed_us += spent_us;
    shard->unsaved_tasks++;
    shard->unsaved_us += spent_us;
    bool is_kept = shard->answers.pending.bytes < WRITE_FROM_BYTES ||
                   journal_write(&shard->answers, false) || worker_fail(tasks->run);
    pthread_mutex_unlock(&tasks->run->lock);
    return is_kept;
}

bool work_tasks(struct worker_run *run, struct working_shard *shard) {
    const struct job_folder *folder = &run->plan.folder;
    size_t index = shard->state.index;
    struct task_source tasks = {
        .source = {.next = next_task, .read = read_task, .answer = answer_task, .is_quiet = true},
        .run = run,
        .shard = shard,
        .path = folder_file(folder, "shards/%zu/tasks", index),
        .delivered_us = clock_now_us()};
    tasks.tasks = (struct sealed_reader){.path = tasks.path,
                                         .seed = folder_plan_seed(folder, index),
                                         .piece_bytes = USUAL_PIECE_BYTES};
    struct detour detour = {.deliver = keep_answer};
    run->context.detour = &detour;
    bool is_done = answers_open(&tasks.answers, folder, index, USUAL_PIECE_BYTES) &&
                   pipeline_run(&run->context, &tasks.source) == EXIT_SUCCESS;
    run->context.detour = NULL;
    answers_free(&tasks.answers);
    sealed_reader_free(&tasks.tasks);
    free(tasks.path);
    pthread_mutex_lock(&run->lock);
    is_done = journal_write(&shard->answers, false) && is_done && !is_stopping;
    if (is_done) shard->state.open_tasks = 0;
    /* A run may have thousands of shards, and needs this buffer no more. */
    free(shard->answers.pending.text);
    shard->answers.pending = (struct text_buffer){0};
    pthread_mutex_unlock(&run->lock);
    return is_done;
}
