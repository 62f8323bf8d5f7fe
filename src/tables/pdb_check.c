/* The invariant of a pattern database: the goal is at 0, neighbours differ by at most 1
 * (consistency), and every other entry has a lower neighbour, so that its descent ends at the goal.
 * Only the true distances satisfy all three.
 *
 * Entries hold distances modulo 4, so this cannot be checked entry by entry: a flipped bit swaps an
 * entry's lower neighbours with its higher ones, and all of them may still have a way down. So the
 * check recovers whole distances outwards from the goal, and compares each layer with the table. It
 * moves one placement at a time, as a look-up does, and shares only the index with the builder. */
#include "tables/pdb_check.h"

#include "runtime/pages.h"

#include <stdlib.h>

/* The bit sets are laid out as one plane of the table is. */
struct check {
    const struct pdb *pattern;
    struct budget *budget;
    struct occupancy *occupancies;
    uint32_t *orders; /* by permutation */
    size_t strips;    /* the words of one permutation */
    uint64_t *seen;
    _Atomic uint64_t *layer, *next_layer; /* may also hold entries that are seen already */
    int depth;
    atomic_bool has_grown;
    _Atomic taquin_code code;
};

/* The moves out of one occupancy, and the occupancy that each leads to. */
struct exits {
    int count; /* 0 until they are listed */
    struct edge edges[PDB_MAX_EDGES];
    uint32_t targets[PDB_MAX_EDGES];
};

static void list_exits(const struct pdb_index *index, struct occupancy from, struct exits *exits) {
    exits->count = pdb_index_edges(index, from.cells, from.blank, exits->edges);
    for (int i = 0; i < exits->count; i++)
        exits->targets[i] =
            pdb_index_occupancy(index, index->metric, exits->edges[i].cells, exits->edges[i].blank);
}

static void reach(struct check *check, uint32_t permutation, uint32_t occupancy) {
    _Atomic uint64_t *word = &check->next_layer[permutation * check->strips + occupancy / 64];
    uint64_t bit = UINT64_C(1) << occupancy % 64;
    if (!(*word & bit)) *word |= bit; /* the plain read spares most of the locked writes */
}

/* Whether the chosen entries of a word all hold that distance. */
static bool entries_hold(const struct pdb *pattern, size_t word, uint64_t chosen, int distance) {
    taquin_metric metric = pattern->index->metric;
    for (size_t plane = 0; plane < pdb_planes(metric); plane++) {
        uint64_t ones = pattern->words[word * pdb_planes(metric) + plane] & chosen;
        if (ones != (pdb_stored_bit(metric, plane, distance) ? chosen : 0)) return false;
    }
    return true;
}

/* Checks and expands the layer's entries in a strip: 64 occupancies, with every permutation. */
static void check_strip(void *context, size_t strip, int worker) {
    (void)worker;
    struct check *check = context;
    if (check->code == TAQUIN_OK && budget_poll(check->budget, 0)) check->code = TAQUIN_STOPPED;
    if (check->code != TAQUIN_OK) return;
    const struct pdb_index *index = check->pattern->index;
    struct exits strip_exits[64] = {0};
    for (uint32_t permutation = 0; permutation < index->permutation_count; permutation++) {
        size_t word = permutation * check->strips + strip;
        uint64_t fresh = check->layer[word] & ~check->seen[word];
        if (!fresh) continue;
        check->seen[word] |= fresh;
        if (!check->has_grown) check->has_grown = true;
        if (!entries_hold(check->pattern, word, fresh, check->depth))
            check->code = TAQUIN_BAD_TABLE;
        for (; fresh; fresh &= fresh - 1) {
            size_t bit = (size_t)__builtin_ctzll(fresh);
            struct exits *exits = &strip_exits[bit];
            if (!exits->count) list_exits(index, check->occupancies[strip * 64 + bit], exits);
            for (int i = 0; i < exits->count; i++) {
                uint32_t order = order_after(check->orders[permutation], &exits->edges[i]);
                reach(check, pdb_index_permutation(index, order), exits->targets[i]);
            }
        }
    }
}

static taquin_code check_layers(struct check *check, struct team *team) {
    const struct pdb *pattern = check->pattern;
    const struct pdb_index *index = pattern->index;
    for (uint32_t permutation = 0; permutation < index->permutation_count; permutation++)
        check->orders[permutation] = pdb_index_order_of(index, permutation);
    reach(check, 0, pdb_goal_occupancy(pattern));
    do {
        _Atomic uint64_t *spent = check->layer;
        check->layer = check->next_layer;
        check->next_layer = spent;
        check->has_grown = false;
        team_run(team, check->strips, check_strip, check);
        check->depth++;
    } while (check->has_grown && check->code == TAQUIN_OK);
    /* Unreachable entries and padding are zero. */
    for (size_t word = 0;
         check->code == TAQUIN_OK && word < index->permutation_count * check->strips; word++)
        if (!entries_hold(pattern, word, ~check->seen[word], 0)) return TAQUIN_BAD_TABLE;
    return check->code;
}

taquin_code pdb_check(const struct pdb *pattern, struct team *team) {
    const struct pdb_index *index = pattern->index;
    size_t set_bytes = pdb_bytes(index) / pdb_planes(index->metric);
    struct check check = {.pattern = pattern,
                          .budget = team->budget,
                          .occupancies = pdb_index_list_occupancies(index),
                          .orders = calloc(index->permutation_count, sizeof *check.orders),
                          .strips = index->occupancy_bits / 64,
                          .seen = pages_allocate(set_bytes),
                          .layer = pages_allocate(set_bytes),
                          .next_layer = pages_allocate(set_bytes)};
    bool has_memory =
        check.occupancies && check.orders && check.seen && check.layer && check.next_layer;
    taquin_code code = has_memory ? check_layers(&check, team) : TAQUIN_OUT_OF_MEMORY;
    pages_free((void *)check.next_layer, set_bytes);
    pages_free((void *)check.layer, set_bytes);
    pages_free(check.seen, set_bytes);
    free(check.orders);
    free(check.occupancies);
    return code;
}
