#include "text/board/grid.h"

#include "core/error.h"
#include "text/board/rows.h"

#include <stdio.h>

enum { MAX_BOARD_BYTES = 16 << 20 };

bool grid_check_size(size_t bytes, const char *field, taquin_error *error) {
    return bytes <= MAX_BOARD_BYTES ||
           error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                     "the %s is %zu bytes of text; the limit is %d", field, bytes, MAX_BOARD_BYTES);
}

const char *grid_place(const struct grid *grid, size_t cell, char place[PLACE_BYTES]) {
    if (grid->row_cells)
        snprintf(place, PLACE_BYTES, "row %zu, column %zu", cell / grid->row_cells + 1,
                 cell % grid->row_cells + 1);
    else
        snprintf(place, PLACE_BYTES, "cell %zu", cell + 1);
    return place;
}

/* ---- The passage's own cells ----------------------------------------------------------------- */

/* Leaves in the tokens only the cells of their rows, in order. */
static void compact(struct tokens *tokens) {
    uint32_t count = 0;
    for (size_t i = 0; i < tokens->row_count; i++) {
        struct row *row = &tokens->rows[i];
        if (row->first != count)
            memmove(tokens->cells + count, tokens->cells + row->first,
                    row->count * sizeof *tokens->cells);
        row->first = count;
        count += row->count;
    }
    tokens->cell_count = count;
}

/* Keeps the cells of a PASSAGE_PART. The cells beyond a slash are a row of the same board, so a
 * text that would be cut there stays whole. */
static void keep_part(struct tokens *tokens, uint32_t first, uint32_t count) {
    uint32_t end =
        first + count < tokens->cell_count ? first + count : (uint32_t)tokens->cell_count;
    bool starts_at_slash = first > 0 && first < end && tokens->cells[first].separator == '/';
    bool ends_at_slash = end < tokens->cell_count && tokens->cells[end].separator == '/';
    if (starts_at_slash || ends_at_slash) return;
    size_t kept = 0;
    for (size_t i = 0; i < tokens->row_count; i++) {
        struct row row = tokens->rows[i];
        uint32_t row_end = row.first + row.count < end ? row.first + row.count : end;
        if (row.first < first) row.first = first;
        row.count = row_end - row.first;
        if (row.first < row_end) tokens->rows[kept++] = row;
    }
    tokens->row_count = kept;
    compact(tokens);
}

static void drop_row_numbers(struct tokens *tokens, uint32_t count) {
    for (size_t i = 0; i < tokens->row_count; i++) {
        struct row *row = &tokens->rows[i];
        if (row->count <= count) continue;
        row->first += count;
        row->count -= count;
    }
    compact(tokens);
}

/* Makes one row of all the cells that were written. */
static void join_rows(struct tokens *tokens) {
    size_t kept = 0;
    for (size_t i = 0; i < tokens->cell_count; i++)
        if (tokens->cells[i].kind != CELL_EMPTY || tokens->cells[i].is_quoted)
            tokens->cells[kept++] = tokens->cells[i];
    tokens->cell_count = kept;
    tokens->row_count = 0;
    if (kept > 0) tokens_add_row(tokens, (struct row){.count = (uint32_t)kept, .text = SPAN("")});
}

/* Cells that came apart count as quoted. */
static void take_cells(struct tokens *tokens, const struct passage *passage) {
    size_t row_cells = passage->row_cells > 1 ? passage->row_cells : passage->count;
    tokens_scan(tokens, SPAN(""));
    for (uint32_t i = 0; i < passage->count && !tokens->fault; i++) {
        struct cell cell = cell_of(passage->cells[i]);
        cell.line = 1;
        cell.is_quoted = true;
        tokens_add_cell(tokens, cell);
        if (i % row_cells == 0)
            tokens_add_row(tokens, (struct row){i, (uint32_t)row_cells, .text = SPAN("")});
        if (!meter_spend(tokens->meter, WORK_CELL + cell.text.bytes)) tokens->fault = LEXER_STOPPED;
    }
}

static void undo_quotes(struct grid *grid) {
    struct tokens *tokens = &grid->tokens;
    for (size_t i = 0; i < tokens->cell_count && !tokens->fault; i++) {
        struct cell *cell = &tokens->cells[i];
        if (!cell->is_quoted || cell->text.start[-1] != '"') continue;
        if (!quote_undo(&cell->text, cell->depth ? QUOTES_OF_JSON : QUOTES_OF_CSV, &grid->pool))
            tokens->fault = LEXER_NO_MEMORY;
        cell_classify(cell);
    }
}

