/* The inner loop of the search with pattern tables: it expands a batch of boards at a time, so that
 * their table reads overlap. */
#ifndef TAQUIN_SOLVERS_OPTIMAL_KERNEL_H
#define TAQUIN_SOLVERS_OPTIMAL_KERNEL_H

#include "core/cpu.h"
#include "solvers/optimal/deepen.h"
#include "solvers/optimal/views.h"
#include "solvers/optimal/visited.h"

enum { MAX_PARTS = MAX_VIEWS * LAYOUT_MAX_PATTERNS, TRAIL_WORDS = 5 };
enum { KERNEL_BATCH = 32, KERNEL_MAX_CHILDREN = 6 * KERNEL_BATCH };
/* Up to here a board fits one word, four bits a cell. */
enum { PACKED_MAX_CELLS = 16 };
/* What a node may follow: a step, or one of these at the root. */
enum { AFTER_NOTHING = STEP_COUNT, AFTER_SYMMETRY, AFTER_COUNT };

/* A part is one pattern in one view. Those of view v are numbered from v * parts_per_view.
 *
 * A kernel that `extracts` keeps no placements. It has each view's board in a word, where the blank
 * is 0, the second pattern's tiles are 1 to 7 and the first's 8 to 15, and picks a placement out of
 * that with two instructions. Other kernels have the board in packed[0], to know it by. */
struct node {
    uint64_t packed[MAX_VIEWS];
    uint8_t distances[MAX_PARTS];
    uint8_t blank, depth, after;
    bool is_tight; /* it or an ancestor has waited */
    uint64_t trail[TRAIL_WORDS];
    struct placement parts[MAX_PARTS];
};

/* The moves that may follow another from one cell. */
struct moves {
    uint16_t codes[8]; /* a step, plus STEP_COUNT times the blank's target */
    uint32_t count;
};

/* Of each node, a pile holds only as much as its kernel uses. */
struct pile {
    char *bytes;
    size_t count, capacity;
};

/* No 4x4 solution reaches the trail's last word. */
static inline size_t node_bytes(bool extracts, int parts_per_view) {
    if (extracts) return offsetof(struct node, trail[TRAIL_WORDS - 1]);
    return offsetof(struct node, parts) +
           MAX_VIEWS * (size_t)parts_per_view * sizeof(struct placement);
}

static inline struct node *pile_node(const struct pile *pile, size_t node_size, size_t index) {
    return (struct node *)(pile->bytes + index * node_size);
}

/* A node that has just used up the bound's last slack waits, while the lane has other work. Then
 * the nearest to the goal go first: they are the cheapest to explore and the likeliest to succeed.
 */
struct lane {
    _Alignas(64) struct pile stack; /* after LANE_FOUND, its first node is the goal */
    struct pile waiting;
    uint64_t looks, repeats; /* at the visited boards, and those that found one */
};

struct kernel {
    taquin_metric metric;
    bool extracts;
    int view_count, parts_per_view; /* 2 or 4, padded with parts that hold no tile */
    struct view views[MAX_VIEWS];
    struct pattern patterns[MAX_PARTS];
    int offsets[STEP_COUNT];
    struct moves moves[SPACE_MAX_CELLS][AFTER_COUNT];
    uint64_t packed_goal;
    int bound;
    struct visited visited;
    int visited_min_slack; /* of the nodes that are recorded, over both views */
};

/* A trail holds each move's step in the single-tile metric, and its target in the other. */
static inline uint32_t trail_bits(taquin_metric metric) {
    return metric == TAQUIN_METRIC_MULTI ? 4 : 2;
}

/* Makes room for `count` nodes. False when out of memory. */
bool pile_reserve(struct pile *pile, size_t node_size, size_t count);

/* As an explorer's `run`. Every level gives the same results. */
enum lane_state kernel_run(const struct kernel *kernel, enum cpu_level level, struct lane *lane,
                           uint64_t *nodes);

#endif
