#include "solvers/beam/normal_form.h"

#include "core/symmetry.h"

/* A rectangle's extent along one axis of the original board. */
struct extent {
    int first, size;
    bool is_flipped; /* the blank's home is nearer its first cell than its last */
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
    return (struct extent){
        .first = first, .size = last - first + 1, .is_flipped = home - first < last - home};
}

struct cut {
    const struct board *board;
    struct extent across, down;
    unsigned symmetry;
};

/* A cell of the original board, inside the cut, as a cell of the normal form. */
static int cell_in(const struct cut *cut, int cell) {
    int x = cell % cut->board->width - cut->across.first;
    int y = cell / cut->board->width - cut->down.first;
    return symmetry_cell(cut->symmetry, cut->across.size, cut->down.size, y * cut->across.size + x);
}

static int detour_step(const struct normal_form *form, int index) {
    bool is_first_leg = index < form->detour[form->goes_south_first];
    return is_first_leg == form->goes_south_first ? TAQUIN_SOUTH : TAQUIN_EAST;
}

/* Each tile on the detour gets the cell before it as its home. */
static bool take_detour(struct normal_form *form) {
    struct board *board = &form->board;
    struct board goal;
    if (!board_init(&goal, board->width, board->height, board->goal_blank)) return false;
    form->detour[0] = board->width - 1 - board->goal_blank % board->width;
    form->detour[1] = board->height - 1 - board->goal_blank / board->width;
    /* Walking back from the last cell writes each tile's new home in its old one. */
    goal.blank = goal.goal_blank = board_cells(board) - 1;
    for (int index = form->detour[0] + form->detour[1]; index-- > 0;)
        board_step(&goal, step_opposite(detour_step(form, index)));
    for (int cell = 0; cell < board_cells(board); cell++)
        board->tiles[cell] = goal.tiles[board->tiles[cell]];
    board->goal_blank = goal.goal_blank;
    board_free(&goal);
    return true;
}

bool normal_form_open(struct normal_form *form, const struct board *board, unsigned variant) {
    struct cut cut = {
        .board = board, .across = extent_of(board, true), .down = extent_of(board, false)};
    bool is_transposed = variant & 1;
    form->symmetry = cut.symmetry = (cut.across.is_flipped ? SYMMETRY_FLIP_ACROSS : 0) |
                                    (cut.down.is_flipped ? SYMMETRY_FLIP_DOWN : 0) |
                                    (is_transposed ? SYMMETRY_TRANSPOSE : 0);
    struct board *inner = &form->board;
    if (!board_init(inner, is_transposed ? cut.down.size : cut.across.size,
                    is_transposed ? cut.across.size : cut.down.size,
                    cell_in(&cut, board->goal_blank)))
        return false;
    inner->blank = cell_in(&cut, board->blank);
    for (int cell = 0; cell < board_cells(board); cell++)
        if (board->tiles[cell] != cell)
            inner->tiles[cell_in(&cut, cell)] = (uint16_t)cell_in(&cut, board->tiles[cell]);
    form->goes_south_first = variant & 2;
    if (take_detour(form)) return true;
    board_free(inner);
    return false;
}

bool normal_form_restore(const struct normal_form *form, struct path *path) {
    for (int index = form->detour[0] + form->detour[1]; index-- > 0;)
        path_push(path, step_opposite(detour_step(form, index)));
    uint8_t original[STEP_COUNT];
    for (int step = 0; step < STEP_COUNT; step++)
        original[symmetry_step(form->symmetry, step)] = (uint8_t)step;
    for (size_t i = 0; i < path->count; i++) path->steps[i] = original[path->steps[i]];
    path_drop_returns(path);
    return !path->out_of_memory;
}
