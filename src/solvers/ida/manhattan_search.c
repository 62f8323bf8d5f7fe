/* A walker's state is the home of the tile on each cell, as a point. */
#include "solvers/ida/manhattan_search.h"

#include "solvers/ida/dfs.h"

#include <stdlib.h>
#include <string.h>

struct manhattan_search {
    struct dfs dfs;
    int sides[AXIS_COUNT], strides[AXIS_COUNT];
};

/* Whether the tile of `home` adds a conflict by standing on `spot`, in its own line across `axis`.
 */
static int conflict_at(const struct manhattan_search *search, const struct point *homes, int axis,
                       struct point spot, struct point home) {
    int line = spot.along[axis];
    int own_place = spot.along[!axis];
    uint8_t with[TAQUIN_MAX_SIDE];
    uint8_t without[TAQUIN_MAX_SIDE];
    int count = 0;
    int before = 0;
    bool is_crossed = false;
    const struct point *other = homes + line * search->strides[axis];
    for (int place = 0; place < search->sides[!axis]; place++, other += search->strides[!axis]) {
        if (place == own_place) before = count;
        if (place == own_place || other->along[axis] != line) continue;
        is_crossed |= (place < own_place) != (other->along[!axis] < home.along[!axis]);
        without[count++] = other->along[!axis];
    }
    if (!is_crossed) return 0;
    memcpy(with, without, (size_t)before);
    with[before] = home.along[!axis];
    memcpy(with + before + 1, without + before, (size_t)(count - before));
    return line_conflicts(with, count + 1) - line_conflicts(without, count);
}

static bool is_hopeless(const struct manhattan_search *search, const struct frame *frame) {
    const struct dfs *dfs = &search->dfs;
    int64_t moves[AXIS_COUNT] = {frame->moves[0], frame->moves[1]};
    if (dfs->metric == TAQUIN_METRIC_MULTI) {
        int axis = step_axis(frame->step);
        int place = frame->blank.along[axis];
        bool is_back = frame->step == TAQUIN_NORTH || frame->step == TAQUIN_WEST;
        int free_steps = is_back ? place : search->sides[axis] - 1 - place;
        moves[axis] -= moves[axis] < free_steps ? moves[axis] : free_steps;
    }
    return frame->length + heuristic_length(dfs->board, dfs->metric, moves) > dfs->bound;
}

static inline enum advance advance(const struct dfs *dfs, void *state, const struct frame *frame,
                                   struct frame *next) {
    const struct manhattan_search *search = (const struct manhattan_search *)dfs;
    struct point *homes = state;
    int axis = step_axis(next->step);
    struct point home = homes[dfs_cell(dfs, next->blank)];
    int from = abs(next->blank.along[axis] - home.along[axis]);
    int to = abs(frame->blank.along[axis] - home.along[axis]);
    next->moves[axis] += to - from;
    if (from == 0) next->moves[axis] -= 2 * conflict_at(search, homes, axis, next->blank, home);
    if (to == 0) next->moves[axis] += 2 * conflict_at(search, homes, axis, frame->blank, home);
    if (is_hopeless(search, next)) return ADVANCE_PRUNED;
    homes[dfs_cell(dfs, frame->blank)] = home;
    return next->moves[AXIS_DOWN] + next->moves[AXIS_ACROSS] ? ADVANCE_ENTERED : ADVANCE_SOLVED;
}

static inline void retreat(const struct dfs *dfs, void *state, const struct frame *frame) {
    struct point *homes = state;
    homes[dfs_cell(dfs, frame->blank)] = homes[dfs_cell(dfs, frame[-1].blank)];
}

static enum worker_state run(struct engine *engine, int worker, uint64_t *nodes) {
    struct dfs *dfs = (struct dfs *)engine;
    /* A node costs more here than with tables, and more on long lines. */
    uint64_t wanted = *nodes * 4 / (uint64_t)(dfs->board->width + dfs->board->height) + 1;
    return dfs_run(dfs, worker, wanted, nodes, advance, retreat);
}

struct engine *manhattan_search_new(const struct instance *instance) {
    const struct board *board = instance->board;
    struct dfs *dfs = dfs_new(instance, sizeof(struct manhattan_search),
                              (size_t)board_cells(board) * sizeof(struct point));
    if (!dfs) return NULL;
    struct manhattan_search *search = (struct manhattan_search *)dfs;
    search->sides[AXIS_DOWN] = board->height;
    search->sides[AXIS_ACROSS] = search->strides[AXIS_DOWN] = board->width;
    search->strides[AXIS_ACROSS] = 1;
    struct point *homes = dfs->root_state;
    for (int cell = 0; cell < board_cells(board); cell++)
        homes[cell] = point_of(board, board->tiles[cell]);
    heuristic_axes(board, dfs->root.moves);
    dfs->retreat = retreat;
    dfs->engine.run = run;
    dfs->engine.heuristic = heuristic_length(board, instance->metric, dfs->root.moves);
    return &dfs->engine;
}
