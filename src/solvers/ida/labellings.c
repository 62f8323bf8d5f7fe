#include "solvers/ida/labellings.h"

#include "core/groups.h"
#include "runtime/team.h"
#include "solvers/ida/ordinary_search.h"

#include <stdlib.h>
#include <string.h>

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

/* ---- Listing the labellings ------------------------------------------------------------------ */

struct labelling_state {
    int32_t lower_bound;          /* proven for the board that is being searched */
    bool is_solved;               /* within the bound that was searched last */
    uint16_t homes[MAX_CHOOSERS]; /* of the choosers */
};

/* The solvable labellings. Moves change none of them, so they serve every board of the puzzle that
 * can be reached from the one that they were listed for. */
struct labellings {
    uint16_t choosers[MAX_CHOOSERS]; /* the tiles that have a choice of homes */
    int chooser_count;
    size_t count;
    struct labelling_state list[];
};

/* Where the choosers stand on one board. */
struct chooser_cells {
    uint16_t cells[MAX_CHOOSERS];
    int count;
};

/* Gives the choosers their homes on `board`, a copy of the one on which they have these cells. */
static void apply(const struct chooser_cells *choosers, const struct labelling_state *labelling,
                  struct board *board) {
    for (int i = 0; i < choosers->count; i++)
        board->tiles[choosers->cells[i]] = labelling->homes[i];
    board->goal_blank = board->tiles[board->blank];
    board->open = NULL;
}

struct enumeration {
    const struct board *board;
    struct board scratch;
    struct chooser_cells choosers;
    uint16_t homes[MAX_CHOOSERS]; /* that the choosers share, named ones first */
    struct labelling_state partial;
    struct labellings *found;
};

static bool find_choosers(struct enumeration *enumeration) {
    const struct board *board = enumeration->board;
    struct chooser_cells *choosers = &enumeration->choosers;
    struct groups groups;
    bool has_memory = groups_find(&groups, board);
    int home_count = 0;
    for (int i = 0; has_memory && i <= groups.count; i++) {
        const struct group *group = i < groups.count ? &groups.named[i] : &groups.free;
        if (i < groups.count && group->holder_count == 1) continue;
        for (int j = 0; j < group->holder_count; j++)
            choosers->cells[choosers->count++] = group->holders[j];
        for (int j = 0; j < group->home_count; j++)
            enumeration->homes[home_count++] = group->homes[j];
    }
    if (!board_names_blank(board)) choosers->cells[choosers->count++] = (uint16_t)board->blank;
    groups_free(&groups);
    return has_memory;
}

/* Gives out the homes from the index-th on, in every way. `taken` has a bit for each chooser. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_CHOOSERS deep
static void enumerate(struct enumeration *enumeration, int index, uint32_t taken) {
    const struct board *board = enumeration->board;
    const struct chooser_cells *choosers = &enumeration->choosers;
    struct labellings *found = enumeration->found;
    if (index == choosers->count) {
        apply(choosers, &enumeration->partial, &enumeration->scratch);
        if (board_reaches_identity(&enumeration->scratch))
            found->list[found->count++] = enumeration->partial;
        return;
    }
    int wanted = board_wants(board, enumeration->homes[index]);
    for (int i = 0; i < choosers->count; i++) {
        int kind = board_kind(board, board->tiles[choosers->cells[i]]);
        bool fits = wanted == KIND_ANY || wanted == kind;
        if (!fits || taken >> i & 1) continue;
        enumeration->partial.homes[i] = enumeration->homes[index];
        enumerate(enumeration, index + 1, taken | 1U << i);
    }
}

static size_t labellings_bytes(size_t count) {
    return sizeof(struct labellings) + count * sizeof(struct labelling_state);
}

/* The instance's labellings, or else all. NULL when out of memory; release them with free. */
static struct labellings *list_labellings(const struct instance *instance) {
    const struct board *board = instance->board;
    if (instance->labellings) {
        size_t bytes = labellings_bytes(instance->labellings->count);
        struct labellings *copy = malloc(bytes);
        return copy ? memcpy(copy, instance->labellings, bytes) : NULL;
    }
    struct labellings *found = calloc(1, labellings_bytes((size_t)labellings_count(board)));
    struct enumeration enumeration = {.board = board, .found = found};
    if (!found || !find_choosers(&enumeration) || !board_copy(&enumeration.scratch, board)) {
        free(found);
        return NULL;
    }
    found->chooser_count = enumeration.choosers.count;
    for (int i = 0; i < found->chooser_count; i++)
        found->choosers[i] = board->tiles[enumeration.choosers.cells[i]];
    enumerate(&enumeration, 0, 0);
    board_free(&enumeration.scratch);
    return found;
}

