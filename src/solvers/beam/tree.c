#include "solvers/beam/tree.h"

#include <string.h>

/* Room for moves: for each leaf, and besides for a few long branches. */
enum { MOVES_PER_LEAF = 10, EXTRA_MOVES = 32 * TREE_MAX_SPAN };

static size_t move_room(size_t capacity) {
    return MOVES_PER_LEAF * capacity + EXTRA_MOVES;
}

static size_t coding_bytes(size_t capacity) {
    return capacity + move_room(capacity) + MOVE_BLOCK;
}

size_t tree_bytes(size_t capacity) {
    return (capacity + 1) * sizeof(struct beam_node) +
           tree_chunks(capacity) * sizeof(struct chunk) + 2 * coding_bytes(capacity);
}

void tree_start(struct tree *tree, void *memory, size_t capacity, struct beam_node root) {
    *tree = (struct tree){.leaves = memory, .leaf_count = 1, .move_room = move_room(capacity)};
    tree->leaves[0] = root;
    tree->chunks = (void *)(tree->leaves + capacity + 1);
    uint8_t *bytes = (void *)(tree->chunks + tree_chunks(capacity));
    tree->coding = (struct coding){bytes, bytes + capacity};
    bytes += coding_bytes(capacity);
    tree->spare = (struct coding){bytes, bytes + capacity};
}

/* Each new leaf adds one move to the tree, whatever else dies; and a lone leaf needs no room. */
size_t tree_room(const struct tree *tree) {
    size_t used = tree->move_count + tree->depth - tree->trunk;
    return used < tree->move_room ? tree->move_room - used : 1;
}

static inline void copy_moves(uint8_t *to, const uint8_t *from, size_t count) {
    memcpy(to, from, MOVE_BLOCK);
    for (size_t done = MOVE_BLOCK; done < count; done += MOVE_BLOCK)
        memcpy(to + done, from + done, MOVE_BLOCK);
}

static size_t parent_of(const struct beam_node *node) {
    return node->origin >> MOVE_BITS;
}

static size_t find_leader(const struct beam_node *nodes, size_t count) {
    size_t leader = 0;
    int32_t lowest = nodes[0].rank;
    for (size_t i = 1; i < count; i++)
        if (nodes[i].rank < lowest) lowest = nodes[leader = i].rank;
    return leader;
}

/* Of the branches that part at the fork, keeps the new nodes of the one that has the best. Returns
 * their number. */
static size_t cut_at_fork(struct tree *tree, size_t count) {
    size_t span = tree->depth - tree->fork;
    size_t first = parent_of(&tree->leaves[find_leader(tree->leaves, count)]);
    size_t end = first + 1;
    while (first > 0 && tree->coding.backs[first] < span) first--;
    while (end < tree->leaf_count && tree->coding.backs[end] < span) end++;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (parent_of(&tree->leaves[i]) >= first && parent_of(&tree->leaves[i]) < end)
            tree->leaves[kept++] = tree->leaves[i];
    return kept;
}

/* A cursor decodes the old leaves in turn. Two new leaves part where their parents do, which is the
 * farthest that the cursor went back between them. */
bool tree_grow(struct tree *tree, size_t count) {
    if (tree->depth - tree->fork + 1 >= TREE_MAX_SPAN) count = cut_at_fork(tree, count);
    tree->route.count = tree->depth;
    if (!path_reserve(&tree->route, 1 + MOVE_BLOCK)) return false;
    uint8_t *tip = tree->route.steps + tree->depth;
    copy_moves(tree->route.steps + tree->trunk, tree->chunks[0].head.moves,
               tree->depth - tree->trunk);
    const struct coding old = tree->coding;
    const struct coding fresh = tree->spare;
    const struct beam_node *leaves = tree->leaves;
    const uint8_t *read = old.moves;
    uint8_t *write = fresh.moves;
    size_t leader = find_leader(leaves, count);
    size_t span = tree->depth - tree->fork;
    size_t farthest = 0;
    for (size_t i = 0, cursor = 0; i < count; i++) {
        size_t back = 0;
        while (cursor < parent_of(&leaves[i])) {
            size_t length = old.backs[++cursor];
            copy_moves(tip - length, read, length);
            read += length;
            back = length > back ? length : back;
        }
        uint8_t move = (uint8_t)leaves[i].origin;
        if (i > 0) {
            copy_moves(write, tip - back, back);
            write[back] = move;
            write += back + 1;
            fresh.backs[i] = (uint8_t)(back + 1);
            farthest = back + 1 > farthest ? back + 1 : farthest;
        }
        if (i % CHUNK_LEAVES == 0) {
            struct chunk *chunk = &tree->chunks[i / CHUNK_LEAVES];
            chunk->second_moves = (size_t)(write - fresh.moves);
            copy_moves(chunk->head.moves, tip - span, span);
            chunk->head.moves[span] = move;
        }
        if (i == leader) {
            copy_moves(tree->leader.moves, tip - span, span);
            tree->leader.moves[span] = move;
        }
    }
    tree->coding = fresh;
    tree->spare = old;
    tree->leader_score = leaves[leader].score;
    tree->leaf_count = count;
    tree->move_count = (size_t)(write - fresh.moves);
    tree->trunk = tree->fork;
    tree->fork = ++tree->depth - farthest;
    return true;
}
