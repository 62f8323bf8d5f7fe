/* `taquin job work`: chooses its shards, answers their tasks, and searches their parts of the
 * divided proofs. */
#include "cli/interrupt.h"
#include "cli/job/commands.h"
#include "cli/job/work_tasks.h"
#include "job/task.h"

#include <inttypes.h>
#include <stdlib.h>

enum { ALL_SHARDS = -1 };

/* ---- Divided proofs -------------------------------------------------------------------------- */

/* Each of the run's shards reads its units of one proof after another. */
struct unit_file {
    char *path;
    struct sealed_reader reader;
    struct span units; /* of the present proof */
};

/* A part that has not begun learns its number of units here. */
static bool read_units(struct unit_file *file, size_t task, struct proof_part *part) {
    for (struct words line; sealed_next(&file->reader, &line);) {
        if ((size_t)take_number(&line, 0, INT64_MAX) != task) continue;
        file->units = line.rest;
        part->unit_count = (size_t)take_number(&line, 0, INT32_MAX);
        return true;
    }
    return folder_report_damage(file->path);
}

/* The shard whose part is at the lowest bound, which is the one to search next. NULL once all are
 * complete. The caller holds the lock. */
static struct working_shard *find_laggard(struct worker_run *run, size_t index) {
    struct working_shard *laggard = NULL;
    for (struct working_shard *shard = run->shards; shard < run->shards + run->shard_count;
         shard++) {
        const struct proof_part *part = &shard->state.parts[index].part;
        if (!part_is_complete(part) &&
            (!laggard || part->bound < laggard->state.parts[index].part.bound))
            laggard = shard;
    }
    return laggard;
}

static bool search_parts(struct worker_run *run, size_t index,
                         const struct proof_question *question, const struct unit_file *files) {
    const struct divided_proof *proof = &run->plan.proofs[index];
    taquin_budget budget = context_budget(&run->context);
    for (int64_t bound = 0;;) {
        pthread_mutex_lock(&run->lock);
        struct working_shard *shard = find_laggard(run, index);
        struct shard_part *part = shard ? &shard->state.parts[index] : NULL;
        bool is_new_bound = part && part->part.bound != bound;
        if (part) bound = part->part.bound;
        pthread_mutex_unlock(&run->lock);
        if (!part) return true;
        if (is_new_bound) worker_announce(run, proof->line, bound);
        if (!worker_search(run, question, &budget, part, files[shard - run->shards].units))
            return false;
    }
}

/* The plan has tuned and cut the proof for one table, and the folder says that it was used. */
static bool check_table(struct worker_run *run, const struct divided_proof *proof,
                        const struct proof_question *question) {
    taquin_budget budget = context_budget(&run->context);
    const char *table = division_load_table(question, &budget, &(const char *){NULL});
    return !is_stopping &&
           (strcmp(table, proof->whole.table) == 0 ||
            complain("the job was planned without the table %s, which this worker has. Plan it "
                     "again, or give --tables a folder without that table",
                     table));
}

static bool work_proof(struct worker_run *run, size_t index, struct unit_file *files) {
    const struct divided_proof *proof = &run->plan.proofs[index];
    pthread_mutex_lock(&run->lock);
    bool has_work = find_laggard(run, index) != NULL;
    bool is_good = true;
    for (size_t i = 0; i < run->shard_count && has_work && is_good; i++)
        is_good = read_units(&files[i], proof->task, &run->shards[i].state.parts[index].part);
    pthread_mutex_unlock(&run->lock);
    if (!has_work || !is_good) return is_good;
    struct api_answer refusal = {0};
    struct api_request *request =
        api_call_read(&run->context.service, NULL, span_of(proof->request), NULL, &refusal);
    struct proof_question question = {0};
    struct api_problem problem;
    is_good = (request && task_question(request, &question, &problem)) || complain("out of memory");
    is_good =
        is_good && check_table(run, proof, &question) && search_parts(run, index, &question, files);
    task_question_free(&question);
    api_request_free(request);
    free(refusal.json);
    return is_good;
}