/* ---- Searching them -------------------------------------------------------------------------- */

/* One search of all labellings up to a bound. */
struct sweep {
    struct bounded_search search;
    const struct instance *instance;
    struct labellings *labellings;
    struct chooser_cells choosers;
    struct board boards[TEAM_MAX_WORKERS]; /* to work on, for each worker */
    bool is_shared;                        /* by a team, so that each search has one thread */
    int64_t bound;
    struct path *solution; /* receives the first one, which ends the sweep; may be NULL */
    atomic_bool is_found, out_of_memory;
    /* A lone labelling is an ordinary problem, and has one search for all bounds. */
    struct instance lone_instance;
    struct bounded_search *lone;
};

/* Close the sweep afterwards, even if this returns false for want of memory. */
static bool sweep_open(struct sweep *sweep) {
    const struct board *board = sweep->instance->board;
    sweep->labellings = list_labellings(sweep->instance);
    if (!sweep->labellings) return false;
    sweep->choosers.count = sweep->labellings->chooser_count;
    for (int i = 0; i < sweep->choosers.count; i++) {
        uint16_t cell = 0;
        while (board->tiles[cell] != sweep->labellings->choosers[i]) cell++;
        sweep->choosers.cells[i] = cell;
    }
    return board_copy(&sweep->boards[0], board);
}

/* Leaves the labellings to the caller. */
static void sweep_close(struct sweep *sweep) {
    for (int i = 0; i < TEAM_MAX_WORKERS; i++) board_free(&sweep->boards[i]);
}

/* Searches one labelling up to the sweep's bound. It starts from its own heuristic each time, since
 * the small iterations cost little, and the search tunes itself by them. */
static void search_labelling(void *context, size_t index, int worker) {
    struct sweep *sweep = context;
    struct labelling_state *labelling = &sweep->labellings->list[index];
    struct budget *budget = sweep->instance->budget;
    if (labelling->lower_bound > sweep->bound || sweep->is_found || budget_poll(budget, 0)) return;
    struct board *board = &sweep->boards[worker];
    if (!board->tiles && !board_copy(board, sweep->instance->board)) {
        sweep->out_of_memory = true;
        return;
    }
    apply(&sweep->choosers, labelling, board);
    struct budget single = {0};
    if (sweep->is_shared) budget_split(&single, budget);
    struct instance instance = {.tables = sweep->instance->tables,
                                .board = board,
                                .metric = sweep->instance->metric,
                                .max_length = sweep->bound,
                                .budget = sweep->is_shared ? &single : budget};
    struct answer answer = {0};
    if (!proof_answer(&instance, ordinary_search_new, &answer)) sweep->out_of_memory = true;
    if (sweep->is_shared) budget_poll(budget, single.nodes);
    if (answer.lower_bound > labelling->lower_bound)
        labelling->lower_bound = (int32_t)answer.lower_bound;
    labelling->is_solved = answer.found;
    if (answer.found && sweep->solution && !atomic_exchange(&sweep->is_found, true))
        path_swap(sweep->solution, &answer.path);
    path_free(&answer.path);
}

