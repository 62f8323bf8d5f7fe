#include "core/read/reading.h"

#include "core/board.h"
#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 16 << 20 };

struct search {
    struct reading *reading;
    const struct sheet_rules *rules;
    reading_judge *judge;
    void *context;
};

const char *sheet_place(const struct sheet *sheet, size_t cell, char place[PLACE_BYTES]) {
    if (sheet->row_cells)
        snprintf(place, PLACE_BYTES, "row %zu, column %zu", cell / sheet->row_cells + 1,
                 cell % sheet->row_cells + 1);
    else
        snprintf(place, PLACE_BYTES, "cell %zu", cell + 1);
    return place;
}

/* Counts a row's cells that are not empty, and finds the first of them. */
static size_t filled_in(const struct tokens *tokens, const struct row *row, struct span *first) {
    size_t count = 0;
    for (size_t i = row->first + row->count; i-- > row->first;) {
        if (tokens->cells[i].text.bytes == 0) continue;
        *first = tokens->cells[i].text;
        count++;
    }
    return count;
}

bool row_is_number(const struct tokens *tokens, const struct row *row) {
    struct span first = {0};
    int64_t number = 0;
    return filled_in(tokens, row, &first) == 1 && span_to_number(first, &number) && number >= 0;
}

bool row_is_title(const struct tokens *tokens, const struct row *row) {
    size_t plain = 0;
    size_t words = 0;
    for (size_t i = row->first; i < row->first + row->count; i++) {
        struct span label = tokens->cells[i].text;
        if (label.bytes > 0) ++*(is_plain_label(label) ? &plain : &words);
    }
    if (row->is_caption && plain + words == 1) return !row_is_number(tokens, row);
    return words > 0 && (plain < 4 || plain <= 2 * words);
}

/* The value that a label has among tiles that are numbered or lettered like `sample`; or -1. */
static int64_t value_beside(struct span label, struct span sample) {
    int64_t number = -1;
    if (label.bytes == 1 && is_letter(*label.start))
        return (*label.start | 32) - 'a' + (is_letter(*sample.start) ? 1 : 10);
    return span_to_number(label, &number) ? number : -1;
}

static struct span sample_tile(const struct sheet *sheet) {
    const struct cell *cells = sheet->tokens.cells;
    struct span sample = {"1", 1};
    for (size_t i = 0; i < sheet->tokens.cell_count; i++) {
        if (is_blank_mark(cells[i].text)) continue;
        sample = cells[i].text;
        if (!is_letter(*sample.start)) break;
    }
    return sample;
}

/* Whether a dropped line looks like one more row, or one more board. The sheet below it is a whole
 * board, so such a row would hold the tiles that come next, or those of another board. */
static bool may_belong(const struct reading *reading, struct span line) {
    const struct sheet *sheet = &reading->sheet;
    int64_t cells = (int64_t)sheet->tokens.cell_count;
    int64_t width = sheet->row_cells ? (int64_t)sheet->row_cells : cells;
    int64_t lowest = sheet->row_cells ? cells : 0;
    struct span sample = sample_tile(sheet);
    int64_t count = 0;
    int64_t fitting = 0;
    int64_t familiar = 0;
    bool has_word = false;
    for (size_t at = 0; at < line.bytes;) {
        struct span label = {line.start + at, 0};
        while (at + label.bytes < line.bytes && !strchr(" \t,;|\"'", label.start[label.bytes]))
            label.bytes++;
        if (label.bytes > 0 && sheet->is_packed) label.bytes = text_character_bytes(label);
        at += label.bytes > 0 ? label.bytes : 1;
        if (label.bytes == 0) continue;
        int64_t value = value_beside(label, sample);
        count++;
        has_word |= value < 0 && label.bytes > 3;
        fitting += value >= lowest && value <= lowest + width;
        bool is_other_case = is_letter(*label.start) && is_letter(*sample.start) &&
                             (*label.start ^ *sample.start) & 32;
        familiar += is_blank_mark(label) || (value > 0 && value < cells && !is_other_case);
    }
    /* A packed row has no space, but for a gap in place of a cell. */
    if (sheet->is_packed && memchr(line.start, ' ', line.bytes) && count >= width) return false;
    if (!is_plain_label(sample)) return count == width;
    return llabs(count - width) <= 1 &&
           (2 * fitting >= width + has_word ||
            (!has_word && count == width && familiar + (count > 3) >= count));
}

