#include "solvers/ida/tuned_search.h"

#include <stdlib.h>
#include <string.h>

/* The other direction repeats the iteration that lies INVERSE_LAG back, if that was large enough to
 * tell and small enough to afford. */
enum { INVERSE_LAG = 2, INVERSE_MIN_NODES = 40, INVERSE_MAX_NODES = 100000 };
/* Variations take many trials, each of at most this share of the last iteration. Trials of the
 * larger size rank them as an iteration of any size would. */
enum { VARIATION_SHARE = 100 };
enum { VARIATION_MIN_NODES = 1000, VARIATION_MAX_NODES = 200000, HISTORY = 8 };

#define NO_RESULT UINT64_MAX

/* The trials before one bound. They take each variation of the first engine, from the one that it
 * has, and then those of the other. Each is abandoned once it cannot be the best. */
struct trials {
    int lag;       /* how many iterations back the repeated one is; 0 if there are no trials */
    int64_t bound; /* of that iteration */
    int side;      /* the index of the engine on trial */
    int tried;     /* of its variations */
    int best_side, best_variation;
    uint64_t fewest; /* nodes; or NO_RESULT */
};

struct tuned_search {
    struct bounded_search search;
    const struct instance *instance;
    struct engine *engines[2];    /* the one that has the next bound, and the other or NULL */
    const struct engine *inverse; /* the one of them that explores from the goal, or NULL */
    int variation;                /* of the first */
    int64_t varied_bound;         /* under which the variations were last tried */
    uint64_t sizes[HISTORY];      /* of the last iterations, the latest first */
    struct trials trials;
    struct iteration iteration;
    bool is_running;
};

static bool has_variations(const struct engine *engine) {
    return engine && engine->variation_count > 1;
}

static int64_t bound_before(const struct tuned_search *tuned, int64_t bound, int lag) {
    return bound - (int64_t)lag * (instance_has_parity(tuned->instance) ? 2 : 1);
}

/* Chooses the iteration to repeat before the next, if any is of a useful size. */
static struct trials plan_trials(struct tuned_search *tuned, int64_t last_bound) {
    if (!has_variations(tuned->engines[0]) && !has_variations(tuned->engines[1])) {
        uint64_t size = tuned->sizes[INVERSE_LAG - 1];
        bool is_useful =
            tuned->engines[1] && size >= INVERSE_MIN_NODES && size <= INVERSE_MAX_NODES;
        /* The first engine's result is already known. */
        return (struct trials){.lag = is_useful ? INVERSE_LAG : 0,
                               .bound = bound_before(tuned, last_bound, INVERSE_LAG - 1),
                               .side = 1,
                               .fewest = size};
    }
    uint64_t most = tuned->sizes[0] / VARIATION_SHARE;
    if (most > VARIATION_MAX_NODES) most = VARIATION_MAX_NODES;
    int lag = INVERSE_LAG;
    while (lag < HISTORY && tuned->sizes[lag - 1] > most) lag++;
    uint64_t size = tuned->sizes[lag - 1];
    int64_t bound = bound_before(tuned, last_bound, lag - 1);
    if (size < VARIATION_MIN_NODES || size > most || bound <= tuned->varied_bound)
        return (struct trials){0};
    tuned->varied_bound = bound;
    return (struct trials){
        .lag = lag, .bound = bound, .best_variation = tuned->variation, .fewest = NO_RESULT};
}

static int variation_on_trial(const struct tuned_search *tuned) {
    const struct engine *engine = tuned->engines[tuned->trials.side];
    return has_variations(engine)
               ? (tuned->variation + tuned->trials.tried) % engine->variation_count
               : 0;
}

/* Gives the next bound to the best, and corrects the sizes to what it would have needed. */
static void end_trials(struct tuned_search *tuned) {
    struct trials *trials = &tuned->trials;
    struct engine *best = tuned->engines[trials->best_side];
    tuned->engines[1] = tuned->engines[!trials->best_side];
    tuned->engines[0] = best;
    tuned->variation = trials->best_variation;
    if (has_variations(best)) best->vary(best, tuned->variation);
    double gain = (double)trials->fewest / (double)tuned->sizes[trials->lag - 1];
    for (int i = 0; i < HISTORY; i++) tuned->sizes[i] = (uint64_t)((double)tuned->sizes[i] * gain);
    trials->lag = 0;
}

