/* Tiles that are alike make many move sequences end on one board, so this engine leans on its
 * transposition table. That never loses a shortest solution: each board on one is met at its least
 * depth, where no record of this or an earlier bound has more moves left; an equal record means
 * that it has been expanded at that depth; and the moves left out there, those along the last one's
 * line or straight back, lead to boards of no greater depth. */
#include "solvers/ida/kind_search.h"

#include "core/random.h"
#include "solvers/ida/crossings.h"
#include "solvers/ida/dfs.h"
#include "solvers/kernel/transposition.h"

#include <stdlib.h>

enum { MAX_MASKS = MAX_GOAL_PDBS * GOAL_PDB_MAX_KINDS, NONE = -1 };
/* The table has so many entries for each node of the last iteration, once that is large enough. */
enum { ENTRIES_PER_NODE = 2, TRANSPOSITIONS_FROM_NODES = 1000, MAX_RECORDED_LEFT = 255 };

/* Here a kind is one more than its group's index; 0 is that of the unnamed tiles and the blank. */
struct kind {
    uint64_t digit;                  /* see key_of */
    uint32_t strides[MAX_GOAL_PDBS]; /* 0 in a database that lacks it */
    int32_t first_balance;           /* NONE for a lone tile, which has `home` instead */
    int32_t surplus;
    struct point home;
    int8_t mask; /* its index in the state, if it has several tiles and is in a database; or NONE */
};

/* The balances are followed by the kind on each cell, in 16 bits. */
struct state {
    uint64_t key;
    uint32_t indices[MAX_GOAL_PDBS];
    int32_t misplaced;
    uint64_t masks[MAX_MASKS];
    uint32_t ranks[MAX_MASKS];
    int32_t balances[];
};

struct kind_search {
    struct dfs dfs;
    struct budget *budget;
    struct kind *kinds;
    uint16_t *wants;  /* the kind of each cell's goal */
    uint64_t *places; /* see key_of */
    size_t balance_count;
    int blank_home; /* or NONE */
    int pdb_count;
    const uint8_t *distances[MAX_GOAL_PDBS];
    bool has_keys;
    uint64_t nodes; /* the budget's count when the last iteration started */
    struct transpositions transpositions;
    struct binomials binomials;
};

static inline uint16_t *cells_of(const struct kind_search *search, struct state *state) {
    return (uint16_t *)(state->balances + search->balance_count);
}

/* A board's key is the sum of this over its tiles, plus the blank's cell. It is a number in a mixed
 * radix, and so exact: a lone tile has a place of its own, whose digit is its cell; and each cell
 * has a place for the kinds of several tiles. */
static inline uint64_t key_of(const struct kind_search *search, const struct kind *kind, int cell) {
    return kind->digit * (kind->first_balance == NONE ? (uint64_t)cell : search->places[cell]);
}

/* Slides the tile on `from` into the blank, along `axis`. Returns the change in crossings. */
INLINE int slide(const struct kind_search *search, struct state *state, int axis, struct point from,
                 struct point to) {
    int source = dfs_cell(&search->dfs, from);
    int target = dfs_cell(&search->dfs, to);
    uint16_t *cells = cells_of(search, state);
    int number = cells[target] = cells[source];
    state->key += (uint64_t)(source - target);
    for (int i = 0; i < MAX_GOAL_PDBS; i++) state->indices[i] += (uint32_t)(source - target);
    if (number == 0) return 0;
    const struct kind *kind = &search->kinds[number];
    state->key += key_of(search, kind, target) - key_of(search, kind, source);
    state->misplaced += (search->wants[source] == number) - (search->wants[target] == number);
    uint32_t rank_change = (uint32_t)(target - source);
    if (kind->mask != NONE) {
        state->masks[kind->mask] ^= UINT64_C(1) << source | UINT64_C(1) << target;
        rank_change =
            binomials_rank(&search->binomials, state->masks[kind->mask]) - state->ranks[kind->mask];
        state->ranks[kind->mask] += rank_change;
    }
    for (int i = 0; i < MAX_GOAL_PDBS; i++) state->indices[i] += rank_change * kind->strides[i];
    int before = from.along[axis];
    int after = to.along[axis];
    if (kind->first_balance == NONE)
        return abs(after - kind->home.along[axis]) - abs(before - kind->home.along[axis]);
    int32_t *balance = state->balances + kind->first_balance +
                       (axis == AXIS_DOWN ? 0 : search->dfs.board->height) +
                       (before < after ? before : after);
    int needed = crossings_needed(*balance, kind->surplus);
    *balance += before - after;
    return crossings_needed(*balance, kind->surplus) - needed;
}