static enum verdict try_sheet(const struct search *search, size_t first_row, size_t skipped_cells,
                              taquin_error *error) {
    struct reading *reading = search->reading;
    if (!sheet_arrange(&reading->sheet, &reading->source, first_row, skipped_cells, search->rules,
                       error))
        return error->code == TAQUIN_INVALID_BOARD ? VERDICT_BAD : VERDICT_BAD_AS_IS;
    return search->judge(search->context, reading, error);
}

/* Tries the rows from `first_row` on, and then the same without a number in front. */
static enum verdict try_rows(const struct search *search, size_t first_row, bool may_drop_number,
                             taquin_error *error) {
    struct reading *reading = search->reading;
    enum verdict verdict = try_sheet(search, first_row, 0, error);
    const struct row *row = &reading->source.rows[first_row];
    if (verdict != VERDICT_BAD || !may_drop_number || row->count < 2) return verdict;
    struct span first = reading->source.cells[row->first].text;
    int64_t number = 0;
    taquin_error unused;
    if (!span_to_number(first, &number) || number < 0 ||
        try_sheet(search, first_row, 1, &unused) != VERDICT_GOOD)
        return verdict;
    /* A row that is one too long may hold a stray tile anywhere, and its first may be real. */
    if (reading->sheet.row_cells && row->is_whole_line) return verdict;
    reading->ignored[reading->ignored_count++] = first;
    return VERDICT_GOOD;
}

/* Whether a row is two numbers, the sheet's sides. */
static bool gives_size(const struct reading *reading, const struct row *row) {
    const struct cell *cells = reading->source.cells + row->first;
    int64_t first = 0;
    int64_t second = 0;
    int64_t width = (int64_t)reading->sheet.row_cells;
    return span_to_number(cells[0].text, &first) && span_to_number(cells[1].text, &second) &&
           width > 0 && (first == width || second == width) && first > 0 && first <= MAX_CELLS &&
           second > 0 && second <= MAX_CELLS &&
           first * second == (int64_t)reading->sheet.tokens.cell_count;
}

static struct span row_text(const struct row *row) {
    struct span text = span_trimmed(row->text);
    while (text.bytes > 1 && strchr(",;|\t ", text.start[text.bytes - 1])) text.bytes--;
    while (text.bytes > 1 && strchr(",;|\t ", *text.start)) text.start++, text.bytes--;
    return text;
}

/* Whether a row is so like the next that a fault is better told with the row left in. */
static bool resembles_next(const struct tokens *tokens, const struct row *row) {
    struct span first = {0};
    struct span next = {0};
    size_t count = filled_in(tokens, row, &first);
    size_t next_count = filled_in(tokens, row + 1, &next);
    if (count > 2 && row->count == row[1].count) return true;
    if (!row->is_caption && count > 2 && count == next_count + 1) return true;
    if (row->is_caption || count != next_count) return false;
    return count > 1 || first.bytes == next.bytes || is_plain_label(next) != (next.bytes > 2);
}

/* Whether a dropped row has words like those of the one row that was kept, and so may be a board.
 */
static bool is_twin(const struct tokens *tokens, const struct row *row, size_t dropped_rows) {
    struct span first = {0};
    struct span kept = {0};
    size_t count = filled_in(tokens, row, &first);
    return dropped_rows + 1 == tokens->row_count && count > 1 &&
           row->has_separators == tokens->rows[dropped_rows].has_separators &&
           tokens->cells[row->first].is_quoted ==
               tokens->cells[tokens->rows[dropped_rows].first].is_quoted &&
           count == filled_in(tokens, &tokens->rows[dropped_rows], &kept) &&
           text_character_count(first) == text_character_count(kept);
}

static bool is_sound(const struct reading *reading, size_t dropped_rows) {
    for (size_t i = 0; i < dropped_rows; i++) {
        const struct row *row = &reading->source.rows[i];
        bool is_title = row_is_title(&reading->source, row);
        bool is_number = row_is_number(&reading->source, row);
        if (!is_title && !is_number && !gives_size(reading, row)) return false;
        bool may_be_row =
            is_title || (is_number && reading->sheet.is_packed && reading->ignored[i].bytes > 1);
        if (may_be_row && !row->is_caption &&
            (may_belong(reading, reading->ignored[i]) ||
             is_twin(&reading->source, row, dropped_rows)))
            return false;
    }
    return true;
}

