#include "solvers/ida/open_search.h"

#include "solvers/ida/tuned_search.h"
#include "tables/goal_cache.h"

#include <stdlib.h>
#include <string.h>

/* The most entries of one database in each tier. A tier is built once the searches have generated
 * one node for so many entries of its largest database: by then they have cost a fair part of what
 * building will. */
static const struct { double entries, entries_per_node; } TIERS[] = {{1 << 20, 20}, {1 << 24, 8}};
enum { TIER_COUNT = sizeof TIERS / sizeof *TIERS };

/* See open_search_is_quick: the most boards that may look different to the goal. */
#define QUICK_LOOKS 5e9

/* The indices of a pattern's groups, in rising order. */
struct pattern_choice {
    struct goal_lookup lookup;
    int count;
    double entries;
};

/* The index-th pattern of a tier. It takes every group that still fits, and the tier's patterns
 * start at groups that are spread evenly. */
static struct pattern_choice choose_pattern(const struct board *board, const struct groups *groups,
                                            int level, int index) {
    int cells = board_cells(board);
    int most_copies = cells <= GOAL_PDB_MASK_CELLS ? GOAL_PDB_MAX_COPIES : 1;
    int first = index * groups->count / MAX_GOAL_PDBS;
    struct pattern_choice choice = {.entries = cells};
    int *chosen = choice.lookup.groups;
    for (int i = 0; i < groups->count && choice.count < GOAL_PDB_MAX_KINDS; i++) {
        int group = (first + i) % groups->count;
        int copies = groups->named[group].holder_count;
        if (copies > most_copies) continue;
        double entries = choice.entries * goal_pdb_ranks(cells, copies);
        if (entries > TIERS[level].entries) continue;
        choice.entries = entries;
        int place = choice.count++;
        for (; place > 0 && chosen[place - 1] > group; place--) chosen[place] = chosen[place - 1];
        chosen[place] = group;
    }
    return choice;
}

/* After how many nodes a tier is worth building; never, past the last. */
static uint64_t nodes_before_tier(const struct board *board, const struct groups *groups,
                                  int level) {
    if (level == TIER_COUNT) return UINT64_MAX;
    double largest = 0;
    for (int i = 0; i < MAX_GOAL_PDBS; i++) {
        double entries = choose_pattern(board, groups, level, i).entries;
        if (entries > largest) largest = entries;
    }
    return (uint64_t)(largest / TIERS[level].entries_per_node);
}

static bool tier_has(const struct database_tier *tier, const struct goal_lookup *lookup) {
    for (int i = 0; i < tier->count; i++)
        if (memcmp(tier->lookups[i].groups, lookup->groups, sizeof lookup->groups) == 0)
            return true;
    return false;
}

/* Plans an empty tier's patterns, and takes from the cache those that it has. False when out of
 * memory; close the tier either way. */
static bool tier_open(const struct instance *instance, const struct groups *groups, int level) {
    struct database_tier *tier = &instance->goal_databases->tier;
    /* The rest of the memory is for the transposition table. */
    double room = 0.75 * (double)instance->budget->limits.max_memory_bytes;
    for (int i = 0; i < MAX_GOAL_PDBS; i++) {
        struct pattern_choice choice = choose_pattern(instance->board, groups, level, i);
        if (choice.count == 0 || choice.entries > room || tier_has(tier, &choice.lookup)) continue;
        room -= choice.entries;
        uint16_t kinds[GOAL_PDB_MAX_KINDS];
        for (int j = 0; j < choice.count; j++)
            kinds[j] = groups->named[choice.lookup.groups[j]].homes[0];
        struct goal_pdb *pdb = goal_pdb_new(instance->board, instance->metric, kinds, choice.count);
        if (!pdb) return false;
        struct goal_pdb *cached = instance->tables ? goal_cache_take(instance->tables, pdb) : NULL;
        if (cached) {
            goal_pdb_free(pdb);
            pdb = cached;
        }
        choice.lookup.pdb = pdb;
        tier->held[tier->count] = (struct held_database){.pdb = pdb, .is_cached = cached != NULL};
        tier->lookups[tier->count++] = choice.lookup;
    }
    return true;
}

void goal_databases_free(const struct instance *instance) {
    struct database_tier *tier = &instance->goal_databases->tier;
    for (struct held_database *held = tier->held; held < tier->held + tier->count; held++) {
        budget_repay(instance->budget, &held->loan);
        if (held->is_cached)
            goal_cache_hand_back(instance->tables, held->pdb);
        else
            goal_pdb_free(held->pdb);
    }
    tier->count = 0;
    instance->goal_databases->generation++;
}

static bool tier_is_cached(const struct database_tier *tier) {
    for (int i = 0; i < tier->count; i++)
        if (!tier->held[i].is_cached) return false;
    return tier->count > 0;
}

/* Without the memory or the time, the search goes on without this database. */
static void build_one(void *context, size_t index, int worker) {
    (void)worker;
    const struct instance *instance = context;
    struct budget *budget = instance->budget;
    struct held_database *held = &instance->goal_databases->tier.held[index];
    /* The cache has its own memory. But counted work must have as much left for other uses,
     * whatever earlier requests have cached. */
    bool needs_loan = !held->is_cached || budget->is_counted;
    if (!needs_loan || !budget_borrow(budget, held->pdb->entries, &held->loan)) return;
    if (held->is_cached) return;
    bool is_built = goal_pdb_build(held->pdb, budget);
    held->is_cached = is_built && instance->tables && goal_cache_add(instance->tables, held->pdb);
    if (!is_built || (held->is_cached && !budget->is_counted)) budget_repay(budget, &held->loan);
}

