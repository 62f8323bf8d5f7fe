/* Cutting a search tree into units, at a frontier without duplicates.
 *
 * The tree is expanded breadth first, and so in the order of tree.h. A path to a board that was met
 * before is dropped: it is no start of the earliest solution. A node is expanded while it is heavy,
 * and its weight is the size of its subtree under a low bound. Weights only even the parts out;
 * the units cover the earliest solution whatever they are. */
#include "core/array.h"
#include "core/random.h"
#include "division/tree.h"

#include <math.h>
#include <stdlib.h>
#include <xxhash.h>

/* Units for each part: as many as have UNIT_SECONDS of work each, within these limits. */
enum { LEAST_UNITS_A_PART = 128, MOST_UNITS_A_PART = 512, MOST_UNITS = 1 << 18 };
#define UNIT_SECONDS 0.002
/* The bound for the weights is the lowest under which a unit has so many nodes, on average. A
 * longer proof can afford more, in proportion to its units' time. */
enum { LEAST_MEAN_WEIGHT = 40, MOST_MEAN_WEIGHT = 400 };
/* A node is heavy from so many times the mean weight that is aimed at. There are then about as many
 * units as were wanted, and there may be so many times more. */
enum { HEAVY_TIMES = 3, SPARE_UNITS_TIMES = 2 };
#define LONGEST_CUT_NS (30000 * NS_PER_MS)
enum { NO_BOUND = -1 };

struct frontier_node {
    uint32_t parent;
    struct move move;
    bool is_expanded;
    int32_t f; /* g + h */
    uint32_t weight;
    uint64_t hash; /* of its board */
};

struct frontier {
    struct explorer explorer;
    struct board other; /* for comparing two boards */
    struct path path;
    int64_t weighing_bound, last_bound;
    struct frontier_node *nodes; /* the root first */
    size_t count, capacity, leaves;
    uint32_t *slots; /* the nodes but the root, by their hashes; open addressing, and 0 is empty */
    size_t slot_mask;
    bool lacks_memory;
};

/* The node's path, which lasts until the next call. */
static taquin_path path_of(struct frontier *frontier, uint32_t index) {
    struct path *path = &frontier->path;
    path->count = 0;
    /* Going up gives the way back to the root. */
    for (; index > 0; index = frontier->nodes[index].parent) {
        struct move move = frontier->nodes[index].move;
        move.step = (uint8_t)step_opposite(move.step);
        frontier->lacks_memory |= !path_add_move(path, move);
    }
    if (frontier->lacks_memory) path->count = 0;
    steps_reverse(path->steps, path->count);
    return path_view(path);
}

static size_t board_bytes(const struct board *board) {
    return (size_t)board_cells(board) * sizeof *board->tiles;
}

/* Whether a node has the explorer's board. */
static bool has_same_board(struct frontier *frontier, uint32_t index) {
    const struct board *root = &frontier->explorer.tree->root;
    struct board *other = &frontier->other;
    memcpy(other->tiles, root->tiles, board_bytes(root));
    other->blank = root->blank;
    taquin_path path = path_of(frontier, index);
    board_replay(other, path.steps, path.count);
    return memcmp(other->tiles, frontier->explorer.board.tiles, board_bytes(root)) == 0;
}

/* Where a node with the explorer's board is, or else the empty slot for it. */
static uint32_t *find_slot(struct frontier *frontier, uint64_t hash) {
    for (size_t place = hash & frontier->slot_mask;; place = (place + 1) & frontier->slot_mask) {
        uint32_t index = frontier->slots[place];
        if (index == 0 || (frontier->nodes[index].hash == hash && has_same_board(frontier, index)))
            return &frontier->slots[place];
    }
}

