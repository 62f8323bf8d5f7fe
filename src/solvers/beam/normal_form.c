#include "solvers/beam/normal_form.h"

#include "core/symmetry.h"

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
    int width = board->width;
    int height = board->height;
    bool is_transposed = variant & 1;
    unsigned symmetry = form->symmetry =
        (2 * (board->goal_blank % width) < width - 1 ? SYMMETRY_FLIP_ACROSS : 0) |
        (2 * (board->goal_blank / width) < height - 1 ? SYMMETRY_FLIP_DOWN : 0) |
        (is_transposed ? SYMMETRY_TRANSPOSE : 0);
    struct board *inner = &form->board;
    if (!board_init(inner, is_transposed ? height : width, is_transposed ? width : height,
                    symmetry_cell(symmetry, width, height, board->goal_blank)))
        return false;
    inner->blank = symmetry_cell(symmetry, width, height, board->blank);
    for (int cell = 0; cell < board_cells(board); cell++)
        inner->tiles[symmetry_cell(symmetry, width, height, cell)] =
            (uint16_t)symmetry_cell(symmetry, width, height, board->tiles[cell]);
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
