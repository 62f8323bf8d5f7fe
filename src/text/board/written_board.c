/* The shape comes from the rows; or else from the caller, the stated size or the goal; or else the
 * board is square. Whichever of these are given must agree. */
#include "text/board/written_board.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>

enum { MIN_SIDE = 2 };

bool check_side(const char *field, const char *name, size_t cells, size_t max_side,
                taquin_error *error) {
    if (cells > max_side)
        return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                         "the %s is %zu cells; the limit is %zu", name, cells, max_side);
    return cells >= MIN_SIDE ||
           error_set(error, TAQUIN_INVALID_BOARD, field,
                     "the %s is %zu; a board has at least 2 rows and 2 columns", name, cells);
}

static size_t square_root(size_t number) {
    size_t root = 1;
    while ((root + 1) * (root + 1) <= number) root++;
    return root;
}

/* 0 if nothing gives it. */
static size_t width_of_flat(size_t cells, struct stated_size size,
                            const struct board_rules *rules) {
    size_t height = rules->height ? rules->height : size.height;
    if (rules->width) return rules->width;
    if (!rules->height && size.width) return size.width;
    if (height) return cells > height ? cells / height : 1;
    if (rules->goal && written_width(rules->goal)) return written_width(rules->goal);
    size_t root = square_root(cells);
    return root * root == cells && !rules->may_stay_flat ? root : 0;
}

static bool fits_size(const struct written_board *board, size_t width, struct stated_size size) {
    size_t cells = written_cells(board);
    if (size.number) return !width || written_size_is(board, size.number);
    bool is_turned = size.may_turn && board->has_rows && size.height == width;
    if (is_turned && size.width * width == cells) return true;
    bool fits_height = size.height ? size.height * width == cells : cells % width == 0;
    return fits_height && (!size.width || size.width == width);
}

static bool fail_size(const struct written_board *board, struct stated_size size, const char *field,
                      taquin_error *error) {
    size_t cells = written_cells(board);
    char stated[40];
    char found[40];
    if (size.width && size.width == size.height)
        snprintf(stated, sizeof stated, "%dx%d (the %d-puzzle)", size.width, size.width,
                 size.width * size.width - 1);
    else if (size.width && size.height)
        snprintf(stated, sizeof stated, "%dx%d", size.width, size.height);
    else if (size.number)
        snprintf(stated, sizeof stated, "%u", size.number);
    else
        snprintf(stated, sizeof stated, "%d %s", size.width + size.height,
                 size.width ? "columns" : "rows");
    if (board->has_rows)
        snprintf(found, sizeof found, "is %zux%zu", written_width(board),
                 cells / written_width(board));
    else
        snprintf(found, sizeof found, "has %zu cells", cells);
    return error_set(error, TAQUIN_INVALID_BOARD, field,
                     "line %u states the size %s, but the %s %s", size.line, stated, field, found);
}

static bool check_goal_shape(const struct written_board *board, const struct written_board *goal,
                             taquin_error *error) {
    size_t cells = written_cells(board);
    size_t width = written_width(board);
    if (written_cells(goal) != cells)
        return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                         "the board has %zu cells, but the goal has %zu", cells,
                         written_cells(goal));
    return !written_width(goal) || written_width(goal) == width ||
           error_set(error, TAQUIN_INVALID_BOARD, "goal",
                     "the board is %zux%zu, but the goal is %zux%zu", width, cells / width,
                     written_width(goal), cells / written_width(goal));
}

/* Checks a board that has a width against the caller's sides and limit. */
static bool check_sides(const struct written_board *board, const struct board_rules *rules,
                        taquin_error *error) {
    size_t cells = written_cells(board);
    size_t width = written_width(board);
    bool fits_width = !rules->width || (rules->width == width && cells % width == 0);
    bool fits_height = !rules->height || rules->height * width == cells;
    if (fits_width && fits_height)
        return check_side(rules->field, "width", width, rules->max_side, error) &&
               check_side(rules->field, "height", cells / width, rules->max_side, error);
    const char *name = fits_width ? "height" : "width";
    size_t given = fits_width ? rules->height : rules->width;
    if (board->has_rows)
        return error_set(error, TAQUIN_INVALID_BOARD, name,
                         "'%s' is %zu, but the %s is %zu wide and %zu high", name, given,
                         rules->field, width, cells / width);
    return error_set(error, TAQUIN_INVALID_BOARD, name,
                     "'%s' is %zu, which does not fit the %s's %zu cells", name, given,
                     rules->field, cells);
}

static bool find_shape(struct written_board *board, struct stated_size size,
                       const struct board_rules *rules, taquin_error *error) {
    size_t *width = &board->grid.row_cells;
    size_t cells = written_cells(board);
    if (size.is_inherited) {
        bool fits = size.width && !board->has_rows && fits_size(board, size.width, size);
        if (!fits) size = (struct stated_size){0};
    }
    if (!board->has_rows) *width = width_of_flat(cells, size, rules);
    if (size_is_stated(size) && !fits_size(board, *width, size))
        return fail_size(board, size, rules->field, error);
    if (rules->goal && !check_goal_shape(board, rules->goal, error)) return false;
    return !*width || check_sides(board, rules, error);
}

