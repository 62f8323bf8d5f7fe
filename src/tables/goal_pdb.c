/* Breadth-first search from all the goal's placements. The table is its own queue: each depth is
 * one pass over it. */
#include "tables/goal_pdb.h"

#include "core/bits.h"
#include "runtime/pages.h"

#include <stdlib.h>
#include <string.h>

enum { UNSEEN = 255, NO_KIND = GOAL_PDB_MAX_KINDS, PLACEMENTS_PER_POLL = 2048 };

void binomials_fill(struct binomials *binomials) {
    for (int k = 0; k <= GOAL_PDB_MAX_COPIES; k++)
        for (int n = 0; n < GOAL_PDB_MASK_CELLS; n++)
            binomials->of[k][n] = k == 0   ? 1
                                  : n == 0 ? 0
                                           : binomials->of[k][n - 1] + binomials->of[k - 1][n - 1];
}

double goal_pdb_ranks(int cells, int copies) {
    double ranks = 1;
    for (int i = 0; i < copies && i < cells - copies; i++) ranks = ranks * (cells - i) / (i + 1);
    return ranks;
}

static int cells_of(const struct goal_pdb *pdb) {
    return pdb->pattern.width * pdb->pattern.height;
}

static uint32_t ranks_of(const struct goal_pdb *pdb, int kind) {
    return (uint32_t)goal_pdb_ranks(cells_of(pdb), pdb->pattern.copies[kind]);
}

struct goal_pdb *goal_pdb_new(const struct board *board, taquin_metric metric,
                              const uint16_t *kinds, int count) {
    struct goal_pdb *pdb = calloc(1, sizeof *pdb + (size_t)board_cells(board));
    if (!pdb) return NULL;
    pdb->pattern = (struct goal_pattern){board->width, board->height, metric, count, {0}};
    for (int cell = 0; cell < board_cells(board); cell++) {
        pdb->roles[cell] = board_wants(board, cell) == KIND_ANY ? ROLE_FREE
                           : cell == board->goal_blank          ? ROLE_BLANK
                                                                : ROLE_OTHER;
        for (int i = 0; i < count; i++) {
            if (board_wants(board, cell) == kinds[i]) pdb->roles[cell] = (uint8_t)i;
            pdb->pattern.copies[i] += board_kind(board, cell) == kinds[i];
        }
    }
    pdb->entries = (size_t)board_cells(board);
    for (int i = 0; i < count; i++) {
        pdb->strides[i] = (uint32_t)pdb->entries;
        pdb->entries *= ranks_of(pdb, i);
    }
    return pdb;
}

bool goal_pdbs_are_equal(const struct goal_pdb *first, const struct goal_pdb *second) {
    return memcmp(&first->pattern, &second->pattern, sizeof first->pattern) == 0 &&
           memcmp(first->roles, second->roles, (size_t)cells_of(first)) == 0;
}

void goal_pdb_free(struct goal_pdb *pdb) {
    if (pdb) pages_free(pdb->distances, pdb->entries);
    free(pdb);
}

struct builder {
    struct goal_pdb *pdb;
    int cells;
    struct binomials binomials;
    uint32_t rank_counts[GOAL_PDB_MAX_KINDS];
    uint64_t *masks[GOAL_PDB_MAX_KINDS]; /* for a kind of several tiles: the cells of each rank */
    uint32_t ranks[GOAL_PDB_MAX_KINDS];  /* of the placement in hand */
    uint8_t *owners;                     /* the kind on each of its cells, or NO_KIND */
    int32_t (*neighbours)[STEP_COUNT];
};

/* Puts `owner` on the cells of the kind's rank in hand. */
static inline void mark(struct builder *builder, int kind, uint8_t owner) {
    if (!builder->masks[kind]) builder->owners[builder->ranks[kind]] = owner;
    for (uint64_t cells = builder->masks[kind] ? builder->masks[kind][builder->ranks[kind]] : 0;
         cells; cells &= cells - 1)
        builder->owners[__builtin_ctzll(cells)] = owner;
}

/* Whether the kind's rank in hand fills all its homes, and otherwise only empty free cells. */
static bool meets_goal(const struct builder *builder, int kind) {
    for (int cell = 0; cell < builder->cells; cell++) {
        bool holds = builder->masks[kind] ? builder->masks[kind][builder->ranks[kind]] >> cell & 1
                                          : builder->ranks[kind] == (uint32_t)cell;
        bool is_free = builder->pdb->roles[cell] == ROLE_FREE && builder->owners[cell] == NO_KIND;
        if (builder->pdb->roles[cell] == kind ? !holds : holds && !is_free) return false;
    }
    return true;
}

/* Gives the distance 0 to every goal placement that has the kinds before `kind` as in hand. */
// NOLINTNEXTLINE(misc-no-recursion): at most GOAL_PDB_MAX_KINDS deep
static void seed(struct builder *builder, int kind, size_t index) {
    struct goal_pdb *pdb = builder->pdb;
    if (kind == pdb->pattern.kind_count) {
        int role = memchr(pdb->roles, ROLE_BLANK, (size_t)builder->cells) ? ROLE_BLANK : ROLE_FREE;
        for (int cell = 0; cell < builder->cells; cell++)
            if (pdb->roles[cell] == role && builder->owners[cell] == NO_KIND)
                pdb->distances[index + (size_t)cell] = 0;
        return;
    }
    for (uint32_t rank = 0; rank < builder->rank_counts[kind]; rank++) {
        builder->ranks[kind] = rank;
        if (!meets_goal(builder, kind)) continue;
        mark(builder, kind, (uint8_t)kind);
        seed(builder, kind + 1, index + (size_t)rank * pdb->strides[kind]);
        mark(builder, kind, NO_KIND);
    }
}

