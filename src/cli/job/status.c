/* `taquin job status`: how far a job has come. It writes nothing, and needs no table. */
#include "cli/context.h"
#include "cli/job/commands.h"
#include "cli/job/shard_list.h"
#include "job/input.h"
#include "job/outlook.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Past this, a time would not fit a JSON number of ours. */
#define LONGEST_S 1e15

struct report {
    struct job_plan plan;
    bool is_json;
    struct writer json;
    struct text_buffer proof_lines;
    struct outlook outlook;
    bool *is_incomplete; /* for each shard */
    size_t open_proofs;  /* of the divided ones */
};

/* The least length that is not ruled out. A part that is complete may have gone past it. */
static int64_t lower_bound_of(const struct proof_part *sum) {
    return sum->length != TAQUIN_UNKNOWN && sum->length < sum->bound ? sum->length : sum->bound;
}

static void write_proof(struct writer *json, uint32_t line, const struct proof_part *sum) {
    write_open(json, NULL, '{');
    write_integer(json, "line", line);
    write_boolean(json, "complete", part_is_complete(sum));
    write_integer(json, "lower_bound", lower_bound_of(sum));
    write_integer(json, "upper_bound", sum->length);
    struct text_buffer moves = {0};
    put_steps(text_sink_of_buffer(&moves), sum->solution.steps, sum->solution.count);
    /* The word has a space before it. */
    if (!moves.lacks_memory) write_string(json, "moves", moves.text + 1);
    writer_note(json, !moves.lacks_memory);
    free(moves.text);
    write_integer(json, "units", (int64_t)sum->unit_count);
    write_integer(json, "nodes", (int64_t)part_nodes(sum));
    write_open(json, "bounds", '[');
    for (size_t i = 0; i < sum->count_total; i++) {
        write_open(json, NULL, '{');
        write_integer(json, "bound", sum->counts[i].bound);
        write_integer(json, "nodes", (int64_t)sum->counts[i].nodes);
        write_close(json, '}');
    }
    write_close(json, ']');
    write_close(json, '}');
}

static void report_proof(struct report *report, uint32_t line, const struct proof_part *sum) {
    /* A request that is the whole input has no line. */
    if (line == 0) line = 1;
    if (report->is_json) {
        write_proof(&report->json, line, sum);
        return;
    }
    struct text_sink out = text_sink_of_buffer(&report->proof_lines);
    int64_t lower = lower_bound_of(sum);
    sink_printf(out, "line %u: ", line);
    if (lower == sum->length)
        sink_printf(out, "%" PRId64 " moves, proven", lower);
    else
        sink_printf(out, "%" PRId64 " to %" PRId64 " moves%s", lower, sum->length,
                    part_is_complete(sum) ? ", which is over --max-moves" : "");
    sink_printf(out, "; %" PRIu64 " nodes\n", part_nodes(sum));
}

/* Only `results` needs the input, but its damage should not come to light only after days. */
static bool check_input(const struct job_folder *folder) {
    char *path = folder_file(folder, "input");
    struct mapped_input input;
    bool is_sound = input_map_checked(&input, path, folder->input_checksum);
    input_unmap(&input);
    free(path);
    return is_sound;
}

static bool survey(struct report *report) {
    const struct job_plan *plan = &report->plan;
    report->is_incomplete = calloc(plan->folder.shards, sizeof(bool));
    if (!report->is_incomplete) return complain("out of memory");
    /* The sums come first, since a solution in one shard may complete the others. */
    struct proof_part *sums = sums_read(plan);
    if (!sums) return false;
    for (size_t i = 0; i < plan->folder.proofs; i++) {
        report_proof(report, plan->proofs[i].line, &sums[i]);
        report->open_proofs += !part_is_complete(&sums[i]);
    }
    sums_free(sums, plan);
    bool is_good = true;
    for (size_t index = 0; index < plan->folder.shards && is_good; index++) {
        struct shard shard;
        is_good = shard_read(&shard, plan, index, true);
        if (is_good) outlook_add(&report->outlook, plan, &shard);
        report->is_incomplete[index] = !is_good || !shard_is_complete(&shard, plan);
        for (size_t i = 0; i < shard.held_count; i++)
            if (shard.held[i]->proof.part.unit_count > 0)
                report_proof(report, shard.held[i]->line, &shard.held[i]->proof.part);
        shard_free(&shard, plan);
    }
    return is_good;
}

