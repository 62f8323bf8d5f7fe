#include "cli/job/planner.h"

#include "cli/interrupt.h"
#include "job/task.h"

#include <stdlib.h>

/* Trying a board takes up to seconds. Where hard boards far outnumber the shards, dealing them
 * evens the shards out just as well. */
enum { CANDIDATES_A_SHARD = 16, LEAST_CANDIDATES = 64, MOST_CANDIDATES = 1024 };
/* This bounds the memory of the candidates. */
enum { MOST_CANDIDATE_CELLS = 1024 };

/* ---- The shards' files ----------------------------------------------------------------------- */

bool planner_turn_to(struct planner *planner, const char *name) {
    const struct job_folder *folder = &planner->folder;
    if (!planner->files) planner->files = calloc(folder->shards, sizeof *planner->files);
    if (!planner->files) return complain("out of memory");
    for (size_t shard = 0; shard < folder->shards; shard++) {
        struct journal *file = &planner->files[shard];
        if (file->path && !journal_write(file, false)) return false;
        journal_free(file);
        if (!name) continue;
        file->path = folder_file(folder, "shards/%zu/%s", shard, name);
        file->seed = folder_plan_seed(folder, shard);
    }
    return true;
}

bool planner_end_line(struct planner *planner, size_t shard) {
    struct journal *file = &planner->files[shard];
    journal_end_line(file);
    /* The buffer doubles, so it stays within a piece if it is emptied at half of one. */
    return 2 * file->pending.bytes < folder_piece_bytes(&planner->folder) ||
           journal_write(file, false);
}

void planner_free(struct planner *planner) {
    for (size_t shard = 0; planner->files && shard < planner->folder.shards; shard++)
        journal_free(&planner->files[shard]);
    for (size_t i = 0; i < planner->candidate_count; i++) free(planner->candidates[i].request);
    free(planner->files);
    free(planner->candidates);
    folder_free(&planner->folder);
}

/* ---- Choosing the candidates ----------------------------------------------------------------- */

static bool may_divide(const struct api_request *request) {
    return task_kind_of(request) == TASK_PROOF && request->time_limit_ms == TAQUIN_UNLIMITED;
}

/* Other searches come last. They are not divided, but show which tables the job needs. */
int64_t planner_rank(const struct api_request *request) {
    if (task_kind_of(request) == TASK_OTHER || request->size.cells > MOST_CANDIDATE_CELLS)
        return -1;
    if (!may_divide(request)) return 0;
    return taquin_is_solvable(request->puzzle) ? taquin_scatter(request->puzzle, NULL) : -1;
}

static int compare_tasks(const void *first, const void *second) {
    const struct candidate *one = first;
    const struct candidate *other = second;
    return (one->task > other->task) - (one->task < other->task);
}

static int compare_ranks(const void *first, const void *second) {
    const struct candidate *one = first;
    const struct candidate *other = second;
    if (one->rank != other->rank) return one->rank > other->rank ? -1 : 1;
    return compare_tasks(first, second);
}

static void keep_best_candidates(struct planner *planner) {
    if (planner->candidate_count <= planner->most_candidates) return;
    qsort(planner->candidates, planner->candidate_count, sizeof *planner->candidates,
          compare_ranks);
    while (planner->candidate_count > planner->most_candidates)
        free(planner->candidates[--planner->candidate_count].request);
    planner->least_rank = planner->candidates[planner->candidate_count - 1].rank + 1;
}

bool planner_offer(struct planner *planner, const struct item *item, int64_t rank,
                   struct span request) {
    if (rank < planner->least_rank) return true;
    if (!planner->candidates) {
        size_t most = CANDIDATES_A_SHARD * planner->folder.shards;
        if (most < LEAST_CANDIDATES) most = LEAST_CANDIDATES;
        planner->most_candidates = most < MOST_CANDIDATES ? most : MOST_CANDIDATES;
        planner->candidates = calloc(2 * planner->most_candidates, sizeof *planner->candidates);
    }
    char *copy = planner->candidates ? strndup(request.start, request.bytes) : NULL;
    if (!copy) return false;
    planner->candidates[planner->candidate_count++] =
        (struct candidate){item->number, item->line, rank, copy};
    if (planner->candidate_count == 2 * planner->most_candidates) keep_best_candidates(planner);
    return true;
}

/* ---- Dividing them --------------------------------------------------------------------------- */

/* The candidates pass through a pipeline, so that several are tried at once. An item's answer is
 * empty, or a line for the whole proof and then one for each shard. */
struct dividing {
    struct source source; /* first, so that a source leads to this struct */
    struct planner *planner;
    struct journal proofs;
    atomic_bool has_warned;
};

