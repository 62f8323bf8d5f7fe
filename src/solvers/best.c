#include "solvers/best.h"

#include "solvers/optimal.h"
#include "solvers/staged.h"

bool best_search(const struct job *job, struct answer *answer) {
    optimal_prepare(job, false);
    if (!optimal_search(job, answer)) return false;
    if (answer->found || answer->lower_bound > job->max_length) return true;
    answer->path.count = 0;
    if (!staged_solve(job->tables, job->board, &answer->path, NULL)) return false;
    answer->found =
        steps_length(answer->path.steps, answer->path.count, job->metric) <= job->max_length;
    return true;
}