static void sweep_run(struct sweep *sweep) {
    size_t count = sweep->labellings->count;
    struct team team;
    team_open(&team, sweep->instance->budget);
    sweep->is_shared = count >= TEAM_LABELLINGS && team.size > 1;
    if (sweep->is_shared)
        team_run(&team, count, search_labelling, sweep);
    else
        for (size_t i = 0; i < count; i++) search_labelling(sweep, i, 0);
    team_close(&team);
}

static int64_t least_bound(const struct labellings *labellings) {
    int64_t least = INSTANCE_ANY_LENGTH;
    for (size_t i = 0; i < labellings->count; i++)
        if (labellings->list[i].lower_bound < least) least = labellings->list[i].lower_bound;
    return least;
}

static enum outcome run_all(struct bounded_search *search, int64_t bound, struct path *solution) {
    struct sweep *sweep = (struct sweep *)search;
    sweep->bound = bound;
    sweep->solution = solution;
    sweep_run(sweep);
    if (sweep->out_of_memory) return OUTCOME_OUT_OF_MEMORY;
    if (sweep->is_found) return OUTCOME_FOUND;
    search->lower_bound = least_bound(sweep->labellings);
    return search->lower_bound > bound ? OUTCOME_REFUTED : OUTCOME_PAUSED;
}

static enum outcome run_lone(struct bounded_search *search, int64_t bound, struct path *solution) {
    struct bounded_search *lone = ((struct sweep *)search)->lone;
    enum outcome outcome = lone->run(lone, bound, solution);
    /* It has changed its table, and starts anew. */
    if (outcome == OUTCOME_ABANDONED) search->lower_bound = lone->lower_bound;
    return outcome;
}

static void release(struct bounded_search *search) {
    struct sweep *sweep = (struct sweep *)search;
    if (sweep->lone) sweep->lone->release(sweep->lone);
    sweep_close(sweep);
    free(sweep->labellings);
    free(sweep);
}

/* False when out of memory. */
static bool open_lone(struct sweep *sweep) {
    apply(&sweep->choosers, sweep->labellings->list, &sweep->boards[0]);
    sweep->lone_instance = *sweep->instance;
    sweep->lone_instance.board = &sweep->boards[0];
    sweep->lone = ordinary_search_new(&sweep->lone_instance);
    if (!sweep->lone) return false;
    sweep->search = *sweep->lone;
    sweep->search.run = run_lone;
    sweep->search.release = release;
    sweep->search.tune = NULL;
    sweep->search.iteration = NULL;
    return true;
}

struct bounded_search *labellings_search_new(const struct instance *instance) {
    struct sweep *sweep = calloc(1, sizeof *sweep);
    if (!sweep) return NULL;
    sweep->search = (struct bounded_search){
        .max_bound = INSTANCE_ANY_LENGTH, .run = run_all, .release = release};
    sweep->instance = instance;
    if (sweep_open(sweep) && (sweep->labellings->count > 1 || open_lone(sweep)))
        return &sweep->search;
    release(&sweep->search);
    return NULL;
}

/* Keeps the labellings that the sweep has solved. False if it has left one undecided. */
static bool keep_solved(struct labellings *labellings, int64_t bound) {
    size_t kept = 0;
    for (size_t i = 0; i < labellings->count; i++) {
        struct labelling_state labelling = labellings->list[i];
        if (!labelling.is_solved && labelling.lower_bound <= bound) return false;
        labelling.lower_bound = 0; /* they are to serve other boards */
        if (labelling.is_solved) labellings->list[kept++] = labelling;
    }
    labellings->count = kept;
    return true;
}

struct labellings *labellings_within(const struct instance *instance, int64_t length) {
    struct sweep sweep = {.instance = instance, .bound = length};
    bool is_open = sweep_open(&sweep);
    /* A lone labelling needs no search: the board is known to be within the length. */
    bool is_lone = is_open && sweep.labellings->count == 1;
    if (is_open && !is_lone) sweep_run(&sweep);
    sweep_close(&sweep);
    if (is_lone) return sweep.labellings;
    if (is_open && !sweep.out_of_memory && keep_solved(sweep.labellings, length))
        return sweep.labellings;
    free(sweep.labellings);
    return NULL;
}
