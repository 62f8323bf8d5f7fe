/* A single pass over the lines, driven by a table of the parts that characters play. */
#include "text/board/lexer.h"

#include "core/array.h"
#include "core/error.h"
#include "text/keys.h"
#include "text/quoting.h"

#include <stdlib.h>

/* The most that a cell in brackets of its own takes, as in "[ 12]". */
enum { MAX_BOXED_BYTES = 7 };
enum { FIRST_CAPACITY = 32 };

enum part { WORD, SPACE, SEPARATOR, OPENER, CLOSER, SLASH, HASH };

static const uint8_t PARTS[256] = {
    [' '] = SPACE,     ['\r'] = SPACE, ['\t'] = SEPARATOR, [','] = SEPARATOR, [';'] = SEPARATOR,
    ['|'] = SEPARATOR, ['['] = OPENER, ['('] = OPENER,     ['{'] = OPENER,    [']'] = CLOSER,
    [')'] = CLOSER,    ['}'] = CLOSER, ['/'] = SLASH,      ['#'] = HASH};

struct scanner {
    struct tokens *tokens;
    struct row row; /* being filled */
    uint32_t line;
    int wrappers;      /* calls such as "array(" that are open */
    char separator;    /* since the last cell */
    bool expects_cell; /* a separator came last */
    bool has_cell;     /* since the last separator */
    bool is_framed;    /* the line is drawn between bars, so a tab is only a space */
};

static enum part part_at(const char *at) {
    return PARTS[character_at(at).kin];
}

/* A further cell, to be filled in; NULL, with the fault set, when there is no room. */
static inline struct cell *new_cell(struct tokens *tokens) {
    if (tokens->cell_count < tokens->cell_capacity) return &tokens->cells[tokens->cell_count++];
    size_t wanted = tokens->cell_count ? tokens->cell_count + 1 : FIRST_CAPACITY;
    if (wanted > MAX_TOKENS)
        tokens->fault = LEXER_TOO_MANY_CELLS;
    else if (!ARRAY_RESERVE(tokens->cells, tokens->cell_capacity, wanted))
        tokens->fault = LEXER_NO_MEMORY;
    return tokens->fault ? NULL : &tokens->cells[tokens->cell_count++];
}

void tokens_add_cell(struct tokens *tokens, struct cell cell) {
    struct cell *added = new_cell(tokens);
    if (added) *added = cell;
}

void tokens_add_row(struct tokens *tokens, struct row row) {
    if (ARRAY_RESERVE(tokens->rows, tokens->row_capacity, tokens->row_count + 1))
        tokens->rows[tokens->row_count++] = row;
    else
        tokens->fault = LEXER_NO_MEMORY;
}

/* Adds a cell as a number. NULL on a fault. */
static inline struct cell *add_number(struct scanner *scanner, struct span text, int64_t value) {
    struct tokens *tokens = scanner->tokens;
    struct cell *cell = new_cell(tokens);
    if (!cell) return NULL;
    *cell = (struct cell){.text = text,
                          .value = value,
                          .line = scanner->line,
                          .kind = CELL_NUMBER,
                          .depth = (uint8_t)(tokens->open_lists + tokens->is_in_list),
                          .separator = scanner->separator};
    scanner->has_cell = true;
    scanner->expects_cell = false;
    scanner->separator = 0;
    return cell;
}

static void add_cell(struct scanner *scanner, struct span text, bool is_quoted) {
    struct cell *cell = add_number(scanner, text, 0);
    if (!cell) return;
    cell->is_quoted = is_quoted;
    cell_classify(cell);
    scanner->tokens->has_words |= cell->kind == CELL_WORD;
}

static bool holds_anything(const struct tokens *tokens, size_t first) {
    size_t quoted = 0;
    for (size_t i = first; i < tokens->cell_count; i++) {
        if (tokens->cells[i].kind != CELL_EMPTY) return true;
        quoted += tokens->cells[i].is_quoted;
    }
    return quoted == 1;
}

