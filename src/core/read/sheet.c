/* Each pass below is one rule. They rewrite a private copy of the tokens. */
#include "core/read/sheet.h"

#include "core/error.h"

#include <string.h>

enum { FEWEST_CELLS = 4 };

bool is_blank_mark(struct span label) {
    if (label.bytes == 0) return true;
    if (label.bytes == 1) return strchr("0._*-xX", *label.start) != NULL;
    int64_t number = 0;
    if (span_to_number(label, &number)) return number == 0 || number == -1;
    return span_is(label, "__") || span_is(label, "___") || span_is(label, "--") ||
           span_is(label, "•") || span_is(label, "·") || span_is(label, "null") ||
           span_is(label, "none") || span_is(label, "nan");
}

bool is_plain_label(struct span label) {
    int64_t number = 0;
    return (label.bytes == 1 && is_letter(*label.start)) || span_to_number(label, &number) ||
           is_blank_mark(label);
}

bool sheet_fail_on(const struct tokens *tokens, const char *field, taquin_error *error) {
    if (tokens->fault == TAQUIN_OUT_OF_MEMORY) return error_no_memory(error);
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

/* Whether the tokens are too few, or lack a blank, to be a board's cells. */
static bool are_rows(const struct tokens *tokens, const struct sheet_rules *rules) {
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
        has_blank |= rules->blank ? span_is(label, rules->blank) : is_blank_mark(label);
        are_small &= span_to_number(label, &number) && number <= (int64_t)count;
        are_pairs &= label.bytes == 2 && (*label.start == '-' || is_digit(*label.start));
    }
    if (are_small || (rules->blank && has_blank)) return tokens->cell_count < FEWEST_CELLS;
    return tokens->cell_count < FEWEST_CELLS || !has_blank || (are_pairs && count <= 5);
}

/* Whether a list is one of row strings: all quoted, or all of one length. */
static bool holds_row_strings(const struct tokens *tokens, const struct sheet_rules *rules) {
    if (tokens->row_count > 1 && filled_cells(tokens, 0, tokens->cell_count) != tokens->row_count)
        return false;
    bool are_quoted = true;
    bool are_even = tokens->row_count == 1 && tokens->cell_count > 1;
    size_t length = text_character_count(tokens->cells[0].text);
    for (size_t i = 0; i < tokens->cell_count && (are_quoted || are_even); i++) {
        are_quoted &= tokens->cells[i].is_quoted || tokens->cells[i].text.bytes == 0;
        are_even &= length > 1 && text_character_count(tokens->cells[i].text) == length;
    }
    return (are_quoted || are_even) && are_rows(tokens, rules);
}