static size_t answered(const struct report *report) {
    return report->plan.folder.tasks - report->outlook.open_tasks - report->open_proofs;
}

static void write_seconds(struct writer *json, const char *key, double seconds) {
    if (seconds < 0)
        write_raw(json, key, "null", 4);
    else
        write_integer(json, key, (int64_t)ceil(fmin(seconds, LONGEST_S)));
}

static bool print_json(struct report *report) {
    const struct job_folder *folder = &report->plan.folder;
    struct writer *json = &report->json;
    write_close(json, ']');
    write_boolean(json, "complete", outlook_share_done(&report->outlook) == 1);
    write_decimal(json, "done", outlook_share_done(&report->outlook));
    write_seconds(json, "seconds_left", outlook_seconds_left(&report->outlook));
    write_seconds(json, "longest_shard_seconds_left",
                  outlook_longest_seconds_left(&report->outlook));
    write_integer(json, "tasks", (int64_t)folder->tasks);
    write_integer(json, "answered", (int64_t)answered(report));
    write_integer(json, "shards", (int64_t)folder->shards);
    write_open(json, "incomplete_shards", '[');
    for (size_t index = 0; index < folder->shards; index++)
        if (report->is_incomplete[index]) write_integer(json, NULL, (int64_t)index);
    write_close(json, ']');
    write_close(json, '}');
    if (writer_failed(json)) return complain("out of memory");
    puts(json->text);
    return true;
}

static bool print_plain(const struct report *report) {
    const struct job_folder *folder = &report->plan.folder;
    double share = outlook_share_done(&report->outlook);
    double left_s = outlook_seconds_left(&report->outlook);
    printf("done: %.1f%%\nanswered: %zu of %zu\n", 100 * share, answered(report), folder->tasks);
    if (share < 1 && left_s < 0) puts("time left: not known before some work is done");
    if (share < 1 && left_s >= 0)
        printf("time left: about %s for one worker, or %s with a worker for each shard\n",
               duration_text(left_s, (char[DURATION_BYTES]){0}),
               duration_text(outlook_longest_seconds_left(&report->outlook),
                             (char[DURATION_BYTES]){0}));
    fputs("incomplete shards: ", stdout);
    size_t count = shard_list_put(text_sink_of_file(stdout), report->is_incomplete, folder->shards);
    puts(count > 0 ? "" : "none");
    if (report->proof_lines.text) fputs(report->proof_lines.text, stdout);
    return !report->proof_lines.lacks_memory || complain("out of memory");
}

int job_status(const char *path, char **words) {
    struct report report = {0};
    /* A script may give every subcommand the same --tables. */
    struct context unused = {0};
    struct flags flags = {words, false};
    for (struct flag flag; flags_next(&flags, &flag);) {
        enum flag_use use = context_take_flag(&unused, &flags, &flag);
        bool is_json = use == FLAG_OTHER && strcmp(flag.word, "--json") == 0;
        report.is_json |= is_json;
        if (use == FLAG_TAKEN || is_json) continue;
        if (use == FLAG_OTHER) complain("unexpected '%s'; see taquin job --help", flag.word);
        return EXIT_USAGE;
    }
    write_open(&report.json, NULL, '{');
    write_open(&report.json, "proofs", '[');
    bool is_good = plan_read(&report.plan, path) && check_input(&report.plan.folder) &&
                   survey(&report) && (report.is_json ? print_json(&report) : print_plain(&report));
    free(report.is_incomplete);
    free(report.proof_lines.text);
    free(report.json.text);
    plan_free(&report.plan);
    return is_good ? EXIT_SUCCESS : EXIT_USAGE;
}
