#include "text/board/rows.h"

#include <utf8proc.h>

enum { FEWEST_CELLS = 4 };
/* Between dashes a tile has at most so many bytes, so that a date is no row. */
enum { MAX_DASHED_BYTES = 3 };

static const struct row *rows_end(const struct tokens *tokens) {
    return tokens->rows + tokens->row_count;
}

/* Ends a row of the cells from `first` on, with the text of `like`. */
static void close_row(struct tokens *tokens, struct row like, size_t first) {
    like.first = (uint32_t)first;
    like.count = (uint32_t)(tokens->cell_count - first);
    if (like.count > 0) tokens_add_row(tokens, like);
}

static void replace(struct tokens *tokens, struct tokens *fresh) {
    tokens_free(tokens);
    *tokens = *fresh;
}

static size_t filled_cells(const struct tokens *tokens, size_t first, size_t count) {
    size_t filled = 0;
    for (size_t i = first; i < first + count; i++) filled += tokens->cells[i].kind != CELL_EMPTY;
    return filled;
}

/* Adds a cell of `text`, which is a part of the cell `whole`. */
static void add_part(struct tokens *tokens, const struct cell *whole, struct span text) {
    struct cell part = cell_of(text);
    part.line = whole->line;
    part.depth = whole->depth;
    tokens_add_cell(tokens, part);
}

static void split_at(struct tokens *tokens, char separator) {
    size_t count = 0;
    for (size_t i = 1; i < tokens->cell_count; i++)
        count += tokens->cells[i].separator == separator;
    if (count == 0 || count + 1 == tokens->cell_count) return;
    struct row like = tokens->rows[0];
    tokens->row_count = 0;
    for (uint32_t first = 0, end = 1; end <= tokens->cell_count; end++) {
        if (end < tokens->cell_count && tokens->cells[end].separator != separator) continue;
        like.first = first;
        like.count = end - first;
        if (filled_cells(tokens, first, like.count) > 0) tokens_add_row(tokens, like);
        first = end;
    }
}

void rows_split_one_line(struct tokens *tokens) {
    if (tokens->row_count == 1 && tokens->rows->has_separators) split_at(tokens, ';');
    if (tokens->row_count == 1 && tokens->rows->has_separators) split_at(tokens, '|');
}

/* Appends a row's cells without the dashes between them. False unless dashes stand everywhere. */
static bool add_undashed(struct tokens *fresh, const struct cell *cells, size_t count) {
    for (size_t i = 0; i < count && count > 1; i++) {
        struct span text = cells[i].text;
        bool is_dash = cells[i].kind == CELL_BLANK_MARK && !cells[i].is_quoted &&
                       character_at(text.start).kin == '-' && text.bytes != 2;
        if (count % 2 == 0 || is_dash != i % 2) return false;
        if (!is_dash) tokens_add_cell(fresh, cells[i]);
    }
    if (count > 1) return true;
    const char *end = span_end(cells->text);
    const char *start = cells->text.start;
    for (const char *at = start; !fresh->fault; at += character_at(at).bytes) {
        if (at < end && character_at(at).kin != '-') continue;
        if (at == start || at - start > MAX_DASHED_BYTES) return false;
        add_part(fresh, cells, span_between(start, at));
        if (fresh->fault || fresh->cells[fresh->cell_count - 1].kind == CELL_WORD) return false;
        if (at == end) return start != cells->text.start;
        start = at + character_at(at).bytes;
    }
    return false;
}

void rows_split_at_dashes(struct tokens *tokens) {
    if (tokens->row_count == 0) return;
    const struct cell *start = &tokens->cells[tokens->rows->first];
    bool may_be_dashed =
        tokens->rows->count == 1 ? start->kind == CELL_WORD : start[1].kind == CELL_BLANK_MARK;
    if (!may_be_dashed) return;
    struct tokens fresh = {.meter = tokens->meter};
    bool is_dashed = true;
    for (const struct row *row = tokens->rows; row < rows_end(tokens) && is_dashed; row++) {
        size_t first = fresh.cell_count;
        is_dashed = add_undashed(&fresh, tokens->cells + row->first, row->count);
        close_row(&fresh, *row, first);
    }
    /* A single dash is the blank. */
    if (is_dashed && fresh.cell_count > fresh.row_count + 1)
        replace(tokens, &fresh);
    else
        tokens_free(&fresh);
}

