/* Bit-parallel breadth-first search, backwards from the goal. After round d, `seen` holds exactly
 * the entries within d moves of it.
 *
 * Each occupancy is a string of bits, one for each permutation. Its part of a layer is gathered
 * from its neighbours' parts of the layer before: whole words at a time for moves that keep the
 * order, and bit by bit for the others. Only one task writes an occupancy, so threads need no
 * locks. At the end the bit matrix is transposed into the table's layout. */
#include "tables/pdb_build.h"

#include "runtime/pages.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OCCUPANCY_WORDS = 40320 / 64 }; /* PDB_MAX_TILES factorial, in words */
/* A task covers about this many words. Listing an occupancy's moves costs as much as a few. */
enum { TASK_WORDS = 1 << 15, OCCUPANCY_COST_WORDS = 8 };

/* How many of an occupancy's bits are set in `seen` and in `layers`. */
struct tally {
    uint32_t seen, layers[2];
};

struct build {
    const struct pdb_index *index;
    struct budget *budget;
    size_t occupancy_words, occupancies_per_task, matrix_bytes;
    struct occupancy *occupancies;
    struct tally *tallies;
    uint16_t *shifted; /* [from][to][permutation]: order_shifted, on ranks */
    uint64_t *seen;
    uint64_t *layers[2]; /* by the depth's parity; an occupancy is stale when its tally is 0 */
    uint64_t *planes[2]; /* the bits that the table keeps */
    uint64_t *table;
    int depth;
    _Atomic uint64_t reached;
    atomic_bool stopped;
};

static uint16_t *shift_map(const struct build *build, int from, int to) {
    return build->shifted +
           (size_t)(from * build->index->tiles + to) * build->index->permutation_count;
}

static void fill_shift_maps(struct build *build) {
    const struct pdb_index *index = build->index;
    for (uint32_t permutation = 0; permutation < index->permutation_count; permutation++) {
        uint32_t order = pdb_index_order_of(index, permutation);
        for (int from = 0; from < index->tiles; from++)
            for (int to = 0; to < index->tiles; to++)
                shift_map(build, from, to)[permutation] = (uint16_t)pdb_index_permutation(
                    index, order_shifted(order, (uint32_t)from, (uint32_t)to));
    }
}

/* Adds to `gathered` the permutations that the edge takes into `source`, by undoing the edge
 * from each of the source's. */
static void gather_top_down(const struct build *build, const struct edge *edge,
                            const uint64_t *source, uint64_t *gathered) {
    const uint16_t *maps[PDB_MAX_SHIFTS] = {0};
    int count = edge->shift_count;
    for (int i = 0; i < count; i++)
        maps[count - 1 - i] = shift_map(build, edge->shifts[i].to, edge->shifts[i].from);
    for (size_t word = 0; word < build->occupancy_words; word++)
        for (uint64_t bits = source[word]; bits; bits &= bits - 1) {
            size_t permutation = word * 64 + (size_t)__builtin_ctzll(bits);
            for (int i = 0; i < count; i++) permutation = maps[i][permutation];
            gathered[permutation / 64] |= UINT64_C(1) << permutation % 64;
        }
}

/* The same by trying each permutation that is still open, which is faster when few are. */
static void gather_bottom_up(const struct build *build, const struct edge *edge,
                             const uint64_t *source, const uint64_t *seen, uint64_t *gathered) {
    const uint16_t *maps[PDB_MAX_SHIFTS] = {0};
    int count = edge->shift_count;
    for (int i = 0; i < count; i++)
        maps[i] = shift_map(build, edge->shifts[i].from, edge->shifts[i].to);
    for (size_t word = 0; word < build->occupancy_words; word++) {
        uint64_t found = 0;
        for (uint64_t bits = ~(seen[word] | gathered[word]); bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits);
            size_t permutation = word * 64 + (size_t)bit;
            if (permutation >= build->index->permutation_count) break;
            for (int i = 0; i < count; i++) permutation = maps[i][permutation];
            found |= (source[permutation / 64] >> permutation % 64 & 1) << bit;
        }
        gathered[word] |= found;
    }
}

