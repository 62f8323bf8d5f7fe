#include "text/lines.h"

#include "text/brackets.h"
#include "text/grid.h"

#include <ctype.h>
#include <stdlib.h>
#include <xxhash.h>

#define DIGITS "0123456789"

enum { MAX_CAPTION_BYTES = 80, MAX_SIGHTINGS = 1 << 18, MAX_PACKED_WITH_GAP = 8 };

/* A packed board among other fields is sought in words this long, on lines of so many fields. */
enum { FEWEST_PACKED_CELLS = 6, MOST_FIELDS = 8 };

struct scan {
    struct lines *lines;
    const struct judge *judge;
    struct meter *meter;
    struct tokens tokens; /* of the line in hand */
    /* By the hash of a label, one more than the index of the line that held it last. */
    uint32_t *sightings;
    size_t sighting_mask;
    struct line next; /* the number and flags that the next line starts with */
    bool out_of_memory;
};

/* ---- Summing a line up ----------------------------------------------------------------------- */

/* Small numbers have a slot each; words share the other half. */
static uint32_t *sighting_of(const struct scan *scan, struct span label) {
    int64_t number = 0;
    size_t hash = span_to_number(label, &number) ? 2 * (size_t)number
                                                 : XXH3_64bits(label.start, label.bytes) | 1;
    return &scan->sightings[hash & scan->sighting_mask];
}

static int compare_indices(const void *first, const void *second) {
    return *(const int32_t *)second - *(const int32_t *)first;
}

/* Records the line's labels, and returns its echo: the median of where a sample was last seen. */
static int32_t echo_of(struct scan *scan, const struct line *line) {
    enum { SAMPLE = 15 };
    int32_t seen[SAMPLE];
    size_t count = 0;
    int32_t index = (int32_t)scan->lines->count;
    for (size_t i = 0; i < scan->tokens.cell_count; i++)
        for (struct span rest = scan->tokens.cells[i].text;
             rest.bytes > 0 && meter_spend(scan->meter, 2 * WORK_CELL);) {
            struct span label = rest;
            if (line->is_packed) label.bytes = text_character_bytes(rest, scan->meter);
            rest = (struct span){rest.start + label.bytes, rest.bytes - label.bytes};
            if (is_wildcard(label)) continue;
            uint32_t *sighting = sighting_of(scan, label);
            int32_t last = (int32_t)*sighting - 1;
            if (count < SAMPLE && last != index) seen[count++] = last;
            *sighting = (uint32_t)index + 1;
        }
    qsort(seen, count, sizeof *seen, compare_indices);
    return count > 0 ? seen[count / 2] : -1;
}

/* Whether a word's characters could be cells: digits, blanks, and letters of one case. */
static bool may_be_packed(struct span word) {
    bool cases[2] = {false, false};
    for (size_t i = 0; i < word.bytes && word.start[i] != COMMENT_MARK; i++) {
        uint8_t c = (uint8_t)word.start[i];
        size_t dot = strncmp(word.start + i, "•", 3) == 0   ? 3
                     : strncmp(word.start + i, "·", 2) == 0 ? 2
                                                            : 0;
        if (dot) i += dot - 1;
        if (!dot && !isalnum(c) && !strchr("._*-#? ", c)) return false;
        if (is_letter((char)c) && c != 'x') cases[c >= 'a'] = true;
    }
    return !cases[0] || !cases[1];
}

/* Whether the line is a board of row strings, "413 025 786", or has one among its fields. */
static bool holds_packed_board(const struct scan *scan, const struct line *line, struct span last) {
    const struct tokens *tokens = &scan->tokens;
    const struct judge *judge = scan->judge;
    struct shape shape;
    if (line->cells < 2 || line->is_packed) return false;
    size_t length = text_character_count(last, scan->meter);
    if ((!is_plain_label(last) || last.bytes > 2 || tokens->cells->is_quoted) && length > 1 &&
        (tokens->cells->is_quoted ||
         length == text_character_count(tokens->cells->text, scan->meter)) &&
        judge->weigh(judge, line->text, &shape) == VERDICT_GOOD && shape.cells > line->cells)
        return true;
    for (size_t i = 0; i < tokens->cell_count && line->cells <= MOST_FIELDS; i++) {
        struct span word = tokens->cells[i].text;
        bool follows_index = i == 1 && line->cells == 2 && is_digit(*tokens->cells->text.start);
        if (word.bytes >= (follows_index ? 4 : FEWEST_PACKED_CELLS) &&
            (tokens->cells[i].is_quoted || may_be_packed(word)) &&
            judge->weigh(judge, word, &shape) == VERDICT_GOOD)
            return true;
    }
    return false;
}

