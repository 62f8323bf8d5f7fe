#include "solvers/best/beam.h"

#include "core/pages.h"
#include "solvers/best/guide.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_WIDTH = 12, MAX_WIDTH = 1 << 22, FASTEST_NODE_NS = 12, FIRST_NODE_NS = 60 };
enum { BINS = 1024, BLOCK = 1024, PREFETCH_AHEAD = 12, SEEN_PER_NODE = 4, MAX_DEPTH = 6000 };
/* A byte of history is a move, and by how much its parent's number exceeds the last one's. The
 * largest such number stands for no move at all. */
enum { LONG_JUMP = 7 };
/* It gives up after so many moves without a new best score. */
enum { PATIENCE = 40 };

struct beam {
    const struct beam_request *request;
    struct guide guide;
    size_t capacity, seen_mask, history_bytes;
    struct level levels[2];
    uint32_t *seen; /* tags of the latest boards */
    uint8_t *history;
    size_t history_ends[MAX_DEPTH + 1];
    int depth, most_moves;
    double node_ns;
    struct {
        int depth;
        struct candidate candidate;
    } best;
};

static struct level *current(struct beam *beam) {
    return &beam->levels[beam->depth % 2];
}

static void clear(struct level *level) {
    *level = (struct level){level->nodes, level->candidates, 0, 0, INT32_MAX, INT32_MIN, SIZE_MAX};
}

/* Moves the `width` best candidates to the front, in their order, and returns their number. */
static size_t choose(struct level *level, size_t width) {
    if (level->candidate_count <= width) return level->candidate_count;
    uint32_t counts[BINS] = {0};
    int shift = 0;
    while ((level->highest - level->lowest) >> shift >= BINS) shift++;
    struct candidate *candidates = level->candidates;
    for (size_t i = 0; i < level->candidate_count; i++)
        counts[(candidates[i].score - level->lowest) >> shift]++;
    int last_bin = 0;
    size_t room = width;
    while (counts[last_bin] < room) room -= counts[last_bin++];
    size_t kept = 0;
    for (size_t i = 0; i < level->candidate_count; i++) {
        int bin = (candidates[i].score - level->lowest) >> shift;
        bool takes_room = (bin == last_bin) & (room > 0);
        candidates[kept] = candidates[i];
        kept += (bin < last_bin) | takes_room;
        room -= takes_room;
    }
    return kept;
}

static size_t drop_seen(struct beam *beam, struct candidate *candidates, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count)
            __builtin_prefetch(
                &beam->seen[candidates[i + PREFETCH_AHEAD].key >> 32 & beam->seen_mask]);
        uint32_t *slot = &beam->seen[candidates[i].key >> 32 & beam->seen_mask];
        uint32_t tag = (uint32_t)candidates[i].key;
        candidates[kept] = candidates[i];
        kept += *slot != tag;
        *slot = tag;
    }
    return kept;
}

static bool record(struct beam *beam, const struct candidate *chosen, size_t count) {
    size_t used = beam->history_ends[beam->depth];
    if (used + count + current(beam)->node_count / LONG_JUMP > beam->history_bytes) return false;
    uint32_t parent = 0;
    for (size_t i = 0; i < count; i++) {
        for (; candidate_parent(&chosen[i]) - parent >= LONG_JUMP; parent += LONG_JUMP)
            beam->history[used++] = LONG_JUMP << MOVE_BITS;
        beam->history[used++] = (uint8_t)((candidate_parent(&chosen[i]) - parent) << MOVE_BITS |
                                          candidate_move(&chosen[i]));
        parent = candidate_parent(&chosen[i]);
    }
    beam->history_ends[beam->depth + 1] = used;
    return true;
}

/* The candidate that became the index-th node at this depth. */
static struct candidate recall(const struct beam *beam, int depth, uint32_t index) {
    uint32_t parent = 0;
    const uint8_t *byte = beam->history + beam->history_ends[depth - 1];
    for (;; byte++) {
        parent += *byte >> MOVE_BITS;
        if (*byte >> MOVE_BITS != LONG_JUMP && index-- == 0) break;
    }
    return (struct candidate){.origin = parent << MOVE_BITS | (*byte & ((1U << MOVE_BITS) - 1))};
}

static void write_best(const struct beam *beam, struct path *path) {
    size_t first = path->count;
    struct candidate candidate = beam->best.candidate;
    for (int depth = beam->best.depth; depth >= 0; depth--) {
        for (int left = candidate_move(&candidate) / STEP_COUNT; left >= 0; left--)
            path_push(path, step_opposite(candidate_move(&candidate) % STEP_COUNT));
        if (depth > 0) candidate = recall(beam, depth, candidate_parent(&candidate));
    }
    if (!path->out_of_memory) steps_reverse(path->steps + first, path->count - first);
}

