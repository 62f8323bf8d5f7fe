/* A depth-first walk, one step at a time, with its stack in the open so that it can pause and be
 * shared. It is all of an engine but its heuristic. In the multi-tile metric, a step that continues
 * a slide is free. */
#ifndef TAQUIN_SOLVERS_IDA_DFS_H
#define TAQUIN_SOLVERS_IDA_DFS_H

#include "runtime/cpu.h"
#include "solvers/ida/engine.h"
#include "solvers/ida/manhattan.h"

struct frame {
    int64_t moves[AXIS_COUNT]; /* that the tiles need at least, as in manhattan.h */
    int32_t length;
    struct point blank;
    uint8_t step, untried; /* the step that led here; as bits, the next ones */
};

struct dfs_walker {
    _Alignas(64) void *state; /* the board of the top frame, in the heuristic's own form */
    struct frame *frames;
    size_t top, capacity;
};

struct dfs;

enum advance { ADVANCE_PRUNED, ADVANCE_ENTERED, ADVANCE_SOLVED };

/* Tries the step from `frame` to `next`, which is filled in but for its `moves`. Unless that is
 * pruned, it makes the step in `state`, and may take some of `next->untried` away. */
typedef enum advance dfs_advance(const struct dfs *dfs, void *state, const struct frame *frame,
                                 struct frame *next);
/* Undoes the step from frame[-1] to `frame`. */
typedef void dfs_retreat(const struct dfs *dfs, void *state, const struct frame *frame);

/* The first member of such an engine. */
struct dfs {
    struct engine engine;
    const struct board *board;
    taquin_metric metric;
    int64_t bound;
    struct frame root;
    void *root_state; /* from malloc */
    size_t state_bytes;
    dfs_retreat *retreat;
    struct dfs_walker walkers[MAX_WORKERS];
};

/* Allocates a zeroed engine of `bytes`, with a zeroed root state. The caller is to fill in that,
 * `retreat`, the root's `moves`, and the engine's `heuristic` and `run`. NULL when out of memory.
 */
struct dfs *dfs_new(const struct instance *instance, size_t bytes, size_t state_bytes);
/* The engine's `start` and `release`, for one that has more to do in its own. */
enum worker_state dfs_start(struct engine *engine, int64_t bound, uint64_t last_nodes);
void dfs_release(struct engine *engine);

/* Makes room for so many frames. False when out of memory. */
bool dfs_reserve(const struct dfs *dfs, struct dfs_walker *walker, size_t frames);

static inline int dfs_cell(const struct dfs *dfs, struct point point) {
    return point.along[AXIS_DOWN] * dfs->board->width + point.along[AXIS_ACROSS];
}

static inline uint8_t dfs_legal_steps(const struct board *board, struct point blank) {
    int y = blank.along[AXIS_DOWN];
    int x = blank.along[AXIS_ACROSS];
    return (uint8_t)((y > 0) << TAQUIN_NORTH | (x + 1 < board->width) << TAQUIN_EAST |
                     (y + 1 < board->height) << TAQUIN_SOUTH | (x > 0) << TAQUIN_WEST);
}

/* An engine's `run`, for `wanted` nodes. It is compiled anew with each heuristic's two functions.
 */
INLINE enum worker_state dfs_run(struct dfs *dfs, int worker, uint64_t wanted, uint64_t *nodes,
                                 dfs_advance *advance, dfs_retreat *retreat) {
    struct dfs_walker *walker = &dfs->walkers[worker];
    for (*nodes = 0; *nodes < wanted;) {
        struct frame *frame = &walker->frames[walker->top];
        if (!frame->untried) {
            if (walker->top == 0) return WORKER_DRY;
            retreat(dfs, walker->state, &walker->frames[walker->top--]);
            continue;
        }
        int step = __builtin_ctz(frame->untried);
        frame->untried &= (uint8_t)(frame->untried - 1);
        struct frame next = *frame;
        next.blank.along[step_axis(step)] += step == TAQUIN_NORTH || step == TAQUIN_WEST ? -1 : 1;
        next.length += dfs->metric == TAQUIN_METRIC_SINGLE || step != frame->step;
        next.step = (uint8_t)step;
        next.untried =
            dfs_legal_steps(dfs->board, next.blank) & (uint8_t) ~(1 << step_opposite(step));
        ++*nodes;
        enum advance outcome = advance(dfs, walker->state, frame, &next);
        if (outcome == ADVANCE_PRUNED) continue;
        if (walker->top + 2 > walker->capacity && !dfs_reserve(dfs, walker, walker->top + 2))
            return WORKER_OUT_OF_MEMORY;
        walker->frames[++walker->top] = next;
        if (outcome == ADVANCE_SOLVED) return WORKER_FOUND;
    }
    return WORKER_WORKING;
}

#endif
