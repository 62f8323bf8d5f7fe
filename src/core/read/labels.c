#include "core/read/labels.h"

#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_CELL SIZE_MAX

enum { ALPHABET = 26 };

struct job {
    struct labels *labels;
    const struct sheet *sheet;
    const struct label_rules *rules;
    taquin_error *error;
    bool is_hex;
};

static struct span text_at(const struct job *job, size_t cell) {
    return job->sheet->tokens.cells[cell].text;
}

__attribute__((format(printf, 3, 4))) static bool fail_at(const struct job *job, size_t cell,
                                                          const char *format, ...) {
    char message[sizeof job->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(job->error, TAQUIN_INVALID_BOARD, job->rules->sheet->field, "%s", message);
    job->error->line = job->sheet->tokens.cells[cell].line;
    return false;
}

enum match { MATCH_EXACT, MATCH_LOOSE, MATCH_MARK, MATCH_X };

static bool matches(struct span label, enum match match, const char *given) {
    if (match >= MATCH_MARK)
        return is_blank_mark(label) &&
               (label.bytes == 1 && is_letter(*label.start)) == (match == MATCH_X);
    struct span blank = span_trimmed((struct span){given, strlen(given)});
    if (match == MATCH_EXACT) return span_equals(label, blank);
    int64_t first = 0;
    int64_t second = 0;
    return span_is(label, given) ||
           (span_to_number(label, &first) && span_to_number(blank, &second) && first == second);
}

static bool fail_two_blanks(const struct job *job, size_t first, size_t second) {
    char places[2][PLACE_BYTES];
    bool differ = !span_equals(text_at(job, first), text_at(job, second));
    return fail_at(job, second, "there are two blanks, '%.*s' (%s) and '%.*s' (%s)%s",
                   QUOTE(text_at(job, first)), sheet_place(job->sheet, first, places[0]),
                   QUOTE(text_at(job, second)), sheet_place(job->sheet, second, places[1]),
                   differ ? "; if one is a tile, name the other in 'blank'" : "");
}

/* Leaves NO_CELL when no label names the blank. */
static bool find_blank(struct job *job) {
    const char *given = job->rules->sheet->blank;
    size_t *found = &job->labels->blank_cell;
    *found = NO_CELL;
    for (int match = given ? MATCH_EXACT : MATCH_MARK; match <= MATCH_X && *found == NO_CELL;
         match++) {
        if (match == MATCH_MARK && given && !job->rules->blank_is_optional)
            return fail_at(job, 0, "'blank' is '%.40s', but no cell holds that", given);
        for (size_t cell = 0; cell < job->sheet->tokens.cell_count; cell++) {
            if (!matches(text_at(job, cell), match, given)) continue;
            if (*found != NO_CELL) return fail_two_blanks(job, *found, cell);
            *found = cell;
        }
    }
    return true;
}

static bool is_one_letter(struct span text) {
    return text.bytes == 1 && is_letter(*text.start);
}

/* Lists the tiles with their values, and finds their kind. */
static void classify(struct job *job) {
    struct labels *labels = job->labels;
    size_t cells = job->sheet->tokens.cell_count;
    size_t numbers = 0;
    size_t digits = 0;
    size_t letters = 0;
    int64_t last_letter = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        if (cell == labels->blank_cell) continue;
        struct label *tile = &labels->tiles[labels->tile_count++];
        *tile = (struct label){text_at(job, cell), 0, cell};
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
    job->is_hex =
        letters > 0 && digits > 0 && letters + digits == count && last_letter + 9 <= (int64_t)cells;
    labels->kind = numbers == count || job->is_hex ? LABELS_NUMBERS : LABELS_WORDS;
    if (letters == count && (job->rules->needs_order || last_letter == (int64_t)count))
        labels->kind = LABELS_LETTERS;
    for (size_t i = 0; job->is_hex && i < count; i++)
        labels->tiles[i].value += is_one_letter(labels->tiles[i].text) ? 9 : 0;
}

int label_compare(enum label_kind kind, const struct label *first, const struct label *second) {
    if (kind != LABELS_WORDS)
        return (first->value > second->value) - (first->value < second->value);
    size_t bytes = first->text.bytes < second->text.bytes ? first->text.bytes : second->text.bytes;
    int order = memcmp(first->text.start, second->text.start, bytes);
    return order ? order : (first->text.bytes > bytes) - (second->text.bytes > bytes);
}

static int compare_tiles(const void *first, const void *second, void *kind) {
    const struct label *one = first;
    const struct label *other = second;
    int order = label_compare(*(enum label_kind *)kind, one, other);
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
static const char *missing_tile(const struct job *job, char text[PLACE_BYTES]) {
    const struct labels *labels = job->labels;
    int64_t value = 1;
    for (size_t i = 0; i < labels->tile_count; i++) value += labels->tiles[i].value == value;
    bool is_letter_tile = labels->kind == LABELS_LETTERS || (job->is_hex && value > 9);
    int64_t letter = job->is_hex ? value - 9 : value;
    text[0] = '\0';
    if (labels->kind == LABELS_WORDS || value >= (int64_t)job->sheet->tokens.cell_count ||
        (!job->rules->needs_order && labels->tiles[0].value > 2))
        return text;
    if (is_letter_tile && letter <= ALPHABET)
        snprintf(text, PLACE_BYTES, " and tile %c is missing", (char)('A' + letter - 1));
    else if (!is_letter_tile)
        snprintf(text, PLACE_BYTES, " and tile %lld is missing", (long long)value);
    return text;
}

static bool check_distinct(const struct job *job) {
    const struct labels *labels = job->labels;
    char texts[3][PLACE_BYTES];
    for (const struct label *tile = labels->tiles; tile < labels->tiles + labels->tile_count;
         tile++) {
        if (tile->text.bytes == 0)
            return fail_at(job, tile->cell, "%s is empty, but is not the blank",
                           sheet_place(job->sheet, tile->cell, texts[0]));
        if (tile == labels->tiles || label_compare(labels->kind, tile - 1, tile) != 0) continue;
        return fail_at(job, tile->cell, "tile %.*s appears twice (%s and %s)%s", QUOTE(tile->text),
                       sheet_place(job->sheet, tile[-1].cell, texts[0]),
                       sheet_place(job->sheet, tile->cell, texts[1]), missing_tile(job, texts[2]));
    }
    return true;
}

/* Names the label that least fits the others. */
static bool fail_words(const struct job *job) {
    const struct labels *labels = job->labels;
    const struct label *odd[3] = {0}; /* the first that is not a number, not a letter, neither */
    size_t counts[2] = {0};
    for (const struct label *tile = labels->tiles; tile < labels->tiles + labels->tile_count;
         tile++) {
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
        return fail_two_blanks(job, labels->blank_cell, tile->cell);
    char place[PLACE_BYTES];
    sheet_place(job->sheet, tile->cell, place);
    if (2 * (counts[0] + counts[1]) > labels->tile_count)
        return fail_at(
            job, tile->cell,
            "'%.*s' (%s) is not a %s like the other tiles; if it is meant, give a 'goal' "
            "that is a board of the same labels, or name it in 'blank'",
            QUOTE(tile->text), place, counts[1] > counts[0] ? "letter" : "number");
    return fail_at(job, tile->cell,
                   "labels such as '%.*s' (%s) have no order: give a 'goal' that is a board of the "
                   "same labels",
                   QUOTE(tile->text), place);
}

static bool fail_range(const struct job *job) {
    const struct labels *labels = job->labels;
    const struct label *tile =
        labels->tiles[0].value < 1 ? labels->tiles : &labels->tiles[labels->tile_count - 1];
    char texts[2][PLACE_BYTES];
    return fail_at(job, tile->cell,
                   "tile %.*s (%s) is out of range for %zu cells%s; other labels need %sa 'goal' "
                   "that is a board of them",
                   QUOTE(tile->text), sheet_place(job->sheet, tile->cell, texts[0]),
                   job->sheet->tokens.cell_count, missing_tile(job, texts[1]),
                   labels->kind == LABELS_NUMBERS ? "'blank' or " : "");
}

bool labels_read(struct labels *labels, const struct sheet *sheet, const struct label_rules *rules,
                 taquin_error *error) {
    struct label *tiles = realloc(labels->tiles, sheet->tokens.cell_count * sizeof *tiles);
    if (!tiles) return error_no_memory(error);
    labels->tiles = tiles;
    labels->tile_count = 0;
    struct job job = {labels, sheet, rules, error, false};
    if (!find_blank(&job)) return false;
    classify(&job);
    labels->has_order = sort_if_complete(labels);
    if (labels->has_order && labels->blank_cell == NO_CELL && labels->kind == LABELS_NUMBERS)
        labels->blank_cell = labels->tiles[--labels->tile_count].cell;
    if (!labels->has_order) {
        if (labels->kind == LABELS_LETTERS && !rules->needs_order) labels->kind = LABELS_WORDS;
        qsort_r(labels->tiles, labels->tile_count, sizeof *labels->tiles, compare_tiles,
                &labels->kind);
        if (labels->kind == LABELS_WORDS && rules->needs_order) return fail_words(&job);
        if (!check_distinct(&job)) return false;
    }
    if (labels->blank_cell == NO_CELL)
        return fail_at(&job, 0,
                       "the %s has no blank: write it as 0, . or _, or name its label in 'blank'",
                       rules->sheet->field);
    labels->has_order |= labels->kind == LABELS_NUMBERS && rules->sheet->blank;
    return labels->has_order || !rules->needs_order || fail_range(&job);
}
