#include "solvers/optimal.h"

#include "solvers/optimal/estimate.h"
#include "solvers/optimal/guided.h"
#include "solvers/optimal/unguided.h"
#include "tables/catalogue.h"

/* Below this estimate a search is over before its other end could be weighed. */
enum { RIVAL_FROM_SINGLE = 34, RIVAL_FROM_MULTI = 20 };
enum { EASY_MS = 1 };

static int kind_for(const struct job *job) {
    return table_kind_for(job->board->width, job->board->height, job->metric);
}

static bool wants_rival(const struct job *job, const struct explorer *explorer) {
    int64_t from = job->metric == TAQUIN_METRIC_SINGLE ? RIVAL_FROM_SINGLE : RIVAL_FROM_MULTI;
    return board_cells(job->board) > 12 && explorer->estimate >= from &&
           explorer->estimate <= job->max_length;
}

bool optimal_search(const struct job *job, struct answer *answer) {
    if (board_is_solved(job->board)) {
        answer->found = true;
        answer->path.count = 0;
        answer->lower_bound = 0;
        return true;
    }
    int kind = kind_for(job);
    const struct contents *contents =
        job->tables && kind >= 0 ? tables_contents(job->tables, kind) : NULL;
    enum cpu_level level = cpu_best_level();
    struct explorer *explorer =
        contents ? guided_new(job, contents, false, level) : unguided_new(job);
    if (!explorer) return false;
    struct explorer *rival =
        contents && wants_rival(job, explorer) ? guided_new(job, contents, true, level) : NULL;
    bool had_memory = deepen(job, explorer, rival, answer);
    explorer->release(explorer);
    if (rival) rival->release(rival);
    bool is_open = !answer->found && answer->lower_bound <= job->max_length;
    answer->missing_table = is_open && kind >= 0 && !contents ? TABLE_KINDS[kind].name : NULL;
    return had_memory;
}

static bool is_easy(const struct job *job) {
    struct budget brief;
    budget_start(&brief, NULL, EASY_MS);
    struct job trial = *job;
    trial.budget = &brief;
    struct answer answer = {0};
    bool is_decided =
        optimal_search(&trial, &answer) && (answer.found || answer.lower_bound > job->max_length);
    path_free(&answer.path);
    return is_decided;
}

bool optimal_prepare(const struct job *job, bool wait) {
    int kind = kind_for(job);
    if (!job->tables || kind < 0) return false;
    if (tables_contents(job->tables, kind)) return true;
    return !is_easy(job) && tables_prepare(job->tables, kind, job->budget, wait);
}

bool optimal_prepare_many(const struct job *job) {
    int kind = kind_for(job);
    return job->tables && kind >= 0 && tables_prepare(job->tables, kind, job->budget, true);
}

const char *optimal_missing_table(const struct job *job) {
    int kind = kind_for(job);
    bool is_missing = kind >= 0 && !(job->tables && tables_contents(job->tables, kind));
    return is_missing ? TABLE_KINDS[kind].name : NULL;
}

int64_t optimal_quick_bound(const struct board *board, taquin_metric metric) {
    int64_t moves[AXIS_COUNT];
    estimate_axes(board, moves);
    return estimate_length(board, metric, moves);
}
