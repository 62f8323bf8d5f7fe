#include "text/reading.h"

#include "core/error.h"

enum { MAX_BOARD_BYTES = 16 << 20 };

bool reading_check_size(size_t bytes, const char *field, taquin_error *error) {
    return bytes <= MAX_BOARD_BYTES ||
           error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                     "the %s is %zu bytes of text; the limit is %d", field, bytes, MAX_BOARD_BYTES);
}

bool reading_of_text(struct reading *reading, struct span text, const struct grid_rules *rules,
                     struct meter *meter, taquin_error *error) {
    struct tokens *tokens = &reading->grid.tokens;
    tokens->meter = meter;
    if (!reading_check_size(text.bytes, rules->field, error)) return false;
    if (!tokens_scan(tokens, text)) return grid_fail_on(tokens, rules->field, error);
    return grid_arrange(&reading->grid, rules, error);
}

/* Cells that came apart get the same decoding as a text, and count as quoted. */
static bool take_cells(struct reading *reading, const taquin_spelling *spelling, const char *field,
                       taquin_error *error) {
    struct tokens *tokens = &reading->grid.tokens;
    size_t bytes = 0;
    for (size_t i = 0; i < spelling->cell_count && i < MAX_TOKENS; i++)
        bytes += strlen(spelling->cells[i]);
    if (!reading_check_size(bytes, field, error)) return false;
    meter_expect(tokens->meter, bytes + spelling->cell_count);
    if (!path_reserve(&reading->text, bytes + 1)) return error_no_memory(error);
    for (size_t i = 0; i < spelling->cell_count && !tokens->fault; i++) {
        struct span raw = {spelling->cells[i], strlen(spelling->cells[i])};
        size_t before = reading->text.count;
        if (!text_decode(&reading->text, raw, TAQUIN_INVALID_BOARD, field, tokens->meter, error))
            return false;
        tokens_add_cell(
            tokens, (struct cell){.text.bytes = reading->text.count - before, .is_quoted = true});
    }
    /* The text may have moved as it grew, so the cells point into it only now. */
    const char *at = text_span(&reading->text).start;
    for (size_t i = 0; i < tokens->cell_count; at += tokens->cells[i++].text.bytes)
        tokens->cells[i].text.start = at;
    return !tokens->fault || grid_fail_on(tokens, field, error);
}

bool reading_of_cells(struct reading *reading, const taquin_spelling *spelling,
                      const struct grid_rules *rules, struct meter *meter, taquin_error *error) {
    struct tokens *tokens = &reading->grid.tokens;
    size_t row_cells = spelling->row_cells;
    reading_free(reading);
    tokens->meter = meter;
    if (!take_cells(reading, spelling, rules->field, error)) return false;
    if (row_cells && tokens->cell_count % row_cells)
        return error_set(error, TAQUIN_INVALID_BOARD, rules->field,
                         "%zu cells do not make rows of %zu", tokens->cell_count, row_cells);
    if (row_cells > 1 && row_cells < tokens->cell_count) {
        reading->grid.row_cells = row_cells;
        for (size_t i = 0; i < tokens->cell_count; i++)
            tokens->cells[i].text = span_trimmed(tokens->cells[i].text);
        return true;
    }
    if (tokens->cell_count > 0)
        tokens_add_row(tokens, (struct row){.count = tokens->cell_count, .text = {"", 0}});
    if (tokens->fault) return grid_fail_on(tokens, rules->field, error);
    return grid_arrange(&reading->grid, rules, error);
}

void reading_free(struct reading *reading) {
    grid_free(&reading->grid);
    path_free(&reading->text);
    *reading = (struct reading){0};
}
