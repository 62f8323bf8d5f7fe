#include "text/file/extent.h"

enum { FEWEST_CELLS = 4, ROWS_COMPARED = 3, MAX_GAPS = 2 };
/* A count, an index and a size may stand above a board in the same paragraph. */
enum { PARAGRAPH_TRIES = 4 };

bool walker_peek(const struct line_walker *walker, struct text_line *next) {
    struct position ahead = walker->position;
    return lines_next(walker->file, &ahead, next) && next->gaps == 0;
}

bool line_could_be_size(const struct text_line *line) {
    const struct outline *outline = &line->outline;
    if (outline->kind != OUTLINE_CELLS || line->caption.start || outline->has_rows) return false;
    if (outline->fields == 3)
        return title_size(line->text).width == outline->first_value && outline->first_value > 1;
    bool are_numbers = is_digit(*span_trimmed(line->text).start);
    return outline->fields == 2 && are_numbers && outline->first_value >= 2 &&
           outline->last_value >= 2 && outline->largest <= TAQUIN_MAX_SIDE;
}

/* Whether a line could be a row below another: it has nothing before its cells, and is no key. */
static bool could_be_row(const struct text_line *line) {
    if (line->caption.start || line->outline.has_rows || line->is_comment) return false;
    return line->outline.kind != OUTLINE_TEXT || key_of(line->text) == NO_KEY;
}

static bool allows_words(const struct line_walker *walker) {
    return walker->expects_words || walker->is_under_key;
}

bool extent_starts_board(const struct line_walker *walker, const struct text_line *line) {
    const struct outline *outline = &line->outline;
    struct stated_size size = walker->size;
    size_t cells = size.width && size.height ? (size_t)size.width * size.height
                                             : file_board_cells(walker->file);
    bool is_packed = outline->fields == 1 && outline->characters > 1 &&
                     (outline->is_packable || allows_words(walker));
    bool is_row_of_words = allows_words(walker) && outline->fields > 1;
    bool has_other_caption = line->caption.start && key_of(line->caption) == NO_KEY;
    if (has_other_caption || (!is_packed && !is_row_of_words)) return false;
    if (outline->cells == cells && (outline->blanks > 0 || walker->file->options.rules.is_magic))
        return true;
    if (allows_words(walker) && (outline->has_rows || outline->blanks > 0)) return true;
    struct text_line next;
    return walker_peek(walker, &next) && could_be_row(&next) &&
           next.outline.cells == outline->cells && (next.outline.fields == 1) == is_packed &&
           (allows_words(walker) || next.outline.is_packable);
}

/* Whether a line is as long as the last board, which was one line too. After an empty line it could
 * also be the first row of a larger grid. */
static bool continues_list(const struct line_walker *walker, const struct text_line *line) {
    const struct outline *outline = &line->outline;
    bool looks_whole = outline->cells > FEWEST_CELLS && outline->blanks > 0;
    return outline->cells == walker->line_cells && outline->cells >= FEWEST_CELLS &&
           !walker->is_under_key && (line->gaps == 0 || looks_whole);
}

bool extent_try_paragraph(struct line_walker *walker, const struct text_line *line,
                          struct passage *board) {
    const struct outline *first = &line->outline;
    bool could_be_first = (first->is_plain || first->is_packable) && !first->has_rows;
    if (!could_be_first || walker->stacked_rows > 0 || continues_list(walker, line)) return false;
    bool is_new = line->text.start >= walker->paragraph_end;
    walker->paragraph_tries = is_new ? 1 : walker->paragraph_tries + 1;
    if (walker->paragraph_tries > PARAGRAPH_TRIES) return false;
    struct position end = walker->position;
    struct passage whole = {.text = line->body, .line = line->number};
    size_t rows = 1;
    size_t cells = first->cells;
    size_t fields = first->fields;
    size_t blanks = first->blanks;
    struct text_line next;
    for (struct position ahead = end; lines_next(walker->file, &ahead, &next);
         end = ahead, rows++) {
        bool is_row_of_words = allows_words(walker) && next.outline.fields == first->fields;
        bool could_be_cells = next.outline.kind != OUTLINE_TEXT || next.outline.is_plain ||
                              next.outline.is_packable || is_row_of_words;
        if (next.gaps > 0 || !could_be_row(&next) || !could_be_cells || fields > MAX_CELLS) break;
        fields += next.outline.fields;
        cells += next.outline.cells;
        blanks += next.outline.blanks;
        whole.text = span_between(line->body.start, span_end(next.text));
    }
    walker->paragraph_end = end.at;
    /* A count above a size, as "1" above "3 2", would be a 2x2 board with a gap. */
    if (rows == 1 || (cells < FEWEST_CELLS && !first->has_separators)) return false;
    /* Trying is the slow part. A paragraph of the last grid's shape is a grid, good or bad. */
    bool is_like_last = first->kind == OUTLINE_CELLS && first->cells == walker->grid_width &&
                        rows == walker->grid_rows && cells == rows * first->cells && blanks == 1 &&
                        !allows_words(walker);
    if (!is_like_last && file_try(walker->file, &whole, walker->size) != BOARD_GOOD) return false;
    walker->position = end;
    walker->line_cells = 0;
    walker->grid_width = first->cells;
    walker->grid_rows = rows;
    *board = whole;
    return true;
}

