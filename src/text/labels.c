/* Finds the blank, gives each tile a value, sorts the tiles, and words what is wrong with them. */
#include "text/labels.h"

#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ALPHABET = 26, FIRST_SORTED = 256 };

/* One call of labels_read. */
struct labelling {
    struct labels *labels;
    const struct grid *grid;
    const struct label_rules *rules;
    struct meter *meter;
    taquin_error *error;
    bool is_hex;
};

static struct span text_at(const struct labelling *labelling, size_t cell) {
    return labelling->grid->tokens.cells[cell].text;
}

__attribute__((format(printf, 3, 4))) static bool fail_at(const struct labelling *labelling,
                                                          size_t cell, const char *format, ...) {
    char message[sizeof labelling->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(labelling->error, TAQUIN_INVALID_BOARD, labelling->rules->grid->field, "%s", message);
    labelling->error->line = labelling->grid->tokens.cells[cell].line;
    return false;
}

enum match { MATCH_EXACT, MATCH_LOOSE, MATCH_MARK, MATCH_X };

static bool matches(struct span label, enum match match, const struct grid_rules *rules) {
    if (match >= MATCH_MARK)
        return is_blank_mark(label) &&
               (label.bytes == 1 && is_letter(*label.start)) == (match == MATCH_X);
    if (match == MATCH_EXACT) return span_equals(label, rules->trimmed_blank);
    int64_t first = 0;
    int64_t second = 0;
    return span_is_like(label, rules->blank) ||
           (span_to_number(label, &first) && span_to_number(rules->trimmed_blank, &second) &&
            first == second);
}

static bool fail_two_blanks(const struct labelling *labelling, size_t first, size_t second) {
    char places[2][PLACE_BYTES];
    bool differ = !span_equals(text_at(labelling, first), text_at(labelling, second));
    return fail_at(labelling, second, "there are two blanks, '%.*s' (%s) and '%.*s' (%s)%s",
                   QUOTE(text_at(labelling, first)), grid_place(labelling->grid, first, places[0]),
                   QUOTE(text_at(labelling, second)),
                   grid_place(labelling->grid, second, places[1]),
                   differ ? "; if one is a tile, name the other in 'blank'" : "");
}

/* Leaves NO_CELL when no label names the blank. */
static bool find_blank(struct labelling *labelling) {
    const char *given = labelling->rules->grid->blank.start;
    size_t *found = &labelling->labels->blank_cell;
    *found = NO_CELL;
    for (int match = given ? MATCH_EXACT : MATCH_MARK; match <= MATCH_X && *found == NO_CELL;
         match++) {
        if (match == MATCH_MARK && given && !labelling->rules->blank_is_optional)
            return fail_at(labelling, 0, "'blank' is '%.40s', but no cell holds that", given);
        for (size_t cell = 0; cell < labelling->grid->tokens.cell_count; cell++) {
            meter_spend(labelling->meter, WORK_CELL);
            if (!matches(text_at(labelling, cell), match, labelling->rules->grid)) continue;
            if (*found == NO_CELL) {
                *found = cell;
                continue;
            }
            /* In a partial goal they may be tiles that are alike, as only the board can show. */
            if (!labelling->labels->has_wildcards) return fail_two_blanks(labelling, *found, cell);
            *found = NO_CELL;
            return true;
        }
    }
    return true;
}

static bool is_one_letter(struct span text) {
    return text.bytes == 1 && is_letter(*text.start);
}

/* Lists the tiles with their values, and finds their kind. */
static void classify(struct labelling *labelling) {
    struct labels *labels = labelling->labels;
    size_t cells = labelling->grid->tokens.cell_count;
    size_t numbers = 0;
    size_t digits = 0;
    size_t letters = 0;
    int64_t last_letter = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        if (cell == labels->blank_cell) continue;
        meter_spend(labelling->meter, 2 * WORK_CELL);
        struct label *tile = &labels->tiles[labels->tile_count++];
        *tile = (struct label){.text = text_at(labelling, cell), .cell = cell};
        if (is_one_letter(tile->text)) {
            tile->value = (*tile->text.start | 32) - 'a' + 1;
            last_letter = tile->value > last_letter ? tile->value : last_letter;
            letters++;
        } else if (span_to_number(tile->text, &tile->value)) {
            digits += tile->text.bytes == 1;
            numbers++;
        }
    }
    size_t count = labels->tile_count;
    labelling->is_hex =
        letters > 0 && digits > 0 && letters + digits == count && last_letter + 9 <= (int64_t)cells;
    labels->kind = numbers == count || labelling->is_hex ? LABELS_NUMBERS : LABELS_WORDS;
    if (letters == count && (labelling->rules->needs_order || last_letter == (int64_t)count))
        labels->kind = LABELS_LETTERS;
    for (size_t i = 0; labelling->is_hex && i < count; i++)
        labels->tiles[i].value += is_one_letter(labels->tiles[i].text) ? 9 : 0;
}