/* Ends the row before `end`, and starts the next one at `next`. */
static void end_row(struct scanner *scanner, const char *end, const char *next) {
    struct tokens *tokens = scanner->tokens;
    if (scanner->expects_cell) add_cell(scanner, (struct span){end, 0}, false);
    scanner->row.count = (uint32_t)tokens->cell_count - scanner->row.first;
    scanner->row.text = span_between(scanner->row.text.start, end);
    if (holds_anything(tokens, scanner->row.first))
        tokens_add_row(tokens, scanner->row);
    else
        tokens->cell_count = scanner->row.first;
    scanner->row = (struct row){.first = (uint32_t)tokens->cell_count, .text = {next, 0}};
    scanner->has_cell = false;
    scanner->separator = 0;
}

/* ---- Comments -------------------------------------------------------------------------------- */

/* The end of a spreadsheet's error at a '#', such as "#REF!" or "#N/A"; or NULL. */
static const char *spreadsheet_error_end(const char *at, const char *end) {
    if (end - at >= 4 && memcmp(at, "#N/A", 4) == 0) return at + 4;
    const char *last = at + 1;
    while (last < end && ((*last >= 'A' && *last <= 'Z') || *last == '/' || *last == '0')) last++;
    return last > at + 1 && last < end && (*last == '!' || *last == '?') ? last + 1 : NULL;
}

/* Whether a '#' numbers something, as in "Test #1" or "#1:". */
static bool is_number_sign(const struct scanner *scanner, const char *at, const char *end) {
    const struct tokens *tokens = scanner->tokens;
    const char *past = at + 1;
    while (past < end && is_digit(*past)) past++;
    bool follows_word = tokens->cell_count > scanner->row.first &&
                        tokens->cells[tokens->cell_count - 1].kind == CELL_WORD;
    return past > at + 1 && (follows_word || (past < end && *past == ':'));
}

struct row_outline {
    size_t fields, bytes;
    bool has_word;
};

/* Of the text from `at` up to the next slash. */
static struct row_outline outline_of(const char *at, const char *end) {
    struct row_outline outline = {0};
    for (char last = ' '; at < end && *at != '/'; last = *at++) {
        if (PARTS[(uint8_t)*at] != WORD) continue;
        outline.bytes++;
        outline.fields += PARTS[(uint8_t)last] != WORD;
        outline.has_word |= is_letter(last) && *at >= 'a' && *at <= 'z';
    }
    return outline;
}

/* Whether a "//" stands between two rows that look alike, as in "1 2//3 0". */
static bool parts_rows(const struct scanner *scanner, const char *at, const char *end) {
    struct row_outline before = outline_of(scanner->row.text.start, at);
    struct row_outline after = outline_of(at + 2, end);
    if (before.fields == 1) return after.fields == 1 && before.bytes == after.bytes;
    return before.fields > 0 && before.fields == after.fields && before.has_word == after.has_word;
}

static bool starts_comment(const struct scanner *scanner, const char *at, const char *end) {
    if (scanner->tokens->has_no_comments) return false;
    if (part_at(at) == HASH)
        return !spreadsheet_error_end(at, end) && !is_number_sign(scanner, at, end);
    return end - at >= 2 && memcmp(at, "//", 2) == 0 && !parts_rows(scanner, at, end);
}

/* ---- Cells. Each function returns where its token ends, or NULL if it finds none. ------------ */

/* Nearly every cell is a short number, and takes only this path. */
static inline const char *scan_short_number(struct scanner *scanner, const char *at,
                                            const char *end) {
    const char *stop = at;
    uint32_t value = 0;
    for (; stop < end && is_digit(*stop); stop++) value = 10 * value + (uint32_t)(*stop - '0');
    bool ends_cell = stop == end || (PARTS[(uint8_t)*stop] != WORD && *stop != '#');
    if (!ends_cell || stop - at > 9) return NULL;
    add_number(scanner, span_between(at, stop), value);
    return stop;
}

/* Unless they enclose a whole cell, quotes are ordinary characters. */
static const char *scan_quoted(struct scanner *scanner, const char *at, const char *end) {
    bool is_in_brackets = scanner->tokens->open_lists > 0 || scanner->tokens->is_in_list;
    const char *close = quote_closing(at, end, is_in_brackets ? QUOTES_OF_JSON : QUOTES_OF_CSV);
    if (!close) return NULL;
    const char *past = close + character_at(close).bytes;
    if (past < end && part_at(past) == WORD) return NULL;
    add_cell(scanner, span_between(at + character_at(at).bytes, close), true);
    return past;
}

