/* A depth-first walk, one step at a time, with its stack in the open so that it can pause and be
 * shared. In the multi-tile metric a step that continues a slide is free. */
#include "solvers/optimal/unguided.h"

#include "solvers/optimal/estimate.h"

#include <stdlib.h>
#include <string.h>

/* No proof of a longer solution could ever finish. */
enum { MAX_BOUND = 2000 };

/* A point is a row and a column, indexed by axis. */
struct point {
    uint8_t along[AXIS_COUNT];
};

struct frame {
    int64_t moves[AXIS_COUNT];
    int32_t length;
    struct point blank;
    uint8_t step, untried; /* the step that led here; as bits, the next ones */
};

struct walker {
    _Alignas(64) struct point *homes; /* of the tile on each cell */
    struct frame *frames;
    size_t top, capacity;
};

struct unguided {
    struct explorer explorer;
    const struct board *board;
    taquin_metric metric;
    int sides[AXIS_COUNT], strides[AXIS_COUNT];
    struct frame root;
    int64_t bound;
    struct walker walkers[MAX_LANES];
};

static int cell_of(const struct unguided *search, struct point point) {
    return point.along[AXIS_DOWN] * search->board->width + point.along[AXIS_ACROSS];
}

static struct point point_of(const struct board *board, int cell) {
    return (struct point){{(uint8_t)(cell / board->width), (uint8_t)(cell % board->width)}};
}

static uint8_t legal_steps(const struct unguided *search, struct point blank) {
    int y = blank.along[AXIS_DOWN];
    int x = blank.along[AXIS_ACROSS];
    return (uint8_t)((y > 0) << TAQUIN_NORTH | (x + 1 < search->board->width) << TAQUIN_EAST |
                     (y + 1 < search->board->height) << TAQUIN_SOUTH | (x > 0) << TAQUIN_WEST);
}

/* Whether the tile of `home` adds a conflict by standing on `spot`, in its own line across `axis`.
 */
