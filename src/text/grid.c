/* From rows of tokens to a grid of cells. Each pass below is one rule, and rewrites the tokens. */
#include "text/grid.h"

#include "core/error.h"
#include "text/quoting.h"

#include <stdio.h>
#include <string.h>

enum { FEWEST_CELLS = 4 };

bool is_blank_mark(struct span label) {
    if (label.bytes == 0) return true;
    char c = *label.start;
    if (label.bytes == 1)
        return c == '0' || c == '.' || c == '_' || c == '*' || c == '-' || c == 'x' || c == 'X';
    int64_t number = 0;
    if (span_to_number(label, &number)) return number == 0 || number == -1;
    if ((c | 32) == 'n')
        return span_is(label, "null") || span_is(label, "none") || span_is(label, "nan");
    return span_equals(label, SPAN("__")) || span_equals(label, SPAN("___")) ||
           span_equals(label, SPAN("--")) || span_equals(label, SPAN("•")) ||
           span_equals(label, SPAN("·"));
}

bool is_plain_label(struct span label) {
    int64_t number = 0;
    return (label.bytes == 1 && is_letter(*label.start)) || span_to_number(label, &number) ||
           is_blank_mark(label);
}

const char *grid_place(const struct grid *grid, size_t cell, char place[PLACE_BYTES]) {
    if (grid->row_cells)
        snprintf(place, PLACE_BYTES, "row %zu, column %zu", cell / grid->row_cells + 1,
                 cell % grid->row_cells + 1);
    else
        snprintf(place, PLACE_BYTES, "cell %zu", cell + 1);
    return place;
}

bool grid_fail_on(const struct tokens *tokens, const char *field, taquin_error *error) {
    if (tokens->fault == TAQUIN_OUT_OF_MEMORY) return error_no_memory(error);
    if (tokens->fault == TAQUIN_STOPPED) return meter_fail(error);
    return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                     "the %s has over %zu cells; the limit is %d a side", field, tokens->cell_count,
                     TAQUIN_MAX_SIDE);
}

static void close_row(struct tokens *tokens, struct row like, size_t first) {
    like.first = first;
    like.count = tokens->cell_count - first;
    if (like.count > 0) tokens_add_row(tokens, like);
}

static void replace(struct tokens *tokens, struct tokens *fresh) {
    tokens_free(tokens);
    *tokens = *fresh;
}

static size_t filled_cells(const struct tokens *tokens, size_t first, size_t count) {
    size_t filled = 0;
    for (size_t i = first; i < first + count; i++) filled += tokens->cells[i].text.bytes > 0;
    return filled;
}

/* Appends a row's cells without the dashes between them. False if it has none, or not everywhere.
 */
static bool add_undashed(struct tokens *fresh, const struct tokens *tokens, const struct row *row) {
    enum { MAX_TILE_BYTES = 3 }; /* so that a date is no row */
    const struct cell *cells = tokens->cells + row->first;
    for (size_t i = 0; i < row->count && row->count > 1; i++) {
        if (row->count % 2 == 0 || span_equals(cells[i].text, SPAN("-")) != i % 2) return false;
        if (i % 2 == 0) tokens_add_cell(fresh, cells[i]);
    }
    if (row->count > 1) return true;
    struct cell cell = *cells;
    const char *end = cell.text.start + cell.text.bytes;
    for (const char *at = cell.text.start, *dash = at; dash && !fresh->fault;
         at = dash ? dash + 1 : end) {
        dash = memchr(at, '-', (size_t)(end - at));
        cell.text = (struct span){at, (size_t)((dash ? dash : end) - at)};
        if (cell.text.bytes == 0 || cell.text.bytes > MAX_TILE_BYTES || !is_plain_label(cell.text))
            return false;
        tokens_add_cell(fresh, cell);
    }
    return cell.text.start != cells->text.start;
}

