#include "solvers/beam/pilot.h"

#include "solvers/beam/distances.h"

#include <math.h>
#include <stdlib.h>

/* A beam gives up after so many moves without a better board. Without a network, the blank also
 * gets the moves to go round the board; and AIM_SORT gets so many for each cell. */
enum { NETWORK_PATIENCE = 60, PATIENCE = 80, SORT_PATIENCE_PER_CELL = 2 };
/* A board is better only if each move since the last best has brought this much: in steps of
 * scatter, in steps' score, or in guessed moves. */
#define SORT_PRICE 0.25
#define GOAL_PRICE 0.1
#define NETWORK_PRICE 0.3

/* The moves between two surveys, for each cell: so many, and so many over the width. */
#define SURVEY_GAP 0.09
#define NARROW_SURVEY_GAP 0.7
/* The moves between two placings of the lure. */
enum { SORT_STEERING_GAP = 12, LINE_STEERING_GAP = 5 };
/* In AIM_SORT a narrow beam uses up the tiles around the blank faster than the potential follows.
 * So the blank is pushed away from its wake, by a share of the tiles' mean distance:
 * PUSH_TIMES_WIDTH over the width, up to MOST_PUSH. At each placing the wake closes a share of its
 * gap to the blank. */
#define MOST_PUSH 0.35
#define PUSH_TIMES_WIDTH 5.0
#define WAKE_FOLLOWING 0.7F
/* In AIM_LINE it is pulled to the next tile, by so many steps' score, and more while that fails. */
#define FIRST_PULL 4.5
#define PULL_PER_MOVE 0.5

/* The moves left: for each that a network guesses; or for each step of scatter and each cell, and
 * for the corner that a network will finish. Where few tiles are named, most moves only take the
 * blank round them. A few more keep the guess from 0. */
#define MOVES_PER_GUESS 0.85
#define MOVES_PER_SCATTER 1.3
#define MOVES_PER_CELL 7.0
#define CORNER_MOVES 600.0
#define OPEN_MOVES_PER_SCATTER 3.0
#define SLIDES_PER_MOVE 0.6
#define SPARE_MOVES 4.0

enum { STEP = STEP_SCORE * LEAST_WEIGHT };

static void guess_moves_left(struct pilot *pilot) {
    const struct board *board = pilot->eval->board;
    double moves = 0;
    if (pilot->eval->nnue.side)
        moves = MOVES_PER_GUESS * fmax(0, (double)pilot->ranking.base / NNUE_SCALE);
    else if (board->open)
        moves = OPEN_MOVES_PER_SCATTER * (double)pilot->scatter + board->width;
    else
        moves = MOVES_PER_SCATTER * (double)pilot->scatter + MOVES_PER_CELL * board_cells(board) +
                CORNER_MOVES;
    pilot->moves_left = moves * (pilot->eval->is_multi ? SLIDES_PER_MOVE : 1) + SPARE_MOVES;
}

static void keep_leader(struct pilot *pilot, const struct tree *tree) {
    pilot->best.trunk = tree->trunk;
    pilot->best.depth = tree->depth;
    pilot->best.branch = tree->leader;
}

/* Lower is better. */
static void offer_leader(struct pilot *pilot, const struct tree *tree, double merit) {
    if (merit >= pilot->best_merit) return;
    pilot->best_merit = merit;
    keep_leader(pilot, tree);
}

/* Looks at the whole of the walker's board. */
static void survey(struct pilot *pilot) {
    const struct evaluator *eval = pilot->eval;
    pilot->scatter = 0;
    for (int y = 0; y < eval->board->height; y++) {
        const uint32_t *row = pilot->walker->tiles + eval->origin + y * eval->stride;
        for (int x = 0; x < eval->board->width; x++)
            if (row[x] != NO_TILE)
                pilot->scatter += abs(tile_home(row[x], 0) - y) + abs(tile_home(row[x], 1) - x);
    }
    potential_update(&pilot->potential, eval, pilot->walker->tiles);
    pilot->nodes += (uint64_t)board_cells(eval->board);
    pilot->surveyed = pilot->walker->depth;
}

static void push_from_wake(struct pilot *pilot, size_t width) {
    const uint8_t *place = pilot->eval->sites[pilot->walker->blank].place;
    for (int axis = 0; axis < 2; axis++) {
        pilot->wake[axis] += WAKE_FOLLOWING * ((float)place[axis] - pilot->wake[axis]);
        pilot->ranking.lure[axis] = (int)lrintf(pilot->wake[axis]);
    }
    double mean_distance = (double)pilot->scatter / board_cells(pilot->eval->board);
    pilot->ranking.pull =
        -(int32_t)(fmin(MOST_PUSH, PUSH_TIMES_WIDTH / (double)width) * mean_distance * STEP);
}

/* Whether the walker has the line's tile number `tile` at a place along the line, and so far off.
 */
static bool has_line_tile(const struct pilot *pilot, int tile, int along, int off) {
    const struct evaluator *eval = pilot->eval;
    int axis = evaluator_line_axis(eval->board);
    int cell = axis ? off * eval->stride + along : along * eval->stride + off;
    uint32_t found = pilot->walker->tiles[eval->origin + cell];
    return tile_home(found, axis) == tile && tile_home(found, !axis) == 0;
}