static void weigh(struct frontier *frontier, uint32_t index) {
    struct explorer *explorer = &frontier->explorer;
    explorer->subtree.lead_in = path_of(frontier, index);
    uint64_t before = explorer->budget.nodes;
    explorer_open_proof(explorer);
    frontier->nodes[index].f = (int32_t)(explorer->depth + explorer->proof.lower_bound);
    int64_t left = frontier->weighing_bound - explorer->depth;
    proof_skip_to(&explorer->proof, left);
    proof_step(&explorer->proof, left);
    frontier->lacks_memory |= explorer->proof.state == PROOF_OUT_OF_MEMORY;
    /* A solution must not pass by an expanded node: one that ends there would be in no unit. */
    bool is_goal = explorer->proof.state == PROOF_FOUND;
    frontier->nodes[index].weight = is_goal ? 0 : (uint32_t)(explorer->budget.nodes - before + 1);
    proof_close(&explorer->proof);
}

/* Adds a child, unless its board has been met, or its f rules out every solution that matters. */
static void add_child(struct frontier *frontier, uint32_t parent, struct move move) {
    frontier->lacks_memory |=
        !ARRAY_RESERVE(frontier->nodes, frontier->capacity, frontier->count + 1);
    if (frontier->lacks_memory) return;
    uint32_t index = (uint32_t)frontier->count;
    struct frontier_node *node = &frontier->nodes[index];
    *node = (struct frontier_node){.parent = parent, .move = move};
    const struct board *board = &frontier->explorer.board;
    explorer_go_to(&frontier->explorer, path_of(frontier, index));
    node->hash = XXH3_64bits(board->tiles, board_bytes(board));
    uint32_t *slot = find_slot(frontier, node->hash);
    if (*slot) return;
    weigh(frontier, index);
    if (node->f > frontier->last_bound) return;
    *slot = index;
    frontier->count++;
    frontier->leaves++;
}

static void expand(struct frontier *frontier, uint32_t index) {
    struct move moves[MAX_CHILDREN_OF_NODE];
    size_t count = tree_moves(frontier->explorer.tree, path_of(frontier, index), moves);
    frontier->nodes[index].is_expanded = true;
    frontier->leaves--;
    for (size_t i = 0; i < count; i++) add_child(frontier, index, moves[i]);
}

/* Chooses the bound for the weights, and returns the root's weight. The counts of the whole only
 * tell where to start, since its heuristic has been tuned since. */
static uint64_t weigh_root(struct frontier *frontier, const struct proof_part *whole,
                           size_t wanted) {
    double affordable = LEAST_MEAN_WEIGHT * part_seconds_left(whole, whole, 1) / UNIT_SECONDS;
    uint64_t enough = (uint64_t)fmin(fmax(affordable, LEAST_MEAN_WEIGHT * (double)wanted),
                                     MOST_MEAN_WEIGHT * (double)wanted);
    frontier->weighing_bound = NO_BOUND;
    for (const struct bound_nodes *count = whole->counts;
         count < whole->counts + whole->count_total && count->nodes <= enough; count++)
        frontier->weighing_bound = count->bound;
    frontier->nodes[0] = (struct frontier_node){0};
    frontier->count = frontier->leaves = 1;
    for (;; frontier->weighing_bound += whole->stride) {
        weigh(frontier, 0);
        bool is_last = frontier->weighing_bound == NO_BOUND ||
                       frontier->weighing_bound + whole->stride >= whole->bound;
        if (is_last || frontier->nodes[0].weight >= enough) return frontier->nodes[0].weight;
    }
}

static void grow(struct frontier *frontier, const struct proof_part *whole, size_t wanted) {
    uint64_t total = weigh_root(frontier, whole, wanted);
    /* With too few nodes to weigh by, all count as heavy, and the frontier has one depth. */
    uint64_t heavy = HEAVY_TIMES * total / wanted + 1;
    size_t most = heavy > 1 ? SPARE_UNITS_TIMES * wanted : wanted;
    for (uint32_t index = 0; index < frontier->count && frontier->leaves < most; index++) {
        bool has_room = frontier->count + MAX_CHILDREN_OF_NODE < frontier->slot_mask / 2;
        if (!has_room || frontier->lacks_memory || budget_poll(&frontier->explorer.budget, 0))
            break;
        if (frontier->nodes[index].weight >= heavy) expand(frontier, index);
    }
}

/* ---- Dealing --------------------------------------------------------------------------------- */

