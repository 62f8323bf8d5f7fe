#include "solvers/ida/optimal.h"

#include "solvers/ida/crossings.h"
#include "solvers/ida/inversions.h"
#include "solvers/ida/labellings.h"
#include "solvers/ida/open_search.h"
#include "solvers/ida/ordinary_search.h"

enum { EASY_MS = 1 };
/* On smaller boards, the iterations that the inversions could save take no time. */
enum { INVERSIONS_FROM_CELLS = 17 };
/* Without a table, it pays to try no more labellings than this. */
enum { UNTABLED_LABELLINGS = 24 };

/* The table that serves the instance, or -1. */
static int kind_for(const struct instance *instance) {
    const struct board *board = instance->board;
    int kind = table_kind_for(board->width, board->height, instance->metric);
    return kind >= 0 && board->open && labellings_count(board) > MAX_LABELLINGS ? -1 : kind;
}

static bool is_decided(const struct instance *instance, const struct answer *answer) {
    return answer->found || answer->lower_bound > instance->max_length;
}

bool optimal_has_table(const struct instance *instance) {
    int kind = kind_for(instance);
    return kind >= 0 && instance->tables && tables_pdb_set(instance->tables, kind);
}

const char *optimal_table_name(const struct instance *instance) {
    if (!optimal_has_table(instance)) return NULL;
    return tables_loaded_name(instance->tables, kind_for(instance));
}

bool optimal_is_prepared(const struct instance *instance) {
    return optimal_has_table(instance) && optimal_prepare(instance, WAIT_FOR_NO_TABLE) &&
           !tables_are_deferring(instance->tables, kind_for(instance));
}

static bool has_few_labellings(const struct instance *instance) {
    return optimal_has_table(instance) || labellings_count(instance->board) <= UNTABLED_LABELLINGS;
}

static search_maker *maker_for(const struct instance *instance) {
    if (!instance->board->open) return ordinary_search_new;
    return has_few_labellings(instance) ? labellings_search_new : open_search_new;
}

/* The instance, with a lower bound that no search's own heuristic includes. */
static struct instance with_quick_bound(const struct instance *instance) {
    const struct board *board = instance->board;
    struct instance bounded = *instance;
    int64_t quick = 0;
    if (board->open) quick = crossings_bound(board, instance->metric);
    if (!board->open && board_cells(board) >= INVERSIONS_FROM_CELLS)
        quick = inversions_bound(board, instance->metric);
    if (quick > bounded.min_length) bounded.min_length = quick;
    return bounded;
}

void optimal_open(struct proof *proof, const struct instance *instance) {
    struct instance bounded = with_quick_bound(instance);
    proof_open(proof, &bounded, maker_for(instance));
}

bool optimal_search(const struct instance *instance, struct answer *answer) {
    struct instance bounded = with_quick_bound(instance);
    answer->lower_bound = bounded.min_length;
    if (bounded.min_length > bounded.max_length) return true;
    return proof_answer(&bounded, maker_for(instance), answer);
}

struct labellings *optimal_list_labellings(const struct instance *instance, int64_t length) {
    if (!instance->board->open || !has_few_labellings(instance)) return NULL;
    return labellings_within(instance, length);
}

bool optimal_builds_its_tables(const struct instance *instance) {
    return instance->board->open && !has_few_labellings(instance) &&
           open_search_is_quick(instance->board);
}

/* Whether a brief search without the kind's table decides the instance. */
static bool is_easy(const struct instance *instance, int kind) {
    if (!tables_allow_trial(instance->tables, kind)) return false;
    struct budget brief;
    budget_start(&brief, NULL, EASY_MS);
    struct instance trial = *instance;
    trial.budget = &brief;
    trial.watcher = NULL;
    trial.goal_databases = NULL;
    struct answer answer = {0};
    bool is_over = optimal_search(&trial, &answer) && is_decided(instance, &answer);
    path_free(&answer.path);
    tables_count_trial(instance->tables, kind, budget_now_ns(&brief) - brief.start_ns);
    return is_over;
}

bool optimal_prepare_many(const struct instance *instance, enum table_wait wait) {
    int kind = kind_for(instance);
    if (!instance->tables || kind < 0) return false;
    /* An open goal's many labellings would soon spend the time that putting the table off saves. */
    bool may_defer = wait != WAIT_FOR_BEST_TABLE && !instance->board->open;
    if (may_defer && tables_defer(instance->tables, kind, instance->budget) > 0) return true;
    return tables_prepare(instance->tables, kind, instance->budget, wait);
}

bool optimal_prepare(const struct instance *instance, enum table_wait wait) {
    int kind = kind_for(instance);
    if (!instance->tables || kind < 0) return false;
    bool is_wanted = tables_pdb_set(instance->tables, kind) ||
                     !tables_may_take_time(instance->tables, kind, wait) ||
                     !is_easy(instance, kind);
    return is_wanted && optimal_prepare_many(instance, wait);
}

bool optimal_awaits_table(const struct instance *instance) {
    int kind = kind_for(instance);
    return instance->tables && kind >= 0 && tables_are_loading(instance->tables, kind);
}

const char *optimal_missing_table(const struct instance *instance) {
    int kind = kind_for(instance);
    return kind >= 0 ? tables_missing(instance->tables, kind) : NULL;
}

int64_t optimal_quick_bound(const struct board *board, taquin_metric metric) {
    if (board->open) return crossings_bound(board, metric);
    int64_t moves[AXIS_COUNT];
    heuristic_axes(board, moves);
    return heuristic_length(board, metric, moves);
}