static bool could_be_blank(const struct cell *cell, const struct board_rules *rules) {
    bool is_usual = cell_is_blank(cell) || cell_is_x(cell);
    return is_usual || cell->kind == CELL_WILDCARD || cell_is_named_blank(cell, rules);
}

/* Whether the tokens cannot be a board's cells, and so may be its rows: they are too few, or hold
 * no blank. In "12 03" the second is a row, although it is also the number 3. */
static bool cannot_be_cells(const struct tokens *tokens, const struct board_rules *rules) {
    size_t count = filled_cells(tokens, 0, tokens->cell_count);
    if (rules->is_magic) return count <= 2;
    if (tokens->cell_count < FEWEST_CELLS) return true;
    bool has_blank = false;
    bool are_small_numbers = true;
    bool are_two_digits = count <= 5;
    for (const struct cell *cell = tokens->cells; cell < tokens->cells + tokens->cell_count;
         cell++) {
        bool is_margin = cell->kind == CELL_EMPTY && !cell->is_quoted && tokens->row_count > 1;
        if (is_margin) continue;
        if (cell_is_named_blank(cell, rules)) return false;
        has_blank = has_blank || could_be_blank(cell, rules);
        are_small_numbers &= cell->kind == CELL_NUMBER && cell->value <= (int64_t)count;
        are_two_digits &=
            cell->text.bytes == 2 && (*cell->text.start == '-' || is_digit(*cell->text.start));
    }
    return !are_small_numbers && (!has_blank || are_two_digits);
}

/* Row strings are all quoted, or else are words of one length on one line. */
static bool look_like_strings(const struct tokens *tokens) {
    bool has_one_a_row = filled_cells(tokens, 0, tokens->cell_count) == tokens->row_count;
    bool are_quoted = tokens->row_count == 1 || has_one_a_row;
    bool are_even = tokens->row_count == 1 && tokens->cell_count > 1;
    size_t length = are_even ? grapheme_count(tokens->cells->text, tokens->meter) : 0;
    for (size_t i = 0; i < tokens->cell_count && (are_quoted || are_even); i++) {
        const struct cell *cell = &tokens->cells[i];
        are_quoted &= cell->is_quoted || cell->kind == CELL_EMPTY;
        are_even = are_even && length > 1 && grapheme_count(cell->text, tokens->meter) == length;
    }
    return are_quoted || are_even;
}

void rows_open_strings(struct tokens *tokens, const struct board_rules *rules) {
    const struct cell *first_cell = tokens->cells;
    bool starts_with_digit = first_cell->text.bytes == 1 && !first_cell->is_quoted;
    if (starts_with_digit || !look_like_strings(tokens) || !cannot_be_cells(tokens, rules)) return;
    struct tokens fresh = {.meter = tokens->meter};
    struct tokens inner = {.meter = tokens->meter, .has_no_comments = true};
    for (size_t i = 0; i < tokens->cell_count && !fresh.fault; i++) {
        if (!tokens_scan(&inner, tokens->cells[i].text)) fresh.fault = inner.fault;
        for (const struct row *row = inner.rows; inner.rows && row < rows_end(&inner); row++) {
            size_t first = fresh.cell_count;
            for (size_t j = row->first; j < row->first + row->count; j++) {
                inner.cells[j].line = tokens->cells[i].line;
                tokens_add_cell(&fresh, inner.cells[j]);
            }
            close_row(&fresh, *row, first);
        }
    }
    tokens_free(&inner);
    replace(tokens, &fresh);
    rows_split_one_line(tokens);
}

static size_t characters_in(const struct tokens *tokens, const struct row *row) {
    size_t count = 0;
    for (size_t i = row->first; i < row->first + row->count; i++)
        count += grapheme_count(tokens->cells[i].text, tokens->meter);
    return count;
}

