#include "solvers/ida/dfs.h"

#include <stdlib.h>
#include <string.h>

/* No proof of a longer solution could ever finish. */
enum { MAX_BOUND = 2000, CACHE_LINE_BYTES = 64 };

bool dfs_reserve(const struct dfs *dfs, struct dfs_walker *walker, size_t frames) {
    /* Whole cache lines, so that no two workers write to one. */
    if (!walker->state)
        walker->state = aligned_alloc(CACHE_LINE_BYTES,
                                      (dfs->state_bytes / CACHE_LINE_BYTES + 1) * CACHE_LINE_BYTES);
    if (frames > walker->capacity) {
        struct frame *grown = realloc(walker->frames, 2 * frames * sizeof *grown);
        if (!grown) return false;
        walker->frames = grown;
        walker->capacity = 2 * frames;
    }
    return walker->state != NULL;
}

enum worker_state dfs_start(struct engine *engine, int64_t bound, uint64_t last_nodes) {
    (void)last_nodes;
    struct dfs *dfs = (struct dfs *)engine;
    struct dfs_walker *walker = &dfs->walkers[0];
    dfs->bound = bound;
    if (!dfs_reserve(dfs, walker, (size_t)bound + 1)) return WORKER_OUT_OF_MEMORY;
    memcpy(walker->state, dfs->root_state, dfs->state_bytes);
    walker->top = 0;
    walker->frames[0] = dfs->root;
    return WORKER_WORKING;
}

/* The taker gets the shallowest untried step. */
static enum worker_state share(struct engine *engine, int from, int to) {
    struct dfs *dfs = (struct dfs *)engine;
    struct dfs_walker *giver = &dfs->walkers[from];
    struct dfs_walker *taker = &dfs->walkers[to];
    size_t depth = 0;
    while (depth < giver->top && !giver->frames[depth].untried) depth++;
    if (depth == giver->top || !dfs_reserve(dfs, taker, giver->top + 1)) return WORKER_DRY;
    memcpy(taker->state, giver->state, dfs->state_bytes);
    memcpy(taker->frames, giver->frames, (giver->top + 1) * sizeof *taker->frames);
    for (taker->top = giver->top; taker->top > depth;)
        dfs->retreat(dfs, taker->state, &taker->frames[taker->top--]);
    giver->frames[depth].untried &= (uint8_t)(giver->frames[depth].untried - 1);
    taker->frames[depth].untried ^= giver->frames[depth].untried;
    return WORKER_WORKING;
}

static bool write_path(struct engine *engine, int worker, struct path *path) {
    const struct dfs_walker *walker = &((struct dfs *)engine)->walkers[worker];
    for (size_t depth = 1; depth <= walker->top; depth++)
        path_push(path, walker->frames[depth].step);
    return !path->out_of_memory;
}

void dfs_release(struct engine *engine) {
    struct dfs *dfs = (struct dfs *)engine;
    for (int worker = 0; worker < MAX_WORKERS; worker++) {
        free(dfs->walkers[worker].state);
        free(dfs->walkers[worker].frames);
    }
    free(dfs->root_state);
    free(dfs);
}

struct dfs *dfs_new(const struct instance *instance, size_t bytes, size_t state_bytes) {
    struct dfs *dfs = aligned_alloc(_Alignof(struct dfs), bytes);
    if (!dfs) return NULL;
    memset(dfs, 0, bytes);
    const struct board *board = instance->board;
    dfs->engine = (struct engine){.max_bound = MAX_BOUND,
                                  .start = dfs_start,
                                  .share = share,
                                  .write_path = write_path,
                                  .release = dfs_release};
    dfs->board = board;
    dfs->metric = instance->metric;
    dfs->root = (struct frame){.blank = point_of(board, board->blank), .step = STEP_COUNT};
    unsigned barred = steps_barred_after(instance_lead_in(instance), instance->metric);
    dfs->root.untried = dfs_legal_steps(board, dfs->root.blank) & (uint8_t)~barred;
    dfs->state_bytes = state_bytes;
    dfs->root_state = calloc(1, state_bytes);
    if (dfs->root_state) return dfs;
    free(dfs);
    return NULL;
}