/* Replaces the tier by the next one. False when out of memory. */
static bool build_next_tier(const struct instance *instance, const struct groups *groups) {
    struct goal_databases *databases = instance->goal_databases;
    goal_databases_free(instance);
    if (!tier_open(instance, groups, databases->next_level)) return false;
    struct team team;
    team_open(&team, instance->budget);
    team_run(&team, (size_t)databases->tier.count, build_one, (void *)instance);
    team_close(&team);
    /* A build that the time has cut short is tried again by the next search. */
    if (budget_left_ns(instance->budget) > 0) databases->next_level++;
    return true;
}

/* Opens the highest tier that the cache holds whole. Counted work must not depend on earlier
 * requests, and so always starts with none. */
static void open_cached_tier(const struct instance *instance, const struct groups *groups) {
    struct goal_databases *databases = instance->goal_databases;
    databases->has_started = true;
    for (int level = TIER_COUNT - 1; level >= 0 && !instance->budget->is_counted; level--) {
        if (tier_open(instance, groups, level) && tier_is_cached(&databases->tier)) {
            databases->next_level = level + 1;
            return;
        }
        goal_databases_free(instance);
    }
}

/* ---- The search ------------------------------------------------------------------------------ */

struct open_search {
    struct bounded_search search;
    struct instance instance; /* with goal_databases */
    struct goal_databases own_databases;
    struct groups groups;
    struct bounded_search *inner; /* on what is built of the present tier; NULL before it is made */
    uint64_t generation;          /* of the databases that `inner` reads */
};

static void drop_inner(struct open_search *open) {
    if (open->inner) open->inner->release(open->inner);
    open->inner = NULL;
}

/* The new search starts at its own heuristic, even if higher bounds are known to fail. Those
 * iterations cost little, and tell how large a transposition table the next one needs. False when
 * out of memory. */
static bool make_inner(struct open_search *open) {
    const struct instance *instance = &open->instance;
    const struct database_tier *tier = &instance->goal_databases->tier;
    struct goal_lookup lookups[MAX_GOAL_PDBS];
    int count = 0;
    for (int i = 0; i < tier->count; i++)
        if (tier->lookups[i].pdb->distances) lookups[count++] = tier->lookups[i];
    open->generation = instance->goal_databases->generation;
    open->inner =
        tuned_search_new(instance, kind_search_new(instance, &open->groups, lookups, count), NULL);
    if (!open->inner) return false;
    open->search.lower_bound = open->inner->lower_bound;
    open->search.max_bound = open->inner->max_bound;
    return true;
}

static enum outcome run(struct bounded_search *search, int64_t bound, struct path *solution) {
    struct open_search *open = (struct open_search *)search;
    const struct instance *instance = &open->instance;
    struct goal_databases *databases = instance->goal_databases;
    bool has_outgrown_tier = databases->nodes >= nodes_before_tier(instance->board, &open->groups,
                                                                   databases->next_level);
    if (has_outgrown_tier && budget_poll(instance->budget, 0)) return OUTCOME_PAUSED;
    /* Another search of the same call may have replaced the tier during a pause. */
    if (has_outgrown_tier || open->generation != databases->generation) {
        drop_inner(open);
        bool has_memory = !has_outgrown_tier || build_next_tier(instance, &open->groups);
        return has_memory && make_inner(open) ? OUTCOME_ABANDONED : OUTCOME_OUT_OF_MEMORY;
    }
    uint64_t nodes_before = instance->budget->nodes;
    enum outcome outcome = open->inner->run(open->inner, bound, solution);
    databases->nodes += instance->budget->nodes - nodes_before;
    return outcome;
}

static void release(struct bounded_search *search) {
    struct open_search *open = (struct open_search *)search;
    drop_inner(open);
    if (open->instance.goal_databases == &open->own_databases) goal_databases_free(&open->instance);
    groups_free(&open->groups);
    free(open);
}

struct bounded_search *open_search_new(const struct instance *instance) {
    struct open_search *open = calloc(1, sizeof *open);
    if (!open) return NULL;
    open->search =
        (struct bounded_search){.needs_every_bound = true, .run = run, .release = release};
    open->instance = *instance;
    if (!instance->goal_databases) open->instance.goal_databases = &open->own_databases;
    bool has_groups = groups_find(&open->groups, instance->board);
    if (has_groups && !open->instance.goal_databases->has_started)
        open_cached_tier(&open->instance, &open->groups);
    if (has_groups && make_inner(open)) return &open->search;
    release(&open->search);
    return NULL;
}

bool open_search_is_quick(const struct board *board) {
    if (board_cells(board) > GOAL_PDB_MASK_CELLS) return false;
    int copies[GOAL_PDB_MASK_CELLS] = {0};
    int room = board_cells(board);
    double looks = room--;
    for (int tile = 0; tile < board_cells(board); tile++)
        if (tile != board->goal_blank && board_kind(board, tile) != KIND_ANY)
            looks *= (double)room-- / ++copies[board_kind(board, tile)];
    return looks <= QUICK_LOOKS;
}