/* Lines that stand below each other as rows do. */
struct stack {
    size_t rows, width, height; /* the last is that of one grid: stated, or else the width */
    bool is_packed, has_plain_row;
    uint32_t gaps;             /* between its rows */
    size_t cells, small_cells; /* of its first rows */
    /* Of the rows of its first two grids: those with a blank, and those with a grid's last tile,
     * which is the blank on a board of 1 to N. */
    size_t with_blank, with_last_tile;
    struct excerpt word_row;
    struct passage passage;
    struct position end;
};

static size_t height_of_grid(const struct line_walker *walker, size_t width) {
    const struct file_reader *file = walker->file;
    struct stated_size size = walker->size;
    if (file->options.rules.height) return file->options.rules.height;
    if (file_board_cells(file) >= 2 * width) return file_board_cells(file) / width;
    if (size.height && (size.width == width || !size.width)) return size.height;
    return size.may_turn && size.height == width ? size.width : width;
}

static size_t length_of(const struct stack *stack, const struct text_line *line) {
    return stack->is_packed ? line->outline.characters : line->outline.fields;
}

static void add_row(struct stack *stack, const struct line_walker *walker,
                    const struct text_line *line) {
    const struct outline *outline = &line->outline;
    if (stack->rows < 2) {
        stack->is_packed |= outline->fields == 1 && outline->characters > 1 && stack->rows == 0;
        /* The first row may be short by a gap for the blank. */
        bool had_gap = stack->rows == 1 && length_of(stack, line) == stack->width + 1;
        if (stack->rows == 0 || had_gap) stack->width = length_of(stack, line);
        stack->with_blank += had_gap;
        stack->height = height_of_grid(walker, stack->width);
        stack->gaps = stack->rows == 0 ? MAX_GAPS : line->gaps;
    }
    if (stack->rows < ROWS_COMPARED) {
        stack->cells += outline->cells;
        stack->small_cells += outline->small_cells;
    }
    if (stack->rows++ < 2 * stack->height) {
        stack->with_blank += outline->blanks > 0 || length_of(stack, line) + 1 == stack->width;
        stack->with_last_tile += outline->largest == (int64_t)(stack->width * stack->height);
    }
    stack->has_plain_row |= outline->kind == OUTLINE_CELLS;
    if (outline->kind == OUTLINE_TEXT && !stack->is_packed && !outline->repeats_word)
        stack->word_row = (struct excerpt){span_trimmed(line->text), line->number};
    stack->passage.text = span_between(stack->passage.text.start, span_end(line->text));
}

/* Whether a line of another length, just below a whole grid, starts another board or is its size.
 */
static bool starts_other_board(const struct line_walker *walker, const struct text_line *line,
                               struct position after) {
    struct text_line next;
    bool has_next = lines_next(walker->file, &after, &next) && next.gaps == 0 &&
                    next.outline.kind == OUTLINE_CELLS;
    return has_next && (next.outline.fields == line->outline.fields || line_could_be_size(line));
}

static bool is_next_row(const struct stack *stack, const struct line_walker *walker,
                        const struct text_line *line, struct position after) {
    const struct outline *outline = &line->outline;
    if (line->gaps > stack->gaps || !could_be_row(line)) return false;
    size_t length = length_of(stack, line);
    bool is_near = length + 1 == stack->width || length == stack->width + 1;
    bool is_inside = stack->rows % stack->height != 0 && line->gaps == 0;
    bool is_packed_row = stack->is_packed && outline->is_packable;
    if (length == stack->width)
        return outline->kind != OUTLINE_TEXT || is_packed_row || allows_words(walker);
    if (outline->kind == OUTLINE_TEXT && !outline->is_plain)
        return is_packed_row && is_near && is_inside;
    if (outline->kind != OUTLINE_CELLS) return is_inside && (stack->is_packed || is_near);
    bool is_whole_board = outline->cells >= 2 * stack->width && outline->cells > FEWEST_CELLS &&
                          are_mostly_small(outline->small_cells, outline->cells);
    if (is_inside) return !is_whole_board;
    return is_near && line->gaps == 0 && !starts_other_board(walker, line, after);
}

