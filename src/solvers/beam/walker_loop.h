/* The walker of walker.h. The file that includes this has defined LANES, and WALKER as the name of
 * its kernel. `has_network`, `has_pairs` and `is_multi` are constants wherever these functions are
 * compiled. */
#ifndef TAQUIN_SOLVERS_BEAM_WALKER_LOOP_H
#define TAQUIN_SOLVERS_BEAM_WALKER_LOOP_H

#include "solvers/beam/local_change.h"
#include "solvers/beam/nnue_lanes.h"
#include "solvers/beam/walker.h"

#include <stdlib.h>

/* A walker's hot state, in locals that no store to the board can be taken to change. */
struct walk {
    const struct evaluator *eval;
    struct walker *walker;
    struct nnue nnue;
    bool has_network, has_pairs, has_twins, is_multi;
    int blank;
    size_t depth;
    uint32_t blank_codes;
};

LANES_INLINE struct walk walk_begin(const struct evaluator *eval, struct walker *walker,
                                    bool has_network, bool has_pairs, bool is_multi) {
    return (struct walk){
        .eval = eval,
        .walker = walker,
        .nnue = eval->scoring.nnue,
        .has_network = has_network,
        .has_pairs = has_pairs,
        .has_twins = has_pairs && eval->has_twins,
        .is_multi = is_multi,
        .blank = walker->blank,
        .depth = walker->depth,
        .blank_codes =
            has_network ? nnue_codes(&eval->scoring.nnue, eval->scoring.nnue.cells - 1, 0) : 0};
}

LANES_INLINE void walk_end(const struct walk *walk) {
    walk->walker->blank = walk->blank;
    walk->walker->depth = walk->depth;
}

LANES_INLINE void mark_blank(struct walk *walk) {
    if (walk->has_network)
        walk->walker->codes[walk->blank] = walk->blank_codes;
    else
        walk->walker->tiles[walk->blank].local = BLANK_TILE;
}

/* One step of the blank, on the board alone. */
LANES_INLINE void shift(struct walk *walk, int step) {
    /* The tile goes the other way, and its code along that axis changes by one factor. */
    enum { DOWN = sizeof(struct nnue_factor), ACROSS = DOWN << 16 };
    static const int32_t CODE_CHANGES[STEP_COUNT] = {DOWN, -ACROSS, -DOWN, ACROSS};
    struct walker *walker = walk->walker;
    int from = walk->blank + walk->eval->offsets[step];
    walker->tiles[walk->blank] = walker->tiles[from];
    if (walk->has_pairs)
        walker->tiles[walk->blank].local =
            tile_on(walk->eval, walker->tiles[from].local, walk->blank);
    if (walk->has_network)
        walker->codes[walk->blank] = walker->codes[from] + (uint32_t)CODE_CHANGES[step];
    walk->blank = from;
}

/* A step that also takes the accumulator `before` to `after`, and lets twins trade their homes.
 * Returns what that trade has changed in the score. */
LANES_INLINE int32_t advance(struct walk *walk, int step, const struct nnue_units *before,
                             struct nnue_units *after) {
    struct walker *walker = walk->walker;
    int to = walk->blank;
    shift(walk, step);
    if (walk->has_network)
        nnue_move(&walk->nnue, before, after, (int)walker->tiles[to].number, walk->blank, to);
    if (!walk->has_twins) return 0;
    mark_blank(walk);
    return twins_arrive(walk->eval, &walker->twins, &walker->tiles->local, to);
}

/* Undoes that step. */
LANES_INLINE void retreat(struct walk *walk, int step) {
    if (walk->has_twins)
        twins_leave(walk->eval, &walk->walker->twins, &walk->walker->tiles->local,
                    walk->blank - walk->eval->offsets[step], walk->blank);
    shift(walk, step_opposite(step));
}

LANES_INLINE void make(struct walk *walk, int move) {
    struct walker *walker = walk->walker;
    struct nnue_units *after = &walker->accumulators[(walk->depth + 1) % TRAIL];
    advance(walk, move % STEP_COUNT, &walker->accumulators[walk->depth % TRAIL], after);
    for (int more = walk->is_multi ? move / STEP_COUNT : 0; more > 0; more--)
        advance(walk, move % STEP_COUNT, after, after);
    walker->trail[walk->depth++ % TRAIL] = (uint8_t)move;
}

