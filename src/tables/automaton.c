/* Iterative deepening lists the sequences that are not yet forbidden, in their order, and finds
 * those of equal effect by a Zobrist hash; each match is confirmed by replay. After every depth the
 * forbidden ones are compiled into a matcher (Aho and Corasick, 1975). */
#include "tables/automaton.h"

#include "core/random.h"
#include "runtime/pages.h"

#include <stdlib.h>
#include <string.h>

/* The blank starts in the middle of a frame that no sequence can leave. A cell is 16 * row +
 * column. */
enum { FRAME_SIDE = 2 * AUTOMATON_MAX_SIDE, FRAME_CELLS = FRAME_SIDE * FRAME_SIDE };
enum { MIDDLE = AUTOMATON_MAX_SIDE * FRAME_SIDE + AUTOMATON_MAX_SIDE };

#define FORBIDDEN UINT32_MAX

/* By step, how far the blank has been from its start in that direction. */
struct box {
    int8_t reach[STEP_COUNT];
};

/* A sequence is a 1, followed by two bits for each step. */
struct sighting {
    uint32_t sequence, check; /* `sequence` is 0 in an empty slot */
};

struct learner {
    int longer_side, shorter_side;
    uint8_t frame[FRAME_CELLS];
    struct sighting *sightings; /* open addressing; one effect may have many boxes */
    size_t sighting_count, sighting_mask;
    uint32_t (*trie)[STEP_COUNT]; /* of the forbidden sequences; 0 is no child */
    size_t trie_count, trie_capacity;
    uint32_t *words; /* the machine so far */
    bool out_of_memory;
};

static int length_of(uint32_t sequence) {
    return (31 - __builtin_clz(sequence)) / 2;
}

static int step_at(uint32_t sequence, int index) {
    return (int)(sequence >> 2 * (length_of(sequence) - 1 - index) & 3);
}

static struct box box_with(struct box box, int blank, int step) {
    int across = blank % FRAME_SIDE - MIDDLE % FRAME_SIDE;
    int down = blank / FRAME_SIDE - MIDDLE / FRAME_SIDE;
    int distance = abs(step_offset(step, FRAME_SIDE)) == 1 ? across : down;
    if (step_offset(step, FRAME_SIDE) < 0) distance = -distance;
    if (distance > box.reach[step]) box.reach[step] = (int8_t)distance;
    return box;
}

static void exchange_cells(uint8_t *frame, int first, int second) {
    uint8_t kept = frame[first];
    frame[first] = frame[second];
    frame[second] = kept;
}

static void clear_frame(uint8_t *frame) {
    for (int cell = 0; cell < FRAME_CELLS; cell++) frame[cell] = (uint8_t)cell;
}

/* Whether a sequence makes the learner's frame without leaving the box. */
static bool can_replace(const struct learner *learner, uint32_t sequence, struct box box) {
    uint8_t frame[FRAME_CELLS];
    clear_frame(frame);
    for (int i = 0, blank = MIDDLE; i < length_of(sequence); i++) {
        int step = step_at(sequence, i);
        exchange_cells(frame, blank, blank + step_offset(step, FRAME_SIDE));
        blank += step_offset(step, FRAME_SIDE);
        if (box_with(box, blank, step).reach[step] > box.reach[step]) return false;
    }
    return memcmp(frame, learner->frame, sizeof frame) == 0;
}

static void forbid(struct learner *learner, uint32_t sequence) {
    if (learner->trie_count + AUTOMATON_MAX_DEPTH > learner->trie_capacity) {
        void *grown = realloc(learner->trie, 2 * learner->trie_capacity * sizeof *learner->trie);
        learner->out_of_memory |= !grown;
        if (!grown) return;
        learner->trie = grown;
        learner->trie_capacity *= 2;
    }
    uint32_t node = 0;
    int last = length_of(sequence) - 1;
    for (int i = 0; i < last; i++) {
        uint32_t *child = &learner->trie[node][step_at(sequence, i)];
        if (!*child)
            memset(learner->trie[ *child = (uint32_t)learner->trie_count++], 0,
                   sizeof *learner->trie);
        node = *child;
    }
    learner->trie[node][step_at(sequence, last)] = FORBIDDEN;
}

/* Forbids the sequence that made the frame, or else records it while there is room. */
static void forbid_or_record(struct learner *learner, uint32_t sequence, uint64_t hash,
                             struct box box) {
    size_t slot = hash & learner->sighting_mask;
    uint32_t check = (uint32_t)(hash >> 32);
    for (; learner->sightings[slot].sequence; slot = (slot + 1) & learner->sighting_mask)
        if (learner->sightings[slot].check == check &&
            can_replace(learner, learner->sightings[slot].sequence, box)) {
            forbid(learner, sequence);
            return;
        }
    if (learner->sighting_count > learner->sighting_mask / 8 * 7) return;
    learner->sighting_count++;
    learner->sightings[slot] = (struct sighting){sequence, check};
}

