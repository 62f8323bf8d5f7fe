/* The steps scramble a solved board, cut out around them. Whatever solves that undoes them, and so,
 * reversed, can take their place. */
#include "solvers/shorten/stretch.h"

enum { MARGIN = 4 };

/* Makes the board that the steps scramble. False when out of memory. */
static bool cut_out(struct board *board, const struct board *whole, int blank, taquin_path steps) {
    /* Indexed by axis: the row, then the column. */
    const int sides[2] = {whole->height, whole->width};
    const int start[2] = {blank / whole->width, blank % whole->width};
    int at[2] = {start[0], start[1]};
    int first[2] = {start[0], start[1]};
    int last[2] = {start[0], start[1]};
    for (size_t i = 0; i < steps.count; i++) {
        int axis = steps.steps[i] & 1;
        at[axis] += step_offset(steps.steps[i], 1);
        if (at[axis] < first[axis]) first[axis] = at[axis];
        if (at[axis] > last[axis]) last[axis] = at[axis];
    }
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = first[axis] > MARGIN ? first[axis] - MARGIN : 0;
        last[axis] = last[axis] + MARGIN < sides[axis] ? last[axis] + MARGIN : sides[axis] - 1;
    }
    int width = last[1] - first[1] + 1;
    int start_cell = (start[0] - first[0]) * width + start[1] - first[1];
    if (!board_init(board, width, last[0] - first[0] + 1, start_cell)) return false;
    board_replay(board, steps.steps, steps.count);
    return true;
}

enum oracle_reply stretch_is_loop(const struct board *whole, int blank, taquin_path steps) {
    struct board board;
    if (!cut_out(&board, whole, blank, steps)) return ORACLE_OUT_OF_MEMORY;
    bool is_loop = board_is_solved(&board);
    board_free(&board);
    return is_loop ? ORACLE_YES : ORACLE_NO;
}

enum oracle_reply stretch_solve(const struct instance *instance, int blank, taquin_path steps,
                                int64_t max_length, struct path *shorter) {
    const struct board *whole = instance->board;
    struct board board;
    if (!cut_out(&board, whole, blank, steps)) return ORACLE_OUT_OF_MEMORY;
    /* Only the table for the whole board's size has been waited for. */
    struct instance like = *instance;
    if (board_cells(&board) != board_cells(whole)) like.tables = NULL;
    budget_poll(like.budget, (uint64_t)board_cells(&board));
    enum oracle_reply reply = oracle_within(&like, &board, 0, max_length, shorter);
    if (reply == ORACLE_YES) steps_reverse(shorter->steps, shorter->count);
    board_free(&board);
    return reply;
}