static void open_row_strings(struct tokens *tokens) {
    struct tokens fresh = {0};
    struct tokens inner = {0};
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
static bool is_packed(const struct tokens *tokens, const struct sheet_rules *rules) {
    size_t words = filled_cells(tokens, 0, tokens->cell_count);
    if (words == tokens->row_count) return are_rows(tokens, rules);
    for (size_t i = 0; i < tokens->row_count; i++)
        if (tokens->rows[i].has_separators) return false;
    return tokens->row_count > 1 && words == tokens->row_count + 1 && are_rows(tokens, rules);
}

static void unpack(struct tokens *tokens) {
    struct tokens fresh = {0};
    for (const struct row *row = tokens->rows; row < tokens->rows + tokens->row_count; row++) {
        size_t first = fresh.cell_count;
        for (size_t i = row->first; i < row->first + row->count; i++) {
            struct cell cell = tokens->cells[i];
            struct span rest = cell.text;
            if (rest.bytes > 3 && span_is((struct span){rest.start, 2}, "0x") &&
                tokens->row_count == 1)
                rest = (struct span){rest.start + 2, rest.bytes - 2};
            for (; rest.bytes > 0 && !fresh.fault; cell.column++) {
                cell.text = (struct span){rest.start, text_character_bytes(rest)};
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

/* At the ends of a single row, an empty cell is the blank only if nothing else is. */
static void trim_ends(struct tokens *tokens, const struct sheet_rules *rules) {
    struct row *row = tokens->rows;
    size_t first = leading_empties(tokens, row);
    size_t end = up_to_last_filled(tokens, row);
    if (first >= end || end - first == row->count) return;
    size_t side = 2;
    while (side * side < end - first) side++;
    bool is_whole = rules->has_no_blank || side * side == end - first;
    for (size_t i = first; i < end; i++) {
        struct span label = tokens->cells[row->first + i].text;
        is_whole |= rules->blank ? span_is(label, rules->blank)
                                 : is_blank_mark(label) && !span_is(label, "x");
    }
    bool keeps_first = first > 0 && (!is_whole || tokens->cells[row->first + first - 1].is_quoted);
    bool keeps_last = end < row->count &&
                      (tokens->cells[row->first + end].is_quoted || (!is_whole && !keeps_first));
    bool is_ambiguous = keeps_first && end < row->count && first == 1 && end + 1 == row->count &&
                        !tokens->cells[row->first].is_quoted;
    row->first += first - keeps_first;
    row->count = end - first + keeps_first + (keeps_last || is_ambiguous);
}

static uint32_t end_column(const struct cell *cell) {
    return cell->column + (uint32_t)text_character_count(cell->text);
}

/* Whether every cell of `row` overlaps its column of `model`, the column `gap` being left out. */
static bool lines_up(const struct tokens *tokens, const struct row *row, const struct row *model,
                     size_t gap) {
    for (size_t i = 0; i < row->count; i++) {
        const struct cell *cell = &tokens->cells[row->first + i];
        const struct cell *above = &tokens->cells[model->first + i + (i >= gap)];
        if (cell->column >= end_column(above) || above->column >= end_column(cell)) return false;
    }
    return !row->has_separators;
}

/* The column in which a row that is one short has a gap, or SIZE_MAX. */
static size_t find_gap(const struct tokens *tokens, const struct row *row,
                       const struct row *model) {
    for (size_t i = 0; i < tokens->cell_count; i++)
        if (is_blank_mark(tokens->cells[i].text) && !span_is(tokens->cells[i].text, "x"))
            return SIZE_MAX;
    size_t gap = 0;
    while (gap < row->count &&
           tokens->cells[row->first + gap].column < end_column(&tokens->cells[model->first + gap]))
        gap++;
    for (const struct row *other = tokens->rows; other < tokens->rows + tokens->row_count; other++)
        if (other->count != model->count - (other == row) ||
            !lines_up(tokens, other, model, other == row ? gap : SIZE_MAX))
            return SIZE_MAX;
    /* Editors strip the spaces at the end of a line, but not those before a slash. */
    bool shows = text_character_count(row->text) > tokens->cells[model->first + gap].column;
    return row->is_whole_line || shows ? gap : SIZE_MAX;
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
    error_set(error, TAQUIN_INVALID_BOARD, field,
              "row %td ('%.*s') has %zu %s, but row %td has %zu", row - tokens->rows + 1,
              QUOTE(span_trimmed(row->text)), row->count, row->count == 1 ? "cell" : "cells",
              model - tokens->rows + 1, model->count);
    if (error) error->line = tokens->cells[row->first].line;
    return false;
}

/* Checks the rows, and leaves their cells alone in the tokens, with any gap as an empty cell. */
static bool settle(struct sheet *sheet, bool may_wrap, const struct sheet_rules *rules,
                   taquin_error *error) {
    struct tokens *tokens = &sheet->tokens;
    const struct row *model = model_row(tokens);
    sheet->row_cells = tokens->row_count > 1 && model->count > 1 ? model->count : 0;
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
            sheet->row_cells = 0;
        else
            return fail_ragged(tokens, row, model, rules->field, error);
    }
    tokens->cell_count = 0;
    for (const struct row *row = tokens->rows; row < tokens->rows + tokens->row_count; row++)
        for (size_t i = 0; i < row->count; i++) {
            struct cell cell = tokens->cells[row->first + i];
            if (cell.is_quoted) cell.text = span_trimmed(cell.text);
            tokens->cells[tokens->cell_count++] = cell;
        }
    if (gap_cell == SIZE_MAX) return true;
    struct cell gap = {.text = {"", 0}, .line = tokens->cells[gap_cell - (gap_cell > 0)].line};
    tokens_add_cell(tokens, gap);
    if (tokens->fault) return sheet_fail_on(tokens, rules->field, error);
    memmove(tokens->cells + gap_cell + 1, tokens->cells + gap_cell,
            (total - gap_cell) * sizeof gap);
    tokens->cells[gap_cell] = gap;
    return true;
}

bool sheet_arrange(struct sheet *sheet, const struct tokens *source, size_t first_row,
                   size_t skipped_cells, const struct sheet_rules *rules, taquin_error *error) {
    struct tokens *tokens = &sheet->tokens;
    tokens->cell_count = tokens->row_count = 0;
    for (size_t index = first_row; index < source->row_count; index++, skipped_cells = 0) {
        const struct row *row = &source->rows[index];
        size_t first = tokens->cell_count;
        for (size_t i = skipped_cells; i < row->count; i++)
            tokens_add_cell(tokens, source->cells[row->first + i]);
        close_row(tokens, *row, first);
    }
    if (tokens->row_count > 0) split_at_semicolons(tokens);
    if (tokens->row_count > 0 && holds_row_strings(tokens, rules)) open_row_strings(tokens);
    sheet->is_packed = tokens->row_count > 0 && is_packed(tokens, rules);
    if (sheet->is_packed) unpack(tokens);
    if (tokens->fault) return sheet_fail_on(tokens, rules->field, error);
    if (tokens->row_count == 0)
        return error_set(error, TAQUIN_INVALID_BOARD, rules->field, "the %s is empty",
                         rules->field);
    if (tokens->row_count == 1)
        trim_ends(tokens, rules);
    else
        trim_margins(tokens);
    /* One list may be wrapped over lines anywhere. */
    return settle(sheet, source->lists == 1 && !sheet->is_packed, rules, error);
}
