/* `taquin job results`: reads the stored input as solve or batch would, and gives each request its
 * stored answer in place of a search. */
#include "cli/cli.h"
#include "cli/job/commands.h"
#include "cli/job/shard_list.h"
#include "cli/pipeline.h"
#include "division/stored_result.h"
#include "job/answers.h"
#include "job/input.h"
#include "job/shard.h"
#include "job/task.h"

#include <stdlib.h>

struct collection {
    struct detour detour; /* first, so that a detour leads to this struct */
    struct command command;
    struct job_plan plan;
    struct proof_part *sums;
    struct answers *answers; /* for each shard */
    /* The lock guards the rest. */
    pthread_mutex_t lock;
    size_t missing;
    bool *is_at_fault; /* for each shard */
};

/* An item's attachment is its stored answer, as a string. */
static void attach_answer(struct detour *detour, struct item *item) {
    struct collection *collection = (struct collection *)detour;
    size_t shard = shard_of_task(&collection->plan.folder, item->number);
    struct span answer;
    if (answers_find(&collection->answers[shard], item->number, &answer))
        item->attachment = strndup(answer.start, answer.bytes);
}

/* NULL unless every part is complete, and the solution replays. */
static taquin_result *result_of_proof(const struct api_request *request,
                                      const struct proof_part *sum) {
    if (!part_is_complete(sum) || task_kind_of(request) != TASK_PROOF) return NULL;
    struct proof_question question;
    struct api_problem problem;
    taquin_result *result =
        task_question(request, &question, &problem) ? division_result(&question, sum, NULL) : NULL;
    task_question_free(&question);
    return result;
}

/* Prints a batch's stored reply. False if the words are none. */
static bool print_reply(const char *stored, struct item_output *output) {
    struct words words = {.rest = span_of(stored)};
    enum api_outcome outcome = (enum api_outcome)take_number(&words, API_ANSWERED, API_CUT_SHORT);
    if (words.is_bad || words.rest.bytes == 0) return false;
    sink_puts(output->answer, words.rest.start + 1);
    sink_puts(output->answer, "\n");
    output->status = outcome == API_ANSWERED ? EXIT_SUCCESS : EXIT_UNSOLVED;
    return true;
}

static void answer_from_folder(struct detour *detour, struct source *source,
                               const struct item *item, struct api_request *request,
                               const taquin_budget *budget, struct item_output *output) {
    struct collection *collection = (struct collection *)detour;
    const struct job_plan *plan = &collection->plan;
    const struct divided_proof *proof = plan_find_proof(plan, item->number);
    const char *stored = proof ? NULL : item->attachment;
    /* The worker found that the request fails. Running it gives the same problem. */
    bool is_refused = stored && strcmp(stored, " -") == 0;
    if (proof) {
        request->result = result_of_proof(request, &collection->sums[proof - plan->proofs]);
    } else if (stored && !is_refused && !plan->folder.is_batch) {
        request->result =
            result_take(span_of(stored), request->puzzle, (taquin_metric)request->shared.metric);
    } else if (stored && !is_refused && print_reply(stored, output)) {
        api_request_free(request);
        return;
    }
    if (request->result || is_refused) {
        source->answer(source, item, request, budget, output);
        return;
    }
    struct api_problem problem;
    api_fail(&problem, API_MISSING, NULL, "the job has no answer for this yet");
    request->refusal = &problem;
    source->answer(source, item, request, budget, output);
    /* One message at the end stands for all. */
    output->notes.bytes = 0;
    output->status = EXIT_UNSOLVED;
    pthread_mutex_lock(&collection->lock);
    collection->missing++;
    if (!proof) collection->is_at_fault[shard_of_task(&plan->folder, item->number)] = true;
    pthread_mutex_unlock(&collection->lock);
}

/* Names the shards that lack an answer or a part of a proof. */
static void report_missing(struct collection *collection) {
    const struct job_plan *plan = &collection->plan;
    for (size_t index = 0; index < plan->folder.shards && plan->folder.proofs > 0; index++) {
        struct shard shard;
        if (!shard_read(&shard, plan, index, false) || !shard_is_complete(&shard, plan))
            collection->is_at_fault[index] = true;
        shard_free(&shard, plan);
    }
    struct text_buffer list = {0};
    size_t count =
        shard_list_put(text_sink_of_buffer(&list), collection->is_at_fault, plan->folder.shards);
    fflush(stdout);
    context_begin_output(&collection->command.context);
    complain("missing answers: %zu of %zu. To get them, run taquin job work on %s %s",
             collection->missing, plan->folder.tasks, count == 1 ? "shard" : "shards",
             list.text ? list.text : "unknown");
    context_end_output(&collection->command.context);
    free(list.text);
}

static bool open_answers(struct collection *collection) {
    const struct job_folder *folder = &collection->plan.folder;
    collection->answers = calloc(folder->shards, sizeof *collection->answers);
    collection->is_at_fault = calloc(folder->shards, sizeof(bool));
    if (!collection->answers || !collection->is_at_fault) return complain("out of memory");
    for (size_t shard = 0; shard < folder->shards; shard++)
        if (!answers_open(&collection->answers[shard], folder, shard, folder_piece_bytes(folder)))
            return false;
    collection->sums = sums_read(&collection->plan);
    return collection->sums != NULL;
}

static int print_results(struct collection *collection) {
    const struct job_folder *folder = &collection->plan.folder;
    struct command *command = &collection->command;
    char *path = folder_file(folder, "input");
    struct mapped_input input;
    int status = EXIT_USAGE;
    if (input_map_checked(&input, path, folder->input_checksum) && open_answers(collection)) {
        collection->detour = (struct detour){.supply = attach_answer, .answer = answer_from_folder};
        command->context.detour = &collection->detour;
        command->file.budget = &input.budget;
        status = folder->is_batch ? cli_answer_batch(&command->context, path)
                                  : cli_answer(command, input.text);
    }
    input_unmap(&input);
    free(path);
    if (collection->missing == 0) return status;
    report_missing(collection);
    return EXIT_UNSOLVED;
}

/* Parses the user's flags, and then the plan's. False after a complaint. */
static bool take_flags(struct collection *collection, char **words) {
    struct command *command = &collection->command;
    if (command_parse(command, words) != COMMAND_RUN) return false;
    const struct api_file_options *file = &command->file;
    if (command->argument_count > 0 || command->path || command->context.encoding ||
        file->is_flat || file->has_pairs || file->column)
        return complain("results takes --json, --csv, --bom and --print; the plan has fixed the "
                        "boards and the other flags");
    if (collection->plan.folder.is_batch &&
        (command->format == FORMAT_CSV || command->part != API_WHOLE_ANSWER))
        return complain("the results of a batch are JSON Lines; --csv and --print are for boards");
    return command_parse(command, collection->plan.folder.flags) == COMMAND_RUN;
}

int job_results(const char *path, char **words) {
    struct collection collection = {.command.operation = api_operation_named("solve"),
                                    .lock = PTHREAD_MUTEX_INITIALIZER};
    struct context *context = &collection.command.context;
    int status = EXIT_USAGE;
    if (plan_read(&collection.plan, path) && take_flags(&collection, words) &&
        context_open(context))
        status = context_close(context, print_results(&collection));
    for (size_t shard = 0; collection.answers && shard < collection.plan.folder.shards; shard++)
        answers_free(&collection.answers[shard]);
    free(collection.answers);
    free(collection.is_at_fault);
    sums_free(collection.sums, &collection.plan);
    plan_free(&collection.plan);
    return status;
}