static void note_pair(const struct tokens *tokens, struct line *line) {
    int64_t sides[2] = {0};
    size_t count = 0;
    for (size_t i = 0; i < tokens->cell_count && count < 2; i++)
        if (tokens->cells[i].text.bytes > 0) span_to_number(tokens->cells[i].text, &sides[count++]);
    line->is_pair = sides[0] >= 2 && sides[1] >= 2 && sides[0] <= TAQUIN_MAX_SIDE &&
                    sides[1] <= TAQUIN_MAX_SIDE;
    if (line->is_pair)
        line->size = (struct stated_size){(uint16_t)sides[0], (uint16_t)sides[1], .may_turn = true};
}

static void sum_up(struct scan *scan, struct line *line) {
    const struct tokens *tokens = &scan->tokens;
    size_t plain = 0;
    size_t words = 0;
    size_t semicolons = 0;
    bool has_hash = false;
    struct span last = SPAN("");
    for (const struct cell *cell = tokens->cells; cell < tokens->cells + tokens->cell_count;
         cell++) {
        meter_spend(scan->meter, WORK_CELL);
        semicolons += cell->follows_semicolon && cell->text.bytes > 0;
        if (span_trimmed(cell->text).bytes == 0) continue;
        last = span_trimmed(cell->text);
        ++*(is_plain_label(last) || is_wildcard(last) ? &plain : &words);
        has_hash |= *last.start == '#' && !cell->is_quoted;
        for (size_t i = 0; i < last.bytes && !line->has_digits; i++)
            line->has_digits = is_digit(last.start[i]);
    }
    size_t filled = plain + words;
    struct span bare = span_trimmed(tokens->rows->text);
    line->stands_alone =
        tokens->row_count > 1 || (semicolons > 0 && semicolons + 1 < filled && filled >= 4);
    line->row_cells = line->stands_alone ? (uint16_t)tokens->rows->count : 0;
    /* Beside empty cells, a short word is a tile. */
    bool is_one_word =
        filled == 1 && (tokens->cell_count == 1 || (last.bytes > 2 && !is_blank_mark(last)));
    bool has_gap = filled == 2 && !tokens->rows->has_separators && !is_plain_label(last) &&
                   bare.bytes <= MAX_PACKED_WITH_GAP;
    line->is_packed = !line->stands_alone && (is_one_word || has_gap);
    if (is_one_word) bare = last;
    line->cells = (uint32_t)(line->is_packed ? text_character_count(bare, scan->meter) : filled);
    int64_t number = 0;
    line->is_number = filled == 1 && span_to_number(last, &number) && number >= 0;
    line->has_word = words > 0;
    line->is_half_plain = plain >= words;
    line->is_prose = words > 0 && !has_hash &&
                     (line->is_packed ? !may_be_packed(bare)
                                      : plain <= 2 * words || (plain < 4 && !line->stands_alone));
    if (filled <= 3 || line->is_prose) line->size = title_size(line->text);
    if (filled == 2 && words == 0 && !line->stands_alone) note_pair(tokens, line);
    if (words > 0 && (line->is_prose || line->is_packed))
        line->role = (uint8_t)title_role(line->text, false);
    line->echo = echo_of(scan, line);
    if (line->stands_alone || !holds_packed_board(scan, line, last)) return;
    line->stands_alone = true;
    line->is_prose = false;
}

/* ---- Cutting lines --------------------------------------------------------------------------- */

