/* The loops over a network's units are written for the compiler to turn into vector code. */
#include "solvers/best/level.h"

#include <string.h>

enum { HALF = NETWORK_UNITS / 2, LANES = 16, COPY_BYTES = 32, PREFETCH_AHEAD = 6 };

struct sums {
    int16_t units[NETWORK_UNITS];
};

INLINE uint64_t key_of(int tile, int cell) {
    uint64_t product = (uint64_t)(tile << 8 | cell | 1 << 16) * 0x9e3779b97f4a7c15U;
    return (product ^ product >> 29) * 0xbf58476d1ce4e5b9U;
}

INLINE const int16_t *row_of(const struct guide *guide, int tile, int cell) {
    return guide->rows + (size_t)(tile * guide->cells + cell) * NETWORK_UNITS;
}

INLINE void move_sums(const struct guide *guide, const struct sums *restrict before,
                      struct sums *restrict after, int tile, int from, int to) {
    const int16_t *restrict left = row_of(guide, tile, from);
    const int16_t *restrict entered = row_of(guide, tile, to);
    for (int unit = 0; unit < NETWORK_UNITS; unit++)
        after->units[unit] = (int16_t)(before->units[unit] - left[unit] + entered[unit]);
}

INLINE int16_t positive_part(int16_t sum) {
    return (int16_t)(sum > 0 ? sum : 0);
}

/* The network's guess after a move, but for the last sum. A few units at a time fit 16 bits. */
INLINE int32_t guess_after(const struct guide *guide, const struct sums *sums, int tile, int from,
                           int to) {
    const int16_t *left = row_of(guide, tile, from);
    const int16_t *entered = row_of(guide, tile, to);
    int16_t lanes[LANES] = {0};
    for (int first = 0; first < HALF; first += LANES)
        for (int lane = 0; lane < LANES; lane++) {
            int up = first + lane;
            int down = up + HALF;
            lanes[lane] =
                (int16_t)(lanes[lane] +
                          positive_part((int16_t)(sums->units[up] - left[up] + entered[up])) -
                          positive_part((int16_t)(sums->units[down] - left[down] + entered[down])));
        }
    int32_t total = 0;
    for (int lane = 0; lane < LANES; lane++) total += lanes[lane];
    return total;
}

INLINE int32_t direct_change(const struct guide *guide, const uint8_t *tiles, int step, int from,
                             int to) {
    const int16_t *scores = guide->direct + tiles[from] * guide->cells;
    int reversals =
        guide->reversal_cost ? reversals_change(&guide->grid, tiles, step % 2, from, to) : 0;
    return scores[to] - scores[from] + guide->reversal_cost * reversals;
}

INLINE void offer(const struct guide *guide, struct level *level, uint64_t key, int32_t score,
                  int move) {
    score += (int32_t)((key ^ guide->noise) * 0x94d049bb133111ebU >> 40 & guide->noise_mask);
    if (key == 0) level->goal = level->candidate_count;
    struct candidate *candidate = &level->candidates[level->candidate_count++];
    candidate->key = key;
    candidate->score = score;
    candidate->origin = (uint32_t)level->node_count << MOVE_BITS | (uint32_t)move;
    level->lowest = score < level->lowest ? score : level->lowest;
    level->highest = score > level->highest ? score : level->highest;
}

/* Lists the moves from the level's newest node. `barred` has a bit for each step left out. */
INLINE void list_moves(const struct guide *guide, bool has_network, const struct beam_node *node,
                       const struct sums *sums, unsigned barred, struct level *level) {
    for (unsigned steps = guide->open_steps[node->blank] & ~barred; steps; steps &= steps - 1) {
        int step = __builtin_ctz(steps);
        uint64_t key = node->key;
        int32_t direct = node->direct;
        struct sums midway[2];
        const struct sums *before = sums;
        for (int made = 0, to = node->blank; made < guide->reach[node->blank][step]; made++) {
            int from = to + guide->offsets[step];
            int tile = node->tiles[from];
            key += key_of(tile, to) - key_of(tile, from);
            direct += direct_change(guide, node->tiles, step, from, to);
            int32_t guess = has_network ? guess_after(guide, before, tile, from, to) : 0;
            offer(guide, level, key, direct + guess, step + STEP_COUNT * made);
            if (has_network && made + 1 < guide->reach[node->blank][step]) {
                move_sums(guide, before, &midway[made % 2], tile, from, to);
                before = &midway[made % 2];
            }
            to = from;
        }
    }
    level->node_count++;
}

