#include "solvers/best/frame.h"

/* A rectangle's extent along one axis of the original board. */
struct extent {
    int first, size;
    bool is_flipped;
};

static struct extent extent_of(const struct board *board, bool is_across) {
    int side = is_across ? board->width : board->height;
    int home = is_across ? board->goal_blank % board->width : board->goal_blank / board->width;
    int first = home;
    int last = home;
    for (int cell = 0; cell < board_cells(board); cell++) {
        if (board->tiles[cell] == cell) continue;
        int place = is_across ? cell % board->width : cell / board->width;
        first = place < first ? place : first;
        last = place > last ? place : last;
    }
    /* Tiles need room to pass each other. */
    while (last - first < 2 && last - first < side - 1) {
        if (first > 0)
            first--;
        else
            last++;
    }
    return (struct extent){first, last - first + 1, home - first < last - home};
}

static int place_in(const struct extent *extent, int place) {
    return extent->is_flipped ? extent->first + extent->size - 1 - place : place - extent->first;
}

struct cut {
    const struct board *board;
    struct extent across, down;
    bool is_transposed;
};

static int cell_in(const struct cut *cut, int cell) {
    int x = place_in(&cut->across, cell % cut->board->width);
    int y = place_in(&cut->down, cell / cut->board->width);
    return cut->is_transposed ? x * cut->down.size + y : y * cut->across.size + x;
}

static int detour_step(const struct frame *frame, int index) {
    bool is_first_leg = index < frame->detour[frame->goes_south_first];
    return is_first_leg == frame->goes_south_first ? TAQUIN_SOUTH : TAQUIN_EAST;
}

/* Each tile on the detour gets the cell before it as its home. */
static bool take_detour(struct frame *frame) {
    struct board *board = &frame->board;
    struct board goal;
    if (!board_init(&goal, board->width, board->height, board->goal_blank)) return false;
    frame->detour[0] = board->width - 1 - board->goal_blank % board->width;
    frame->detour[1] = board->height - 1 - board->goal_blank / board->width;
    /* Walking the detour backwards, from the last cell, writes each tile's new home in its old one.
     */
    goal.blank = goal.goal_blank = board_cells(board) - 1;
    for (int index = frame->detour[0] + frame->detour[1]; index-- > 0;)
        board_step(&goal, step_opposite(detour_step(frame, index)));
    for (int cell = 0; cell < board_cells(board); cell++)
        board->tiles[cell] = goal.tiles[board->tiles[cell]];
    board->goal_blank = goal.goal_blank;
    board_free(&goal);
    return true;
}

bool frame_open(struct frame *frame, const struct board *board, unsigned variant) {
    struct cut cut = {board, extent_of(board, true), extent_of(board, false), variant & 1};
    struct board *inner = &frame->board;
    if (!board_init(inner, cut.is_transposed ? cut.down.size : cut.across.size,
                    cut.is_transposed ? cut.across.size : cut.down.size,
                    cell_in(&cut, board->goal_blank)))
        return false;
    inner->blank = cell_in(&cut, board->blank);
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->tiles[cell] != cell)
            inner->tiles[cell_in(&cut, cell)] = (uint16_t)cell_in(&cut, board->tiles[cell]);
    for (int step = 0; step < STEP_COUNT; step++) {
        int outer = cut.is_transposed ? TAQUIN_WEST - step : step;
        bool is_flipped = outer % 2 ? cut.across.is_flipped : cut.down.is_flipped;
        frame->steps[step] = (uint8_t)(is_flipped ? step_opposite(outer) : outer);
    }
    frame->goes_south_first = variant & 2;
    if (take_detour(frame)) return true;
    board_free(inner);
    return false;
}

bool frame_restore(const struct frame *frame, struct path *path) {
    for (int index = frame->detour[0] + frame->detour[1]; index-- > 0;)
        path_push(path, step_opposite(detour_step(frame, index)));
    for (size_t i = 0; i < path->count; i++) path->steps[i] = frame->steps[path->steps[i]];
    path_drop_returns(path);
    return !path->out_of_memory;
}
