#include "solvers/optimal/guided.h"

#include "core/pages.h"
#include "solvers/optimal/kernel.h"

#include <stdlib.h>
#include <string.h>

/* Recording visited boards slows a small search, so it starts once an iteration is this large. */
enum { VISITED_FROM_NODES = 50000 };
enum { VISITED_ENTRIES_PER_NODE = 2 };
/* At first it records only the one board in eight that has some slack, and so much below it. If one
 * look in twenty finds a repeat, every board repays the read. */
enum { VISITED_FIRST_SLACK = 4, VISITED_FIRST_SHARE = 8, LOOKS_PER_REPEAT = 20 };

struct guided {
    struct explorer explorer;
    struct kernel kernel;
    struct node root;
    struct board board; /* the one that is explored */
    uint16_t tiles[SPACE_MAX_CELLS];
    bool backwards;
    enum cpu_level level;
    size_t node_size, max_memory_bytes;
    int lane_count;
    struct lane lanes[MAX_LANES];
};

static bool may_follow(taquin_metric metric, int after, int step) {
    if (after == AFTER_NOTHING) return true;
    /* Every solution of a symmetric board has a mirror image that starts sideways. */
    if (after == AFTER_SYMMETRY) return step == TAQUIN_EAST || step == TAQUIN_WEST;
    return metric == TAQUIN_METRIC_MULTI ? (step ^ after) & 1 : step != step_opposite(after);
}

static void list_moves(struct kernel *kernel, const struct board *board) {
    for (int step = 0; step < STEP_COUNT; step++) {
        kernel->offsets[step] = step_offset(step, board->width);
        for (int cell = 0; cell < board_cells(board); cell++) {
            int room = board_room(board, cell, step);
            int reach = kernel->metric == TAQUIN_METRIC_MULTI ? room : room > 0;
            for (int after = 0; after < AFTER_COUNT; after++) {
                if (!may_follow(kernel->metric, after, step)) continue;
                struct moves *moves = &kernel->moves[cell][after];
                for (int length = 1; length <= reach; length++)
                    moves->codes[moves->count++] =
                        (uint16_t)(step + STEP_COUNT * (cell + length * kernel->offsets[step]));
            }
        }
    }
}

static uint64_t packed_part(struct placement placement, int pattern) {
    uint64_t packed = 0;
    for (; placement.cells; placement.cells &= placement.cells - 1, placement.order >>= 3)
        packed |= (uint64_t)((placement.order & 7) + (pattern ? 1 : 8))
                  << 4 * __builtin_ctz(placement.cells);
    return packed;
}

/* Fills in the root's parts in one view, lists them to be measured, and returns their number. */
static int enter_view(struct guided *guided, int index, struct measurement *measurements) {
    struct kernel *kernel = &guided->kernel;
    const struct view *view = &kernel->views[index];
    uint8_t tiles[SPACE_MAX_CELLS];
    for (int cell = 0; cell < board_cells(&guided->board); cell++)
        tiles[view->cells[cell]] = view->cells[guided->tiles[cell]];
    int patterns = view->partition->pattern_count;
    int count = kernel->metric == TAQUIN_METRIC_SINGLE ? patterns : kernel->parts_per_view;
    for (int i = 0; i < count; i++) {
        int part = index * kernel->parts_per_view + i;
        kernel->patterns[part] = *view->partition->patterns[i % patterns];
        struct placement placement = pattern_placement(&kernel->patterns[part], tiles);
        guided->root.parts[part] = placement;
        measurements[i] = (struct measurement){&kernel->patterns[part], placement,
                                               view->cells[guided->board.blank], 0};
        if (kernel->extracts) guided->root.packed[index] |= packed_part(placement, i);
    }
    return count;
}