void tokens_split_at_dashes(struct tokens *tokens) {
    const struct row *rows = tokens->rows;
    if (tokens->row_count == 0 || !memchr(rows->text.start, '-', rows->text.bytes)) return;
    struct tokens fresh = {.meter = tokens->meter};
    bool is_dashed = true;
    for (const struct row *row = rows; row < rows + tokens->row_count && is_dashed; row++) {
        size_t first = fresh.cell_count;
        is_dashed = add_undashed(&fresh, tokens, row);
        close_row(&fresh, *row, first);
    }
    /* A single dash is the blank. */
    if (is_dashed && fresh.cell_count > fresh.row_count + 1)
        replace(tokens, &fresh);
    else
        tokens_free(&fresh);
}

/* A semicolon ends a row of a one-line text, unless it is the only separator. */
static void split_at_semicolons(struct tokens *tokens) {
    size_t semicolons = 0;
    for (size_t i = 1; i < tokens->cell_count; i++)
        semicolons += tokens->cells[i].follows_semicolon;
    if (tokens->row_count != 1 || semicolons == 0 || semicolons + 1 == tokens->cell_count) return;
    struct row like = tokens->rows[0];
    tokens->row_count = 0;
    for (size_t first = 0, end = 1; end <= tokens->cell_count; end++) {
        if (end < tokens->cell_count && !tokens->cells[end].follows_semicolon) continue;
        like.first = first;
        like.count = end - first;
        if (filled_cells(tokens, first, like.count) > 0) tokens_add_row(tokens, like);
        first = end;
    }
}

/* Whether the tokens are too few, or lack a blank, to be a board's cells. A wildcard may be the
 * blank. */
static bool are_rows(const struct tokens *tokens, const struct grid_rules *rules) {
    size_t count = filled_cells(tokens, 0, tokens->cell_count);
    if (rules->has_no_blank) return count <= 2;
    bool has_blank = false;
    bool are_small = true;
    bool are_pairs = true;
    for (size_t i = 0; i < tokens->cell_count; i++) {
        struct span label = tokens->cells[i].text;
        int64_t number = 0;
        bool is_trailing = label.bytes == 0 && !tokens->cells[i].is_quoted && tokens->row_count > 1;
        if (is_trailing) continue;
        meter_spend(tokens->meter, 2 * WORK_CELL);
        has_blank = has_blank || is_wildcard(label) ||
                    (rules->blank.start ? span_is_like(label, rules->blank) : is_blank_mark(label));
        are_small = are_small && span_to_number(label, &number) && number <= (int64_t)count;
        are_pairs &= label.bytes == 2 && (*label.start == '-' || is_digit(*label.start));
    }
    if (are_small || (rules->blank.start && has_blank)) return tokens->cell_count < FEWEST_CELLS;
    return tokens->cell_count < FEWEST_CELLS || !has_blank || (are_pairs && count <= 5);
}

/* Whether a list is one of row strings: all quoted, or all of one length. */
static bool holds_row_strings(const struct tokens *tokens, const struct grid_rules *rules) {
    if (tokens->row_count > 1 && filled_cells(tokens, 0, tokens->cell_count) != tokens->row_count)
        return false;
    bool are_quoted = true;
    bool are_even = tokens->row_count == 1 && tokens->cell_count > 1;
    size_t length = are_even ? text_character_count(tokens->cells[0].text, tokens->meter) : 0;
    for (size_t i = 0; i < tokens->cell_count && (are_quoted || are_even); i++) {
        are_quoted &= tokens->cells[i].is_quoted || tokens->cells[i].text.bytes == 0;
        are_even = are_even && length > 1 &&
                   text_character_count(tokens->cells[i].text, tokens->meter) == length;
    }
    return (are_quoted || are_even) && are_rows(tokens, rules);
}