/* Notes the level's best candidate, and says whether the search is over. */
static bool take_stock(struct beam *beam, double *moves_left) {
    const struct level *level = current(beam);
    if (level->candidate_count == 0) return true;
    const struct candidate *best = level->candidates + (level->goal == SIZE_MAX ? 0 : level->goal);
    while (level->goal == SIZE_MAX && best->score != level->lowest) best++;
    const struct beam_node *parent = level_node(&beam->guide, level, candidate_parent(best));
    bool is_done = level->goal != SIZE_MAX;
    if (is_done || best->score < beam->best.candidate.score) {
        beam->best.candidate = *best;
        beam->best.depth = beam->depth;
    }
    *moves_left = guide_moves_left(&beam->guide, parent, best->score);
    return is_done || beam->depth == MAX_DEPTH || beam->depth > beam->best.depth + PATIENCE;
}

static size_t width_for(const struct beam *beam, double moves_left, double node_ns) {
    if (beam->request->fixed_width) return beam->request->fixed_width;
    double width = (double)(beam->request->pace->finish_ns - clock_now_ns()) / moves_left / node_ns;
    return width < MIN_WIDTH ? MIN_WIDTH : width > MAX_WIDTH ? MAX_WIDTH : (size_t)width;
}

/* False when it must stop. */
static bool deepen_beam(struct beam *beam, double moves_left) {
    int64_t start_ns = clock_now_ns();
    struct level *level = current(beam);
    struct level *next = &beam->levels[(beam->depth + 1) % 2];
    size_t width = width_for(beam, moves_left, beam->node_ns);
    size_t affordable = (size_t)((double)(beam->history_bytes - beam->history_ends[beam->depth]) /
                                 (moves_left + 20));
    if (width > affordable) width = affordable + 1;
    size_t chosen = choose(level, width < beam->capacity ? width : beam->capacity);
    size_t count = drop_seen(beam, level->candidates, chosen);
    if (!record(beam, level->candidates, count)) return false;
    clear(next);
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t before = next->candidate_count;
        level_grow(&beam->guide, beam->request->cpu, level, level->candidates + first,
                   count - first < BLOCK ? count - first : BLOCK, next);
        if (pace_poll(beam->request->pace, next->candidate_count - before)) return false;
    }
    if (2 * chosen >= width || chosen == beam->capacity)
        beam->node_ns +=
            ((double)(clock_now_ns() - start_ns) / (double)(chosen + 1) - beam->node_ns) / 8;
    beam->depth++;
    return true;
}

/* Shares out one block of memory, or only measures it when `memory` is NULL. */
static size_t lay_out(struct beam *beam, char *memory, double moves) {
    size_t slots = 1024;
    while (slots < SEEN_PER_NODE * beam->capacity / 2) slots *= 2;
    size_t node_bytes = beam->capacity * beam->guide.node_bytes;
    size_t candidate_bytes =
        (beam->capacity + 4) * (size_t)beam->most_moves * sizeof(struct candidate);
    beam->seen_mask = slots - 1;
    beam->history_bytes = (size_t)((double)beam->capacity * (moves * 1.2 + 40));
    size_t seen_at = 2 * (node_bytes + candidate_bytes);
    size_t history_at = seen_at + slots * sizeof *beam->seen;
    for (int i = 0; memory && i < 2; i++) {
        beam->levels[i].nodes = memory + i * node_bytes;
        beam->levels[i].candidates = (void *)(memory + 2 * node_bytes + i * candidate_bytes);
        beam->seen = (void *)(memory + seen_at);
        beam->history = (uint8_t *)memory + history_at;
    }
    return history_at + beam->history_bytes;
}

static void run(struct beam *beam, struct path *path) {
    const struct board *board = beam->request->board;
    struct pace *pace = beam->request->pace;
    double moves = (double)board_scatter(board, NULL) * 1.4 + 10;
    int longer = board->width > board->height ? board->width : board->height;
    beam->most_moves = beam->guide.is_multi && longer > 4 ? longer - 1 : 3;
    beam->capacity = width_for(beam, moves * (beam->guide.is_multi ? 0.6 : 1), FASTEST_NODE_NS);
    while (beam->capacity > MIN_WIDTH && lay_out(beam, NULL, moves) > pace->memory_bytes)
        beam->capacity -= beam->capacity / 16 + 1;
    size_t bytes = lay_out(beam, NULL, moves);
    char *memory = pages_allocate(bytes);
    pace->out_of_memory |= !memory;
    if (!memory) return;
    lay_out(beam, memory, moves);
    struct level *first = beam->levels;
    clear(first);
    guide_place(&beam->guide, board, level_node(&beam->guide, first, 0));
    level_start(&beam->guide, first);
    while (!take_stock(beam, &moves) && deepen_beam(beam, moves)) continue;
    if (!pace->is_stopped) write_best(beam, path);
    pages_free(memory, bytes);
}

void beam_search(const struct beam_request *request, struct path *path) {
    struct beam *beam = calloc(1, sizeof *beam);
    int16_t *own_scores = NULL;
    if (beam && guide_init(&beam->guide, request, &own_scores)) {
        beam->request = request;
        beam->node_ns = FIRST_NODE_NS;
        beam->best.candidate.score = INT32_MAX;
        run(beam, path);
    } else {
        request->pace->out_of_memory = true;
    }
    free(own_scores);
    free(beam);
}