static inline void retreat(const struct dfs *dfs, void *state, const struct frame *frame) {
    slide((const struct kind_search *)dfs, state, step_axis(frame->step), frame[-1].blank,
          frame->blank);
}

/* The heuristic of an unsolved board. It stops looking once that is over `enough`. */
INLINE int64_t estimate(const struct kind_search *search, const struct state *state,
                        const struct frame *frame, int64_t enough) {
    const struct dfs *dfs = &search->dfs;
    int64_t length = crossings_length(dfs->board, dfs->metric, frame->moves, state->misplaced);
    for (int i = 0; i < search->pdb_count && length <= enough; i++)
        if (search->distances[i][state->indices[i]] > length)
            length = search->distances[i][state->indices[i]];
    return length > 0 ? length : 1;
}

static inline enum advance advance(const struct dfs *dfs, void *own, const struct frame *frame,
                                   struct frame *next) {
    const struct kind_search *search = (const struct kind_search *)dfs;
    struct state *state = own;
    int axis = step_axis(next->step);
    next->moves[axis] += slide(search, state, axis, next->blank, frame->blank);
    if (state->misplaced == 0 &&
        (search->blank_home == NONE || search->blank_home == dfs_cell(dfs, next->blank)))
        return ADVANCE_SOLVED;
    /* Going on with a slide is free, and brings the goal at most one move nearer. */
    bool is_multi = dfs->metric == TAQUIN_METRIC_MULTI;
    int64_t left = dfs->bound - next->length;
    int64_t needed = estimate(search, state, next, left + is_multi);
    bool may_move = needed <= left;
    if (may_move && search->transpositions.count && left <= MAX_RECORDED_LEFT)
        may_move =
            transpositions_enter(&search->transpositions, random_mix(state->key), (uint32_t)left);
    if (!may_move) next->untried &= (uint8_t)((is_multi && needed <= left + 1) << next->step);
    if (next->untried) return ADVANCE_ENTERED;
    slide(search, state, axis, frame->blank, next->blank);
    return ADVANCE_PRUNED;
}

static enum worker_state run(struct engine *engine, int worker, uint64_t *nodes) {
    return dfs_run((struct dfs *)engine, worker, *nodes, nodes, advance, retreat);
}

/* Each iteration may be a search of its own, so it counts their nodes itself. */
static enum worker_state start(struct engine *engine, int64_t bound, uint64_t last_nodes) {
    struct kind_search *search = (struct kind_search *)engine;
    last_nodes = search->budget->nodes - search->nodes;
    search->nodes += last_nodes;
    if (search->has_keys && last_nodes >= TRANSPOSITIONS_FROM_NODES)
        transpositions_grow(&search->transpositions, ENTRIES_PER_NODE * last_nodes, search->budget);
    return dfs_start(engine, bound, last_nodes);
}

static void release(struct engine *engine) {
    struct kind_search *search = (struct kind_search *)engine;
    transpositions_forget(&search->transpositions, search->budget);
    free(search->kinds);
    free(search->wants);
    free(search->places);
    dfs_release(engine);
}

/* ---- Setting up ------------------------------------------------------------------------------ */

static void describe_kinds(struct kind_search *search, const struct groups *groups) {
    const struct board *board = search->dfs.board;
    struct state *state = search->dfs.root_state;
    int32_t used = 0;
    for (int i = 0; i < groups->count; i++) {
        const struct group *group = &groups->named[i];
        bool is_lone = group->holder_count == 1;
        search->kinds[i + 1] = (struct kind){.first_balance = is_lone ? NONE : used,
                                             .surplus = group->holder_count - group->home_count,
                                             .home = point_of(board, group->homes[0]),
                                             .mask = NONE};
        int32_t unused[2 * TAQUIN_MAX_SIDE];
        crossings_count(board, group, is_lone ? unused : state->balances + used,
                        search->dfs.root.moves);
        used += is_lone ? 0 : board->width + board->height;
        for (int j = 0; j < group->holder_count; j++)
            cells_of(search, state)[group->holders[j]] = (uint16_t)(i + 1);
        for (int j = 0; j < group->home_count; j++)
            search->wants[group->homes[j]] = (uint16_t)(i + 1);
    }
    state->misplaced = board_misplaced(board);
}