/* Where a sequence has led. */
struct blank_walk {
    uint32_t sequence, word;
    uint64_t hash;
    int blank;
    struct box box;
};

static bool fits(const struct learner *learner, struct box box) {
    int width = box.reach[TAQUIN_EAST] + box.reach[TAQUIN_WEST] + 1;
    int height = box.reach[TAQUIN_NORTH] + box.reach[TAQUIN_SOUTH] + 1;
    int longer = width > height ? width : height;
    int shorter = width + height - longer;
    return longer <= learner->longer_side && shorter <= learner->shorter_side;
}

/* Judges every sequence that is `left` steps longer than the walk. */
// NOLINTNEXTLINE(misc-no-recursion): at most AUTOMATON_MAX_DEPTH deep
static void extend(struct learner *learner, const struct blank_walk *walk, int left) {
    for (int i = 0; i < STEP_COUNT; i++) {
        int step = STEP_ORDER[i];
        if (!(walk->word >> step & 1)) continue;
        struct blank_walk next = {
            .sequence = walk->sequence << 2 | (uint32_t)step,
            .word = learner->words[STEP_COUNT * (walk->word >> AUTOMATON_STATE_SHIFT) + step],
            .blank = walk->blank + step_offset(step, FRAME_SIDE)};
        next.box = box_with(walk->box, next.blank, step);
        if (!fits(learner, next.box)) continue;
        uint64_t tile = (uint64_t)learner->frame[next.blank] * FRAME_CELLS;
        next.hash = walk->hash ^ random_mix(tile + (uint64_t)next.blank) ^
                    random_mix(tile + (uint64_t)walk->blank);
        exchange_cells(learner->frame, walk->blank, next.blank);
        if (left > 1)
            extend(learner, &next, left - 1);
        else
            forbid_or_record(learner, next.sequence, next.hash, next.box);
        exchange_cells(learner->frame, walk->blank, next.blank);
    }
}

/* Makes the machine of the trie. States are numbered breadth first, so that the common ones lie
 * together, and each has a fallback: the state of its longest proper suffix. */
static void compile(struct learner *learner) {
    struct visit {
        uint32_t node, fallback;
    } *queue = calloc(learner->trie_count, sizeof *queue);
    uint32_t *next = calloc(learner->trie_count * STEP_COUNT, sizeof *next);
    uint8_t *allowed = calloc(learner->trie_count, 1);
    learner->out_of_memory |= !queue || !next || !allowed;
    uint32_t count = 1;
    for (size_t state = 0; state < count && !learner->out_of_memory; state++)
        for (int step = 0; step < STEP_COUNT; step++) {
            uint32_t child = learner->trie[queue[state].node][step];
            uint32_t fallback = state ? next[STEP_COUNT * queue[state].fallback + step] : 0;
            uint32_t *after = &next[STEP_COUNT * state + step];
            *after = child ? count : fallback;
            if (child == FORBIDDEN || fallback == FORBIDDEN) *after = FORBIDDEN;
            if (*after == count) queue[count++] = (struct visit){child, fallback};
            allowed[state] |= (uint8_t)((*after != FORBIDDEN) << step);
        }
    for (size_t i = 0; i < (size_t)count * STEP_COUNT && !learner->out_of_memory; i++)
        next[i] = next[i] == FORBIDDEN ? 0 : next[i] << AUTOMATON_STATE_SHIFT | allowed[next[i]];
    free(learner->words);
    learner->words = next;
    free(queue);
    free(allowed);
}

uint32_t *automaton_new(int longer_side, int shorter_side, int depth) {
    enum { FIRST_TRIE_NODES = 256 };
    /* On 5x5, sequences grow about 2.5 times with each step. */
    size_t slots = (size_t)1 << (4 * depth / 3 + 4);
    struct learner learner = {.longer_side = longer_side,
                              .shorter_side = shorter_side,
                              .sightings = pages_allocate(slots * sizeof(struct sighting)),
                              .sighting_mask = slots - 1,
                              .trie = calloc(FIRST_TRIE_NODES, sizeof *learner.trie),
                              .trie_count = 1,
                              .trie_capacity = FIRST_TRIE_NODES};
    learner.out_of_memory = !learner.sightings || !learner.trie;
    struct blank_walk start = {.sequence = 1, .word = AUTOMATON_ANY_STEP, .blank = MIDDLE};
    clear_frame(learner.frame);
    if (!learner.out_of_memory) forbid_or_record(&learner, start.sequence, start.hash, start.box);
    for (int length = 1; length <= depth + 1 && !learner.out_of_memory; length++) {
        compile(&learner);
        if (length <= depth && !learner.out_of_memory) extend(&learner, &start, length);
    }
    pages_free(learner.sightings, slots * sizeof(struct sighting));
    free(learner.trie);
    if (!learner.out_of_memory) return learner.words;
    free(learner.words);
    return NULL;
}