/* The units that promise the most work come first. */
static int compare_units(const void *first, const void *second, void *nodes) {
    const struct frontier_node *one = (struct frontier_node *)nodes + *(const uint32_t *)first;
    const struct frontier_node *other = (struct frontier_node *)nodes + *(const uint32_t *)second;
    if (one->weight != other->weight) return one->weight > other->weight ? -1 : 1;
    if (one->f != other->f) return one->f < other->f ? -1 : 1;
    return (one->hash > other->hash) - (one->hash < other->hash);
}

/* Deals the units like cards, back and forth, from the heaviest on. Each part's units are then
 * shuffled, so that its share of finished units tells its share of the work. */
static void deal(struct frontier *frontier, uint32_t *units, size_t part_count,
                 struct text_sink out) {
    size_t count = 0;
    for (uint32_t index = 0; index < frontier->count; index++)
        if (!frontier->nodes[index].is_expanded) units[count++] = index;
    qsort_r(units, count, sizeof *units, compare_units, frontier->nodes);
    uint32_t *hand = units + count;
    uint64_t random = 0;
    for (size_t part = 0; part < part_count; part++) {
        uint32_t held = 0;
        for (size_t round = 0; round * part_count < count; round++) {
            size_t place = round * part_count + (round % 2 ? part_count - 1 - part : part);
            if (place >= count) continue;
            uint32_t other = random_below(&random, held + 1);
            hand[held++] = hand[other];
            hand[other] = units[place];
        }
        put_number(out, held);
        for (uint32_t i = 0; i < held; i++) {
            taquin_path path = path_of(frontier, hand[i]);
            put_steps(out, path.steps, path.count);
        }
        frontier->lacks_memory |= !sink_put(out, "\n", 1);
    }
}

static size_t units_wanted(const struct proof_part *whole, size_t part_count) {
    double each = part_seconds_left(whole, whole, 1) / UNIT_SECONDS / (double)part_count;
    each = fmin(fmax(each, LEAST_UNITS_A_PART), MOST_UNITS_A_PART);
    return (size_t)fmin(each * (double)part_count, MOST_UNITS);
}

enum division_outcome division_cut(const struct proof_question *question,
                                   const taquin_budget *budget, size_t part_count,
                                   struct proof_part *whole, struct text_sink out) {
    struct budget spent;
    budget_start(&spent, budget, TAQUIN_UNLIMITED);
    budget_narrow(&spent, LONGEST_CUT_NS);
    size_t wanted = units_wanted(whole, part_count);
    /* Twice as many nodes as units, with room to spare. */
    size_t slots = 4 * (size_t)MAX_CHILDREN_OF_NODE;
    slots = (size_t)1 << (int)ceil(log2((double)(slots + 8 * wanted * SPARE_UNITS_TIMES)));
    struct frontier frontier = {.last_bound = part_last_bound(whole),
                                .slots = calloc(slots, sizeof(uint32_t)),
                                .slot_mask = slots - 1};
    struct tree tree;
    bool has_tree = tree_open(&tree, question, whole);
    frontier.lacks_memory = !has_tree || !explorer_open(&frontier.explorer, &tree, &spent) ||
                            !frontier.slots || !board_copy(&frontier.other, &tree.root) ||
                            !ARRAY_RESERVE(frontier.nodes, frontier.capacity, 1);
    if (!frontier.lacks_memory && !part_is_complete(whole)) grow(&frontier, whole, wanted);
    /* The slots are no longer needed, and have room for two lists of all nodes. */
    if (!frontier.lacks_memory) deal(&frontier, frontier.slots, part_count, out);
    whole->unit_count = frontier.leaves;
    whole->other_nodes += frontier.explorer.budget.nodes;
    whole->elapsed_us += (int64_t)(1000 * budget_elapsed_ms(&spent));
    bool is_stopped = budget_was_interrupted(&frontier.explorer.budget);
    if (has_tree) explorer_close(&frontier.explorer);
    tree_close(&tree);
    board_free(&frontier.other);
    path_free(&frontier.path);
    free(frontier.nodes);
    free(frontier.slots);
    if (frontier.lacks_memory) return DIVISION_OUT_OF_MEMORY;
    return is_stopped ? DIVISION_STOPPED : DIVISION_DONE;
}