/* What the index gains when the kind's tile on `from` goes to `to`. `shifted` has a bit for each
 * cell that the kind has gained or lost in this move so far. */
static inline int64_t shift(const struct builder *builder, int kind, int from, int to,
                            uint64_t *shifted) {
    if (!builder->masks[kind]) return (int64_t)(to - from) * builder->pdb->strides[kind];
    uint64_t cells = builder->masks[kind][builder->ranks[kind]];
    int64_t before =
        *shifted ? binomials_rank(&builder->binomials, cells ^ *shifted) : builder->ranks[kind];
    *shifted ^= UINT64_C(1) << from | UINT64_C(1) << to;
    return (binomials_rank(&builder->binomials, cells ^ *shifted) - before) *
           builder->pdb->strides[kind];
}

static inline void expand(const struct builder *builder, uint8_t *entry, int blank) {
    bool is_multi = builder->pdb->pattern.metric == TAQUIN_METRIC_MULTI;
    uint8_t distance = *entry + 1;
    for (int step = 0; step < STEP_COUNT; step++) {
        uint64_t shifted[GOAL_PDB_MAX_KINDS] = {0};
        uint8_t *next = entry;
        for (int at = blank, to; (to = builder->neighbours[at][step]) >= 0; at = to) {
            int kind = builder->owners[to];
            next += to - at + (kind == NO_KIND ? 0 : shift(builder, kind, to, at, &shifted[kind]));
            *next = *next < distance ? *next : distance;
            if (!is_multi) break;
        }
    }
}

/* Expands the entries at a depth. Returns how many placements had one, or -1 if the budget ends. */
static int64_t expand_depth(struct builder *builder, int depth, struct budget *budget) {
    struct goal_pdb *pdb = builder->pdb;
    uint8_t *end = pdb->distances + pdb->entries;
    int64_t placements = 0;
    for (uint8_t *at = pdb->distances; (at = memchr(at, depth, (size_t)(end - at)));) {
        if (++placements % PLACEMENTS_PER_POLL == 0 && budget_poll(budget, 0)) return -1;
        uint32_t rest = (uint32_t)(at - pdb->distances);
        int blank = (int)(rest % (uint32_t)builder->cells);
        rest /= (uint32_t)builder->cells;
        for (int kind = 0; kind < pdb->pattern.kind_count; kind++) {
            builder->ranks[kind] = rest % builder->rank_counts[kind];
            rest /= builder->rank_counts[kind];
            mark(builder, kind, (uint8_t)kind);
        }
        for (; blank < builder->cells; blank++, at++)
            if (*at == depth) expand(builder, at, blank);
        for (int kind = 0; kind < pdb->pattern.kind_count; kind++) mark(builder, kind, NO_KIND);
    }
    return placements;
}

/* The sets of `copies` cells, in the order of their ranks, which is that of their masks. */
static uint64_t *list_masks(int copies, uint32_t count) {
    uint64_t *masks = malloc(count * sizeof *masks);
    uint64_t mask = (UINT64_C(1) << copies) - 1;
    for (uint32_t rank = 0; masks && rank < count; rank++) {
        masks[rank] = mask;
        mask = bits_next_set(mask);
    }
    return masks;
}

static bool set_up(struct builder *builder) {
    struct goal_pdb *pdb = builder->pdb;
    size_t cells = (size_t)builder->cells;
    builder->owners = malloc(cells);
    builder->neighbours = calloc(cells, sizeof *builder->neighbours);
    pdb->distances = pages_allocate(pdb->entries);
    if (!builder->owners || !builder->neighbours || !pdb->distances) return false;
    memset(builder->owners, NO_KIND, cells);
    memset(pdb->distances, UNSEEN, pdb->entries);
    binomials_fill(&builder->binomials);
    const struct board shape = {.width = pdb->pattern.width, .height = pdb->pattern.height};
    for (int cell = 0; cell < builder->cells; cell++)
        for (int step = 0; step < STEP_COUNT; step++)
            builder->neighbours[cell][step] = board_neighbour(&shape, cell, step);
    for (int kind = 0; kind < pdb->pattern.kind_count; kind++) {
        builder->rank_counts[kind] = ranks_of(pdb, kind);
        if (pdb->pattern.copies[kind] == 1) continue;
        builder->masks[kind] = list_masks(pdb->pattern.copies[kind], builder->rank_counts[kind]);
        if (!builder->masks[kind]) return false;
    }
    return true;
}

bool goal_pdb_build(struct goal_pdb *pdb, struct budget *budget) {
    struct builder builder = {.pdb = pdb, .cells = cells_of(pdb)};
    int64_t placements = set_up(&builder) ? 1 : -1;
    if (placements > 0) seed(&builder, 0, 0);
    for (int depth = 0; placements > 0 && depth < UNSEEN - 1; depth++)
        placements = budget_poll(budget, 0) ? -1 : expand_depth(&builder, depth, budget);
    for (int kind = 0; kind < pdb->pattern.kind_count; kind++) free(builder.masks[kind]);
    free(builder.owners);
    free(builder.neighbours);
    if (placements >= 0) return true;
    pages_free(pdb->distances, pdb->entries);
    pdb->distances = NULL;
    return false;
}