bool label_of(enum label_kind kind, struct span text, struct label *label) {
    *label = (struct label){.text = text};
    if (kind == LABELS_WORDS) return true;
    if (!is_one_letter(text)) return kind == LABELS_NUMBERS && span_to_number(text, &label->value);
    label->value = (*text.start | 32) - 'a' + (kind == LABELS_NUMBERS ? 10 : 1);
    return true;
}

int label_compare(enum label_kind kind, const struct label *first, const struct label *second) {
    if (kind != LABELS_WORDS)
        return (first->value > second->value) - (first->value < second->value);
    size_t bytes = first->text.bytes < second->text.bytes ? first->text.bytes : second->text.bytes;
    int order = memcmp(first->text.start, second->text.start, bytes);
    return order ? order : (first->text.bytes > bytes) - (second->text.bytes > bytes);
}

/* qsort cannot be left, but it ends soon once all tiles are equal. */
static int compare_tiles(const void *first, const void *second, void *context) {
    const struct labelling *labelling = context;
    const struct label *one = first;
    const struct label *other = second;
    size_t bytes = one->text.bytes < other->text.bytes ? one->text.bytes : other->text.bytes;
    if (!meter_spend(labelling->meter, WORK_CELL + 1 + bytes / 32)) return 0;
    int order = label_compare(labelling->labels->kind, one, other);
    return order ? order : (one->cell > other->cell) - (one->cell < other->cell);
}

/* Sorts tiles that are exactly 1 to their count, by putting each in its place. False otherwise. */
static bool sort_if_complete(struct labels *labels) {
    if (labels->kind == LABELS_WORDS) return false;
    struct label *tiles = labels->tiles;
    for (size_t i = 0; i < labels->tile_count; i++)
        while (tiles[i].value != (int64_t)i + 1) {
            struct label tile = tiles[i];
            if (tile.value < 1 || tile.value > (int64_t)labels->tile_count ||
                tiles[tile.value - 1].value == tile.value)
                return false;
            tiles[i] = tiles[tile.value - 1];
            tiles[tile.value - 1] = tile;
        }
    return true;
}

/* Writes " and tile 9 is missing" for the least value that is, if the tiles should have them all.
 */
static const char *missing_tile(const struct labelling *labelling, char text[PLACE_BYTES]) {
    const struct labels *labels = labelling->labels;
    uint8_t present[MAX_TOKENS / 8 + 1]; /* a bit for each value up to one past the tiles */
    memset(present, 0, (labels->tile_count + 1) / 8 + 1);
    int64_t least = INT64_MAX;
    for (size_t i = 0; i < labels->tile_count; i++) {
        int64_t held = labels->tiles[i].value;
        if (held < least) least = held;
        if (held > 0 && held <= (int64_t)labels->tile_count) present[held / 8] |= 1 << held % 8;
    }
    int64_t value = 1;
    while (present[value / 8] >> value % 8 & 1) value++;
    bool is_letter_tile = labels->kind == LABELS_LETTERS || (labelling->is_hex && value > 9);
    int64_t letter = labelling->is_hex ? value - 9 : value;
    text[0] = '\0';
    if (labels->kind == LABELS_WORDS || value >= (int64_t)labelling->grid->tokens.cell_count ||
        (!labelling->rules->needs_order && least > 2))
        return text;
    if (is_letter_tile && letter <= ALPHABET)
        snprintf(text, PLACE_BYTES, " and tile %c is missing", (char)('A' + letter - 1));
    else if (!is_letter_tile)
        snprintf(text, PLACE_BYTES, " and tile %lld is missing", (long long)value);
    return text;
}

/* Checks the first `count` tiles, which are sorted. */
static bool check_distinct(const struct labelling *labelling, size_t count) {
    struct labels *labels = labelling->labels;
    char texts[3][PLACE_BYTES];
    for (const struct label *tile = labels->tiles; tile < labels->tiles + count; tile++) {
        meter_spend(labelling->meter, WORK_BYTE + tile->text.bytes / 32);
        if (tile->text.bytes == 0)
            return fail_at(labelling, tile->cell, "%s is empty, but is not the blank",
                           grid_place(labelling->grid, tile->cell, texts[0]));
        if (tile == labels->tiles || label_compare(labels->kind, tile - 1, tile) != 0) continue;
        labels->has_repeats = true;
        labels->repeats_words |= !is_plain_label(tile->text);
        if (labelling->rules->repeats >=
            (is_plain_label(tile->text) && !labels->has_wildcards ? REPEAT_ANY : REPEAT_WORDS))
            continue;
        return fail_at(labelling, tile->cell, "tile %.*s appears twice (%s and %s)%s",
                       QUOTE(tile->text), grid_place(labelling->grid, tile[-1].cell, texts[0]),
                       grid_place(labelling->grid, tile->cell, texts[1]),
                       missing_tile(labelling, texts[2]));
    }
    return true;
}

/* Sorts ever longer prefixes, so that a text of many boards, or of one label over and over, is
 * refused long before it is all sorted. */