/* Takes "[7]" as a cell, and "[ ]" as an empty one. */
static const char *scan_boxed(struct scanner *scanner, const char *at, const char *end) {
    const char *close = at + 1;
    if (!is_opening_bracket(*at)) return NULL;
    while (close < end && close - at < MAX_BOXED_BYTES && PARTS[(uint8_t)*close] <= SPACE) close++;
    if (close == end || !is_closing_bracket(*close)) return NULL;
    struct span inside = span_between(at + 1, close);
    struct span label = span_trimmed(inside);
    if (span_has(label, ' ') || (label.bytes > 0 && is_quote(*label.start))) return NULL;
    add_cell(scanner, label.bytes > 0 ? label : inside, label.bytes == 0);
    return close + 1;
}

static const char *scan_word(struct scanner *scanner, const char *at, const char *end) {
    struct tokens *tokens = scanner->tokens;
    const char *stop = *at == '#' ? spreadsheet_error_end(at, end) : NULL;
    if (!stop) stop = at + character_at(at).bytes;
    while (stop < end && (part_at(stop) == WORD || (*stop == '#' && tokens->has_no_comments)))
        stop += character_at(stop).bytes;
    struct span word = span_between(at, stop);
    char next = (char)(stop < end ? *stop : '\n');
    if (next == '[' && stop[-1] == '\x1b') tokens->fault = LEXER_COLOURS;
    if (next == '(' && is_letter(*at) && key_of(word) == NO_KEY) {
        const char *past_box = scan_boxed(scanner, stop, end);
        scanner->wrappers += !past_box;
        return past_box ? past_box : stop + 1;
    }
    /* A wrapper's other argument, such as dtype=int8. */
    bool is_argument = scanner->wrappers > 0 && tokens->open_lists == 0 && span_has(word, '=');
    if (!is_argument) add_cell(scanner, word, false);
    return stop;
}

/* ---- Rows and lines -------------------------------------------------------------------------- */

static const char *scan_mark(struct scanner *scanner, const char *at, const char *end) {
    struct tokens *tokens = scanner->tokens;
    struct character mark = character_at(at);
    const char *next = at + mark.bytes;
    enum part part = PARTS[mark.kin];
    /* A bracket that closes nothing, as in "1)", is a space too. */
    bool is_stray = part == CLOSER && tokens->open_lists == 0 && scanner->wrappers == 0;
    if (part == SPACE || is_stray || (mark.kin == '\t' && scanner->is_framed)) return next;
    if (part == SEPARATOR) {
        if (!scanner->has_cell) add_cell(scanner, (struct span){at, 0}, false);
        scanner->has_cell = false;
        scanner->expects_cell = scanner->row.has_separators = true;
        scanner->separator = (char)mark.kin;
        return next;
    }
    if (part == SLASH && next < end && *next == '/') next++;
    scanner->row.is_whole_line = false;
    end_row(scanner, at, next);
    if (part == SLASH) scanner->separator = '/';
    tokens->lists += part == OPENER;
    tokens->open_lists += part == OPENER;
    if (part == CLOSER) --*(tokens->open_lists > 0 ? &tokens->open_lists : &scanner->wrappers);
    return next;
}

/* A border has only strokes, bars and spaces. Two of its strokes touch, or else they are all "-" or
 * "=": strokes with spaces between them may be labels. */
static bool is_border(const char *at, const char *end) {
    size_t dashes = 0;
    size_t others = 0;
    size_t touching = 0;
    bool has_line = false;
    for (; at < end && *at != '#'; at += character_at(at).bytes) {
        uint8_t kin = character_at(at).kin;
        bool is_stroke = kin == KIN_STROKE || (!is_digit(kin) && strchr("+-=`~_", kin));
        if (!is_stroke && (is_digit(kin) || !strchr("|: \t\r", kin))) return false;
        dashes += kin == '-' || kin == '=';
        others += is_stroke && kin != '-' && kin != '=';
        touching = is_stroke ? touching + 1 : 0;
        /* "__" is a blank. */
        has_line = has_line || touching >= (kin == '_' ? 3 : 2);
    }
    return has_line || (dashes >= 2 && others == 0);
}

