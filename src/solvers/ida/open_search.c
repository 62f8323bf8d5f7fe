#include "solvers/ida/open_search.h"

#include "solvers/ida/kind_search.h"
#include "tables/goal_cache.h"

#include <string.h>

/* The most entries of one database in each tier, and the nodes after which that tier is built: by
 * then the search has cost a fair part of what building will. */
static const struct {
    double entries;
    uint64_t from_nodes;
} TIERS[] = {{1 << 20, 50000}, {1 << 24, 2000000}};
enum { TIER_COUNT = sizeof TIERS / sizeof *TIERS };

/* See open_search_is_quick: the most boards that may look different to the goal. */
#define QUICK_LOOKS 5e9

struct held {
    struct goal_pdb *pdb;
    bool is_cached;   /* else it is this search's own */
    bool is_borrowed; /* its memory is on the budget's account */
};

/* One tier's databases. */
struct tier {
    const struct instance *instance;
    int count;
    struct held held[MAX_GOAL_PDBS];
    struct goal_lookup lookups[MAX_GOAL_PDBS];
};

/* Takes every group that still fits, going round from the `first`, and lists them in rising order.
 * Returns how many. */
static int choose_pattern(const struct board *board, const struct groups *groups, int first,
                          double max_entries, int chosen[GOAL_PDB_MAX_KINDS]) {
    int cells = board_cells(board);
    int most_copies = cells <= GOAL_PDB_MASK_CELLS ? GOAL_PDB_MAX_COPIES : 1;
    double entries = cells;
    int count = 0;
    for (int i = 0; i < groups->count && count < GOAL_PDB_MAX_KINDS; i++) {
        int group = (first + i) % groups->count;
        int copies = groups->named[group].holder_count;
        if (copies > most_copies || entries * goal_pdb_ranks(cells, copies) > max_entries) continue;
        entries *= goal_pdb_ranks(cells, copies);
        int place = count++;
        for (; place > 0 && chosen[place - 1] > group; place--) chosen[place] = chosen[place - 1];
        chosen[place] = group;
    }
    return count;
}

/* Plans a tier's patterns, spread evenly over the kinds, and takes from the cache those that it
 * has. They depend on the goal alone. False when out of memory; close the tier either way. */
static bool tier_open(struct tier *tier, const struct instance *instance,
                      const struct groups *groups, int level) {
    *tier = (struct tier){.instance = instance};
    for (int i = 0; i < MAX_GOAL_PDBS; i++) {
        struct goal_lookup lookup = {0};
        int count = choose_pattern(instance->board, groups, i * groups->count / MAX_GOAL_PDBS,
                                   TIERS[level].entries, lookup.groups);
        bool is_new = count > 0;
        for (int j = 0; j < tier->count; j++)
            is_new &= memcmp(tier->lookups[j].groups, lookup.groups, sizeof lookup.groups) != 0;
        if (!is_new) continue;
        uint16_t kinds[GOAL_PDB_MAX_KINDS];
        for (int j = 0; j < count; j++) kinds[j] = groups->named[lookup.groups[j]].homes[0];
        struct goal_pdb *plan = goal_pdb_new(instance->board, instance->metric, kinds, count);
        if (!plan) return false;
        if ((size_t)(tier->count + 1) * plan->entries > instance->budget->limits.max_memory_bytes) {
            goal_pdb_free(plan);
            continue;
        }
        struct goal_pdb *cached = instance->tables ? goal_cache_take(instance->tables, plan) : NULL;
        if (cached) goal_pdb_free(plan);
        lookup.pdb = cached ? cached : plan;
        tier->held[tier->count] = (struct held){cached ? cached : plan, .is_cached = cached};
        tier->lookups[tier->count++] = lookup;
    }
    return true;
}