/* Lures the blank to the first tile that the line lacks, and returns how many it lacks from there.
 */
static int pull_to_line_tile(struct pilot *pilot) {
    const struct board *board = pilot->eval->board;
    int axis = evaluator_line_axis(board);
    int length = axis ? board->width : board->height;
    int next = 0;
    while (next < length && has_line_tile(pilot, next, next, 0)) next++;
    if (next == length) return 0;
    int found = 0;
    while (!has_line_tile(pilot, next, found % length, found / length)) found++;
    pilot->ranking.lure[axis] = found % length;
    pilot->ranking.lure[!axis] = found / length;
    size_t waited =
        length - next < pilot->best_merit ? 0 : pilot->walker->depth - pilot->best.depth;
    pilot->ranking.pull = (int32_t)((FIRST_PULL + PULL_PER_MOVE * (double)waited) * STEP);
    return length - next;
}

/* These three say whether the aim is yet to be met. */
static bool observe_sort(struct pilot *pilot, const struct tree *tree, size_t width) {
    if (pilot->surveyed == tree->depth) {
        offer_leader(pilot, tree, (double)pilot->scatter + SORT_PRICE * (double)tree->depth);
        if (pilot->best.depth == tree->depth &&
            is_sorted(pilot->scatter, board_cells(pilot->eval->board)))
            return false;
    }
    if (tree->depth < pilot->steered + SORT_STEERING_GAP) return true;
    pilot->steered = tree->depth;
    pilot->kernel->go(pilot->eval, pilot->walker, tree, &tree->leader);
    push_from_wake(pilot, width);
    return true;
}

static bool observe_line(struct pilot *pilot, const struct tree *tree) {
    if (tree->depth < pilot->steered + LINE_STEERING_GAP) return true;
    pilot->steered = tree->depth;
    pilot->kernel->go(pilot->eval, pilot->walker, tree, &tree->leader);
    int lacking = pull_to_line_tile(pilot);
    offer_leader(pilot, tree, lacking);
    return lacking > 0;
}

static bool observe_goal(struct pilot *pilot, const struct tree *tree) {
    double price = pilot->eval->nnue.side ? NETWORK_PRICE * NNUE_SCALE : GOAL_PRICE * STEP;
    offer_leader(pilot, tree, (double)pilot->ranking.base + price * (double)tree->depth);
    return true;
}

static size_t patience(const struct evaluator *eval) {
    const struct board *board = eval->board;
    if (eval->nnue.side) return NETWORK_PATIENCE;
    int moves = PATIENCE + 2 * (board->width + board->height);
    if (eval->aim == AIM_SORT) moves += SORT_PATIENCE_PER_CELL * board_cells(board);
    return (size_t)moves;
}

bool pilot_observe(struct pilot *pilot, const struct tree *tree, size_t width, bool is_goal) {
    const struct evaluator *eval = pilot->eval;
    if (is_goal) {
        keep_leader(pilot, tree);
        return false;
    }
    pilot->ranking.rise = tree->leader_score;
    pilot->ranking.base += tree->leader_score;
    double gap = board_cells(eval->board) * (SURVEY_GAP + NARROW_SURVEY_GAP / (double)width);
    if (!eval->nnue.side && (double)(tree->depth - pilot->surveyed) > gap) {
        pilot->kernel->go(eval, pilot->walker, tree, &tree->leader);
        survey(pilot);
    }
    guess_moves_left(pilot);
    bool goes_on = eval->aim == AIM_SORT   ? observe_sort(pilot, tree, width)
                   : eval->aim == AIM_LINE ? observe_line(pilot, tree)
                                           : observe_goal(pilot, tree);
    return goes_on && tree->depth <= pilot->best.depth + patience(eval);
}

bool pilot_start(struct pilot *pilot, const struct evaluator *eval,
                 const struct walker_kernel *kernel, struct walker *walker,
                 struct beam_node *root) {
    *pilot = (struct pilot){.eval = eval, .kernel = kernel, .walker = walker};
    *root = kernel->start(eval, walker, &pilot->ranking.base);
    pilot->best_merit = (double)pilot->ranking.base;
    if (!eval->nnue.side) {
        if (!potential_init(&pilot->potential, eval)) return false;
        pilot->ranking.potential = pilot->potential.values;
        for (int axis = 0; axis < 2; axis++)
            pilot->wake[axis] = eval->sites[walker->blank].place[axis];
        survey(pilot);
    }
    if (eval->aim == AIM_SORT) pilot->best_merit = (double)pilot->scatter;
    if (eval->aim == AIM_LINE) pilot->best_merit = pull_to_line_tile(pilot);
    pilot->is_needless = eval->aim == AIM_LINE && pilot->best_merit == 0;
    guess_moves_left(pilot);
    return true;
}

void pilot_free(struct pilot *pilot) {
    potential_free(&pilot->potential);
}

void pilot_write_best(const struct pilot *pilot, const struct tree *tree, struct path *path) {
    for (size_t i = 0; i < pilot->best.depth; i++) {
        int move = i < pilot->best.trunk ? tree->route.steps[i]
                                         : pilot->best.branch.moves[i - pilot->best.trunk];
        for (int more = move / STEP_COUNT; more >= 0; more--) path_push(path, move % STEP_COUNT);
    }
}