LANES_INLINE void unmake(struct walk *walk) {
    int move = walk->walker->trail[--walk->depth % TRAIL];
    for (int more = walk->is_multi ? move / STEP_COUNT : 0; more >= 0; more--)
        retreat(walk, move % STEP_COUNT);
}

/* It may have stood for many layers on a branch that has died since. */
LANES_INLINE void follow(struct walk *walk, const struct tree *tree, const struct branch *branch) {
    const uint8_t *trail = walk->walker->trail;
    size_t shared = walk->walker->trunk;
    size_t trunk_end = tree->trunk < walk->depth ? tree->trunk : walk->depth;
    while (shared < trunk_end && trail[shared % TRAIL] == tree->route.steps[shared]) shared++;
    if (shared == tree->trunk)
        while (shared < walk->depth && trail[shared % TRAIL] == branch->moves[shared - tree->trunk])
            shared++;
    while (walk->depth > shared) unmake(walk);
    while (walk->depth < tree->trunk) make(walk, tree->route.steps[walk->depth]);
    while (walk->depth < tree->depth) make(walk, branch->moves[walk->depth - tree->trunk]);
    walk->walker->trunk = tree->trunk;
}

/* Ranks a child whose blank is on `cell`, and adds it to the list. The noise is a function of the
 * hash, so a board ranks the same by every path. */
LANES_INLINE void add_child(const struct walk *walk, const struct ranking *ranking,
                            struct beam_node child, int cell, struct child_list *list) {
    child.rank = child.score +
                 (int32_t)((child.hash ^ ranking->noise) * 0x9e3779b1U >> 16 & ranking->noise_mask);
    if (!walk->has_network) child.rank += ranking->potential[cell];
    if (!walk->has_network && !walk->has_pairs) {
        const uint8_t *place = walk->eval->grid[cell].place;
        int way = abs(place[0] - ranking->repeller[0]) + abs(place[1] - ranking->repeller[1]);
        child.rank -= ranking->repulsion * (way > REPELLER_RADIUS ? way : REPELLER_RADIUS);
    }
    list->children[list->count++] = child;
    list->lowest = child.rank < list->lowest ? child.rank : list->lowest;
    list->highest = child.rank > list->highest ? child.rank : list->highest;
    list->has_goal = child.hash == 0 && ranking->is_goal_near;
}

/* Lists the moves of one step or more, up to `reach`, that the walker can make from a leaf. `child`
 * comes in as that leaf, with the origin of the first. `output` is its accumulator's. */
LANES_INLINE void list_slides(struct walk *walk, const struct ranking *ranking,
                              struct beam_node child, tally output, int step,
                              struct child_list *list) {
    const struct evaluator *eval = walk->eval;
    struct walker *walker = walk->walker;
    const struct nnue_units *accumulator = &walker->accumulators[walk->depth % TRAIL];
    struct nnue_units midway; /* within a slide */
    int reach = walk->is_multi ? eval->grid[walk->blank].reach[step] : 1;
    int made = 0;
    for (;; child.origin += STEP_COUNT, made++) {
        int to = walk->blank;
        int from = to + eval->offsets[step];
        union grid_tile tile = walker->tiles[from];
        mark_blank(walk);
        child.hash += evaluator_hash(walk->has_network ? tile.number : local_tile_name(tile.local),
                                     eval->grid[to].key - eval->grid[from].key);
        child.score += walk->has_network ? nnue_change(&walk->nnue, walker->codes, accumulator,
                                                       output, step % 2, (int)tile.number, from, to)
                                         : local_change(eval, walk->has_pairs,
                                                        &walker->tiles->local, step % 2, from, to);
        /* Only twins need the step to be made before its score is known. */
        if (walk->has_twins) child.score += advance(walk, step, NULL, NULL);
        add_child(walk, ranking, child, from, list);
        if (made + 1 == reach || list->has_goal) break;
        if (!walk->has_twins) advance(walk, step, accumulator, &midway);
        accumulator = &midway;
        if (walk->has_network) output = nnue_output(&midway);
    }
    for (made += walk->has_twins; made > 0; made--) retreat(walk, step);
}