static void tier_close(struct tier *tier) {
    for (struct held *held = tier->held; held < tier->held + tier->count; held++) {
        if (held->is_borrowed) budget_return_memory(tier->instance->budget, held->pdb->entries);
        if (held->is_cached)
            goal_cache_hand_back(tier->instance->tables, held->pdb);
        else
            goal_pdb_free(held->pdb);
    }
    tier->count = 0;
}

static bool tier_is_cached(const struct tier *tier) {
    for (int i = 0; i < tier->count; i++)
        if (!tier->held[i].is_cached) return false;
    return true;
}

/* Without the memory or the time, the search goes on without this database. */
static void build_one(void *context, size_t index, int worker) {
    (void)worker;
    const struct instance *instance = ((struct tier *)context)->instance;
    struct held *held = &((struct tier *)context)->held[index];
    size_t bytes = held->pdb->entries;
    if (held->is_cached || !budget_borrow_memory(instance->budget, bytes)) return;
    bool is_built = goal_pdb_build(held->pdb, instance->budget);
    held->is_cached = is_built && instance->tables && goal_cache_add(instance->tables, held->pdb);
    held->is_borrowed = is_built && !held->is_cached;
    if (!held->is_borrowed) budget_return_memory(instance->budget, bytes);
}

static void tier_build(struct tier *tier) {
    struct team team;
    team_open(&team, tier->instance->budget);
    team_run(&team, (size_t)tier->count, build_one, tier);
    team_close(&team);
}

/* Searches bound by bound with what is built of the tier, until the instance is decided, its time
 * is over, or the budget has counted `until_nodes`. */
static bool search_with(const struct tier *tier, const struct groups *groups, uint64_t until_nodes,
                        struct answer *answer) {
    struct goal_lookup lookups[MAX_GOAL_PDBS];
    int count = 0;
    for (int i = 0; i < tier->count; i++)
        if (tier->lookups[i].pdb->distances) lookups[count++] = tier->lookups[i];
    struct instance one_bound = *tier->instance;
    struct engine *engine = kind_search_new(&one_bound, groups, lookups, count);
    if (!engine) return false;
    bool had_memory = true;
    do {
        one_bound.min_length = one_bound.max_length = answer->lower_bound;
        had_memory = ida_search(&one_bound, engine, NULL, answer);
    } while (had_memory && answer->lower_bound > one_bound.max_length &&
             answer->lower_bound <= tier->instance->max_length &&
             one_bound.budget->nodes < until_nodes);
    engine->release(engine);
    return had_memory;
}

/* Opens the highest tier that the cache holds whole, and returns how many that leaves behind.
 * Counted work must not depend on earlier requests, and so always starts with none. */
static int open_cached(struct tier *tier, const struct instance *instance,
                       const struct groups *groups) {
    for (int level = TIER_COUNT; level > 0 && !instance->budget->is_counted; level--) {
        if (tier_open(tier, instance, groups, level - 1) && tier->count > 0 && tier_is_cached(tier))
            return level;
        tier_close(tier);
    }
    return 0;
}

bool open_search(const struct instance *instance, struct answer *answer) {
    struct groups groups;
    struct tier tier = {.instance = instance};
    struct budget *budget = instance->budget;
    uint64_t first_nodes = budget->nodes;
    bool had_memory = groups_find(&groups, instance->board);
    answer->lower_bound = instance->min_length;
    for (int level = had_memory ? open_cached(&tier, instance, &groups) : 0; had_memory; level++) {
        uint64_t until = level < TIER_COUNT ? first_nodes + TIERS[level].from_nodes : UINT64_MAX;
        had_memory = search_with(&tier, &groups, until, answer);
        if (!had_memory || answer->found || answer->lower_bound > instance->max_length ||
            budget->nodes < until || budget_poll(budget, 0))
            break;
        tier_close(&tier);
        had_memory = tier_open(&tier, instance, &groups, level);
        tier_build(&tier);
    }
    tier_close(&tier);
    groups_free(&groups);
    return had_memory;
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