static void open_row_strings(struct tokens *tokens) {
    struct tokens fresh = {.meter = tokens->meter};
    struct tokens inner = {.meter = tokens->meter};
    for (size_t i = 0; i < tokens->cell_count && !fresh.fault; i++) {
        if (!tokens_scan(&inner, tokens->cells[i].text)) fresh.fault = inner.fault;
        for (size_t index = 0; index < inner.row_count; index++) {
            const struct row *row = &inner.rows[index];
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
    split_at_semicolons(tokens);
}

/* Rows have no separator when each is one word, but for one that a gap may cut in two. */
static bool is_packed(const struct tokens *tokens, const struct grid_rules *rules) {
    size_t words = filled_cells(tokens, 0, tokens->cell_count);
    if (words == tokens->row_count) return are_rows(tokens, rules);
    for (size_t i = 0; i < tokens->row_count; i++)
        if (tokens->rows[i].has_separators) return false;
    return tokens->row_count > 1 && words == tokens->row_count + 1 && are_rows(tokens, rules);
}

static void unpack(struct tokens *tokens) {
    struct tokens fresh = {.meter = tokens->meter};
    for (const struct row *row = tokens->rows; row < tokens->rows + tokens->row_count; row++) {
        size_t first = fresh.cell_count;
        for (size_t i = row->first; i < row->first + row->count; i++) {
            struct cell cell = tokens->cells[i];
            struct span rest = cell.text;
            if (rest.bytes > 3 && span_is((struct span){rest.start, 2}, "0x") &&
                tokens->row_count == 1)
                rest = (struct span){rest.start + 2, rest.bytes - 2};
            for (; rest.bytes > 0 && !fresh.fault; cell.column++) {
                cell.text = (struct span){rest.start, text_character_bytes(rest, tokens->meter)};
                rest = (struct span){rest.start + cell.text.bytes, rest.bytes - cell.text.bytes};
                tokens_add_cell(&fresh, cell);
            }
        }
        close_row(&fresh, *row, first);
    }
    replace(tokens, &fresh);
}

static size_t leading_empties(const struct tokens *tokens, const struct row *row) {
    size_t count = 0;
    while (count < row->count && tokens->cells[row->first + count].text.bytes == 0) count++;
    return count;
}

static size_t up_to_last_filled(const struct tokens *tokens, const struct row *row) {
    size_t count = row->count;
    while (count > 0 && tokens->cells[row->first + count - 1].text.bytes == 0) count--;
    return count;
}

/* Columns that are empty in every row are margins. */
static void trim_margins(struct tokens *tokens) {
    size_t left = SIZE_MAX;
    size_t right = 0;
    for (const struct row *row = tokens->rows; row < tokens->rows + tokens->row_count; row++) {
        size_t end = up_to_last_filled(tokens, row);
        if (end > 0 && leading_empties(tokens, row) < left) left = leading_empties(tokens, row);
        if (end > right) right = end;
    }
    for (struct row *row = tokens->rows; right > 0 && row < tokens->rows + tokens->row_count;
         row++) {
        if (row->count > right) row->count = right;
        size_t margin = left < row->count ? left : 0;
        row->first += margin;
        row->count -= margin;
    }
}

/* Drops the empty cells at the ends of a single row, but for one that is the blank: "1,2,3," ends
 * with the blank, and "1,2,3,0," with a spare comma. */
static void trim_ends(struct tokens *tokens, const struct grid_rules *rules) {
    struct row *row = tokens->rows;
    size_t first = leading_empties(tokens, row);
    size_t end = up_to_last_filled(tokens, row);
    if (first >= end || end - first == row->count) return;
    /* The cells between are a whole board if their count is a square, or if they hold a blank. An
     * "x" is no proof of that, since it may be a tile. */
    size_t side = 2;
    while (side * side < end - first) side++;
    bool is_whole = rules->has_no_blank || side * side == end - first;
    for (size_t i = first; i < end && !is_whole; i++) {
        meter_spend(tokens->meter, WORK_CELL);
        struct span label = tokens->cells[row->first + i].text;
        is_whole = rules->blank.start ? span_is_like(label, rules->blank)
                                      : is_blank_mark(label) && !span_is(label, "x");
    }
    /* Only the empty cell next to them can stay: always if it is quoted, and else if they lack one.
     */
    bool keeps_first = first > 0 && (!is_whole || tokens->cells[row->first + first - 1].is_quoted);
    bool keeps_last = end < row->count &&
                      (tokens->cells[row->first + end].is_quoted || (!is_whole && !keeps_first));
    /* In ",1,2,3," either end could be the blank. Both stay, so that the board is refused. */
    bool is_ambiguous = keeps_first && end < row->count && first == 1 && end + 1 == row->count &&
                        !tokens->cells[row->first].is_quoted;
    row->first += first - keeps_first;
    row->count = end - first + keeps_first + (keeps_last || is_ambiguous);
}

static uint32_t end_column(const struct tokens *tokens, const struct cell *cell) {
    return cell->column + (uint32_t)text_character_count(cell->text, tokens->meter);
}

/* Whether every cell overlaps its column of `model`, the short `row` leaving out the column `gap`.
 * It goes by columns, so that each of the model's cells is measured once. */
static bool lines_up(const struct tokens *tokens, const struct row *row, const struct row *model,
                     size_t gap) {
    for (size_t i = 0; i < model->count; i++) {
        const struct cell *above = &tokens->cells[model->first + i];
        uint32_t end = end_column(tokens, above);
        for (const struct row *other = tokens->rows; other < tokens->rows + tokens->row_count;
             other++) {
            if (other == row && i == gap) continue;
            const struct cell *cell = &tokens->cells[other->first + i - (other == row && i > gap)];
            if (cell->column >= end || above->column >= end_column(tokens, cell)) return false;
        }
    }
    return true;
}

/* The column in which a row that is one short has a gap, or SIZE_MAX. */
static size_t find_gap(const struct tokens *tokens, const struct row *row,
                       const struct row *model) {
    for (const struct row *other = tokens->rows; other < tokens->rows + tokens->row_count; other++)
        if (other->count != model->count - (other == row) || other->has_separators) return SIZE_MAX;
    for (size_t i = 0; i < tokens->cell_count && meter_spend(tokens->meter, WORK_CELL); i++)
        if (is_blank_mark(tokens->cells[i].text) && !span_is(tokens->cells[i].text, "x"))
            return SIZE_MAX;
    size_t gap = 0;
    while (gap < row->count && tokens->cells[row->first + gap].column <
                                   end_column(tokens, &tokens->cells[model->first + gap]))
        gap++;
    if (!lines_up(tokens, row, model, gap)) return SIZE_MAX;
    /* Editors strip the spaces at the end of a line, but not those before a slash. */
    bool shows = row->is_whole_line || text_character_count(row->text, tokens->meter) >
                                           tokens->cells[model->first + gap].column;
    return shows ? gap : SIZE_MAX;
}

/* A row of the commonest length, where most rows agree; else the longer of the first two. */
static const struct row *model_row(const struct tokens *tokens) {
    const struct row *rows = tokens->rows;
    if (tokens->row_count < 2 || rows[0].count == rows[1].count) return rows;
    for (size_t i = 2; i < tokens->row_count; i++)
        if (rows[i].count == rows[0].count || rows[i].count == rows[1].count) return &rows[i];
    return &rows[rows[1].count > rows[0].count];
}

static bool fail_ragged(const struct tokens *tokens, const struct row *row, const struct row *model,
                        const char *field, taquin_error *error) {
    error_set(error, TAQUIN_INVALID_BOARD, field, "row %td ('%.*s') has %u %s, but row %td has %u",
              row - tokens->rows + 1, QUOTE(span_trimmed(row->text)), row->count,
              row->count == 1 ? "cell" : "cells", model - tokens->rows + 1, model->count);
    if (error) error->line = tokens->cells[row->first].line;
    return false;
}

/* Checks the rows, and leaves their cells alone in the tokens, with any gap as an empty cell. */
static bool settle(struct grid *grid, bool may_wrap, const struct grid_rules *rules,
                   taquin_error *error) {
    struct tokens *tokens = &grid->tokens;
    const struct row *model = model_row(tokens);
    grid->row_cells = tokens->row_count > 1 && model->count > 1 ? model->count : 0;
    size_t gap_cell = SIZE_MAX;
    size_t total = 0;
    for (const struct row *row = tokens->rows; row < tokens->rows + tokens->row_count;
         total += row++->count) {
        if (row->count == model->count) continue;
        bool may_gap = row->count + 1 == model->count && !rules->has_no_blank && !may_wrap;
        size_t gap = may_gap ? find_gap(tokens, row, model) : SIZE_MAX;
        if (gap != SIZE_MAX)
            gap_cell = total + gap;
        else if (may_wrap)
            grid->row_cells = 0;
        else
            return fail_ragged(tokens, row, model, rules->field, error);
    }
    tokens->cell_count = 0;
    for (const struct row *row = tokens->rows; row < tokens->rows + tokens->row_count; row++)
        for (size_t i = 0; i < row->count; i++) {
            struct cell cell = tokens->cells[row->first + i];
            meter_spend(tokens->meter, WORK_BYTE);
            if (cell.is_quoted) cell.text = span_trimmed(cell.text);
            tokens->cells[tokens->cell_count++] = cell;
        }
    if (gap_cell == SIZE_MAX) return true;
    struct cell gap = {.text = {"", 0}, .line = tokens->cells[gap_cell - (gap_cell > 0)].line};
    tokens_add_cell(tokens, gap);
    if (tokens->fault) return grid_fail_on(tokens, rules->field, error);
    memmove(tokens->cells + gap_cell + 1, tokens->cells + gap_cell,
            (total - gap_cell) * sizeof gap);
    tokens->cells[gap_cell] = gap;
    return true;
}

/* The text may be read again, so cells with doubled quotes move to a copy. */
static bool unquote_cells(struct grid *grid, taquin_error *error) {
    struct cell *end = grid->tokens.cells + grid->tokens.cell_count;
    size_t bytes = 0;
    for (const struct cell *cell = grid->tokens.cells; cell < end; cell++)
        if (cell->has_doubled_quotes) bytes += cell->text.bytes;
    if (bytes == 0) return true;
    if (!path_reserve(&grid->unquoted, bytes)) return error_no_memory(error);
    char *out = (char *)grid->unquoted.steps;
    for (struct cell *cell = grid->tokens.cells; cell < end; cell++) {
        if (!cell->has_doubled_quotes) continue;
        meter_spend(grid->tokens.meter, cell->text.bytes / 4);
        cell->text = (struct span){out, label_unquote(out, cell->text.start, cell->text.bytes)};
        out += cell->text.bytes;
    }
    return true;
}

void grid_free(struct grid *grid) {
    tokens_free(&grid->tokens);
    path_free(&grid->unquoted);
}

bool grid_arrange(struct grid *grid, const struct grid_rules *rules, taquin_error *error) {
    struct tokens *tokens = &grid->tokens;
    /* One list may be wrapped over lines anywhere. */
    bool may_wrap = tokens->lists == 1;
    meter_spend(tokens->meter, WORK_TRY);
    if (tokens->row_count > 0) split_at_semicolons(tokens);
    if (tokens->row_count > 0 && holds_row_strings(tokens, rules)) open_row_strings(tokens);
    if (!tokens->fault) tokens_split_at_dashes(tokens);
    grid->is_packed = tokens->row_count > 0 && !tokens->fault && is_packed(tokens, rules);
    if (grid->is_packed) unpack(tokens);
    if (tokens->fault) return grid_fail_on(tokens, rules->field, error);
    if (tokens->row_count == 0)
        return error_set(error, TAQUIN_INVALID_BOARD, rules->field, "the %s is empty",
                         rules->field);
    if (tokens->row_count == 1)
        trim_ends(tokens, rules);
    else
        trim_margins(tokens);
    return settle(grid, may_wrap && !grid->is_packed, rules, error) && unquote_cells(grid, error);
}
