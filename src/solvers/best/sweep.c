#include "solvers/best/sweep.h"

#include <stdlib.h>

enum { MIN_DEPTH = 3, MAX_DEPTH = 16, WALL = INT16_MIN, NODES_PER_CHECK = 20000 };
/* A band's width; the steps that the blank may spend on each of its cells; and the narrowest board
 * that is swept both ways. */
enum { BAND = 3, STEPS_A_CELL = 2, TWO_WAY_SIDE = 8 };
/* A sweep that lowers the scatter by less than this for each step is the last. */
#define LEAST_GAIN 0.35

/* The way from a cell to its tile's home, down and across. */
struct way {
    int16_t along[2];
};

struct sweep {
    struct site *site;
    struct pace *pace;
    int64_t finish_ns;
    struct way *ways; /* with a wall all round */
    int stride, offsets[STEP_COUNT];
    int blank, last_step, depth;
    int pull; /* the cost of ending a cell away from the lure, which moves along the band */
    int turn_cost;
    int best_score;
    uint32_t best_steps;
    uint64_t nodes;
    int64_t scatter;
};

static const int SIGNS[STEP_COUNT] = {-1, 1, 1, -1};

/* By how much a tile's squared distance falls when the blank's step takes it the other way. */
static inline int gain_of(struct way way, int step) {
    return -2 * SIGNS[step] * way.along[step & 1] - 1;
}

/* Tries every way of `left` more steps. The lure is `down` and `across` from the blank. */
static void look(struct sweep *sweep, int blank, int last_step, int left, int score, int down,
                 int across, uint32_t steps) {
    for (int turn = -1; turn <= 1; turn++) {
        int step = (last_step + turn) & 3;
        int target = blank + sweep->offsets[step];
        struct way way = sweep->ways[target];
        if (way.along[0] == WALL) continue;
        int next_score = score + gain_of(way, step) - (turn ? sweep->turn_cost : 0);
        int next_down = down - (step & 1 ? 0 : SIGNS[step]);
        int next_across = across - (step & 1 ? SIGNS[step] : 0);
        uint32_t next_steps = steps << 2 | (uint32_t)step;
        if (left == 1) {
            next_score -= sweep->pull * (next_down * next_down + next_across * next_across);
            sweep->best_steps = next_score > sweep->best_score ? next_steps : sweep->best_steps;
            sweep->best_score = next_score > sweep->best_score ? next_score : sweep->best_score;
            continue;
        }
        sweep->ways[blank] = way;
        sweep->ways[blank].along[step & 1] = (int16_t)(way.along[step & 1] + SIGNS[step]);
        look(sweep, target, step, left - 1, next_score, next_down, next_across, next_steps);
        sweep->ways[target] = way;
    }
    sweep->nodes += 3;
}

static void take_step(struct sweep *sweep, int step) {
    int target = sweep->blank + sweep->offsets[step];
    struct way way = sweep->ways[target];
    int before = abs(way.along[step & 1]);
    way.along[step & 1] = (int16_t)(way.along[step & 1] + SIGNS[step]);
    sweep->scatter += abs(way.along[step & 1]) - before;
    sweep->ways[sweep->blank] = way;
    sweep->ways[target] = (struct way){{0, 0}};
    sweep->blank = target;
    sweep->last_step = step;
    site_step(sweep->site, step, step_offset(step, sweep->site->board.width));
}

/* Looks ahead towards a point, makes the first of the best steps, and returns how many. */
static int advance(struct sweep *sweep, int y, int x) {
    sweep->best_score = INT32_MIN;
    look(sweep, sweep->blank, sweep->last_step, sweep->depth, 0,
         y + 1 - sweep->blank / sweep->stride, x + 1 - sweep->blank % sweep->stride, 0);
    int count = (sweep->depth + 2) / 3;
    for (int made = 1; made <= count; made++)
        take_step(sweep, (int)(sweep->best_steps >> 2 * (sweep->depth - made) & 3));
    return count;
}

