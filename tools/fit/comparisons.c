#include "comparisons.h"

#include "core/array.h"
#include "core/random.h"
#include "solvers/beam/beam.h"

#include <math.h>
#include <stdlib.h>

/* The leaves of all layers of one search. A leaf's origin leads to its parent. */
struct history {
    struct beam_node *nodes;
    size_t node_count, node_capacity;
    struct layer {
        size_t first, count;
        size_t winner; /* counted from `first` */
    } * layers;
    size_t layer_count, layer_capacity;
};

static void record_layer(void *context, const struct tree *tree) {
    struct history *history = context;
    size_t first = history->node_count;
    history->node_count += tree->leaf_count;
    if (!ARRAY_RESERVE(history->nodes, history->node_capacity, history->node_count) ||
        !ARRAY_RESERVE(history->layers, history->layer_capacity, history->layer_count + 1))
        abort();
    memcpy(history->nodes + first, tree->leaves, tree->leaf_count * sizeof *tree->leaves);
    history->layers[history->layer_count++] = (struct layer){first, tree->leaf_count, 0};
}

static struct beam_node node_at(const struct history *history, size_t depth, size_t index) {
    return history->nodes[history->layers[depth].first + index];
}

/* Makes the move that has led to a node, or undoes it. */
static void play(struct board *board, struct beam_node node, bool undoes) {
    int move = (uint8_t)node.origin;
    for (int more = move / STEP_COUNT; more >= 0; more--)
        board_step(board, undoes ? step_opposite(move % STEP_COUNT) : move % STEP_COUNT);
}

/* Takes a board from the winner of a layer to another of its leaves, by way of their ancestor. */
static void go_to_leaf(const struct history *history, size_t depth, size_t index,
                       struct board *board) {
    struct beam_node way[TREE_MAX_SPAN + 1];
    size_t count = 0;
    for (; count <= depth && index != history->layers[depth - count].winner; count++) {
        size_t level = depth - count;
        play(board, node_at(history, level, history->layers[level].winner), true);
        way[count] = node_at(history, level, index);
        index = way[count].origin >> MOVE_BITS;
    }
    while (count > 0) play(board, way[--count], false);
}

static void note_layers(const struct lesson_plan *plan, struct history *history,
                        const struct board *start, uint64_t *random) {
    /* The last layer holds only the goal. */
    for (size_t depth = history->layer_count - 1; depth > 0; depth--)
        history->layers[depth - 1].winner =
            node_at(history, depth, history->layers[depth].winner).origin >> MOVE_BITS;
    struct comparison comparison = {.shape = start};
    size_t bytes = (size_t)board_cells(start) * sizeof *start->tiles;
    struct board winner = *start;
    winner.tiles = memcpy(comparison.winner, start->tiles, bytes);
    for (size_t depth = 0; depth + 1 < history->layer_count; depth++) {
        const struct layer *layer = &history->layers[depth];
        play(&winner, node_at(history, depth, layer->winner), false);
        comparison.moves_left = (int)(history->layer_count - 1 - depth);
        comparison.loser_count = 0;
        for (int i = 0; i < LOSERS_PER_LAYER && 3 * layer->count > plan->width; i++) {
            size_t index = random_below(random, (uint32_t)layer->count);
            if (index == layer->winner) continue;
            struct board loser = winner;
            loser.tiles = memcpy(comparison.losers[comparison.loser_count], winner.tiles, bytes);
            go_to_leaf(history, depth, index, &loser);
            comparison.margins[comparison.loser_count++] =
                node_at(history, depth, index).rank - node_at(history, depth, layer->winner).rank;
        }
        plan->note(plan->context, &comparison);
    }
}

int compare_layers(const struct lesson_plan *plan, const struct board *board, uint64_t *random) {
    struct budget budget;
    struct team team;
    budget_start(&budget, NULL, TAQUIN_UNLIMITED);
    team_open(&team, &budget);
    struct attempt_limits limits = {.budget = &budget, .team = &team, .metric = plan->metric};
    struct history history = {0};
    struct path path = {0};
    beam_search(&(struct beam_request){board, plan->scoring, &limits, cpu_best_level(), plan->width,
                                       record_layer, &history},
                &path);
    team_close(&team);
    struct board end;
    if (limits.out_of_memory || !board_copy(&end, board)) abort();
    board_replay(&end, path.steps, path.count);
    int length = board_is_solved(&end) ? (int)history.layer_count : 0;
    if (length > 0 && plan->note) note_layers(plan, &history, board, random);
    board_free(&end);
    path_free(&path);
    free(history.nodes);
    free(history.layers);
    return length;
}

float comparison_slope(int32_t margin, float softness) {
    return 1 / (1 + expf(fminf((float)margin / softness, 30)));
}