/* False when no neighbour has anything in the last layer. */
static bool gather_occupancy(const struct build *build, size_t number, uint64_t *gathered) {
    const struct occupancy *occupancy = &build->occupancies[number];
    const struct pdb_index *index = build->index;
    int last = (build->depth - 1) % 2;
    struct edge edges[PDB_MAX_EDGES];
    int count = pdb_index_edges(index, occupancy->cells, occupancy->blank, edges);
    bool any = false;
    /* The cheap edges go first, and leave fewer permutations open for the others. */
    for (int shifting = 0; shifting < 2; shifting++)
        for (const struct edge *edge = edges; edge < edges + count; edge++) {
            if ((edge->shift_count > 0) != shifting) continue;
            size_t other = pdb_index_occupancy(index, index->metric, edge->cells, edge->blank);
            uint32_t source_count = build->tallies[other].layers[last];
            if (source_count == 0) continue;
            if (!any) memset(gathered, 0, build->occupancy_words * sizeof *gathered);
            any = true;
            const uint64_t *source = build->layers[last] + other * build->occupancy_words;
            if (!shifting)
                for (size_t word = 0; word < build->occupancy_words; word++)
                    gathered[word] |= source[word];
            else if (index->permutation_count - build->tallies[number].seen < 2 * source_count)
                gather_bottom_up(build, edge, source, build->seen + number * build->occupancy_words,
                                 gathered);
            else
                gather_top_down(build, edge, source, gathered);
        }
    return any;
}

/* Enters the permutations that are new, and returns their number. */
static uint32_t enter_occupancy(struct build *build, size_t number, uint64_t *gathered) {
    size_t start = number * build->occupancy_words;
    uint64_t *seen = build->seen + start;
    uint32_t count = 0;
    for (size_t word = 0; word < build->occupancy_words; word++) {
        gathered[word] &= ~seen[word];
        seen[word] |= gathered[word];
        count += bits_count(gathered[word]);
    }
    if (count == 0) return 0;
    memcpy(build->layers[build->depth % 2] + start, gathered,
           build->occupancy_words * sizeof *gathered);
    for (size_t plane = 0; plane < pdb_planes(build->index->metric); plane++) {
        if (!pdb_stored_bit(build->index->metric, plane, build->depth)) continue;
        uint64_t *kept = build->planes[plane] + start;
        for (size_t word = 0; word < build->occupancy_words; word++) kept[word] |= gathered[word];
    }
    return count;
}

static bool is_stopped(struct build *build) {
    if (!build->stopped && budget_poll(build->budget, 0)) build->stopped = true;
    return build->stopped;
}

static void expand_occupancies(void *context, size_t task, int worker) {
    (void)worker;
    struct build *build = context;
    if (is_stopped(build)) return;
    size_t end = (task + 1) * build->occupancies_per_task;
    uint64_t reached = 0;
    for (size_t number = task * build->occupancies_per_task; number < end; number++) {
        if (number >= build->index->occupancy_count) break;
        struct tally *tally = &build->tallies[number];
        uint64_t gathered[MAX_OCCUPANCY_WORDS];
        bool is_open = tally->seen < build->index->permutation_count;
        uint32_t count = is_open && gather_occupancy(build, number, gathered)
                             ? enter_occupancy(build, number, gathered)
                             : 0;
        tally->layers[build->depth % 2] = count;
        tally->seen += count;
        reached += count;
    }
    build->reached += reached;
}

/* Transposes a 64x64 bit matrix by swapping the off-diagonal quarters of ever smaller squares
 * (Warren, "Hacker's Delight", 7-3). `mask` has the low `span` bits of every 2 * span, and `i` runs
 * over the words whose bit `span` is clear: the upper halves of the squares. */
