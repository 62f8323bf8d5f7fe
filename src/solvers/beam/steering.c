#include "solvers/beam/steering.h"

#include "solvers/beam/local_change.h"

#include <math.h>
#include <stdlib.h>

/* A board is better than an earlier one only if each move between them has gained this much: in
 * guessed moves, or in squared offsets. */
#define NETWORK_MOVE_COST 0.3
#define LOCAL_MOVE_COST 0.1
/* A beam gives up after so many moves without a better board. With the local score, the blank also
 * gets the moves to go round the board, and a share of the scatter. */
enum { PATIENCE = 60, PATIENCE_SCATTER_DIVISOR = 8 };

/* The moves between two surveys, for each cell: so many, and so many over the width. */
#define SURVEY_GAP 0.09
#define NARROW_SURVEY_GAP 0.7

/* A narrow beam uses up the tiles around the blank faster than the potential follows. So the blank
 * is repelled from its mean place of late, by a share of the tiles' mean distance: REPULSION_WIDTH
 * over the beam's width, up to MOST_REPULSION. Every REPULSION_GAP moves, the mean closes a share
 * of its gap to the blank. */
#define MOST_REPULSION 0.45
#define REPULSION_WIDTH 5.0
#define MEAN_FOLLOWING 0.7F
enum { REPULSION_GAP = 12 };

/* The moves left: for each that a network guesses; or for each step of scatter and each misplaced
 * tile. Where few tiles are named, most moves only take the blank round them. A few more keep the
 * estimate from 0. */
#define MOVES_PER_GUESS 0.85
#define MOVES_PER_SCATTER 1.3
#define MOVES_PER_MISPLACED 2.5
#define LOOSE_MOVES_PER_SCATTER 3.0
#define SLIDES_PER_MOVE 0.4
#define SPARE_MOVES 4.0
/* The goal may come within so many moves by the estimate, and those between two surveys. */
enum { NEAR_MOVES = 40 };

/* A board is sorted once its tiles are, on average, so many steps from home. */
enum { SORTED_DISTANCE = 6 };

bool is_sorted(int64_t scatter, int cells) {
    return scatter < SORTED_DISTANCE * (int64_t)cells;
}

static bool has_network(const struct steering *steering) {
    return steering->eval->scoring.nnue.side > 0;
}

static void estimate_moves_left(struct steering *steering) {
    const struct evaluator *eval = steering->eval;
    const struct survey *survey = &steering->survey;
    double moves =
        MOVES_PER_SCATTER * (double)survey->scatter + MOVES_PER_MISPLACED * survey->misplaced;
    if (eval->board->open && !eval->scoring.pairs)
        moves = LOOSE_MOVES_PER_SCATTER * (double)survey->scatter + eval->board->width;
    if (eval->is_multi) moves *= SLIDES_PER_MOVE;
    if (has_network(steering))
        moves = MOVES_PER_GUESS * fmax(0, (double)steering->ranking.base / NNUE_SCALE);
    steering->moves_left = moves + SPARE_MOVES;
    steering->ranking.is_goal_near =
        moves < NEAR_MOVES + (has_network(steering) ? 0 : board_cells(eval->board));
}

/* Surveys the walker's board, and fits the potential to it. */
static void survey(struct steering *steering) {
    const struct evaluator *eval = steering->eval;
    struct survey found = {.depth = steering->walker->depth};
    for (int y = 0; y < eval->board->height; y++) {
        const union grid_tile *row = steering->walker->tiles + eval->origin + y * eval->stride;
        for (int x = 0; x < eval->board->width; x++) {
            int distance =
                abs(tile_offset(row[x].local, 0, y)) + abs(tile_offset(row[x].local, 1, x));
            found.scatter += distance;
            found.misplaced += distance > 0;
        }
    }
    steering->survey = found;
    potential_update(&steering->potential, eval, &steering->walker->tiles->local);
    steering->nodes += (uint64_t)board_cells(eval->board);
    estimate_moves_left(steering);
}

