/* Finds the blank, gives each tile a value, sorts the tiles, and words what is wrong with them. */
#include "text/board/labels.h"

#include "core/array.h"
#include "core/error.h"
#include "runtime/platform.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { ALPHABET = 26 };

/* One call of labels_read. */
struct label_reader {
    struct labels *labels;
    const struct grid *grid;
    const struct cell *cells;
    size_t cell_count;
    const struct board_rules *rules;
    taquin_error *error;
    bool needs_order, is_hex;
};

__attribute__((format(printf, 3, 4))) static bool fail_at(const struct label_reader *reader,
                                                          size_t cell, const char *format, ...) {
    if (!reader->error) return false;
    char message[sizeof reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(reader->error, TAQUIN_INVALID_BOARD, reader->rules->field, "%s", message);
    reader->error->line = reader->cells[cell].line;
    return false;
}

/* ---- The blank ------------------------------------------------------------------------------- */

/* The ways in which a cell can be the blank. The first that any cell fits decides. */
enum blank_match { NAMED_EXACTLY, NAMED_LOOSELY, USUAL_MARK, LETTER_X };

static inline bool matches(const struct cell *cell, enum blank_match match,
                           const struct board_rules *rules) {
    switch (match) {
    case NAMED_EXACTLY: return span_equals(span_trimmed(cell->text), span_trimmed(rules->blank));
    case NAMED_LOOSELY: return cell_is_named_blank(cell, rules);
    case USUAL_MARK: return cell_is_blank(cell);
    default: return cell_is_x(cell);
    }
}

static bool fail_two_blanks(const struct label_reader *reader, size_t first, size_t second) {
    char places[2][PLACE_BYTES];
    struct span texts[2] = {reader->cells[first].text, reader->cells[second].text};
    return fail_at(
        reader, second, "there are two blanks, '%.*s' (%s) and '%.*s' (%s)%s", QUOTE(texts[0]),
        grid_place(reader->grid, first, places[0]), QUOTE(texts[1]),
        grid_place(reader->grid, second, places[1]),
        span_equals(texts[0], texts[1]) ? "" : "; if one is a tile, name the other in 'blank'");
}

/* Leaves NO_CELL when no label is the blank. *match is the way in which it was found. */
static bool find_blank(struct label_reader *reader, enum blank_match *match) {
    size_t *found = &reader->labels->blank_cell;
    *found = NO_CELL;
    for (*match = reader->rules->blank.start ? NAMED_EXACTLY : USUAL_MARK;; ++*match) {
        for (size_t cell = 0; cell < reader->cell_count; cell++) {
            if (!matches(&reader->cells[cell], *match, reader->rules)) continue;
            size_t first = *found;
            *found = first == NO_CELL ? cell : NO_CELL;
            /* In a goal with wildcards, two may be identical tiles. Only the board can show that.
             */
            if (first != NO_CELL)
                return reader->labels->has_wildcards || fail_two_blanks(reader, first, cell);
        }
        if (*found != NO_CELL || *match == LETTER_X) return true;
    }
}

size_t labels_before_blank(const struct labels *labels, struct span blank) {
    size_t count = labels->tile_count;
    if (!blank.start || labels->kind != LABELS_NUMBERS || labels->has_repeats) return count;
    struct cell named = cell_of(blank);
    if (named.kind != CELL_NUMBER || named.value <= 0) return count;
    int64_t least = labels->tiles->value < named.value ? labels->tiles->value : named.value;
    size_t rank = (size_t)(named.value - least);
    for (size_t i = 0; i < count; i++)
        if (labels->tiles[i].value != least + (int64_t)(i + (i >= rank))) return count;
    return rank < count ? rank : count;
}

/* ---- The tiles ------------------------------------------------------------------------------- */

/* Lists the tiles with their values, and finds their kind. */
static void list_tiles(struct label_reader *reader) {
    struct labels *labels = reader->labels;
    size_t numbers = 0;
    size_t letters = 0;
    int64_t last_number = 0;
    int64_t last_letter = 0;
    size_t count = 0;
    for (size_t i = 0; i < reader->cell_count; i++) {
        const struct cell *cell = &reader->cells[i];
        if (i == labels->blank_cell) continue;
        labels->tiles[count++] = (struct label){cell->text, cell->value, i};
        numbers += cell->kind == CELL_NUMBER;
        letters += cell->kind == CELL_LETTER;
        int64_t *last = cell->kind == CELL_LETTER ? &last_letter : &last_number;
        if (cell->value > *last) *last = cell->value;
    }
    labels->tile_count = count;
    bool are_digits_and_letters = letters > 0 && numbers > 0 && letters + numbers == count;
    reader->is_hex = are_digits_and_letters && last_number <= 9 &&
                     last_letter + 9 <= (int64_t)reader->cell_count;
    labels->kind = numbers == count || reader->is_hex ? LABELS_NUMBERS : LABELS_WORDS;
    if (letters == count && (reader->needs_order || last_letter == (int64_t)count))
        labels->kind = LABELS_LETTERS;
    for (size_t i = 0; reader->is_hex && i < count; i++)
        if (reader->cells[labels->tiles[i].cell].kind == CELL_LETTER) labels->tiles[i].value += 9;
}

bool label_of(enum label_kind kind, const struct cell *cell, struct label *label) {
    *label = (struct label){.text = cell->text, .value = cell->value};
    if (kind == LABELS_NUMBERS && cell->kind == CELL_LETTER) label->value += 9;
    return kind == LABELS_WORDS || cell->kind == CELL_LETTER ||
           (kind == LABELS_NUMBERS && cell->kind == CELL_NUMBER);
}

int label_compare(enum label_kind kind, const struct label *first, const struct label *second) {
    if (kind != LABELS_WORDS)
        return (first->value > second->value) - (first->value < second->value);
    size_t bytes = first->text.bytes < second->text.bytes ? first->text.bytes : second->text.bytes;
    int order = memcmp(first->text.start, second->text.start, bytes);
    return order ? order : (first->text.bytes > bytes) - (second->text.bytes > bytes);
}

size_t labels_find(const struct labels *labels, const struct cell *cell) {
    struct label wanted;
    if (!label_of(labels->kind, cell, &wanted)) return NO_CELL;
    size_t low = 0;
    for (size_t high = labels->tile_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (label_compare(labels->kind, &labels->tiles[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == labels->tile_count) return NO_CELL;
    return label_compare(labels->kind, &labels->tiles[low], &wanted) == 0 ? low : NO_CELL;
}

/* Sorts tiles that are exactly 1 to their count, by writing each in its place. False otherwise, and
 * the tiles then have no order yet. */
static bool sort_if_complete(struct labels *labels) {
    if (labels->kind == LABELS_WORDS) return false;
    size_t count = labels->tile_count;
    struct label *unsorted = labels->tiles;
    struct label *sorted = labels->tiles + count;
    for (size_t i = 0; i < count; i++) sorted[i].value = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t value = unsorted[i].value;
        if (value < 1 || value > (int64_t)count || sorted[value - 1].value != 0) return false;
        sorted[value - 1] = unsorted[i];
    }
    memcpy(unsorted, sorted, count * sizeof *sorted);
    return true;
}

/* qsort cannot be left, but it ends soon once all tiles compare as equal. */
static int compare_tiles(const void *first, const void *second, void *context) {
    const struct label_reader *reader = context;
    const struct label *one = first;
    const struct label *other = second;
    size_t bytes = one->text.bytes < other->text.bytes ? one->text.bytes : other->text.bytes;
    if (!meter_spend(reader->grid->tokens.meter, WORK_CELL + bytes / 32)) return 0;
    int order = label_compare(reader->labels->kind, one, other);
    return order ? order : (one->cell > other->cell) - (one->cell < other->cell);
}

/* Sorts the tiles, and returns the first that has the label of the one before it; or NULL. *differ
 * is set if any such two are spelled differently, as "7" and "07" are. */
static const struct label *sort_tiles(struct label_reader *reader, bool *differ) {
    struct labels *labels = reader->labels;
    const struct label *repeated = NULL;
    qsort_r(labels->tiles, labels->tile_count, sizeof *labels->tiles, compare_tiles, reader);
    for (const struct label *tile = labels->tiles + 1; tile < labels->tiles + labels->tile_count;
         tile++) {
        if (label_compare(labels->kind, tile - 1, tile) != 0) continue;
        if (!repeated) repeated = tile;
        *differ = *differ || !span_equals(tile[-1].text, tile->text);
    }
    return repeated;
}

/* ---- Faults ---------------------------------------------------------------------------------- */

/* Writes " and tile 9 is missing" for the least such tile, if the board should have them all. The
 * tiles are sorted. */
static const char *missing_tile(const struct label_reader *reader, char text[PLACE_BYTES]) {
    const struct labels *labels = reader->labels;
    int64_t value = 1;
    for (size_t i = 0; i < labels->tile_count; i++) value += labels->tiles[i].value == value;
    bool is_letter_tile = labels->kind == LABELS_LETTERS || (reader->is_hex && value > 9);
    int64_t letter = reader->is_hex ? value - 9 : value;
    bool counts_from_one = reader->needs_order || labels->tiles->value <= 2;
    text[0] = '\0';
    if (labels->kind == LABELS_WORDS || value >= (int64_t)reader->cell_count || !counts_from_one)
        return text;
    if (is_letter_tile && letter <= ALPHABET)
        snprintf(text, PLACE_BYTES, " and tile %c is missing", (char)('A' + letter - 1));
    else if (!is_letter_tile)
        snprintf(text, PLACE_BYTES, " and tile %lld is missing", (long long)value);
    return text;
}

static bool fail_repeat(const struct label_reader *reader, const struct label *tile) {
    char texts[3][PLACE_BYTES];
    return fail_at(reader, tile->cell, "tile %.*s appears twice (%s and %s)%s", QUOTE(tile->text),
                   grid_place(reader->grid, tile[-1].cell, texts[0]),
                   grid_place(reader->grid, tile->cell, texts[1]), missing_tile(reader, texts[2]));
}

/* For labels that should have an order: names the first that is unlike most of the others. */
static bool fail_words(const struct label_reader *reader) {
    const struct labels *labels = reader->labels;
    size_t counts[CELL_WORD + 1] = {0};
    for (size_t i = 0; i < labels->tile_count; i++)
        counts[reader->cells[labels->tiles[i].cell].kind]++;
    enum cell_kind usual = counts[CELL_LETTER] > counts[CELL_NUMBER] ? CELL_LETTER : CELL_NUMBER;
    const struct label *tile = labels->tiles;
    for (; tile + 1 < labels->tiles + labels->tile_count; tile++) {
        enum cell_kind kind = reader->cells[tile->cell].kind;
        if (counts[CELL_WORD] > 0 ? kind == CELL_WORD : kind != usual) break;
    }
    if (cell_is_x(&reader->cells[tile->cell]) && labels->blank_cell != NO_CELL)
        return fail_two_blanks(reader, labels->blank_cell, tile->cell);
    char place[PLACE_BYTES];
    grid_place(reader->grid, tile->cell, place);
    if (2 * (counts[CELL_NUMBER] + counts[CELL_LETTER]) > labels->tile_count)
        return fail_at(reader, tile->cell,
                       "'%.*s' (%s) is not a %s like the other tiles; if it is a tile, give a "
                       "'goal' with the same labels, and if it is the blank, name it in 'blank'",
                       QUOTE(tile->text), place, usual == CELL_LETTER ? "letter" : "number");
    return fail_at(reader, tile->cell,
                   "labels such as '%.*s' (%s) have no order: give a 'goal' that is a board of the "
                   "same labels",
                   QUOTE(tile->text), place);
}

static bool fail_range(const struct label_reader *reader) {
    const struct labels *labels = reader->labels;
    const struct label *tile =
        labels->tiles[0].value < 1 ? labels->tiles : &labels->tiles[labels->tile_count - 1];
    char texts[2][PLACE_BYTES];
    return fail_at(reader, tile->cell,
                   "tile %.*s (%s) is out of range for %zu cells%s; other labels need %sa 'goal' "
                   "that is a board of them",
                   QUOTE(tile->text), grid_place(reader->grid, tile->cell, texts[0]),
                   reader->cell_count, missing_tile(reader, texts[1]),
                   labels->kind == LABELS_NUMBERS ? "'blank' or " : "");
}

/* ---- All labels ------------------------------------------------------------------------------ */

/* For tiles that are not simply 1 to their count. */
static bool check_tiles(struct label_reader *reader, bool may_repeat) {
    struct labels *labels = reader->labels;
    if (labels->kind == LABELS_LETTERS && !reader->needs_order) labels->kind = LABELS_WORDS;
    if (labels->kind == LABELS_WORDS && reader->needs_order) return fail_words(reader);
    char place[PLACE_BYTES];
    for (size_t cell = 0; cell < reader->cell_count; cell++)
        if (reader->cells[cell].kind == CELL_EMPTY && cell != labels->blank_cell)
            return fail_at(reader, cell, "%s is empty, but is not the blank",
                           grid_place(reader->grid, cell, place));
    bool differ = false;
    const struct label *repeated = sort_tiles(reader, &differ);
    /* Two spellings never become one tile. And among identical tiles, a letter is no hex digit. */
    if (repeated && !reader->needs_order && (differ || (reader->is_hex && may_repeat))) {
        labels->kind = LABELS_WORDS;
        repeated = sort_tiles(reader, &differ);
    }
    if (!meter_spend(reader->grid->tokens.meter, 0)) return meter_fail(reader->error);
    labels->has_repeats = repeated != NULL;
    return !repeated || may_repeat || fail_repeat(reader, repeated);
}

bool labels_read(struct labels *labels, const struct grid *grid, const struct board_rules *rules,
                 bool may_repeat, taquin_error *error) {
    struct label_reader reader = {.labels = labels,
                                  .grid = grid,
                                  .cells = grid->tokens.cells,
                                  .cell_count = grid->tokens.cell_count,
                                  .rules = rules,
                                  .error = error,
                                  .needs_order = !rules->is_goal && !rules->goal};
    /* The second half is for sorting. */
    if (!ARRAY_RESERVE(labels->tiles, labels->tile_capacity, 2 * reader.cell_count))
        return error_no_memory(error);
    labels->has_repeats = labels->has_wildcards = false;
    for (size_t cell = 0; rules->is_goal && cell < reader.cell_count; cell++)
        labels->has_wildcards |= reader.cells[cell].kind == CELL_WILDCARD;
    enum blank_match match = USUAL_MARK;
    if (!find_blank(&reader, &match)) return false;
    list_tiles(&reader);
    labels->has_order = sort_if_complete(labels);
    /* On a board of 1 to N, N is the blank. */
    if (labels->has_order && labels->blank_cell == NO_CELL && labels->kind == LABELS_NUMBERS)
        labels->blank_cell = labels->tiles[--labels->tile_count].cell;
    if (!labels->has_order && !check_tiles(&reader, may_repeat)) return false;
    /* A picture that lacks piece 5 may show that piece as 0, as taquin itself prints it. */
    bool lacks_named_blank = rules->blank.start && match > NAMED_LOOSELY && reader.needs_order;
    if (lacks_named_blank && labels_before_blank(labels, rules->blank) == labels->tile_count &&
        cell_of(rules->blank).value != (int64_t)reader.cell_count)
        return fail_at(&reader, 0, "'blank' is '%.*s', but no cell holds that",
                       QUOTE(rules->blank));
    if (labels->blank_cell == NO_CELL && !labels->has_wildcards)
        return fail_at(&reader, 0,
                       "the %s has no blank: write it as 0, . or _, or name its label in 'blank'",
                       rules->field);
    if (labels->kind == LABELS_NUMBERS && rules->blank.start && !labels->has_repeats)
        labels->has_order = true;
    return labels->has_order || !reader.needs_order || fail_range(&reader);
}