/* For a flat board of good labels whose cells make no square. */
static enum board_outcome fail_without_width(const struct written_board *board, const char *field,
                                             taquin_error *error) {
    size_t cells = written_cells(board);
    size_t root = square_root(cells);
    size_t height = root;
    while (cells % height) height--;
    if (height == 1) {
        error_set(error, TAQUIN_INVALID_BOARD, field,
                  "%zu cells make no board of any width; is one missing or extra?", cells);
        return BOARD_BAD;
    }
    if (root * root + 1 == cells)
        error_set(error, TAQUIN_INVALID_BOARD, "width",
                  "these %zu cells could be a %zux%zu board, or a %zux%zu board after the number "
                  "%.*s: give 'width'",
                  cells, cells / height, height, root, root, QUOTE(board->grid.tokens.cells->text));
    else
        error_set(error, TAQUIN_INVALID_BOARD, "width",
                  "these %zu cells could be %zux%zu or %zux%zu: give 'width', or write rows", cells,
                  cells / height, height, height, cells / height);
    return BOARD_NEEDS_WIDTH;
}

/* Whether a board is the digits 1 to 8 as one number: a 3x3 board that has lost its first 0. */
static bool lacks_leading_zero(const struct written_board *board) {
    if (!board->grid.is_packed || board->has_rows || written_cells(board) != 8) return false;
    unsigned digits = 0;
    for (const struct cell *cell = board->grid.tokens.cells; cell < board->grid.tokens.cells + 8;
         cell++)
        if (cell->kind == CELL_NUMBER) digits |= 1U << cell->value;
    return digits == 0x1fe;
}

static enum board_outcome read_sliding(struct written_board *board, struct stated_size size,
                                       const struct board_rules *rules, taquin_error *error) {
    bool may_repeat = rules->is_goal || (rules->goal && written_goal_is_open(rules->goal));
    bool has_shape = find_shape(board, size, rules, error);
    if (has_shape && !labels_read(&board->labels, &board->grid, rules, may_repeat, error))
        return BOARD_BAD;
    if (has_shape && (written_width(board) || rules->may_stay_flat)) return BOARD_GOOD;
    enum board_outcome outcome =
        has_shape ? fail_without_width(board, rules->field, error) : BOARD_BAD;
    if (error && lacks_leading_zero(board))
        error_set(error, error->code, error->field,
                  "%s. Did a spreadsheet drop the leading 0 of a 3x3 board? Then write the 0, and "
                  "store the column as text",
                  error->message);
    return outcome;
}

static bool check_magic_shape(const struct written_board *board, struct stated_size size,
                              const char *field, taquin_error *error) {
    if (written_cells(board) != TAQUIN_MAGIC_CELLS)
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the %s has %zu labels, but the magic board has 8", field,
                         written_cells(board));
    if (written_width(board) == 2)
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the %s has four rows of two, but the magic board has two rows of four",
                         field);
    return !size.width || !size.height || size.width * size.height == TAQUIN_MAGIC_CELLS ||
           error_set(error, TAQUIN_INVALID_BOARD, field,
                     "line %u states the size %dx%d, but the magic board has two rows of four",
                     size.line, size.width, size.height);
}

static bool check_magic_labels(struct written_board *board, const char *field,
                               taquin_error *error) {
    const struct cell *cells = board->grid.tokens.cells;
    unsigned numbers = 0;
    for (size_t i = 0; i < TAQUIN_MAGIC_CELLS; i++)
        if (cells[i].kind == CELL_NUMBER && cells[i].value > 0 && cells[i].value <= 8)
            numbers |= 1U << cells[i].value;
    board->labels.has_order = numbers == 0x1fe;
    char places[2][PLACE_BYTES];
    for (size_t i = 0; i < TAQUIN_MAGIC_CELLS && !board->labels.has_order; i++) {
        if (cells[i].kind == CELL_EMPTY)
            return error_set(error, TAQUIN_INVALID_BOARD, field,
                             "%s of the %s is empty, but the magic board has no blank",
                             grid_place(&board->grid, i, places[0]), field);
        for (size_t other = 0; other < i; other++)
            if (cells_are_same(&cells[other], &cells[i]))
                return error_set(error, TAQUIN_INVALID_BOARD, field,
                                 "label %.*s appears twice in the %s (%s and %s)",
                                 QUOTE(cells[i].text), field,
                                 grid_place(&board->grid, other, places[0]),
                                 grid_place(&board->grid, i, places[1]));
    }
    return true;
}

enum board_outcome written_board_read(struct written_board *board, const struct passage *passage,
                                      struct stated_size size, const struct board_rules *rules,
                                      struct meter *meter, taquin_error *error) {
    enum board_outcome outcome = BOARD_BAD;
    bool is_grid = grid_read(&board->grid, passage, rules, meter, error);
    board->has_rows = written_width(board) > 0;
    if (is_grid && !rules->is_magic)
        outcome = read_sliding(board, size, rules, error);
    else if (is_grid && check_magic_shape(board, size, rules->field, error) &&
             check_magic_labels(board, rules->field, error))
        outcome = BOARD_GOOD;
    if (outcome != BOARD_GOOD && error && error->line)
        error->line = passage->line ? error->line + passage->line - 1 : 0;
    return outcome;
}

void written_board_free(struct written_board *board) {
    grid_free(&board->grid);
    free(board->labels.tiles);
}
