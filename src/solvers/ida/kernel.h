/* The inner loop of the search with pattern databases. It expands a batch of nodes at a time, one
 * to a vector lane, so that their table reads overlap. It is written once, in kernel_loop.h, and
 * compiled for each level of processor; all levels visit the same nodes in the same order. */
#ifndef TAQUIN_SOLVERS_IDA_KERNEL_H
#define TAQUIN_SOLVERS_IDA_KERNEL_H

#include "runtime/cpu.h"
#include "solvers/ida/ida.h"
#include "solvers/ida/nodes.h"
#include "solvers/ida/transposition.h"
#include "tables/pdb_set.h"

/* A lookup word says where one pattern of one view lies: its offset in the table's image, in cache
 * lines, above the number of its index's slot. */
enum { LOOKUP_LINE_SHIFT = 5, LINE_WORD_BITS = 4 };
_Static_assert(GATHER_MAX_SLOTS == 1 << LOOKUP_LINE_SHIFT, "a slot's number fills the low bits");

enum { MAX_BATCH = 128 };

/* What the kernel knows. Tables that lanes_pick reads have MAX_LANES words. */
struct kernel {
    taquin_metric metric;
    uint32_t views, patterns; /* in each view: 1 in the multi-tile metric, and else 2 or 4 */
    uint32_t bound, first_trail, fields;
    uint32_t batch;        /* the most parents at once, up to MAX_BATCH */
    const uint32_t *image; /* the table file */
    struct pdb_gather gather;
    const uint32_t *automaton;
    uint32_t all_cells, low_cells, longest_slide;
    uint32_t lookups[MAX_LANES]; /* by view * patterns + pattern */
    /* What a step adds to a cell, modulo 32: by step, and by view with a byte for each step. */
    uint32_t offsets[MAX_LANES], view_offsets[MAX_LANES];
    /* By a slide's length less one, and step: the cells from which the blank has room for it. */
    uint32_t rooms[AUTOMATON_MAX_SIDE][STEP_COUNT];
    uint32_t goal[2]; /* as a node's board */
    struct transpositions transpositions;
    uint32_t transpositions_min_slack; /* of the nodes that are recorded, over all views */
};

/* A node that has just used up the bound's last slack waits, while the worker has other work. Then
 * the nearest to the goal go first: they are the cheapest to explore and the likeliest to succeed.
 */
struct worker {
    _Alignas(64) struct node_stack stack; /* after WORKER_FOUND, its first node is the goal */
    struct node_stack waiting;
    uint64_t looks, repeats; /* at the transposition table, and those that found the node */
};

/* As an engine's `run`. */
typedef enum worker_state kernel_function(const struct kernel *kernel, struct worker *worker,
                                          uint64_t *nodes);

kernel_function kernel_run_portable;
#ifdef CPU_X86
kernel_function kernel_run_avx2, kernel_run_avx512;
#endif

#endif