/* Each further step of looking ahead takes nearly three times as long. */
static void adjust_depth(struct sweep *sweep, double step_ns) {
    double steps_left = 1.5 * (double)sweep->scatter;
    double allowed_ns = (double)(sweep->finish_ns - clock_now_ns()) / steps_left;
    if (step_ns > allowed_ns && sweep->depth > MIN_DEPTH) sweep->depth--;
    if (step_ns < allowed_ns / 2 && sweep->depth < MAX_DEPTH) sweep->depth++;
}

/* One pass, in bands along `axis`, from the corner nearest the blank. */
static void sweep_once(struct sweep *sweep, int axis) {
    const struct board *board = &sweep->site->board;
    int sides[2] = {board->height, board->width};
    int start[2] = {board->blank / board->width, board->blank % board->width};
    double mean_way = (double)sweep->scatter / board_cells(board);
    sweep->pull = (int)mean_way + 1;
    sweep->turn_cost = sweep->pace->metric == TAQUIN_METRIC_MULTI ? (int)mean_way : 0;
    int bands = (sides[!axis] + BAND - 1) / BAND;
    double steps_a_cell = (double)STEPS_A_CELL * sides[!axis] / bands;
    int64_t checked_ns = clock_now_ns();
    int steps = 0;
    for (double travelled = 0; travelled < bands * sides[axis];) {
        int index = (int)travelled / sides[axis];
        int point[2];
        point[!axis] = (2 * index + 1) * sides[!axis] / (2 * bands);
        point[axis] = (int)travelled % sides[axis];
        if (2 * start[!axis] >= sides[!axis]) point[!axis] = sides[!axis] - 1 - point[!axis];
        if ((2 * start[axis] >= sides[axis]) != index % 2)
            point[axis] = sides[axis] - 1 - point[axis];
        int made = advance(sweep, point[0], point[1]);
        travelled += made / steps_a_cell;
        steps += made;
        if (sweep->nodes < NODES_PER_CHECK) continue;
        if (pace_poll(sweep->pace, sweep->nodes)) return;
        adjust_depth(sweep, (double)(clock_now_ns() - checked_ns) / steps);
        checked_ns = clock_now_ns();
        sweep->nodes = 0;
        steps = 0;
    }
}

void sweep_site(struct site *site, struct pace *pace, int64_t finish_ns) {
    const struct board *board = &site->board;
    int width = board->width;
    struct sweep sweep = {site, pace, finish_ns, .stride = width + 2, .depth = MIN_DEPTH};
    size_t count = (size_t)sweep.stride * (size_t)(board->height + 2);
    sweep.ways = calloc(count, sizeof *sweep.ways);
    pace->out_of_memory |= !sweep.ways;
    if (!sweep.ways) return;
    for (size_t i = 0; i < count; i++) sweep.ways[i].along[0] = WALL;
    for (int cell = 0; cell < board_cells(board); cell++) {
        int home = cell == board->blank ? cell : board->tiles[cell];
        int place = (cell / width + 1) * sweep.stride + cell % width + 1;
        sweep.ways[place] = (struct way){
            {(int16_t)(home / width - cell / width), (int16_t)(home % width - cell % width)}};
        if (cell == board->blank) sweep.blank = place;
    }
    for (int step = 0; step < STEP_COUNT; step++)
        sweep.offsets[step] = step_offset(step, sweep.stride);
    sweep.scatter = board_scatter(board, NULL);
    bool pays = true;
    for (int pass = 0; pays && !pace->is_stopped && !site->path->out_of_memory; pass++) {
        int64_t scatter = sweep.scatter;
        size_t steps = site->path->count;
        int shorter = width < board->height ? width : board->height;
        sweep_once(&sweep, shorter < TWO_WAY_SIDE ? width > board->height : pass % 2);
        pays = (double)(scatter - sweep.scatter) > LEAST_GAIN * (double)(site->path->count - steps);
    }
    free(sweep.ways);
}