static int conflict_at(const struct unguided *search, const struct point *homes, int axis,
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

static struct frame frame_after(const struct unguided *search, const struct point *homes,
                                const struct frame *frame, int step) {
    int axis = step_axis(step);
    struct frame next = *frame;
    next.blank.along[axis] += step == TAQUIN_NORTH || step == TAQUIN_WEST ? -1 : 1;
    next.length += search->metric == TAQUIN_METRIC_SINGLE || step != frame->step;
    next.step = (uint8_t)step;
    struct point home = homes[cell_of(search, next.blank)];
    int from = abs(next.blank.along[axis] - home.along[axis]);
    int to = abs(frame->blank.along[axis] - home.along[axis]);
    next.moves[axis] += to - from;
    if (from == 0) next.moves[axis] -= 2 * conflict_at(search, homes, axis, next.blank, home);
    if (to == 0) next.moves[axis] += 2 * conflict_at(search, homes, axis, frame->blank, home);
    next.untried = legal_steps(search, next.blank) & (uint8_t) ~(1 << step_opposite(step));
    return next;
}

static bool is_hopeless(const struct unguided *search, const struct frame *frame) {
    int64_t moves[AXIS_COUNT] = {frame->moves[0], frame->moves[1]};
    if (search->metric == TAQUIN_METRIC_MULTI) {
        int axis = step_axis(frame->step);
        int place = frame->blank.along[axis];
        bool is_back = frame->step == TAQUIN_NORTH || frame->step == TAQUIN_WEST;
        int free_steps = is_back ? place : search->sides[axis] - 1 - place;
        moves[axis] -= moves[axis] < free_steps ? moves[axis] : free_steps;
    }
    return frame->length + estimate_length(search->board, search->metric, moves) > search->bound;
}

static bool reserve(const struct unguided *search, struct walker *walker, size_t frames) {
    if (!walker->homes) walker->homes = calloc((size_t)board_cells(search->board), 2);
    if (frames > walker->capacity) {
        struct frame *grown = realloc(walker->frames, 2 * frames * sizeof *grown);
        if (!grown) return false;
        walker->frames = grown;
        walker->capacity = 2 * frames;
    }
    return walker->homes != NULL;
}

static void move_tile(const struct unguided *search, struct walker *walker, struct point from,
                      struct point to) {
    walker->homes[cell_of(search, to)] = walker->homes[cell_of(search, from)];
}

static void retreat(const struct unguided *search, struct walker *walker) {
    const struct frame *frame = &walker->frames[walker->top--];
    move_tile(search, walker, frame[-1].blank, frame->blank);
}

static enum lane_state run(struct explorer *explorer, int lane, uint64_t *nodes) {
    struct unguided *search = (struct unguided *)explorer;
    struct walker *walker = &search->walkers[lane];
    /* A node costs more here than with tables, and more on long lines. */
    uint64_t wanted = *nodes * 4 / (uint64_t)(search->board->width + search->board->height) + 1;
    for (*nodes = 0; *nodes < wanted;) {
        struct frame *frame = &walker->frames[walker->top];
        if (!frame->untried) {
            if (walker->top == 0) return LANE_DRY;
            retreat(search, walker);
            continue;
        }
        struct frame next =
            frame_after(search, walker->homes, frame, __builtin_ctz(frame->untried));
        frame->untried &= (uint8_t)(frame->untried - 1);
        ++*nodes;
        if (is_hopeless(search, &next)) continue;
        move_tile(search, walker, next.blank, frame->blank);
        if (!reserve(search, walker, walker->top + 2)) return LANE_OUT_OF_MEMORY;
        walker->frames[++walker->top] = next;
        if (next.moves[AXIS_DOWN] + next.moves[AXIS_ACROSS] == 0) return LANE_FOUND;
    }
    return LANE_WORKING;
}

static enum lane_state start(struct explorer *explorer, int64_t bound, uint64_t last_nodes) {
    (void)last_nodes;
    struct unguided *search = (struct unguided *)explorer;
    struct walker *walker = &search->walkers[0];
    search->bound = bound;
    if (!reserve(search, walker, (size_t)bound + 1)) return LANE_OUT_OF_MEMORY;
    for (int cell = 0; cell < board_cells(search->board); cell++)
        walker->homes[cell] = point_of(search->board, search->board->tiles[cell]);
    walker->top = 0;
    walker->frames[0] = search->root;
    return LANE_WORKING;
}

/* The taker gets the shallowest untried step. */
static enum lane_state share(struct explorer *explorer, int from, int to) {
    struct unguided *search = (struct unguided *)explorer;
    struct walker *giver = &search->walkers[from];
    struct walker *taker = &search->walkers[to];
    size_t depth = 0;
    while (depth < giver->top && !giver->frames[depth].untried) depth++;
    if (depth == giver->top || !reserve(search, taker, giver->top + 1)) return LANE_DRY;
    memcpy(taker->homes, giver->homes, (size_t)board_cells(search->board) * sizeof *taker->homes);
    memcpy(taker->frames, giver->frames, (giver->top + 1) * sizeof *taker->frames);
    for (taker->top = giver->top; taker->top > depth;) retreat(search, taker);
    giver->frames[depth].untried &= (uint8_t)(giver->frames[depth].untried - 1);
    taker->frames[depth].untried ^= giver->frames[depth].untried;
    return LANE_WORKING;
}

static bool write_path(struct explorer *explorer, int lane, struct path *path) {
    const struct walker *walker = &((struct unguided *)explorer)->walkers[lane];
    for (size_t depth = 1; depth <= walker->top; depth++)
        path_push(path, walker->frames[depth].step);
    return !path->out_of_memory;
}

static void release(struct explorer *explorer) {
    struct unguided *search = (struct unguided *)explorer;
    for (int lane = 0; lane < MAX_LANES; lane++) {
        free(search->walkers[lane].homes);
        free(search->walkers[lane].frames);
    }
    free(search);
}

struct explorer *unguided_new(const struct job *job) {
    struct unguided *search = aligned_alloc(_Alignof(struct unguided), sizeof *search);
    if (!search) return NULL;
    const struct board *board = job->board;
    *search = (struct unguided){
        .explorer = {0, MAX_BOUND, start, run, share, write_path, release},
        .board = board,
        .metric = job->metric,
        .sides = {board->height, board->width},
        .strides = {board->width, 1},
        .root = {.blank = point_of(board, board->blank), .step = STEP_COUNT},
    };
    search->root.untried = legal_steps(search, search->root.blank);
    estimate_axes(board, search->root.moves);
    search->explorer.estimate = estimate_length(board, job->metric, search->root.moves);
    return &search->explorer;
}