static void repel_blank(struct steering *steering, size_t width) {
    const uint8_t *place = steering->eval->grid[steering->walker->blank].place;
    for (int axis = 0; axis < 2; axis++) {
        float *mean = &steering->mean_place[axis];
        *mean += MEAN_FOLLOWING * ((float)place[axis] - *mean);
        steering->ranking.repeller[axis] = (int)lrintf(*mean);
    }
    double mean_distance = (double)steering->survey.scatter / board_cells(steering->eval->board);
    double share = fmin(MOST_REPULSION, REPULSION_WIDTH / (double)width);
    steering->ranking.repulsion = (int32_t)(share * mean_distance * LOCAL_SCALE);
}

/* For the local score. False if the beam has sorted the board, and that was all it was for. */
static bool follow_leader(struct steering *steering, const struct tree *tree, size_t width) {
    const struct evaluator *eval = steering->eval;
    if (tree->depth < steering->steered_depth + REPULSION_GAP) return true;
    steering->steered_depth = tree->depth;
    steering->kernel->go(eval, steering->walker, tree, &tree->leader);
    if (!eval->scoring.pairs) repel_blank(steering, width);
    int cells = board_cells(eval->board);
    double gap = cells * (SURVEY_GAP + NARROW_SURVEY_GAP / (double)width);
    if (eval->is_multi) gap *= SLIDES_PER_MOVE;
    if ((double)(tree->depth - steering->survey.depth) <= gap) return true;
    survey(steering);
    return eval->scoring.pairs || eval->board->open || !is_sorted(steering->survey.scatter, cells);
}

static size_t patience(const struct steering *steering) {
    const struct board *board = steering->eval->board;
    if (has_network(steering)) return PATIENCE;
    return (size_t)(PATIENCE + 2 * (board->width + board->height) +
                    steering->survey.scatter / PATIENCE_SCATTER_DIVISOR);
}

static void keep_leader(struct steering *steering, const struct tree *tree) {
    steering->best.trunk = tree->trunk;
    steering->best.depth = tree->depth;
    memcpy(steering->best.branch.moves, tree->leader.moves, tree->depth - tree->trunk);
}

bool steering_observe(struct steering *steering, const struct tree *tree, size_t width,
                      bool is_goal) {
    steering->ranking.rise = tree->leader_score;
    steering->ranking.base += tree->leader_score;
    double move_cost =
        has_network(steering) ? NETWORK_MOVE_COST * NNUE_SCALE : LOCAL_MOVE_COST * LOCAL_SCALE;
    double cost = (double)steering->ranking.base + move_cost * (double)tree->depth;
    if (is_goal || cost < steering->best_cost) {
        steering->best_cost = cost;
        keep_leader(steering, tree);
    }
    if (is_goal) return false;
    if (has_network(steering))
        estimate_moves_left(steering);
    else if (!follow_leader(steering, tree, width))
        return false;
    return tree->depth <= steering->best.depth + patience(steering);
}

bool steering_start(struct steering *steering, const struct evaluator *eval,
                    const struct walker_kernel *kernel, struct walker *walker,
                    struct beam_node *root) {
    *steering = (struct steering){.eval = eval, .kernel = kernel, .walker = walker};
    *root = (struct beam_node){.hash = eval->hash};
    steering->ranking.base = kernel->start(eval, walker);
    steering->best_cost = (double)steering->ranking.base;
    if (has_network(steering)) {
        estimate_moves_left(steering);
        return true;
    }
    if (!potential_init(&steering->potential, eval)) return false;
    steering->ranking.potential = steering->potential.values;
    for (int axis = 0; axis < 2; axis++)
        steering->mean_place[axis] = eval->grid[walker->blank].place[axis];
    survey(steering);
    return true;
}

void steering_free(struct steering *steering) {
    potential_free(&steering->potential);
}

void steering_write_best(const struct steering *steering, const struct tree *tree,
                         struct path *path) {
    size_t trunk = steering->best.trunk;
    for (size_t i = 0; i < steering->best.depth; i++) {
        int move = i < trunk ? tree->route.steps[i] : steering->best.branch.moves[i - trunk];
        for (int more = move / STEP_COUNT; more >= 0; more--) path_push(path, move % STEP_COUNT);
    }
}
