#include "solvers/ida/labellings.h"

#include "core/groups.h"
#include "runtime/team.h"

#include <stdlib.h>

/* A tile with a choice of homes at least doubles the count for every two, so there are few. */
enum { MAX_CHOOSERS = 26 };
/* From so many labellings on, the threads take one each instead of sharing each one's search. */
enum { TEAM_LABELLINGS = 16 };

int labellings_count(const struct board *board) {
    struct groups groups;
    int64_t count = groups_find(&groups, board) ? 1 : MAX_LABELLINGS + 1;
    for (const struct group *group = groups.named; group < groups.named + groups.count; group++)
        for (int i = 0; i < group->home_count && count <= MAX_LABELLINGS; i++)
            count *= group->holder_count - i;
    for (int i = 2; i <= groups.free.home_count && count <= MAX_LABELLINGS; i++) count *= i;
    groups_free(&groups);
    return count <= MAX_LABELLINGS ? (int)count : MAX_LABELLINGS + 1;
}

struct candidate {
    int64_t lower_bound;
    uint16_t homes[MAX_CHOOSERS]; /* of the choosers */
};

struct race {
    const struct instance *instance;
    ordinary_search *search;
    /* The cells of the tiles that have a choice, and the homes that they share, named ones first.
     */
    uint16_t choosers[MAX_CHOOSERS], homes[MAX_CHOOSERS];
    int chooser_count;
    struct board boards[TEAM_MAX_WORKERS]; /* to work on, for each worker */
    struct candidate *candidates;          /* the solvable labellings */
    size_t count;
    int64_t bound;
    bool is_shared; /* by a team, so that each search has one thread */
    atomic_bool is_found, out_of_memory;
    struct answer *answer;
};

static bool find_choosers(struct race *race) {
    const struct board *board = race->instance->board;
    struct groups groups;
    bool has_memory = groups_find(&groups, board);
    int homes = 0;
    for (int i = 0; has_memory && i <= groups.count; i++) {
        const struct group *group = i < groups.count ? &groups.named[i] : &groups.free;
        if (i < groups.count && group->holder_count == 1) continue;
        for (int j = 0; j < group->holder_count; j++)
            race->choosers[race->chooser_count++] = group->holders[j];
        for (int j = 0; j < group->home_count; j++) race->homes[homes++] = group->homes[j];
    }
    if (!board_names_blank(board)) race->choosers[race->chooser_count++] = (uint16_t)board->blank;
    groups_free(&groups);
    return has_memory;
}

static void apply(const struct race *race, const struct candidate *candidate, struct board *board) {
    for (int i = 0; i < race->chooser_count; i++)
        board->tiles[race->choosers[i]] = candidate->homes[i];
    board->goal_blank = board->tiles[board->blank];
}

/* Gives out the homes from the index-th on, in every way. `taken` has a bit for each chooser. */
static void enumerate(struct race *race, struct candidate *partial, int index, uint32_t taken) {
    const struct board *board = race->instance->board;
    if (index == race->chooser_count) {
        apply(race, partial, &race->boards[0]);
        if (board_reaches_identity(&race->boards[0])) race->candidates[race->count++] = *partial;
        return;
    }
    int wanted = board_wants(board, race->homes[index]);
    for (int i = 0; i < race->chooser_count; i++) {
        bool fits =
            wanted == KIND_ANY || wanted == board_kind(board, board->tiles[race->choosers[i]]);
        if (!fits || taken >> i & 1) continue;
        partial->homes[i] = race->homes[index];
        enumerate(race, partial, index + 1, taken | 1U << i);
    }
}

/* Searches one labelling up to the race's bound. It starts from its own heuristic each time, since
 * the small iterations cost little, and the search tunes itself by them. */
static void try_candidate(void *context, size_t index, int worker) {
    struct race *race = context;
    struct candidate *candidate = &race->candidates[index];
    struct budget *budget = race->instance->budget;
    if (candidate->lower_bound > race->bound || race->is_found || budget_poll(budget, 0)) return;
    struct board *board = &race->boards[worker];
    if (!board->tiles && !board_copy(board, race->instance->board)) {
        race->out_of_memory = true;
        return;
    }
    board->open = NULL;
    apply(race, candidate, board);
    struct budget single = {0};
    if (race->is_shared) budget_split(&single, budget);
    struct instance instance = {.tables = race->instance->tables,
                                .board = board,
                                .metric = race->instance->metric,
                                .max_length = race->bound,
                                .budget = race->is_shared ? &single : budget};
    struct answer answer = {0};
    if (!race->search(&instance, &answer)) race->out_of_memory = true;
    if (race->is_shared) budget_poll(budget, single.nodes);
    if (answer.lower_bound > candidate->lower_bound) candidate->lower_bound = answer.lower_bound;
    if (answer.found && !atomic_exchange(&race->is_found, true)) {
        struct path unused = race->answer->path;
        race->answer->path = answer.path;
        answer.path = unused;
    }
    path_free(&answer.path);
}

static int64_t least_bound(const struct race *race) {
    int64_t least = INSTANCE_ANY_LENGTH;
    for (size_t i = 0; i < race->count; i++)
        if (race->candidates[i].lower_bound < least) least = race->candidates[i].lower_bound;
    return least;
}

/* Invariant: no labelling has a solution below the bound, so one that is found is a shortest. */
static void run_race(struct race *race) {
    struct team team;
    team_open(&team, race->instance->budget);
    race->is_shared = race->count >= TEAM_LABELLINGS && team.size > 1;
    for (race->bound = race->instance->min_length; race->bound <= race->instance->max_length;) {
        if (race->is_shared) team_run(&team, race->count, try_candidate, race);
        for (size_t i = 0; !race->is_shared && i < race->count; i++) try_candidate(race, i, 0);
        if (race->is_found || race->out_of_memory || least_bound(race) <= race->bound) break;
        race->bound = least_bound(race);
        instance_report(race->instance, race->bound);
    }
    team_close(&team);
}

/* With one labelling there is nothing to race, and its search may run undisturbed. */
static bool search_only(struct race *race) {
    struct instance instance = *race->instance;
    apply(race, race->candidates, &race->boards[0]);
    race->boards[0].open = NULL;
    instance.board = &race->boards[0];
    return race->search(&instance, race->answer);
}

bool labellings_search(const struct instance *instance, ordinary_search *search,
                       struct answer *answer) {
    struct race race = {.instance = instance, .search = search, .answer = answer};
    race.candidates = calloc((size_t)labellings_count(instance->board), sizeof *race.candidates);
    bool had_memory =
        race.candidates && find_choosers(&race) && board_copy(&race.boards[0], instance->board);
    if (had_memory) enumerate(&race, &(struct candidate){0}, 0, 0);
    if (had_memory && race.count == 1) {
        had_memory = search_only(&race);
    } else if (had_memory) {
        run_race(&race);
        answer->found = race.is_found;
        answer->lower_bound = race.bound;
        had_memory = !race.out_of_memory;
    }
    for (int i = 0; i < TEAM_MAX_WORKERS; i++) board_free(&race.boards[i]);
    free(race.candidates);
    return had_memory;
}