static void append(struct scan *scan, struct line line) {
    struct lines *lines = scan->lines;
    if (lines->count == lines->capacity) {
        size_t capacity = lines->capacity ? 2 * lines->capacity : 16;
        struct line *grown = realloc(lines->at, capacity * sizeof line);
        scan->out_of_memory |= !grown;
        if (!grown) return;
        lines->at = grown;
        lines->capacity = capacity;
    }
    lines->at[lines->count++] = line;
    scan->next.follows_gap = scan->next.follows_caption = false;
}

static void add_line(struct scan *scan, struct span text) {
    struct line line = scan->next;
    line.text = text;
    if (!tokens_scan(&scan->tokens, text)) {
        /* Reading it will name the limit that it is over. */
        scan->out_of_memory |= scan->tokens.fault == TAQUIN_OUT_OF_MEMORY;
        line.stands_alone = true;
    } else if (scan->tokens.row_count == 0) {
        bool is_comment = text.start[strspn(text.start, " \t")] == COMMENT_MARK;
        scan->next.follows_gap |= !scan->tokens.has_border && !is_comment && !line.follows_caption;
        return;
    } else {
        tokens_split_at_dashes(&scan->tokens);
        if (!scan->tokens.fault) sum_up(scan, &line);
    }
    append(scan, line);
}

/* Whether a bracket holds one cell, as in "4 [0] 5", rather than a list. */
static bool boxes_cell(const char *open) {
    const char *close = open + 1 + strspn(open + 1, DIGITS "._*x ");
    return bracket_step(*close) < 0 && strspn(open + 1, DIGITS " ") <= 4;
}

/* Where the number of an item ends that cannot be a cell: "1)", "1. 4 1 3" or "1 [4, 1, 3]". NULL
 * if the line starts with none. */
static const char *item_number_end(const char *first) {
    const char *end = first + strspn(first, DIGITS);
    if (end == first) return NULL;
    if (*end == ')') return end;
    bool has_point = *end == '.';
    size_t gap = strspn(end + has_point, " \t,");
    if (gap == 0) return NULL;
    const char *next = end + has_point + gap;
    if (bracket_step(*next) > 0) return boxes_cell(next) ? NULL : end;
    /* In "4. 1. 3." every number has a point. */
    bool next_has_point = next[strspn(next, DIGITS)] == '.';
    return has_point && isalnum((uint8_t)*next) && !next_has_point ? end : NULL;
}

/* Where a caption ends: at a ':' or '=', after an item's number, before a list, or before the tiles
 * in "goal 1 2 3/...". NULL if the line has none. */
static const char *caption_end(struct span line) {
    const char *first = line.start + strspn(line.start, " \t");
    const char *end =
        line.start + (line.bytes < MAX_CAPTION_BYTES ? line.bytes : MAX_CAPTION_BYTES);
    if (item_number_end(first)) return item_number_end(first);
    const char *tiles = NULL;
    for (const char *at = first; at < end && !strchr("\r\n\",;|/", *at); at++) {
        struct span before = {first, (size_t)(at - first)};
        if (*at == ':' || *at == '=') {
            /* "12:30" and "a:b" are words, but "4x2:1,2" is not. */
            bool is_inside_word = *at == ':' && (isalnum((uint8_t)at[1]) || (uint8_t)at[1] > 127);
            if (at == first || at[1] == '=') return NULL;
            if (!is_inside_word || title_size(before).width || title_role(before, true)) return at;
        }
        bool starts_word = at > first && (at[-1] == ' ' || at[-1] == '\t');
        /* These brackets may be those of "int goal[3][3] =". */
        if (bracket_step(*at) > 0 && (at == first || starts_word || *at != '[')) {
            if (starts_word && is_letter(*first) && *at != '(') return at - 1;
            /* A fact such as "goal([1, 2, ...])" is titled by its name. */
            if (*at == '(' && !starts_word && title_role(before, false)) return at;
            if (at == first || !starts_word) break;
        }
        if (!tiles && starts_word && is_digit(*at) && title_role(before, false)) tiles = at - 1;
    }
    /* "goal 1" is a title as it stands. */
    return tiles && strspn(tiles, DIGITS " \t,/") > sizeof " 1 2 3" - 2 ? tiles : NULL;
}

