/* `taquin job plan`: stores the input, reads it as solve or batch would, and deals its requests. */
#include "cli/cli.h"
#include "cli/interrupt.h"
#include "cli/job/commands.h"
#include "cli/job/planner.h"
#include "job/input.h"
#include "job/task.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>

struct planning {
    struct planner planner; /* first, so that a detour leads to this struct */
    struct command command;
    size_t requests; /* the tasks that could be read */
    bool has_failed;
    bool has_made_folder, has_begun;
};

/* ---- Flags ----------------------------------------------------------------------------------- */

/* Takes the flags of the plan itself out of the words. False after a complaint. */
static bool take_own_flags(struct planner *planner, char **words) {
    char **kept = words;
    struct flags flags = {words, false};
    long long shards = 0;
    long long nodes = DIVIDE_FROM_NODES;
    for (char **start = words;; start = flags.words) {
        struct flag flag;
        if (!flags_next(&flags, &flag)) break;
        bool is_shards = strcmp(flag.name, "shards") == 0;
        if (!is_shards && strcmp(flag.name, "divide_from") != 0) {
            while (start < flags.words) *kept++ = *start++;
        } else if (!flags_take_value(&flags, &flag, false) ||
                   !(is_shards ? flags_number("--shards", flag.value, 1, MAX_SHARDS, &shards)
                               : flags_number("--divide-from", flag.value, 1, INT64_MAX, &nodes))) {
            return false;
        }
    }
    *kept = NULL;
    planner->folder.shards = (size_t)shards;
    planner->divide_from = (uint64_t)nodes;
    return shards > 0 || complain("give the number of shards, as in --shards 64");
}

/* Keeps the flags by which `results` is to read the input again. */
static bool keep_flags(struct job_folder *folder, const struct command *command) {
    char **flag = folder->flags;
    bool has_memory = true;
    for (size_t i = 0; i < command->argument_count && has_memory; i++) {
        const char *name = command->arguments[i].name.start;
        const char *value = command->arguments[i].value.start;
        has_memory = asprintf(flag, "--%s=%s", name, value ? value : "true") >= 0;
        flag += has_memory;
    }
    if (has_memory && command->file.column) {
        has_memory = asprintf(flag, "--column=%s", command->file.column) >= 0;
        flag += has_memory;
    }
    *flag = NULL;
    if (has_memory && command->file.is_flat) has_memory = (*flag++ = strdup("--flat")) != NULL;
    if (has_memory && command->file.has_pairs) has_memory = (*flag = strdup("--pairs")) != NULL;
    return has_memory || complain("out of memory");
}

static bool take_flags(struct planning *planning, char **words) {
    struct command *command = &planning->command;
    if (!take_own_flags(&planning->planner, words) || command_parse(command, words) != COMMAND_RUN)
        return false;
    if (command->format != FORMAT_PLAIN || command->part != API_WHOLE_ANSWER)
        return complain("give --json, --csv and --print to taquin job results, not to the plan");
    return keep_flags(&planning->planner.folder, command);
}

/* ---- The folder ------------------------------------------------------------------------------ */

/* Releases `path`. */
static bool make_folder(char *path) {
    bool is_made = path && mkdir(path, 0777) == 0;
    if (!is_made) complain("cannot make %s: %s", path ? path : "a folder", strerror(errno));
    free(path);
    return is_made;
}

static bool check_empty(const struct job_folder *folder) {
    struct file_list files;
    bool is_listed = file_list_find(&files, strdup(folder->path), "");
    size_t others = 0;
    bool has_shards = false;
    bool has_manifest = false;
    for (size_t i = 0; i < files.count; i++) {
        const char *name = strrchr(files.paths[i], '/') + 1;
        /* Every folder lists itself and its parent. A new volume has a folder for fsck, too. */
        others +=
            strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, "lost+found") != 0;
        has_shards |= strcmp(name, "shards") == 0;
        has_manifest |= strcmp(name, "job.json") == 0;
    }
    file_list_free(&files);
    if (!is_listed || others == 0) return is_listed;
    if (has_manifest)
        return complain("%s holds a job already. To go on with it, run taquin job work",
                        folder->path);
    if (has_shards)
        return complain("%s holds an unfinished plan. Unless that is still running, delete the "
                        "folder and plan again",
                        folder->path);
    return complain("%s is not empty; a plan needs a folder of its own", folder->path);
}

static bool make_folders(struct planning *planning) {
    const struct job_folder *folder = &planning->planner.folder;
    struct stat status;
    if (stat(folder->path, &status) == 0 && !S_ISDIR(status.st_mode))
        return complain("%s is a file, but the job's folder comes first: taquin job plan DIR FILE",
                        folder->path);
    planning->has_made_folder = mkdir(folder->path, 0777) == 0;
    if (!planning->has_made_folder && errno != EEXIST)
        return complain("cannot make %s: %s", folder->path, strerror(errno));
    /* Of two plans that start at once, only one can make this folder. */
    planning->has_begun = check_empty(folder) && make_folder(folder_file(folder, "shards"));
    bool is_made = planning->has_begun && make_folder(folder_file(folder, "solutions"));
    for (size_t shard = 0; shard < folder->shards && is_made; shard++)
        is_made = make_folder(folder_file(folder, "shards/%zu", shard));
    return is_made;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

/* Removes only what the plan has made. */
static void remove_plan(const struct planning *planning) {
    enum { OPEN_FOLDERS = 4 };
    static const char *const NAMES[] = {"job.json", "input", "proofs", "solutions", "shards"};
    const struct job_folder *folder = &planning->planner.folder;
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES && planning->has_begun; i++) {
        char *path = folder_file(folder, "%s", NAMES[i]);
        if (path) nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        free(path);
    }
    if (planning->has_made_folder) remove(folder->path);
}

