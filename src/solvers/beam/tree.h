/* A beam's boards, as the tree of moves that leads to them. No board is stored: a walker takes one
 * board from leaf to leaf, so a leaf costs the same on any size of board.
 *
 * All leaves have one depth, and are listed from left to right. Each is front-coded against the one
 * before: go back so many moves, and then make as many others. That is about six.
 *
 *     trunk    heads      leaf   back   moves
 *     a b c ── d ─ e ─ f    0    (the chunk's head: d e f)
 *              │   └── g    1     1     g
 *              └── h ─ i    2     2     h i
 *
 * Threads take chunks of leaves. A chunk's first leaf is also written in full, from the trunk on.
 */
#ifndef TAQUIN_SOLVERS_BEAM_TREE_H
#define TAQUIN_SOLVERS_BEAM_TREE_H

#include "core/board.h"
#include "core/path.h"

/* A move is its step, plus STEP_COUNT for each further step of a slide. */
enum { MOVE_BITS = 8 };
/* The most moves from the trunk to a leaf. Older branches are cut off. */
enum { TREE_MAX_SPAN = 255 };
enum { CHUNK_LEAVES = 128, TREE_MAX_LEAVES = 1 << 22 };
/* Moves are copied in blocks of this size, so every array of them has as much room to spare. */
enum { MOVE_BLOCK = 16 };

/* A board one move beyond a leaf; and once it is chosen, a leaf. */
struct beam_node {
    uint32_t hash;
    int32_t score;
    int32_t rank;    /* by which it is chosen: the score, with what counts for this layer alone */
    uint32_t origin; /* the parent's number, above the move */
};

/* The moves from the trunk to one leaf. */
struct branch {
    uint8_t moves[TREE_MAX_SPAN + 1 + MOVE_BLOCK];
};

struct chunk {
    size_t second_moves; /* where the moves of its second leaf begin */
    struct branch head;
};

struct coding {
    uint8_t *backs, *moves;
};

struct tree {
    struct path route; /* of moves: the trunk, and then scratch */
    size_t trunk, depth;
    size_t fork; /* the depth to which all leaves agree: the next trunk */
    struct beam_node *leaves;
    size_t leaf_count, move_count, move_room;
    struct coding coding, spare;
    struct chunk *chunks;
    struct branch leader; /* of the leaf that ranks best */
    int32_t leader_score;
};

static inline size_t tree_chunks(size_t leaves) {
    return (leaves + CHUNK_LEAVES - 1) / CHUNK_LEAVES;
}

/* The memory for up to `capacity` leaves. */
size_t tree_bytes(size_t capacity);
/* Starts from one leaf, in zeroed memory. Release `route` afterwards. */
void tree_start(struct tree *tree, void *memory, size_t capacity, struct beam_node root);

/* The most leaves that the next layer has room for, beside the capacity. It is at least 1. */
size_t tree_room(const struct tree *tree);

/* Adds a layer. The caller has put its `count` nodes in `leaves`, in the order of their parents.
 * False when out of memory. */
bool tree_grow(struct tree *tree, size_t count);

#endif