static bool find_in_text(const struct search *search, taquin_error *error) {
    struct reading *reading = search->reading;
    const struct tokens *source = &reading->source;
    if (source->row_count == 0) return try_sheet(search, 0, 0, error) == VERDICT_GOOD;
    enum verdict verdict = try_rows(search, 0, true, error);
    bool has_number = false;
    for (size_t dropped = 1;
         verdict == VERDICT_BAD && dropped < source->row_count && dropped < READING_MAX_IGNORED;
         dropped++) {
        const struct row *row = &source->rows[dropped - 1];
        bool is_title = row_is_title(source, row);
        bool is_number = row_is_number(source, row);
        bool is_apart =
            row->is_caption || source->cells[row->first].line != source->cells[row[1].first].line;
        if (!is_apart || (!is_title && (has_number || (!is_number && row->count != 2)))) break;
        has_number |= !is_title;
        reading->ignored[dropped - 1] = row_text(row);
        reading->ignored_count = dropped;
        taquin_error later;
        verdict = try_rows(search, dropped, !has_number, &later);
        if (verdict == VERDICT_GOOD && !is_sound(reading, dropped)) return false;
        bool tells_more = (is_title || is_number) && !resembles_next(source, row);
        if (verdict != VERDICT_GOOD && tells_more) *error = later;
    }
    return verdict == VERDICT_GOOD;
}

/* Cells that came apart get the same decoding as a text, and count as quoted. */
static bool take_cells(struct reading *reading, const taquin_spelling *spelling, const char *field,
                       taquin_error *error) {
    size_t bytes = 0;
    for (size_t i = 0; i < spelling->cell_count; i++) bytes += strlen(spelling->cells[i]);
    /* Decoding can make three bytes of one. */
    char *end = reading->text = malloc(3 * bytes + 1);
    if (!end) return error_no_memory(error);
    struct tokens *tokens = &reading->source;
    for (size_t i = 0; i < spelling->cell_count && !tokens->fault; i++) {
        const char *cell = spelling->cells[i];
        char *decoded = NULL;
        if (cell[strspn(cell, "0123456789")] &&
            !(cell = decoded = text_decode(cell, strlen(cell), TAQUIN_INVALID_BOARD, field, error)))
            return false;
        struct span text = {end, strlen(cell)};
        end = mempcpy(end, cell, text.bytes);
        free(decoded);
        tokens_add_cell(tokens, (struct cell){.text = text, .is_quoted = true});
    }
    return !tokens->fault || sheet_fail_on(tokens, field, error);
}

static bool find_in_cells(const struct search *search, size_t row_cells, taquin_error *error) {
    struct reading *reading = search->reading;
    struct tokens *source = &reading->source;
    const char *field = search->rules->field;
    if (row_cells && source->cell_count % row_cells)
        return error_set(error, TAQUIN_INVALID_BOARD, field, "%zu cells do not make rows of %zu",
                         source->cell_count, row_cells);
    if (row_cells > 1 && row_cells < source->cell_count) {
        reading->sheet = (struct sheet){*source, row_cells, false};
        *source = (struct tokens){0};
        for (size_t i = 0; i < reading->sheet.tokens.cell_count; i++)
            reading->sheet.tokens.cells[i].text = span_trimmed(reading->sheet.tokens.cells[i].text);
        return search->judge(search->context, reading, error) == VERDICT_GOOD;
    }
    if (source->cell_count > 0)
        tokens_add_row(source, (struct row){.count = source->cell_count, .text = {"", 0}});
    if (source->fault) return sheet_fail_on(source, field, error);
    return try_sheet(search, 0, 0, error) == VERDICT_GOOD;
}

bool reading_find(struct reading *reading, const taquin_spelling *spelling,
                  const struct sheet_rules *rules, reading_judge *judge, void *context,
                  taquin_error *error) {
    struct search search = {reading, rules, judge, context};
    if (!spelling->text)
        return take_cells(reading, spelling, rules->field, error) &&
               find_in_cells(&search, spelling->row_cells, error);
    if (spelling->text_bytes > MAX_TEXT_BYTES)
        return error_set(error, TAQUIN_LIMIT_EXCEEDED, rules->field,
                         "the %s is %zu bytes of text; the limit is %d", rules->field,
                         spelling->text_bytes, MAX_TEXT_BYTES);
    reading->text = text_decode(spelling->text, spelling->text_bytes, TAQUIN_INVALID_BOARD,
                                rules->field, error);
    if (!reading->text) return false;
    if (!tokens_scan(&reading->source, (struct span){reading->text, strlen(reading->text)}))
        return sheet_fail_on(&reading->source, rules->field, error);
    return find_in_text(&search, error);
}

void reading_free(struct reading *reading) {
    tokens_free(&reading->sheet.tokens);
    tokens_free(&reading->source);
    free(reading->text);
    *reading = (struct reading){0};
}