static void take_tokens(struct grid *grid, const struct passage *passage,
                        const struct board_rules *rules) {
    struct tokens *tokens = &grid->tokens;
    if (passage->form == PASSAGE_CELLS) {
        take_cells(tokens, passage);
        return;
    }
    tokens->has_no_comments = passage->form == PASSAGE_FIELD || span_has(rules->blank, '#');
    tokens->is_in_list = passage->form == PASSAGE_ELEMENT;
    if (!tokens_scan(tokens, passage->text)) return;
    if (passage->form == PASSAGE_PART) keep_part(tokens, passage->first, passage->count);
    if (passage->form == PASSAGE_NUMBERED_ROWS) drop_row_numbers(tokens, passage->first);
    if (passage->form == PASSAGE_WORDS || passage->form == PASSAGE_CHARACTERS) join_rows(tokens);
    if (span_has(passage->text, '"')) undo_quotes(grid);
}

/* ---- The rectangle --------------------------------------------------------------------------- */

/* Applies the rules of rows.h, but for the gap. */
static void find_cells(struct grid *grid, enum passage_form form, const struct board_rules *rules) {
    struct tokens *tokens = &grid->tokens;
    bool are_found = form == PASSAGE_WORDS || (form == PASSAGE_CELLS && tokens->row_count > 1);
    if (are_found) return;
    grid->is_packed = form == PASSAGE_CHARACTERS;
    if (!grid->is_packed) {
        rows_split_one_line(tokens);
        rows_open_strings(tokens, rules);
        rows_split_at_dashes(tokens);
        if (tokens->fault || tokens->row_count == 0) return;
        grid->is_packed = rows_are_packed(tokens, rules);
    }
    if (grid->is_packed) rows_unpack(tokens);
    if (!tokens->fault && tokens->row_count > 0) rows_trim_margins(tokens, rules);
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

static void insert_empty_cell(struct tokens *tokens, size_t index, uint32_t line) {
    struct cell gap = {.text = SPAN(""), .line = line, .kind = CELL_EMPTY};
    tokens_add_cell(tokens, gap);
    if (tokens->fault) return;
    memmove(tokens->cells + index + 1, tokens->cells + index,
            (tokens->cell_count - 1 - index) * sizeof gap);
    tokens->cells[index] = gap;
}

/* Checks that the rows are alike. One list in brackets `may_wrap` over lines anywhere. */
static bool make_rectangle(struct grid *grid, const struct passage *passage, bool may_wrap,
                           const struct board_rules *rules, taquin_error *error) {
    struct tokens *tokens = &grid->tokens;
    const struct row *model = model_row(tokens);
    const struct row *end = tokens->rows + tokens->row_count;
    const struct row *odd = tokens->rows;
    while (odd < end && odd->count == model->count) odd++;
    bool is_flat = tokens->row_count == 1 || model->count == 1 || (odd < end && may_wrap);
    bool needs_gap = odd < end && !may_wrap;
    size_t gap = needs_gap ? rows_find_gap(tokens, odd, model, rules) : 0;
    /* Where fields were dropped from a short row, one of them may be its missing cell. */
    bool is_cut_short = passage->form == PASSAGE_PART &&
                        (odd == tokens->rows ? passage->first > 0 : passage->count < MAX_TOKENS);
    if (gap == SIZE_MAX || (needs_gap && is_cut_short))
        return fail_ragged(tokens, odd, model, rules->field, error);
    grid->row_cells = is_flat ? 0 : model->count;
    compact(tokens);
    if (needs_gap) insert_empty_cell(tokens, odd->first + gap, tokens->cells[odd->first].line);
    return !tokens->fault || tokens_fail(tokens, rules->field, error);
}

/* Two labels that Unicode calls canonically equivalent are one label. */
static bool compose_words(struct grid *grid, const char *field, taquin_error *error) {
    for (size_t i = 0; i < grid->tokens.cell_count; i++) {
        struct cell *cell = &grid->tokens.cells[i];
        char *composed = NULL;
        if (cell->kind != CELL_WORD) continue;
        if (!meter_spend(grid->tokens.meter, cell->text.bytes)) return meter_fail(error);
        if (!label_compose(cell->text, &composed, field, error)) return false;
        if (composed && !pool_keep(&grid->pool, composed, &cell->text))
            return error_no_memory(error);
    }
    return true;
}

bool grid_read(struct grid *grid, const struct passage *passage, const struct board_rules *rules,
               struct meter *meter, taquin_error *error) {
    struct tokens *tokens = &grid->tokens;
    if (grid->pool.count > 0) pool_free(&grid->pool);
    grid->row_cells = tokens->cell_count = 0;
    grid->is_packed = false;
    tokens->meter = meter;
    if (!grid_check_size(passage->text.bytes, rules->field, error)) return false;
    take_tokens(grid, passage, rules);
    bool may_wrap = tokens->lists == 1;
    if (!tokens->fault && tokens->row_count > 0) find_cells(grid, passage->form, rules);
    if (tokens->fault) return tokens_fail(tokens, rules->field, error);
    if (tokens->row_count == 0)
        return error_set(error, TAQUIN_INVALID_BOARD, rules->field, "the %s is empty",
                         rules->field);
    return make_rectangle(grid, passage, may_wrap && !grid->is_packed, rules, error) &&
           compose_words(grid, rules->field, error);
}

void grid_free(struct grid *grid) {
    tokens_free(&grid->tokens);
    pool_free(&grid->pool);
}