static bool work_proofs(struct worker_run *run) {
    const struct job_folder *folder = &run->plan.folder;
    struct unit_file *files = calloc(run->shard_count + 1, sizeof *files);
    if (!files) return complain("out of memory");
    for (size_t i = 0; i < run->shard_count; i++) {
        size_t shard = run->shards[i].state.index;
        files[i].path = folder_file(folder, "shards/%zu/units", shard);
        files[i].reader = (struct sealed_reader){.path = files[i].path,
                                                 .seed = folder_plan_seed(folder, shard),
                                                 .piece_bytes = folder_piece_bytes(folder)};
    }
    bool is_good = true;
    for (size_t index = 0; index < folder->proofs && is_good; index++)
        is_good = work_proof(run, index, files);
    for (size_t i = 0; i < run->shard_count; i++) {
        sealed_reader_free(&files[i].reader);
        free(files[i].path);
    }
    free(files);
    return is_good;
}

/* ---- The run --------------------------------------------------------------------------------- */

/* Loads the plan's tables, and builds any that this machine lacks. */
static bool load_tables(struct worker_run *run) {
    const struct job_folder *folder = &run->plan.folder;
    taquin_tables *tables = run->context.service.tables;
    taquin_budget budget = context_budget(&run->context);
    for (const struct job_table *table = folder->tables;
         table < folder->tables + folder->table_count; table++) {
        taquin_error error;
        if (!taquin_tables_load(tables, table->name, &budget, &error))
            return !is_stopping && complain("%s", error.message);
        taquin_table_info info;
        for (size_t i = 0; taquin_tables_describe(tables, i, &info); i++)
            if (strcmp(info.name, table->name) == 0 && info.checksum != table->checksum)
                return complain("the table %s in %s has the checksum %016" PRIx64
                                ", but the job was planned with %016" PRIx64,
                                table->name, taquin_tables_folder(tables), info.checksum,
                                table->checksum);
    }
    return true;
}

static bool work_shards(struct worker_run *run) {
    const struct job_folder *folder = &run->plan.folder;
    bool has_work = false;
    for (size_t i = 0; i < run->shard_count; i++)
        has_work |= !shard_is_complete(&run->shards[i].state, &run->plan);
    if (has_work && strcmp(folder->version, taquin_version()) != 0)
        return complain("the job was planned by taquin %s, and this is %s. All the work of a job "
                        "must come from one version",
                        folder->version, taquin_version());
    if (has_work && !load_tables(run)) return false;
    if (!worker_start(run)) return false;
    for (size_t i = 0; i < run->shard_count; i++)
        if (run->shards[i].state.open_tasks > 0 && !work_tasks(run, &run->shards[i])) return false;
    return work_proofs(run);
}

/* `text` is the flag's value, or NULL. False after a complaint. */
static bool choose_shard(const struct job_folder *folder, const char *text, long long *shard) {
    static const char *const VARIABLES[] = {"SLURM_ARRAY_TASK_ID", "JOB_COMPLETION_INDEX", NULL};
    const char *source = "--shard";
    for (const char *const *name = VARIABLES; !text && *name; name++) {
        source = *name;
        text = getenv(source);
        if (text && !*text) text = NULL;
    }
    *shard = ALL_SHARDS;
    return !text || flags_number(source, text, 0, (long long)folder->shards - 1, shard);
}

static bool take_flags(struct context *context, char **words, const char **shard) {
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        enum flag_use use = context_take_flag(context, &flags, &flag);
        if (use == FLAG_BAD) return false;
        if (use == FLAG_TAKEN) continue;
        if (strcmp(flag.name, "shard") != 0)
            return complain("unexpected '%s'; see taquin job --help", flag.word);
        if (!flags_take_value(&flags, &flag, false)) return false;
        *shard = flag.value;
    }
    return true;
}

int job_work(const char *path, char **words) {
    struct worker_run run = {.context.service.has_patience = true};
    const char *text = NULL;
    long long shard = 0;
    int status = EXIT_USAGE;
    if (take_flags(&run.context, words, &text) && plan_read(&run.plan, path) &&
        choose_shard(&run.plan.folder, text, &shard) && context_open(&run.context)) {
        bool is_all = shard == ALL_SHARDS;
        bool is_done =
            worker_open(&run, is_all ? 0 : (size_t)shard, is_all ? run.plan.folder.shards : 1) &&
            work_shards(&run);
        is_done = worker_close(&run) && is_done;
        status = context_close(&run.context, is_done ? EXIT_SUCCESS : EXIT_USAGE);
    }
    plan_free(&run.plan);
    return status;
}