/* Lists the moves from the leaf at which the walker stands. */
LANES_INLINE void list_children(struct walk *walk, const struct ranking *ranking,
                                struct beam_node leaf, uint32_t number, struct child_list *list) {
    int last = (int)(leaf.origin % STEP_COUNT);
    unsigned barred =
        walk->depth ? 1U << step_opposite(last) | (unsigned)walk->is_multi << last : 0;
    tally output = {0};
    if (walk->has_network) output = nnue_output(&walk->walker->accumulators[walk->depth % TRAIL]);
    leaf.score -= ranking->rise;
    for (unsigned steps = walk->eval->grid[walk->blank].open_steps & ~barred;
         steps && !list->has_goal; steps &= steps - 1) {
        int step = __builtin_ctz(steps);
        leaf.origin = number << MOVE_BITS | (uint32_t)step;
        list_slides(walk, ranking, leaf, output, step, list);
    }
}

LANES_INLINE struct child_list expand_as(struct walk walk, const struct tree *tree, size_t chunk,
                                         struct ranking ranking, struct beam_node *children) {
    size_t first = chunk * CHUNK_LEAVES;
    size_t end = first + CHUNK_LEAVES < tree->leaf_count ? first + CHUNK_LEAVES : tree->leaf_count;
    const uint8_t *moves = tree->coding.moves + tree->chunks[chunk].second_moves;
    const uint8_t *backs = tree->coding.backs;
    const struct beam_node *leaves = tree->leaves;
    struct child_list list = {.children = children, .lowest = INT32_MAX, .highest = INT32_MIN};
    follow(&walk, tree, &tree->chunks[chunk].head);
    for (size_t leaf = first;;) {
        list_children(&walk, &ranking, leaves[leaf], (uint32_t)leaf, &list);
        if (++leaf == end || list.has_goal) break;
        int back = backs[leaf];
        for (int left = back; left > 0; left--) unmake(&walk);
        for (int left = back; left > 0; left--) make(&walk, *moves++);
    }
    walk_end(&walk);
    return list;
}

LANES_INLINE struct child_list expand_in(bool is_multi, const struct evaluator *eval,
                                         struct walker *walker, const struct tree *tree,
                                         size_t chunk, const struct ranking *ranking,
                                         struct beam_node *children) {
    if (eval->scoring.nnue.side)
        return expand_as(walk_begin(eval, walker, true, false, is_multi), tree, chunk, *ranking,
                         children);
    if (eval->scoring.pairs)
        return expand_as(walk_begin(eval, walker, false, true, is_multi), tree, chunk, *ranking,
                         children);
    return expand_as(walk_begin(eval, walker, false, false, is_multi), tree, chunk, *ranking,
                     children);
}

LANES_TARGET static void expand(const struct evaluator *eval, struct walker *walker,
                                const struct tree *tree, size_t chunk,
                                const struct ranking *ranking, struct child_list *list) {
    *list = eval->is_multi ? expand_in(true, eval, walker, tree, chunk, ranking, list->children)
                           : expand_in(false, eval, walker, tree, chunk, ranking, list->children);
}

LANES_TARGET static void go(const struct evaluator *eval, struct walker *walker,
                            const struct tree *tree, const struct branch *branch) {
    struct walk walk =
        walk_begin(eval, walker, eval->scoring.nnue.side > 0, eval->scoring.pairs, eval->is_multi);
    follow(&walk, tree, branch);
    mark_blank(&walk);
    walk_end(&walk);
}

LANES_TARGET static int64_t start(const struct evaluator *eval, struct walker *walker) {
    const struct nnue *nnue = &eval->scoring.nnue;
    walker->depth = walker->trunk = 0;
    walker->blank = evaluator_cell(eval, eval->board->blank);
    memcpy(walker->tiles, eval->tiles, (size_t)eval->cells * sizeof *eval->tiles);
    walker->twins.holders = (int *)(walker->tiles + eval->cells);
    walker->twins.steps = 0;
    for (int cell = 0; eval->has_twins && cell < eval->cells; cell++)
        if (eval->tiles[cell].local.home[0] != NO_HOME)
            walker->twins.holders[home_cell(eval, eval->tiles[cell].local)] = cell;
    if (!nnue->side) return 0;
    uint8_t tiles[NNUE_MAX_CELLS];
    for (int cell = 0; cell < nnue->cells; cell++) {
        tiles[cell] = (uint8_t)eval->tiles[cell].number;
        walker->codes[cell] = nnue_codes(nnue, tiles[cell], cell);
    }
    return nnue_weigh_tiles(nnue, tiles, &walker->accumulators[0]) +
           nnue_weigh_pairs(nnue, walker->codes);
}

const struct walker_kernel WALKER = {start, go, expand};

#endif