/* Each row is one word, but a gap for the blank may cut one of them in two. */
bool rows_are_packed(const struct tokens *tokens, const struct board_rules *rules) {
    if (tokens->rows->count > 2 && !tokens->rows->has_separators) return false;
    size_t words = filled_cells(tokens, 0, tokens->cell_count);
    bool has_gap = tokens->row_count > 1 && words == tokens->row_count + 1;
    for (size_t i = 0; i < tokens->row_count && has_gap; i++)
        has_gap = !tokens->rows[i].has_separators;
    if (has_gap) {
        /* "red green/blue" is three words, since its rows of characters would not be alike. */
        size_t first = characters_in(tokens, tokens->rows);
        size_t last = characters_in(tokens, rows_end(tokens) - 1);
        has_gap = first <= last + 1 && last <= first + 1;
    }
    return (words == tokens->row_count || has_gap) && cannot_be_cells(tokens, rules);
}

void rows_unpack(struct tokens *tokens) {
    struct tokens fresh = {.meter = tokens->meter};
    for (const struct row *row = tokens->rows; row < rows_end(tokens); row++) {
        size_t first = fresh.cell_count;
        for (size_t i = row->first; i < row->first + row->count; i++) {
            struct span rest = tokens->cells[i].text;
            bool is_hex_number =
                tokens->row_count == 1 && rest.bytes > 3 && strncasecmp(rest.start, "0x", 2) == 0;
            if (is_hex_number) rest = span_between(rest.start + 2, span_end(rest));
            while (rest.bytes > 0 && !fresh.fault) {
                struct span character = {rest.start, grapheme_bytes(rest, tokens->meter)};
                add_part(&fresh, &tokens->cells[i], character);
                rest = span_between(span_end(character), span_end(rest));
            }
        }
        close_row(&fresh, *row, first);
    }
    replace(tokens, &fresh);
}

/* ---- Margins --------------------------------------------------------------------------------- */

/* The cells of a row from its first that is filled to just past its last. */
struct filled_range {
    uint32_t first, end;
};

static struct filled_range filled_range(const struct tokens *tokens, const struct row *row) {
    const struct cell *cells = tokens->cells + row->first;
    struct filled_range range = {0, row->count};
    while (range.end > 0 && cells[range.end - 1].kind == CELL_EMPTY) range.end--;
    while (range.first < range.end && cells[range.first].kind == CELL_EMPTY) range.first++;
    return range;
}

/* Columns that are empty in every row are margins. */
static void trim_columns(struct tokens *tokens) {
    struct filled_range all = {UINT32_MAX, 0};
    for (const struct row *row = tokens->rows; row < rows_end(tokens); row++) {
        struct filled_range range = filled_range(tokens, row);
        if (range.end > 0 && range.first < all.first) all.first = range.first;
        if (range.end > all.end) all.end = range.end;
    }
    for (struct row *row = tokens->rows; all.end > 0 && row < rows_end(tokens); row++) {
        if (row->count > all.end) row->count = all.end;
        uint32_t margin = all.first < row->count ? all.first : 0;
        row->first += margin;
        row->count -= margin;
    }
}

/* Whether some cells are a whole board: their count is a square, or they hold a blank. An "x" is no
 * proof of that, since it may be a tile. */
static bool are_whole_board(const struct cell *cells, size_t count,
                            const struct board_rules *rules) {
    size_t side = 2;
    while (side * side < count) side++;
    bool is_whole = rules->is_magic || side * side == count;
    for (size_t i = 0; i < count && !is_whole; i++)
        is_whole = cell_is_blank(&cells[i]) || cell_is_named_blank(&cells[i], rules);
    return is_whole;
}

/* Of a single row, "1,2,3," ends with the blank, and "1,2,3,0," with a spare comma. */
static void trim_ends(struct tokens *tokens, const struct board_rules *rules) {
    struct row *row = tokens->rows;
    const struct cell *cells = tokens->cells + row->first;
    struct filled_range range = filled_range(tokens, row);
    bool has_left = range.first > 0;
    bool has_right = range.end < row->count;
    if (range.end == 0 || (!has_left && !has_right)) return;
    /* Only an empty cell next to the filled ones can stay: always if it is quoted, and else if the
     * board lacks a cell. */
    bool lacks_cell = !are_whole_board(cells + range.first, range.end - range.first, rules);
    bool keeps_left = has_left && (lacks_cell || cells[range.first - 1].is_quoted);
    bool keeps_right = has_right && (cells[range.end].is_quoted || (lacks_cell && !keeps_left));
    /* In ",1,2,3," either end could be the blank. Both stay, so that the board is refused. */
    bool is_symmetric = range.first == 1 && range.end + 1 == row->count && !cells->is_quoted;
    if (keeps_left && is_symmetric) keeps_right = true;
    row->first += range.first - keeps_left;
    row->count = range.end - range.first + keeps_left + keeps_right;
}