/* ---- Dealing --------------------------------------------------------------------------------- */

/* An item's answer is its rank, and its request as a line of a batch. */
static void state_task(struct detour *detour, struct source *source, const struct item *item,
                       struct api_request *request, const taquin_budget *budget,
                       struct item_output *output) {
    (void)detour;
    (void)source;
    (void)budget;
    put_number(output->answer, planner_rank(request));
    sink_puts(output->answer, " ");
    if (item->text)
        sink_put(output->answer, item->text, item->text_bytes);
    else
        task_restate(request, output->answer);
    api_request_free(request);
}

static bool deal_task(struct detour *detour, struct source *source, const struct item *item,
                      struct span answer, bool has_request) {
    (void)source;
    struct planning *planning = (struct planning *)detour;
    struct planner *planner = &planning->planner;
    struct words task = {.rest = has_request ? answer : SPAN(" -1 -")};
    int64_t rank = take_number(&task, -1, INT64_MAX);
    size_t shard = shard_of_task(&planner->folder, item->number);
    struct text_sink line = journal_begin_line(&planner->files[shard]);
    put_number(line, (int64_t)item->number);
    put_number(line, item->line);
    sink_put(line, task.rest.start, task.rest.bytes);
    planner->folder.tasks++;
    planning->requests += has_request;
    struct span request = {task.rest.start + 1, task.rest.bytes - 1};
    bool is_dealt = request.bytes > 0 || complain("line %u cannot be stored as a task", item->line);
    is_dealt = is_dealt && planner_end_line(planner, shard) &&
               (planner_offer(planner, item, rank, request) || complain("out of memory"));
    planning->has_failed = !is_dealt;
    return is_dealt;
}

/* A bad board is reported and stays in the job, so that the results keep their places. */
static bool deal_input(struct planning *planning, const char *path, struct mapped_input *input) {
    struct span text = input->text;
    struct command *command = &planning->command;
    struct job_folder *folder = &planning->planner.folder;
    folder->is_batch =
        command_reads_input(command) && api_form_of(command->operation, text) == API_FORM_BATCH;
    if (folder->is_batch && folder->flags[0])
        return complain("the lines of a batch are whole requests, and take no flags of solve");
    if (!planner_turn_to(&planning->planner, "tasks")) return false;
    planning->planner.detour = (struct detour){.answer = state_task, .deliver = deal_task};
    command->context.detour = &planning->planner.detour;
    command->file.budget = &input->budget;
    if (folder->is_batch)
        cli_answer_batch(&command->context, path);
    else
        cli_answer(command, text);
    command->context.detour = NULL;
    /* The reader has unified the text's line ends by now. */
    folder->input_checksum = input_checksum(input);
    return planning->requests > 0 && planning->planner.detour.has_read_all &&
           !planning->has_failed && !is_stopping;
}

static bool read_and_deal(struct planning *planning) {
    struct command *command = &planning->command;
    bool reads_input = command_reads_input(command);
    char *path = folder_file(&planning->planner.folder, "input");
    struct mapped_input input = {0};
    bool is_dealt = open_input(reads_input ? command->path : "/dev/null") &&
                    input_store(path, command->context.encoding) && !is_stopping &&
                    input_map(&input, path, true);
    command->context.encoding = NULL;
    is_dealt = is_dealt && deal_input(planning, path, &input);
    input_unmap(&input);
    free(path);
    return is_dealt;
}

static void record_tables(struct job_folder *folder, taquin_tables *tables) {
    taquin_table_info info;
    for (size_t i = 0; i < MAX_JOB_TABLES && taquin_tables_describe(tables, i, &info); i++) {
        if (info.state != TAQUIN_TABLE_READY) continue;
        struct job_table *table = &folder->tables[folder->table_count++];
        snprintf(table->name, sizeof table->name, "%s", info.name);
        table->checksum = info.checksum;
    }
}

static bool make_plan(struct planning *planning) {
    struct planner *planner = &planning->planner;
    struct job_folder *folder = &planner->folder;
    if (getrandom(&folder->id, sizeof folder->id, 0) != sizeof folder->id)
        return complain("cannot get a random number: %s", strerror(errno));
    snprintf(folder->version, sizeof folder->version, "%s", taquin_version());
    if (!make_folders(planning) || !read_and_deal(planning) || !planner_divide(planner) ||
        !planner_turn_to(planner, NULL))
        return false;
    record_tables(folder, planner->context->service.tables);
    if (!folder_write(folder)) return false;
    context_begin_output(planner->context);
    printf("shards: %zu\n%s: %zu\ndivided proofs: %zu\n", folder->shards,
           folder->is_batch ? "requests" : "boards", folder->tasks, folder->proofs);
    fflush(stdout);
    if (folder->is_batch && planning->requests < folder->tasks)
        complain("the replies of the refused lines are in 'taquin job results'");
    if (planner->divide_from != DIVIDE_FROM_NODES && folder->proofs == 0)
        complain("no proof was divided. That takes mode optimal, no time limit, and a hard board");
    context_end_output(planner->context);
    return true;
}

int job_plan(const char *path, char **words) {
    struct planning planning = {.planner.folder.path = path,
                                .command.operation = api_operation_named("solve")};
    struct context *context = planning.planner.context = &planning.command.context;
    context->service.has_patience = true;
    planning.command.keeps_columns = true;
    int status = EXIT_USAGE;
    if (take_flags(&planning, words) && context_open(context)) {
        bool is_planned = make_plan(&planning);
        if (!is_planned) remove_plan(&planning);
        status = context_close(context, is_planned ? EXIT_SUCCESS : EXIT_USAGE);
    }
    planner_free(&planning.planner);
    return status;
}