static struct stack take_stack(const struct line_walker *walker, const struct text_line *first,
                               size_t max_rows) {
    struct stack stack = {.passage = {.text = first->body, .line = first->number},
                          .end = walker->position};
    add_row(&stack, walker, first);
    struct text_line line;
    for (struct position ahead = stack.end; stack.rows < max_rows; stack.end = ahead) {
        if (!lines_next(walker->file, &ahead, &line)) break;
        if (!is_next_row(&stack, walker, &line, ahead)) break;
        add_row(&stack, walker, &line);
    }
    return stack;
}

/* Whether a stack is one good board. Under a key, its labels may be any. */
static bool is_one_board(const struct line_walker *walker, const struct stack *stack) {
    struct board_rules *rules = &walker->file->options.rules;
    struct board_rules callers = *rules;
    rules->is_goal |= allows_words(walker) && !rules->goal;
    bool is_good = file_try(walker->file, &stack->passage, walker->size) == BOARD_GOOD;
    *rules = callers;
    return is_good;
}

/* Whether the lines of a stack are boards, and not rows. */
static bool is_list(struct line_walker *walker, const struct text_line *line,
                    const struct stack *stack) {
    size_t cells = line->outline.cells;
    size_t width = file_board_width(walker->file);
    struct stated_size size = walker->size;
    if (!width && !size.is_inherited)
        width = size.may_turn && size.height > size.width ? size.height : size.width;
    if (cells < FEWEST_CELLS || stack->rows == 1) return stack->rows == 1;
    if (width) return cells > width + 1;
    if (file_board_cells(walker->file)) return 2 * cells > file_board_cells(walker->file) + 1;
    bool look_like_boards = are_mostly_small(stack->small_cells, stack->cells);
    if (look_like_boards) return !is_one_board(walker, stack);
    if (cells == FEWEST_CELLS || cells == walker->grid_width) return false;
    columns_decide(&walker->columns, walker->file, line, walker->position, size);
    return walker->columns.most_lines_fit;
}

/* Whether a stack is several grids, each of which has a blank. */
static bool holds_several(const struct line_walker *walker, const struct stack *stack) {
    const struct file_reader *file = walker->file;
    if (stack->rows <= stack->height || stack->rows + 1 < 2 * stack->height) return false;
    if (file->options.rules.height || file_board_cells(file)) return true;
    return (stack->with_blank >= 2 || stack->with_last_tile >= 2) && !is_one_board(walker, stack);
}

bool extent_take_grid(struct line_walker *walker, const struct text_line *line,
                      struct passage *board, struct excerpt *word_row) {
    if (line->outline.has_rows || continues_list(walker, line)) return false;
    struct stack stack = {0};
    if (walker->stacked_rows == 0) {
        stack = take_stack(walker, line, TAQUIN_MAX_SIDE + 1);
        walker->line_cells = is_list(walker, line, &stack) ? line->outline.cells : 0;
        if (walker->line_cells > 0) return false;
        if (stack.rows > TAQUIN_MAX_SIDE) stack = take_stack(walker, line, SIZE_MAX);
        walker->stacked_rows = holds_several(walker, &stack) ? stack.rows : 0;
        walker->grid_rows = stack.height;
        walker->grid_width = stack.width;
    }
    if (walker->grid_rows > 0 && walker->stacked_rows % walker->grid_rows != 0)
        file_refuse(walker->file, line->number,
                    "the %zu rows from here on do not make whole boards of %zu rows. Is a row "
                    "missing? An empty line between the boards would show where",
                    stack.rows, stack.height);
    if (walker->stacked_rows > 0) {
        stack = take_stack(walker, line, walker->grid_rows);
        walker->stacked_rows =
            stack.rows == walker->grid_rows ? walker->stacked_rows - stack.rows : 0;
    }
    walker->position = stack.end;
    if (stack.has_plain_row) *word_row = stack.word_row;
    *board = stack.passage;
    return true;
}