/* Fills in all of the root's parts, and returns the highest estimate. */
static int enter_views(struct guided *guided) {
    const struct kernel *kernel = &guided->kernel;
    struct measurement measurements[MAX_PARTS];
    _Static_assert((int)MAX_PARTS <= MAX_MEASUREMENTS, "all parts are measured at once");
    int count = 0;
    for (int view = 0; view < kernel->view_count; view++)
        count += enter_view(guided, view, measurements + count);
    pattern_measure(measurements, count);
    int sums[MAX_VIEWS] = {0};
    int highest = 1;
    for (int i = 0; i < count; i++) {
        int part = (int)(measurements[i].pattern - kernel->patterns);
        int estimate = measurements[i].distance;
        guided->root.distances[part] = (uint8_t)estimate;
        if (kernel->metric == TAQUIN_METRIC_SINGLE)
            estimate = sums[part / kernel->parts_per_view] += estimate;
        if (estimate > highest) highest = estimate;
    }
    return highest;
}

static void make_root(struct guided *guided, const struct contents *contents) {
    struct kernel *kernel = &guided->kernel;
    const struct board *board = &guided->board;
    kernel->view_count = views_find(contents, board, kernel->metric, kernel->views);
    kernel->parts_per_view = kernel->views[0].partition->pattern_count > 2 ? 4 : 2;
    /* The multi-tile loop always reads four parts, which repeat where there are fewer. */
    if (kernel->metric == TAQUIN_METRIC_MULTI && kernel->view_count == 1)
        kernel->views[kernel->view_count++] = kernel->views[0];
    kernel->extracts = guided->level == CPU_AVX2 && cpu_has_fast_pext() && board->width == 4 &&
                       board->height == 4 && kernel->metric == TAQUIN_METRIC_SINGLE;
    guided->explorer.estimate = enter_views(guided);
    bool is_packed = board_cells(board) <= PACKED_MAX_CELLS && !kernel->extracts;
    for (int cell = 0; is_packed && cell < board_cells(board); cell++) {
        guided->root.packed[0] |= (uint64_t)(board->tiles[cell] ^ board->goal_blank) << 4 * cell;
        kernel->packed_goal |= (uint64_t)(cell ^ board->goal_blank) << 4 * cell;
    }
    guided->root.blank = (uint8_t)board->blank;
    guided->root.after = board_is_symmetric(board) ? AFTER_SYMMETRY : AFTER_NOTHING;
}

static void forget_visited(struct visited *visited) {
    pages_free((void *)visited->entries, visited->count * sizeof *visited->entries);
    *visited = (struct visited){0};
}

/* Without the memory, the search simply goes on without the record. */
static void grow_visited(struct guided *guided, uint64_t last_nodes) {
    struct visited *visited = &guided->kernel.visited;
    if (last_nodes < VISITED_FROM_NODES || board_cells(&guided->board) > PACKED_MAX_CELLS) return;
    const struct lane *lane = &guided->lanes[0];
    if (LOOKS_PER_REPEAT * lane->repeats > lane->looks) guided->kernel.visited_min_slack = 0;
    uint64_t recorded = last_nodes / (guided->kernel.visited_min_slack ? VISITED_FIRST_SHARE : 1);
    size_t count = VISITED_MIN_ENTRIES;
    while (count < VISITED_ENTRIES_PER_NODE * recorded &&
           4 * count * sizeof *visited->entries <= guided->max_memory_bytes)
        count *= 2;
    if (count <= visited->count) return;
    forget_visited(visited);
    visited->entries = pages_allocate(count * sizeof *visited->entries);
    if (visited->entries) visited->count = count;
}

static enum lane_state start(struct explorer *explorer, int64_t bound, uint64_t last_nodes) {
    struct guided *guided = (struct guided *)explorer;
    /* The record holds only while the bound rises. */
    if (bound <= guided->kernel.bound) forget_visited(&guided->kernel.visited);
    guided->kernel.bound = (int)bound;
    grow_visited(guided, last_nodes);
    struct lane *lane = &guided->lanes[0];
    if (!pile_reserve(&lane->stack, guided->node_size, KERNEL_MAX_CHILDREN + 1))
        return LANE_OUT_OF_MEMORY;
    guided->root.is_tight = bound == explorer->estimate;
    memcpy(lane->stack.bytes, &guided->root, guided->node_size);
    lane->stack.count = 1;
    return LANE_WORKING;
}