static void transpose_block(uint64_t block[64]) {
    uint64_t mask = UINT32_MAX;
    for (int span = 32; span > 0; span /= 2, mask ^= mask << span)
        for (int i = 0; i < 64; i = (i + span + 1) & ~span) {
            uint64_t differ = (block[i] >> span ^ block[i + span]) & mask;
            block[i] ^= differ << span;
            block[i + span] ^= differ;
        }
}

/* Writes 64 occupancies into the table, which lies permutation by permutation. */
static void store_occupancies(void *context, size_t task, int worker) {
    (void)worker;
    struct build *build = context;
    if (is_stopped(build)) return;
    const struct pdb_index *index = build->index;
    size_t planes = pdb_planes(index->metric);
    for (size_t word = 0; word < build->occupancy_words; word++)
        for (size_t plane = 0; plane < planes; plane++) {
            uint64_t block[64];
            for (size_t i = 0; i < 64; i++)
                block[i] = build->planes[plane][(task * 64 + i) * build->occupancy_words + word];
            transpose_block(block);
            for (size_t i = 0; i < 64 && word * 64 + i < index->permutation_count; i++)
                build->table[((word * 64 + i) * (index->occupancy_bits / 64) + task) * planes +
                             plane] = block[i];
        }
}

static void search(struct build *build, const struct pdb *pattern, struct team *team,
                   const struct build_progress *progress) {
    const struct pdb_index *index = build->index;
    size_t goal = pdb_goal_occupancy(pattern);
    build->seen[goal * build->occupancy_words] = 1;
    build->layers[0][goal * build->occupancy_words] = 1;
    build->tallies[goal] = (struct tally){.seen = 1, .layers = {1, 0}};
    build->reached = 1;
    size_t tasks =
        (index->occupancy_count + build->occupancies_per_task - 1) / build->occupancies_per_task;
    for (uint64_t before = 0; build->reached > before && !build->stopped;) {
        before = build->reached;
        build->depth++;
        team_run(team, tasks, expand_occupancies, build);
        progress->report(progress->context, (double)build->reached / index->occupancy_count /
                                                index->permutation_count);
    }
}

taquin_code pdb_build(const struct pdb *pattern, uint64_t *words, struct team *team,
                      const struct build_progress *progress) {
    const struct pdb_index *index = pattern->index;
    struct build build = {.index = index, .budget = team->budget};
    build.table = words;
    build.occupancy_words = (index->permutation_count + 63) / 64;
    build.occupancies_per_task = TASK_WORDS / (build.occupancy_words + OCCUPANCY_COST_WORDS);
    build.matrix_bytes = index->occupancy_bits * build.occupancy_words * sizeof(uint64_t);
    build.occupancies = pdb_index_list_occupancies(index);
    build.tallies = calloc(index->occupancy_count, sizeof *build.tallies);
    build.shifted = calloc((size_t)index->tiles * (size_t)index->tiles * index->permutation_count,
                           sizeof(uint16_t));
    size_t search_bytes = 3 * build.matrix_bytes;
    size_t plane_bytes = pdb_planes(index->metric) * build.matrix_bytes;
    build.seen = pages_allocate(search_bytes);
    build.planes[0] = pages_allocate(plane_bytes);
    bool has_memory =
        build.occupancies && build.tallies && build.shifted && build.seen && build.planes[0];
    if (has_memory) {
        size_t matrix_words = build.matrix_bytes / sizeof(uint64_t);
        build.layers[0] = build.seen + matrix_words;
        build.layers[1] = build.seen + 2 * matrix_words;
        build.planes[1] = build.planes[0] + matrix_words;
        fill_shift_maps(&build);
        search(&build, pattern, team, progress);
    }
    pages_free(build.seen, search_bytes);
    if (has_memory) team_run(team, index->occupancy_bits / 64, store_occupancies, &build);
    pages_free(build.planes[0], plane_bytes);
    free(build.shifted);
    free(build.tallies);
    free(build.occupancies);
    if (!has_memory) return TAQUIN_OUT_OF_MEMORY;
    return build.stopped ? TAQUIN_STOPPED : TAQUIN_OK;
}