void rows_trim_margins(struct tokens *tokens, const struct board_rules *rules) {
    if (tokens->row_count == 1)
        trim_ends(tokens, rules);
    else
        trim_columns(tokens);
}

/* ---- A gap for the blank --------------------------------------------------------------------- */

/* How many characters that take room stand between two places. */
static uint32_t columns_between(const char *at, const char *end) {
    uint32_t columns = 0;
    while (at < end) {
        utf8proc_int32_t point = 0;
        at += utf8proc_iterate((const uint8_t *)at, end - at, &point);
        columns += utf8proc_charwidth(point) > 0;
    }
    return columns;
}

/* The columns of text that a cell covers. */
struct cell_extent {
    uint32_t first, end;
};

static void measure_row(const struct tokens *tokens, const struct row *row,
                        struct cell_extent *extents) {
    const char *at = row->text.start;
    for (uint32_t i = 0, column = 0; i < row->count; i++) {
        struct span text = tokens->cells[row->first + i].text;
        extents[i].first = column + columns_between(at, text.start);
        extents[i].end = column = extents[i].first + columns_between(text.start, span_end(text));
        at = span_end(text);
    }
}

/* Whether each cell of a row overlaps its cell of the model. The row has none in the column `gap`.
 */
static bool lines_up(const struct tokens *tokens, const struct row *row,
                     const struct cell_extent *model, size_t gap) {
    struct cell_extent extents[TAQUIN_MAX_SIDE];
    measure_row(tokens, row, extents);
    for (size_t i = 0; i < row->count; i++) {
        struct cell_extent above = model[i + (i >= gap)];
        if (extents[i].first >= above.end || above.first >= extents[i].end) return false;
    }
    return true;
}

/* Whether every cell is a piece of its row's text. One whose escapes were undone is a copy. */
static bool cells_are_in_place(const struct tokens *tokens) {
    for (const struct row *row = tokens->rows; row < rows_end(tokens); row++) {
        for (uint32_t i = row->first; i < row->first + row->count; i++) {
            uintptr_t offset = (uintptr_t)tokens->cells[i].text.start - (uintptr_t)row->text.start;
            if (offset > row->text.bytes) return false;
        }
    }
    return true;
}

static size_t find_aligned_gap(const struct tokens *tokens, const struct row *row,
                               const struct row *model) {
    if (!cells_are_in_place(tokens)) return SIZE_MAX;
    struct cell_extent above[TAQUIN_MAX_SIDE] = {0};
    struct cell_extent own[TAQUIN_MAX_SIDE] = {0};
    measure_row(tokens, model, above);
    measure_row(tokens, row, own);
    size_t gap = 0;
    while (gap < row->count && own[gap].first < above[gap].end) gap++;
    for (const struct row *other = tokens->rows; other < rows_end(tokens); other++)
        if (other->has_separators || !lines_up(tokens, other, above, other == row ? gap : SIZE_MAX))
            return SIZE_MAX;
    /* Editors strip the spaces at the end of a line, but not those before a slash. */
    bool is_shown = columns_between(row->text.start, span_end(row->text)) > above[gap].first;
    return row->is_whole_line || is_shown ? gap : SIZE_MAX;
}

size_t rows_find_gap(const struct tokens *tokens, const struct row *row, const struct row *model,
                     const struct board_rules *rules) {
    if (rules->is_magic || model->count > TAQUIN_MAX_SIDE) return SIZE_MAX;
    for (const struct row *other = tokens->rows; other < rows_end(tokens); other++)
        if (other->count != model->count - (other == row)) return SIZE_MAX;
    for (size_t i = 0; i < tokens->cell_count; i++)
        if (cell_is_blank(&tokens->cells[i])) return SIZE_MAX;
    size_t gap = find_aligned_gap(tokens, row, model);
    bool omits_last_cell = rules->is_goal && row + 1 == rows_end(tokens);
    return gap == SIZE_MAX && omits_last_cell ? row->count : gap;
}