void level_start(const struct guide *guide, struct level *level) {
    struct beam_node *node = level_node(guide, level, 0);
    struct sums sums = {{0}};
    node->key = 0;
    node->direct = guide->reversal_cost * reversals_count(&guide->grid, node->tiles);
    for (int cell = 0; cell < guide->cells; cell++) {
        int tile = node->tiles[cell];
        int place = cell == node->blank ? 0 : cell;
        if (cell != node->blank) node->key += key_of(tile, cell) - key_of(tile, tile);
        node->direct += guide->direct[tile * guide->cells + place];
        for (int unit = 0; guide->rows && unit < NETWORK_UNITS; unit++)
            sums.units[unit] = (int16_t)(sums.units[unit] + row_of(guide, tile, place)[unit]);
    }
    if (guide->rows) memcpy((char *)node + guide->sums_offset, &sums, sizeof sums);
    list_moves(guide, guide->rows != NULL, node, &sums, 0, level);
}

INLINE void grow(const struct guide *restrict guide, bool has_network, const struct level *level,
                 const struct candidate *chosen, size_t count, struct level *next) {
    struct level grown = *next;
    for (const struct candidate *candidate = chosen; candidate < chosen + count; candidate++) {
        const struct beam_node *parent = level_node(guide, level, candidate_parent(candidate));
        if (candidate + PREFETCH_AHEAD < chosen + count)
            __builtin_prefetch(
                level_node(guide, level, candidate_parent(candidate + PREFETCH_AHEAD)));
        struct beam_node *node = level_node(guide, &grown, grown.node_count);
        for (size_t at = 0; at < guide->sums_offset; at += COPY_BYTES) {
            memcpy((char *)node + at, (const char *)parent + at, COPY_BYTES);
        }
        struct sums midway[2];
        const struct sums *sums = (const void *)((const char *)parent + guide->sums_offset);
        int step = candidate_move(candidate) % STEP_COUNT;
        int to = parent->blank;
        for (int left = candidate_move(candidate) / STEP_COUNT; left >= 0; left--) {
            int from = to + guide->offsets[step];
            int tile = parent->tiles[from];
            node->tiles[to] = (uint8_t)tile;
            if (has_network) node->direct += direct_change(guide, parent->tiles, step, from, to);
            struct sums *moved =
                left ? &midway[left % 2] : (void *)((char *)node + guide->sums_offset);
            if (has_network) move_sums(guide, sums, moved, tile, from, to);
            sums = moved;
            to = from;
        }
        node->tiles[to] = (uint8_t)(guide->cells - 1);
        node->blank = (uint8_t)to;
        node->key = candidate->key;
        if (!has_network) node->direct = candidate->score & ~(int32_t)guide->noise_mask;
        unsigned barred = 1U << step_opposite(step) | (unsigned)guide->is_multi << step;
        list_moves(guide, has_network, node, sums, barred, &grown);
    }
    *next = grown;
}

INLINE void grow_by_any_guide(const struct guide *guide, const struct level *level,
                              const struct candidate *chosen, size_t count, struct level *next) {
    if (guide->rows)
        grow(guide, true, level, chosen, count, next);
    else
        grow(guide, false, level, chosen, count, next);
}

#ifdef CPU_X86
CPU_TARGET_AVX2 static void grow_avx2(const struct guide *guide, const struct level *level,
                                      const struct candidate *chosen, size_t count,
                                      struct level *next) {
    grow_by_any_guide(guide, level, chosen, count, next);
}
#endif

void level_grow(const struct guide *guide, enum cpu_level cpu, const struct level *level,
                const struct candidate *chosen, size_t count, struct level *next) {
#ifdef CPU_X86
    if (cpu != CPU_PORTABLE) {
        grow_avx2(guide, level, chosen, count, next);
        return;
    }
#endif
    (void)cpu;
    grow_by_any_guide(guide, level, chosen, count, next);
}