/* Takes a trial's result, and moves on to the next one. */
static void judge_trial(struct tuned_search *tuned, uint64_t nodes) {
    struct trials *trials = &tuned->trials;
    if (nodes < trials->fewest) {
        trials->fewest = nodes;
        trials->best_side = trials->side;
        trials->best_variation = variation_on_trial(tuned);
    }
    if (++trials->tried < tuned->engines[trials->side]->variation_count) return;
    trials->tried = 0;
    trials->side++;
    if (trials->side == 2 || !tuned->engines[1]) end_trials(tuned);
}

/* Starts or goes on with the next iteration: a trial if one is due, and else the one of `bound`. */
static enum outcome run_next(struct tuned_search *tuned, int64_t bound) {
    const struct trials *trials = &tuned->trials;
    struct iteration *iteration = &tuned->iteration;
    struct budget *budget = tuned->instance->budget;
    if (budget_left_ns(budget) == 0 && tuned->sizes[0] > 0) return OUTCOME_PAUSED;
    if (!tuned->is_running && trials->lag > 0) {
        struct engine *engine = tuned->engines[trials->side];
        if (has_variations(engine)) engine->vary(engine, variation_on_trial(tuned));
        iteration_start(iteration, engine, budget, trials->bound, 0, trials->fewest);
    } else if (!tuned->is_running) {
        iteration_start(iteration, tuned->engines[0], budget, bound, tuned->sizes[0], UINT64_MAX);
    }
    enum outcome outcome =
        tuned->instance->shares_kernel ? iteration_outcome(iteration) : iteration_run(iteration);
    tuned->is_running = outcome != OUTCOME_REFUTED && outcome != OUTCOME_ABANDONED;
    return outcome;
}

/* Returns OUTCOME_REFUTED once no trial is left. */
static enum outcome run_trials(struct tuned_search *tuned) {
    while (tuned->trials.lag > 0) {
        enum outcome outcome = run_next(tuned, tuned->trials.bound);
        if (outcome != OUTCOME_REFUTED && outcome != OUTCOME_ABANDONED) return outcome;
        judge_trial(tuned, outcome == OUTCOME_REFUTED ? tuned->iteration.nodes : NO_RESULT);
    }
    return OUTCOME_REFUTED;
}

static enum outcome run(struct bounded_search *search, int64_t bound, struct path *solution) {
    struct tuned_search *tuned = (struct tuned_search *)search;
    enum outcome outcome = run_trials(tuned);
    if (outcome == OUTCOME_REFUTED) outcome = run_next(tuned, bound);
    if (outcome == OUTCOME_FOUND && !iteration_solution(&tuned->iteration, solution))
        return OUTCOME_OUT_OF_MEMORY;
    if (outcome != OUTCOME_REFUTED) return outcome;
    memmove(tuned->sizes + 1, tuned->sizes, (HISTORY - 1) * sizeof *tuned->sizes);
    tuned->sizes[0] = tuned->iteration.nodes;
    tuned->trials = plan_trials(tuned, bound);
    return OUTCOME_REFUTED;
}

static struct tuning tune(struct bounded_search *search) {
    struct tuned_search *tuned = (struct tuned_search *)search;
    run_trials(tuned);
    return (struct tuning){tuned->engines[0] == tuned->inverse, tuned->variation};
}

static void release_engine(struct engine *engine) {
    if (engine) engine->release(engine);
}

static void release(struct bounded_search *search) {
    struct tuned_search *tuned = (struct tuned_search *)search;
    release_engine(tuned->engines[0]);
    release_engine(tuned->engines[1]);
    free(tuned);
}

struct bounded_search *tuned_search_new(const struct instance *instance, struct engine *engine,
                                        struct engine *inverse) {
    struct tuned_search *tuned = engine ? calloc(1, sizeof *tuned) : NULL;
    if (!tuned) {
        release_engine(engine);
        release_engine(inverse);
        return NULL;
    }
    int first = inverse && inverse->heuristic > engine->heuristic;
    tuned->engines[first] = engine;
    tuned->engines[!first] = inverse;
    tuned->inverse = inverse;
    tuned->instance = instance;
    tuned->search = (struct bounded_search){.lower_bound = tuned->engines[0]->heuristic,
                                            .max_bound = engine->max_bound,
                                            .needs_every_bound =
                                                has_variations(engine) || has_variations(inverse),
                                            .run = run,
                                            .tune = tune,
                                            .release = release,
                                            .iteration = &tuned->iteration};
    return &tuned->search;
}