static enum lane_state run(struct explorer *explorer, int lane, uint64_t *nodes) {
    struct guided *guided = (struct guided *)explorer;
    return kernel_run(&guided->kernel, guided->level, &guided->lanes[lane], nodes);
}

/* Every other node changes lanes, so that both get shallow and deep ones. */
static enum lane_state share(struct explorer *explorer, int from, int to) {
    struct guided *guided = (struct guided *)explorer;
    while (guided->lane_count <= to) guided->lanes[guided->lane_count++] = (struct lane){0};
    struct pile *giver = &guided->lanes[from].stack;
    struct pile *taker = &guided->lanes[to].stack;
    size_t size = guided->node_size;
    if (!pile_reserve(taker, size, giver->count / 2)) return LANE_DRY;
    taker->count = giver->count / 2;
    giver->count -= taker->count;
    for (size_t i = 0; i < giver->count; i++) {
        if (i < taker->count)
            memcpy(pile_node(taker, size, i), pile_node(giver, size, 2 * i + 1), size);
        memmove(pile_node(giver, size, i), pile_node(giver, size, 2 * i), size);
    }
    return taker->count > 0 ? LANE_WORKING : LANE_DRY;
}

static int step_towards(const struct board *board, int from, int to) {
    if (from / board->width == to / board->width) return to > from ? TAQUIN_EAST : TAQUIN_WEST;
    return to > from ? TAQUIN_SOUTH : TAQUIN_NORTH;
}

static bool write_path(struct explorer *explorer, int lane, struct path *path) {
    const struct guided *guided = (struct guided *)explorer;
    const struct node *goal = pile_node(&guided->lanes[lane].stack, guided->node_size, 0);
    uint32_t bits = trail_bits(guided->kernel.metric);
    size_t first = path->count;
    int blank = guided->board.blank;
    for (uint32_t place = 0; place < goal->depth * bits; place += bits) {
        int move = (int)(goal->trail[place / 64] >> place % 64 & ((1U << bits) - 1));
        if (guided->kernel.metric == TAQUIN_METRIC_SINGLE) {
            path_push(path, move);
            continue;
        }
        int step = step_towards(&guided->board, blank, move);
        for (; blank != move; blank += guided->kernel.offsets[step]) path_push(path, step);
    }
    if (guided->backwards) steps_reverse(path->steps + first, path->count - first);
    return !path->out_of_memory;
}

static void release(struct explorer *explorer) {
    struct guided *guided = (struct guided *)explorer;
    for (int lane = 0; lane < guided->lane_count; lane++) {
        free(guided->lanes[lane].stack.bytes);
        free(guided->lanes[lane].waiting.bytes);
    }
    forget_visited(&guided->kernel.visited);
    free(guided);
}

struct explorer *guided_new(const struct job *job, const struct contents *contents, bool backwards,
                            enum cpu_level level) {
    struct guided *guided = aligned_alloc(_Alignof(struct guided), sizeof *guided);
    if (!guided) return NULL;
    memset(guided, 0, offsetof(struct guided, lanes) + sizeof(struct lane));
    guided->explorer = (struct explorer){
        0, TRAIL_WORDS * 64 / trail_bits(job->metric) - 1, start, run, share, write_path, release};
    guided->backwards = backwards;
    guided->level = level;
    guided->max_memory_bytes = job->budget->limits.max_memory_bytes;
    guided->kernel.visited_min_slack =
        job->metric == TAQUIN_METRIC_SINGLE ? VISITED_FIRST_SLACK : 0;
    guided->lane_count = 1;
    guided->board = *job->board;
    guided->board.tiles = guided->tiles;
    memcpy(guided->tiles, job->board->tiles, (size_t)board_cells(job->board) * sizeof(uint16_t));
    if (backwards) board_invert(&guided->board, job->board);
    guided->kernel.metric = job->metric;
    list_moves(&guided->kernel, &guided->board);
    make_root(guided, contents);
    guided->node_size = node_bytes(guided->kernel.extracts, guided->kernel.parts_per_view);
    return &guided->explorer;
}
