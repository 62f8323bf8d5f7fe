#include "job/outlook.h"

#include <math.h>

/* Stands in for the time of a task until one has been timed. */
#define UNTIMED_TASK_S 0.001
#define NEARLY_DONE 0.999

void outlook_add(struct outlook *outlook, const struct job_plan *plan, const struct shard *shard) {
    double left_s = 0;
    for (size_t i = 0; i < plan->folder.proofs; i++) {
        const struct proof_part *part = &shard->parts[i].part;
        outlook->proofs_done_s += (double)part->elapsed_us / 1e6;
        left_s += part_seconds_left(part, &plan->proofs[i].whole, plan->folder.shards);
    }
    for (size_t i = 0; i < shard->held_count; i++) {
        const struct proof_part *part = &shard->held[i]->proof.part;
        outlook->proofs_done_s += (double)part->elapsed_us / 1e6;
        left_s += part_seconds_left(part, part, 1);
    }
    outlook->proofs_left_s += left_s;
    outlook->most_proofs_left_s = fmax(outlook->most_proofs_left_s, left_s);
    outlook->tasks += shard->tasks;
    outlook->open_tasks += shard->open_tasks;
    if (shard->open_tasks > outlook->most_open_tasks) outlook->most_open_tasks = shard->open_tasks;
    outlook->timed_tasks += shard->timed_tasks;
    outlook->timed_s += (double)shard->timed_us / 1e6;
    outlook->is_incomplete |= !shard_is_complete(shard, plan);
}

static double task_seconds(const struct outlook *outlook) {
    return outlook->timed_tasks ? outlook->timed_s / (double)outlook->timed_tasks : UNTIMED_TASK_S;
}

double outlook_share_done(const struct outlook *outlook) {
    if (!outlook->is_incomplete) return 1;
    double task_s = task_seconds(outlook);
    double done = outlook->proofs_done_s + task_s * (double)(outlook->tasks - outlook->open_tasks);
    double left = outlook->proofs_left_s + task_s * (double)outlook->open_tasks;
    return done > 0 ? fmin(done / (done + left), NEARLY_DONE) : 0;
}

static double seconds_for(const struct outlook *outlook, size_t tasks, double proofs_s) {
    if (tasks > 0 && outlook->timed_tasks == 0 && proofs_s == 0) return -1;
    return proofs_s + task_seconds(outlook) * (double)tasks;
}

double outlook_seconds_left(const struct outlook *outlook) {
    return seconds_for(outlook, outlook->open_tasks, outlook->proofs_left_s);
}

double outlook_longest_seconds_left(const struct outlook *outlook) {
    return seconds_for(outlook, outlook->most_open_tasks, outlook->most_proofs_left_s);
}

const char *duration_text(double seconds, char text[DURATION_BYTES]) {
    static const struct {
        double seconds;
        const char *name;
    } UNITS[] = {{365.25 * 86400, "years"}, {86400, "days"}, {3600, "h"}, {60, "min"}, {1, "s"}};
    size_t unit = 0;
    while (UNITS[unit].seconds > 1 && seconds < 2 * UNITS[unit].seconds) unit++;
    snprintf(text, DURATION_BYTES, "%.3g %s", fmax(1, round(seconds / UNITS[unit].seconds)),
             UNITS[unit].name);
    return text;
}