static bool sort_distinct(struct labelling *labelling) {
    struct labels *labels = labelling->labels;
    for (size_t count = FIRST_SORTED;; count *= 4) {
        if (2 * count > labels->tile_count || labelling->rules->repeats == REPEAT_ANY)
            count = labels->tile_count;
        qsort_r(labels->tiles, count, sizeof *labels->tiles, compare_tiles, labelling);
        if (!meter_spend(labelling->meter, 0)) return meter_fail(labelling->error);
        if (!check_distinct(labelling, count)) return false;
        if (count == labels->tile_count) return true;
    }
}

/* Names the label that least fits the others. */
static bool fail_words(const struct labelling *labelling) {
    const struct labels *labels = labelling->labels;
    const struct label *odd[3] = {0}; /* the first that is not a number, not a letter, neither */
    size_t counts[2] = {0};
    for (const struct label *tile = labels->tiles; tile < labels->tiles + labels->tile_count;
         tile++) {
        meter_spend(labelling->meter, WORK_CELL);
        int64_t number = 0;
        bool fits[2] = {span_to_number(tile->text, &number), is_one_letter(tile->text)};
        for (int i = 0; i < 3; i++) {
            if (i < 2) counts[i] += fits[i];
            bool is_odd = i < 2 ? !fits[i] : !fits[0] && !fits[1];
            if (is_odd && (!odd[i] || tile->cell < odd[i]->cell)) odd[i] = tile;
        }
    }
    const struct label *tile = odd[2] ? odd[2] : odd[counts[1] > counts[0]];
    if (!tile) tile = labels->tiles;
    if (span_is(tile->text, "x") && labels->blank_cell != NO_CELL)
        return fail_two_blanks(labelling, labels->blank_cell, tile->cell);
    char place[PLACE_BYTES];
    grid_place(labelling->grid, tile->cell, place);
    if (2 * (counts[0] + counts[1]) > labels->tile_count)
        return fail_at(
            labelling, tile->cell,
            "'%.*s' (%s) is not a %s like the other tiles; if it is meant, give a 'goal' "
            "that is a board of the same labels, or name it in 'blank'",
            QUOTE(tile->text), place, counts[1] > counts[0] ? "letter" : "number");
    return fail_at(labelling, tile->cell,
                   "labels such as '%.*s' (%s) have no order: give a 'goal' that is a board of the "
                   "same labels",
                   QUOTE(tile->text), place);
}

static bool fail_range(const struct labelling *labelling) {
    const struct labels *labels = labelling->labels;
    const struct label *tile =
        labels->tiles[0].value < 1 ? labels->tiles : &labels->tiles[labels->tile_count - 1];
    char texts[2][PLACE_BYTES];
    return fail_at(labelling, tile->cell,
                   "tile %.*s (%s) is out of range for %zu cells%s; other labels need %sa 'goal' "
                   "that is a board of them",
                   QUOTE(tile->text), grid_place(labelling->grid, tile->cell, texts[0]),
                   labelling->grid->tokens.cell_count, missing_tile(labelling, texts[1]),
                   labels->kind == LABELS_NUMBERS ? "'blank' or " : "");
}

bool labels_read(struct labels *labels, const struct grid *grid, const struct label_rules *rules,
                 taquin_error *error) {
    struct label *tiles = realloc(labels->tiles, grid->tokens.cell_count * sizeof *tiles);
    if (!tiles) return error_no_memory(error);
    labels->tiles = tiles;
    labels->tile_count = 0;
    struct labelling labelling = {.labels = labels,
                                  .grid = grid,
                                  .rules = rules,
                                  .meter = grid->tokens.meter,
                                  .error = error};
    labels->has_repeats = labels->repeats_words = labels->has_wildcards = false;
    for (size_t cell = 0; rules->may_be_partial && cell < grid->tokens.cell_count; cell++)
        labels->has_wildcards |= is_wildcard(text_at(&labelling, cell));
    if (!find_blank(&labelling)) return false;
    classify(&labelling);
    labels->has_order = sort_if_complete(labels);
    if (labels->has_order && labels->blank_cell == NO_CELL && labels->kind == LABELS_NUMBERS)
        labels->blank_cell = labels->tiles[--labels->tile_count].cell;
    if (!labels->has_order) {
        if (labels->kind == LABELS_LETTERS && !rules->needs_order) labels->kind = LABELS_WORDS;
        if (labels->kind == LABELS_WORDS && rules->needs_order) return fail_words(&labelling);
        if (!sort_distinct(&labelling)) return false;
    }
    /* Among tiles that are alike, a letter is a name and no hex digit. */
    if (labels->has_repeats && labelling.is_hex) {
        labels->kind = LABELS_WORDS;
        if (!sort_distinct(&labelling)) return false;
    }
    if (labels->blank_cell == NO_CELL && !labels->has_wildcards)
        return fail_at(&labelling, 0,
                       "the %s has no blank: write it as 0, . or _, or name its label in 'blank'",
                       rules->grid->field);
    labels->has_order |=
        labels->kind == LABELS_NUMBERS && rules->grid->blank.start && !labels->has_repeats;
    return labels->has_order || !rules->needs_order || fail_range(&labelling);
}