/* Takes a caption off the line, as a line of its own. */
static struct span without_caption(struct scan *scan, struct span text) {
    const char *end = caption_end(text);
    if (!end) return text;
    struct line line = scan->next;
    line.text = span_trimmed((struct span){text.start, (size_t)(end - text.start)});
    line.is_caption = line.is_prose = line.has_word = true;
    line.size = title_size(line.text);
    line.role = (uint8_t)title_role(line.text, true);
    line.echo = -1;
    append(scan, line);
    scan->next.follows_caption = true;
    const char *rest = end + 1 + (*end == '.' ? strspn(end + 1, " \t") : 0);
    size_t bytes = (size_t)(text.start + text.bytes - rest);
    /* A fact's closing bracket and full stop go with its name. */
    const char *close = *end == '(' ? memmem(rest, bytes, ").", 2) : NULL;
    bool ends_fact = close && strchr("\r\n", close[2 + strspn(close + 2, " \t")]);
    return (struct span){rest, ends_fact ? (size_t)(close - rest) : bytes};
}

/* The element of a list after the bracket or comma at `*mark`, which moves on to the next one. */
static struct span next_element(const char **mark, const char *end, struct meter *meter) {
    const char *first = *mark + 1;
    *mark = item_end(first, end, ",", meter);
    return item_inside((struct span){first, (size_t)(*mark - first)});
}

/* A list is one of boards if two of its first three elements are boards, which no two rows of one
 * board can be. Returns its opening bracket, or NULL. */
static const char *list_of_boards(const struct scan *scan, struct span text) {
    const char *end = text.start + text.bytes;
    const char *open = text.start + strspn(text.start, " \t");
    if (open >= end || bracket_step(*open) <= 0) return NULL;
    const char *mark = open;
    int boards = 0;
    for (int tries = 0; tries < 3 && tries - boards < 2 && mark < end && (!tries || *mark == ',');
         tries++) {
        struct span element = next_element(&mark, end, scan->meter);
        boards += element.bytes >= 4 && judge_reads(scan->judge, element, NULL);
    }
    return boards >= 2 ? open : NULL;
}

static void count_lines(struct scan *scan, const char **counted, const char *until) {
    for (; (*counted = memchr(*counted, '\n', (size_t)(until - *counted))); ++*counted)
        scan->next.number++;
    *counted = until;
}

bool lines_scan(struct lines *lines, struct span text, size_t max_count,
                const struct judge *judge) {
    struct scan scan = {.lines = lines,
                        .judge = judge,
                        .meter = judge->meter,
                        .tokens.meter = judge->meter,
                        .sighting_mask = 1023,
                        .next = {.number = 1, .follows_gap = true}};
    while (scan.sighting_mask < 4 * text.bytes && scan.sighting_mask + 1 < MAX_SIGHTINGS)
        scan.sighting_mask = 2 * scan.sighting_mask + 1;
    scan.sightings = calloc(scan.sighting_mask + 1, sizeof *scan.sightings);
    scan.out_of_memory = !scan.sightings;
    struct line_ends ends = {.text = text, .meter = judge->meter};
    const char *counted = text.start;
    for (const char *at = text.start; at < text.start + text.bytes && lines->count < max_count &&
                                      !scan.out_of_memory && meter_spend(scan.meter, WORK_LINE);) {
        const char *end = line_end_from(&ends, at);
        count_lines(&scan, &counted, at);
        struct span rest = without_caption(&scan, (struct span){at, (size_t)(end - at)});
        const char *mark = list_of_boards(&scan, rest);
        for (bool has_more = mark; has_more && lines->count < max_count && !scan.out_of_memory;) {
            struct span element = next_element(&mark, end, scan.meter);
            size_t count = lines->count;
            count_lines(&scan, &counted, element.start);
            add_line(&scan, element);
            if (lines->count > count) {
                lines->at[count].stands_alone = true;
                lines->at[count].is_prose = false;
            }
            has_more = mark < end && *mark == ',';
            rest = (struct span){mark, (size_t)(end - mark)};
        }
        add_line(&scan, rest);
        scan.next.follows_caption = false;
        at = end + 1;
    }
    tokens_free(&scan.tokens);
    free(scan.sightings);
    free(ends.unclosed);
    return !scan.out_of_memory && !ends.out_of_memory;
}