/* Lays out the key. False if it does not fit 64 bits. */
static bool describe_keys(struct kind_search *search, const struct groups *groups) {
    const struct board *board = search->dfs.board;
    uint64_t cells = (uint64_t)board_cells(board);
    uint64_t place = cells;
    uint64_t radix = 1;
    bool overflows = false;
    for (struct kind *kind = search->kinds + 1; kind <= search->kinds + groups->count; kind++) {
        kind->digit = kind->first_balance == NONE ? place : radix++;
        if (kind->first_balance == NONE) overflows |= __builtin_mul_overflow(place, cells, &place);
    }
    for (uint64_t cell = 0; cell < cells; cell++) {
        search->places[cell] = place;
        overflows |= __builtin_mul_overflow(place, radix, &place);
    }
    struct state *state = search->dfs.root_state;
    state->key = (uint64_t)board->blank;
    for (int cell = 0; cell < board_cells(board); cell++)
        state->key += key_of(search, &search->kinds[cells_of(search, state)[cell]], cell);
    return !overflows;
}

static void describe_lookups(struct kind_search *search, const struct groups *groups,
                             const struct goal_lookup *lookups) {
    struct state *state = search->dfs.root_state;
    int8_t masks = 0;
    if (search->pdb_count > 0) binomials_fill(&search->binomials);
    for (int i = 0; i < search->pdb_count; i++) {
        const struct goal_pdb *pdb = lookups[i].pdb;
        search->distances[i] = pdb->distances;
        state->indices[i] = (uint32_t)search->dfs.board->blank;
        for (int j = 0; j < pdb->pattern.kind_count; j++) {
            const struct group *group = &groups->named[lookups[i].groups[j]];
            struct kind *kind = &search->kinds[lookups[i].groups[j] + 1];
            if (group->holder_count > 1 && kind->mask == NONE) {
                kind->mask = masks++;
                for (int k = 0; k < group->holder_count; k++)
                    state->masks[kind->mask] |= UINT64_C(1) << group->holders[k];
                state->ranks[kind->mask] =
                    binomials_rank(&search->binomials, state->masks[kind->mask]);
            }
            kind->strides[i] = pdb->strides[j];
            state->indices[i] += pdb->strides[j] * (kind->mask == NONE ? group->holders[0]
                                                                       : state->ranks[kind->mask]);
        }
    }
}

struct engine *kind_search_new(const struct instance *instance, const struct groups *groups,
                               const struct goal_lookup *lookups, int lookup_count) {
    const struct board *board = instance->board;
    size_t cells = (size_t)board_cells(board);
    size_t balance_count = 0;
    for (int i = 0; i < groups->count; i++)
        if (groups->named[i].holder_count > 1)
            balance_count += (size_t)(board->width + board->height);
    struct dfs *dfs =
        dfs_new(instance, sizeof(struct kind_search),
                sizeof(struct state) + balance_count * sizeof(int32_t) + cells * sizeof(uint16_t));
    if (!dfs) return NULL;
    struct kind_search *search = (struct kind_search *)dfs;
    search->budget = instance->budget;
    search->nodes = instance->budget->nodes;
    search->balance_count = balance_count;
    search->blank_home = board_names_blank(board) ? board->goal_blank : NONE;
    search->pdb_count = lookup_count;
    search->kinds = calloc((size_t)groups->count + 1, sizeof *search->kinds);
    search->wants = calloc(cells, sizeof *search->wants);
    search->places = calloc(cells, sizeof *search->places);
    if (!search->kinds || !search->wants || !search->places) {
        release(&dfs->engine);
        return NULL;
    }
    describe_kinds(search, groups);
    search->has_keys = describe_keys(search, groups);
    describe_lookups(search, groups, lookups);
    dfs->retreat = retreat;
    dfs->engine.start = start;
    dfs->engine.run = run;
    dfs->engine.release = release;
    dfs->engine.heuristic = estimate(search, dfs->root_state, &dfs->root, INT64_MAX);
    return &dfs->engine;
}