/* The inside of a line that is drawn as "| 1 | 2 |", or else the whole line. */
static struct span inside_frame(struct span line) {
    if (line.bytes == 0 || is_digit(*line.start)) return line;
    struct span drawn = span_trimmed(line);
    if (drawn.bytes == 0 || character_at(drawn.start).kin != '|') return line;
    const char *start = drawn.start + character_at(drawn.start).bytes;
    const char *comment = memmem(drawn.start, drawn.bytes, "| #", 3);
    bool ends_with_bar = character_at(character_before(span_end(drawn))).kin == '|';
    const char *last_bar = ends_with_bar ? character_before(span_end(drawn)) : comment;
    return last_bar && last_bar >= start ? span_between(start, last_bar) : line;
}

static const char *scan_token(struct scanner *scanner, const char *at, const char *end) {
    enum part part = part_at(at);
    const char *past = NULL;
    if (part == OPENER) past = scan_boxed(scanner, at, end);
    if (is_quote(character_at(at).kin)) past = scan_quoted(scanner, at, end);
    if (past) return past;
    return part == WORD || part == HASH ? scan_word(scanner, at, end) : scan_mark(scanner, at, end);
}

static void scan_line(struct scanner *scanner, struct span line) {
    struct tokens *tokens = scanner->tokens;
    if (is_border(line.start, span_end(line))) {
        tokens->has_border = true;
        return;
    }
    struct span inside = inside_frame(line);
    const char *at = inside.start;
    const char *end = span_end(inside);
    scanner->is_framed = at != line.start;
    /* Inside an inner list a line break is only a space, as in indented JSON. */
    if (tokens->open_lists < 2) {
        scanner->row.text.start = at;
        scanner->row.is_whole_line = true;
    }
    while (at < end && !tokens->fault) {
        const char *past = *at == ' ' ? at + 1 : NULL;
        if (is_digit(*at)) past = scan_short_number(scanner, at, end);
        if (!past && part_at(at) >= SLASH && starts_comment(scanner, at, end)) break;
        at = past ? past : scan_token(scanner, at, end);
    }
    if (at < end && !tokens->comment) tokens->comment = at;
    if (tokens->open_lists < 2) end_row(scanner, at, at);
}

bool tokens_scan(struct tokens *tokens, struct span text) {
    tokens->cell_count = tokens->row_count = 0;
    tokens->lists = tokens->open_lists = 0;
    tokens->has_border = tokens->has_words = false;
    tokens->comment = NULL;
    tokens->fault = LEXER_OK;
    struct scanner scanner = {.tokens = tokens, .row.text.start = text.start};
    const char *end = span_end(text);
    for (const char *at = text.start; at < end && !tokens->fault;) {
        struct span line = span_between(at, end_of_line(at, end));
        scanner.line++;
        scan_line(&scanner, line);
        if (!meter_spend(tokens->meter, WORK_LINE + line.bytes)) tokens->fault = LEXER_STOPPED;
        at = span_end(line) + (span_end(line) < end);
    }
    if (tokens->open_lists >= 2) end_row(&scanner, end, end);
    return !tokens->fault;
}

bool tokens_fail(const struct tokens *tokens, const char *field, taquin_error *error) {
    switch (tokens->fault) {
    case LEXER_NO_MEMORY: return error_no_memory(error);
    case LEXER_STOPPED: return meter_fail(error);
    case LEXER_COLOURS:
        return error_set(error, TAQUIN_INVALID_BOARD, field,
                         "the text holds a terminal's colour codes (ANSI escape sequences); save "
                         "it without them, for example with --color=never");
    default:
        return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                         "the %s has over %d cells; the limit is %d a side", field, MAX_TOKENS,
                         TAQUIN_MAX_SIDE);
    }
}

void tokens_free(struct tokens *tokens) {
    free(tokens->cells);
    free(tokens->rows);
    *tokens = (struct tokens){.meter = tokens->meter};
}
