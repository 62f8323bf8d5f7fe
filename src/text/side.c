/* The shape comes from the rows, or else from the options, the stated size, the goal, or by being
 * square. Whichever of them are given must agree. */
#include "text/side.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>

enum { MIN_SIDE = 2 };

bool side_check_length(const char *field, const char *name, size_t cells, int max_side,
                       taquin_error *error) {
    if (cells > (size_t)max_side)
        return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                         "the %s is %zu cells; the limit is %d", name, cells, max_side);
    return cells >= MIN_SIDE ||
           error_set(error, TAQUIN_INVALID_BOARD, field,
                     "the %s is %zu; a board has at least 2 rows and 2 columns", name, cells);
}

static bool check_shape(const struct side *side, taquin_error *error) {
    const taquin_read_options *options = side->options;
    const char *field = side->grid_rules.field;
    size_t count = side_cells(side);
    size_t height = count / side->width;
    if (count % side->width || (options->width && (size_t)options->width != side->width) ||
        (options->height && (size_t)options->height * side->width != count)) {
        bool blames_width = options->width && (!options->height || count % (size_t)options->width ||
                                               (size_t)options->width != side->width);
        const char *name = blames_width ? "width" : "height";
        int given = blames_width ? options->width : options->height;
        if (side->reading.grid.row_cells)
            return error_set(error, TAQUIN_INVALID_BOARD, name,
                             "'%s' is %d, but the %s is %zu wide and %zu high", name, given, field,
                             side->width, height);
        return error_set(error, TAQUIN_INVALID_BOARD, name,
                         "'%s' is %d, which does not fit the %s's %zu cells", name, given, field,
                         count);
    }
    return side_check_length(field, "width", side->width, options->max_side, error) &&
           side_check_length(field, "height", height, options->max_side, error);
}

static size_t width_of(const struct side *side) {
    size_t count = side_cells(side);
    size_t height = (size_t)side->options->height;
    if (side->reading.grid.row_cells) return side->reading.grid.row_cells;
    if (side->options->width) return (size_t)side->options->width;
    if (!height && side->size.width) return side->size.width;
    if (!height) height = side->size.height;
    if (height) return count > height ? count / height : 1;
    if (side->goal && side->goal->width) return side->goal->width;
    size_t root = 1;
    while (root * root < count) root++;
    return root * root == count && !side->may_stay_flat ? root : 0;
}

static bool fail_needs_width(const struct side *side, taquin_error *error) {
    size_t count = side_cells(side);
    size_t root = 1;
    while ((root + 1) * (root + 1) <= count) root++;
    size_t height = root;
    while (count % height) height--;
    struct span first = side->reading.grid.tokens.cells[0].text;
    if (root * root + 1 == count && height > 1)
        return error_set(error, TAQUIN_INVALID_BOARD, "width",
                         "these %zu cells could be a %zux%zu board, or a %zux%zu board after the "
                         "number %.*s: give 'width'",
                         count, count / height, height, root, root, QUOTE(first));
    if (height == 1)
        return error_set(error, TAQUIN_INVALID_BOARD, side->grid_rules.field,
                         "%zu cells make no board of any width; is one missing or extra?", count);
    return error_set(error, TAQUIN_INVALID_BOARD, "width",
                     "these %zu cells could be %zux%zu or %zux%zu: give 'width', or write rows",
                     count, count / height, height, height, count / height);
}

static bool fits_goal(const struct side *board, taquin_error *error) {
    const struct side *goal = board->goal;
    size_t count = side_cells(board);
    if (side_cells(goal) != count)
        return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                         "the board has %zu cells, but the goal has %zu", count, side_cells(goal));
    if (!goal->width || goal->width == board->width) return true;
    return error_set(error, TAQUIN_INVALID_BOARD, "goal",
                     "the board is %zux%zu, but the goal is %zux%zu", board->width,
                     count / board->width, goal->width, count / goal->width);
}

static bool fits_stated_size(const struct side *side, taquin_error *error) {
    struct stated_size size = side->size;
    size_t count = side_cells(side);
    size_t width = side->width;
    if (!width || (!size.width && !size.height)) return true;
    bool fits = (!size.width || size.width == width) &&
                (size.height ? size.height * width == count : count % width == 0);
    if (fits || (size.may_turn && side->reading.grid.row_cells && size.height == width &&
                 size.width * width == count))
        return true;
    char stated[32];
    if (size.width && size.height)
        snprintf(stated, sizeof stated, "%dx%d", size.width, size.height);
    else
        snprintf(stated, sizeof stated, "%d %s", size.width + size.height,
                 size.width ? "columns" : "rows");
    const char *field = side->grid_rules.field;
    if (count % width ||
        (!side->reading.grid.row_cells && count != (size_t)size.width * size.height))
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the text states the size %s, but the %s has %zu cells", stated, field,
                         count);
    return error_set(error, TAQUIN_INVALID_BOARD, field,
                     "the text states the size %s, but the %s is %zux%zu", stated, field, width,
                     count / width);
}

/* Gives the grid its shape and its labels. */
static enum verdict settle(struct side *side, taquin_error *error) {
    side->label_rules.grid = &side->grid_rules;
    side->width = width_of(side);
    if (!fits_stated_size(side, error) || (side->goal && !fits_goal(side, error)) ||
        (side->width && !check_shape(side, error)))
        return VERDICT_BAD;
    struct grid shaped = side->reading.grid;
    shaped.row_cells = side->width;
    if (!labels_read(&side->labels, &shaped, &side->label_rules, error)) return VERDICT_BAD;
    if (side->width || side->may_stay_flat) return VERDICT_GOOD;
    fail_needs_width(side, error);
    /* No width helps a prime number of cells. */
    return strcmp(error->field, "width") == 0 ? VERDICT_UNSHAPED : VERDICT_BAD;
}

enum verdict side_read(struct side *side, struct passage passage, struct meter *meter,
                       taquin_error *error) {
    bool is_grid = reading_of_text(&side->reading, passage.text, &side->grid_rules, meter, error);
    if (!is_grid) side->reading.grid.row_cells = 0;
    enum verdict verdict = is_grid ? settle(side, error) : VERDICT_BAD;
    if (verdict != VERDICT_GOOD && error->line) error->line += passage.line - 1;
    return verdict;
}

enum verdict side_read_cells(struct side *side, const taquin_spelling *spelling,
                             struct meter *meter, taquin_error *error) {
    return reading_of_cells(&side->reading, spelling, &side->grid_rules, meter, error)
               ? settle(side, error)
               : VERDICT_BAD;
}

void side_free(struct side *side) {
    reading_free(&side->reading);
    free(side->labels.tiles);
}