static bool next_candidate(struct source *source, struct item *item, const char **fault) {
    (void)fault;
    const struct planner *planner = ((struct dividing *)source)->planner;
    if (item->number == planner->candidate_count) return false;
    item->line = planner->candidates[item->number].line;
    return true;
}

static enum division_outcome divide(struct dividing *dividing, const struct api_request *request,
                                    const struct proof_question *question,
                                    const taquin_budget *budget, struct item_output *output) {
    const struct planner *planner = dividing->planner;
    const char *better = NULL;
    division_load_table(question, budget, &better);
    if (!may_divide(request)) return DIVISION_NEEDLESS;
    struct proof_part whole = {0};
    struct text_buffer units = {0};
    enum division_outcome outcome =
        division_begin(question, budget, planner->divide_from, planner->folder.shards, &whole);
    if (outcome == DIVISION_DONE)
        outcome = division_cut(question, budget, planner->folder.shards, &whole,
                               text_sink_of_buffer(&units));
    if (outcome == DIVISION_DONE) {
        part_put(output->answer, &whole);
        sink_puts(output->answer, "\n");
        sink_put(output->answer, units.text, units.bytes);
        if (better && !atomic_exchange(&dividing->has_warned, true))
            api_note(&output->notes,
                     "this proof would be far quicker with the table %s. To use it, run 'taquin "
                     "tables build %s' and plan the job again",
                     better, better);
    }
    free(units.text);
    part_free(&whole);
    return outcome;
}

/* Does all the work of an item, and so leaves no request to answer. */
static struct api_request *try_candidate(struct source *source, const struct item *item,
                                         const taquin_budget *budget, struct item_output *output) {
    struct dividing *dividing = (struct dividing *)source;
    const struct planner *planner = dividing->planner;
    char label[LABEL_BYTES];
    snprintf(label, sizeof label, "trying board %zu of the %zu that may be hard", item->number + 1,
             planner->candidate_count);
    context_show_progress(planner->context, label,
                          (double)item->number / (double)planner->candidate_count);
    struct api_answer refusal = {0};
    struct api_request *request =
        api_call_read(&planner->context->service, NULL,
                      span_of(planner->candidates[item->number].request), budget, &refusal);
    struct proof_question question = {0};
    struct api_problem problem;
    bool is_read = request && task_question(request, &question, &problem);
    if (!is_read ||
        divide(dividing, request, &question, budget, output) == DIVISION_OUT_OF_MEMORY) {
        api_note(&output->notes, "out of memory");
        output->status = EXIT_USAGE;
    }
    task_question_free(&question);
    api_request_free(request);
    free(refusal.json);
    return NULL;
}

/* Starts a line with the task, and moves the first line of `text` into it. */
static void put_next_line(struct journal *file, size_t task, struct span *text) {
    const char *end = end_of_line(text->start, span_end(*text));
    struct text_sink line = journal_begin_line(file);
    put_number(line, (int64_t)task);
    sink_put(line, text->start, (size_t)(end - text->start));
    *text = span_between(end + 1, span_end(*text));
}

static bool store_proof(struct detour *detour, struct source *source, const struct item *item,
                        struct span answer, bool has_request) {
    (void)detour;
    (void)has_request;
    if (answer.bytes == 0) return true;
    struct dividing *dividing = (struct dividing *)source;
    struct planner *planner = dividing->planner;
    const struct candidate *candidate = &planner->candidates[item->number];
    struct text_sink line = journal_begin_line(&dividing->proofs);
    put_number(line, (int64_t)candidate->task);
    put_number(line, candidate->line);
    put_word(line, candidate->request);
    journal_end_line(&dividing->proofs);
    put_next_line(&dividing->proofs, candidate->task, &answer);
    journal_end_line(&dividing->proofs);
    planner->folder.proofs++;
    for (size_t shard = 0; shard < planner->folder.shards; shard++) {
        put_next_line(&planner->files[shard], candidate->task, &answer);
        if (!planner_end_line(planner, shard)) return false;
    }
    return journal_write(&dividing->proofs, false);
}

bool planner_divide(struct planner *planner) {
    if (planner->candidate_count == 0) return true;
    keep_best_candidates(planner);
    qsort(planner->candidates, planner->candidate_count, sizeof *planner->candidates,
          compare_tasks);
    struct dividing dividing = {
        .source = {.next = next_candidate, .read = try_candidate, .is_quiet = true},
        .planner = planner,
        .proofs = {.path = folder_file(&planner->folder, "proofs"),
                   .seed = folder_plan_seed(&planner->folder, 0)}};
    struct detour detour = {.deliver = store_proof};
    planner->context->detour = &detour;
    bool is_good = planner_turn_to(planner, "units") &&
                   pipeline_run(planner->context, &dividing.source) == EXIT_SUCCESS;
    planner->context->detour = NULL;
    journal_free(&dividing.proofs);
    return is_good && !is_stopping;
}
