/* The steps of taquin_solve, for a caller that takes turns among several boards. */
#ifndef TAQUIN_SOLVERS_SOLVE_H
#define TAQUIN_SOLVERS_SOLVE_H

#include "solvers/ida/open_search.h"

/* It must not be moved between its start and its finish. */
struct solve_call {
    taquin_solve_options options;
    struct budget budget;
    struct instance instance;
    struct goal_databases goal_databases;
    /* The caller may open a proof of the instance, and step it. The call then goes on with that. */
    bool has_proof;
    struct proof proof;
};

/* Checks the options, and starts the budget. After a failure there is nothing to finish. */
bool solve_call_start(struct solve_call *call, taquin_tables *tables, const taquin_puzzle *puzzle,
                      const taquin_solve_options *options, taquin_error *error);
/* Does the rest of the work, and returns what taquin_solve does. */
taquin_result *solve_call_finish(struct solve_call *call, taquin_error *error);

/* Makes a result of facts that were found earlier, and replays its solutions. It works out
 * `length`, `optimal` and `reached` itself. It takes over `storage`, a block from malloc into which
 * the facts point. NULL on a failure. */
taquin_result *solve_restore(const taquin_puzzle *puzzle, taquin_metric metric,
                             const taquin_result *facts, void *storage, taquin_error *error);

#endif
