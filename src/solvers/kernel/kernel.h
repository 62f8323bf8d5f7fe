/* The inner loop of the search with pattern databases. It expands a batch of nodes at a time, one
 * in each lane of a vector, so that their table reads overlap. It is written once, and compiled for
 * each level of processor. All levels visit the same nodes in the same order. Start at loop.h. */
#ifndef TAQUIN_SOLVERS_KERNEL_KERNEL_H
#define TAQUIN_SOLVERS_KERNEL_KERNEL_H

#include "runtime/cpu.h"
#include "solvers/kernel/nodes.h"
#include "solvers/kernel/transposition.h"
#include "solvers/kernel/worker_state.h"
#include "tables/pdb_set.h"

enum { MAX_BATCH = 128, MAX_CHILDREN = 3 * MAX_BATCH, CHILD_ROOM = MAX_CHILDREN + MAX_LANES };
/* The size of a table that lanes_pick reads. */
enum { PICKS = 8, MAX_TURNS = 5 };

/* The kernel is compiled once for each shape. */
struct shape {
    taquin_metric metric;
    uint32_t patterns; /* in each view: 1 in the multi-tile metric, and else 2 or 4 */
};

/* Where the patterns are in the table. The index is view * patterns + pattern. */
struct pattern_places {
    uint32_t first_words[PICKS], row_words[PICKS]; /* in the image, as 32-bit words */
    uint32_t slots[PICKS];                         /* in the occupancies */
    /* The row and the column of each tile's home on the board, four bits each. */
    uint32_t home_rows[PICKS], home_columns[PICKS];
};

/* What the kernel knows of one iteration of one search. */
struct kernel {
    struct shape shape;
    uint32_t views, bound;
    uint32_t batch;       /* the most parents at once: a multiple of MAX_LANES */
    uint32_t turns;       /* the most children of a node; times `batch`, at most MAX_CHILDREN */
    uint32_t near_h;      /* in the single-tile metric: up to here a node is near the goal */
    bool lets_nodes_wait; /* see struct worker */
    uint32_t board_field; /* in the multi-tile metric */
    uint32_t first_trail, fields;
    const uint32_t *image; /* the table file */
    struct occupancy_table occupancies;
    const uint32_t *automaton;
    uint32_t width, height, all_cells;
    struct pattern_places places;
    /* By 2 * view + step: what the step north or east adds to a cell in that view. */
    uint32_t view_offsets[PICKS];
    uint32_t row_steps[PICKS], column_steps[PICKS]; /* the steps that are legal there, as bits */
    uint32_t goal[BOARD_WORDS];
    struct transpositions transpositions;
    uint32_t transpositions_min_slack; /* of the nodes that are recorded, over all views */
};

/* One thread's part of an iteration.
 *
 * A node whose g + h has just reached the bound waits while the worker has other work. Then those
 * nearest to the goal go first: they are the cheapest to explore, and the likeliest to succeed.
 *
 * A node that is near the goal probably leads there. So it goes on top of the stack, and the next
 * batch is narrow, which saves most of the work beside its last moves. */
struct worker {
    _Alignas(64) const struct kernel *kernel;
    enum worker_state state;
    struct node_stack stack; /* after WORKER_FOUND, its first node is the goal */
    struct node_stack waiting;
    bool is_near_goal;       /* the stack's top nodes are */
    uint32_t waiting_fields; /* how many fields any of those uses */
    uint64_t nodes;          /* generated in the last run */
    uint64_t looks, repeats; /* at the transposition table, and those that found the node */
};

/* The entries of one view that the children of a batch need. */
struct requests {
    /* For each child: */
    _Alignas(64) uint32_t units[CHILD_ROOM]; /* 1 in the byte of the pattern that has moved */
    uint32_t entries[CHILD_ROOM];            /* the stored bits, lowest in the word */
    /* For each request: */
    uint32_t readers[CHILD_ROOM]; /* the child, above its pattern's place */
    /* The entry's word in the image and, modulo 32, its bit. */
    uint32_t words[CHILD_ROOM], bits[CHILD_ROOM];
    uint32_t count;
    uint32_t chunk_ends[MAX_TURNS]; /* the count after each chunk */
};

/* The children of the top nodes of a worker's stack, on their way through the kernel. */
struct batch {
    _Alignas(64) uint32_t children[MAX_FIELDS][CHILD_ROOM];
    struct requests requests[2]; /* for the even views and the odd ones */
    /* For the requests that are being made: */
    uint32_t cells[CHILD_ROOM], orders[CHILD_ROOM], high_keys[CHILD_ROOM], low_keys[CHILD_ROOM];
    /* The children that are looked up in the transposition table, and their hashes. */
    uint32_t recorded[CHILD_ROOM];
    uint64_t hashes[CHILD_ROOM];
    /* The children go through each step in chunks, so that the entries of one chunk arrive while
     * the next is computed. A chunk is one turn, or in a narrow batch all turns. */
    uint32_t chunk_count, chunk_turns;
    uint32_t chunk_ends[MAX_TURNS]; /* among the children that have passed the first view */
    uint32_t parent_count, child_count;
    uint32_t fields; /* up to the last word of the trail that any child reaches */
};

/* Runs workers whose kernels have one shape and one number of views, with a batch of room for each.
 * They take turns, so that the reads of each are under way while the others compute. A worker's
 * nodes do not depend on the others. It returns when a worker's state has changed, or when the
 * first has generated about `nodes`. */
typedef void kernel_function(struct worker *const *workers, struct batch *batches, uint32_t count,
                             uint64_t nodes);

kernel_function kernel_portable, kernel_simd128, kernel_avx2, kernel_avx512;

static inline kernel_function *kernel_at_level(enum cpu_level level) {
    static kernel_function *const KERNELS[CPU_LEVEL_COUNT] = CPU_TWINS(kernel);
    return KERNELS[level];
}

#endif
