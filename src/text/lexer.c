/* A single pass over the lines, driven by a table of the kinds of byte. */
#include "text/lexer.h"

#include "text/quoting.h"

#include <stdlib.h>
#include <string.h>

/* The most that a cell in brackets of its own takes, as in "[ 12]". */
enum { MAX_BOXED_BYTES = 7 };

enum kind { WORD, SPACE, SEPARATOR, OPENER, CLOSER, SLASH, COMMENT };

static const uint8_t KINDS[256] = {
    [' '] = SPACE,           ['\t'] = SEPARATOR, [','] = SEPARATOR, [';'] = SEPARATOR,
    ['|'] = SEPARATOR,       ['['] = OPENER,     ['('] = OPENER,    ['{'] = OPENER,
    [']'] = CLOSER,          [')'] = CLOSER,     ['}'] = CLOSER,    ['/'] = SLASH,
    [COMMENT_MARK] = COMMENT};

struct scanner {
    struct tokens *tokens;
    struct row row; /* being filled */
    uint32_t line, column;
    int wrappers;         /* calls such as "array(" that are open */
    bool expects_cell;    /* a separator came last */
    bool after_semicolon; /* since the last cell */
    bool has_cell;        /* since the last separator */
};

static enum kind kind_of(char c) {
    return KINDS[(uint8_t)c];
}

static bool make_room(struct tokens *tokens, void **items, size_t *capacity, size_t item_bytes) {
    size_t wanted = *capacity ? 2 * *capacity : 16;
    void *grown = *capacity < MAX_TOKENS ? realloc(*items, wanted * item_bytes) : NULL;
    if (!grown) {
        tokens->fault = *capacity < MAX_TOKENS ? TAQUIN_OUT_OF_MEMORY : TAQUIN_LIMIT_EXCEEDED;
        return false;
    }
    *items = grown;
    *capacity = wanted;
    return true;
}

/* False, with the fault set, once the meter has halted. */
static bool spend(struct tokens *tokens, size_t work) {
    if (meter_spend(tokens->meter, work)) return true;
    tokens->fault = TAQUIN_STOPPED;
    return false;
}

/* A further cell, to be filled in; NULL, with the fault set, when there is no room. */
static struct cell *new_cell(struct tokens *tokens) {
    spend(tokens, WORK_CELL);
    bool has_room =
        tokens->cell_count < tokens->cell_capacity ||
        make_room(tokens, (void **)&tokens->cells, &tokens->cell_capacity, sizeof(struct cell));
    return has_room ? &tokens->cells[tokens->cell_count++] : NULL;
}

void tokens_add_cell(struct tokens *tokens, struct cell cell) {
    struct cell *added = new_cell(tokens);
    if (added) *added = cell;
}

void tokens_add_row(struct tokens *tokens, struct row row) {
    spend(tokens, 2 * WORK_CELL);
    if (tokens->row_count < tokens->row_capacity ||
        make_room(tokens, (void **)&tokens->rows, &tokens->row_capacity, sizeof row))
        tokens->rows[tokens->row_count++] = row;
}

static void add_cell(struct scanner *scanner, struct span text, bool is_quoted) {
    /* A quoted cell's opening quote stands just before it. */
    bool has_doubled_quotes =
        is_quoted && text.start[-1] == '"' && memchr(text.start, '"', text.bytes);
    /* It is built in place, since copying bit fields that were just written stalls the processor.
     */
    struct cell *cell = new_cell(scanner->tokens);
    if (cell)
        *cell = (struct cell){.text = text,
                              .line = scanner->line,
                              .column = scanner->column,
                              .is_quoted = is_quoted,
                              .follows_semicolon = scanner->after_semicolon,
                              .has_doubled_quotes = has_doubled_quotes};
    scanner->has_cell = true;
    scanner->expects_cell = scanner->after_semicolon = false;
}

static bool holds_anything(const struct tokens *tokens, size_t first) {
    size_t quoted = 0;
    for (size_t i = first; i < tokens->cell_count; i++) {
        if (tokens->cells[i].text.bytes > 0) return true;
        quoted += tokens->cells[i].is_quoted;
    }
    return quoted == 1;
}

/* Ends the row before `end`, and starts the next one at `next`. */
static void end_row(struct scanner *scanner, const char *end, const char *next) {
    struct tokens *tokens = scanner->tokens;
    if (scanner->expects_cell) add_cell(scanner, (struct span){end, 0}, false);
    scanner->row.count = tokens->cell_count - scanner->row.first;
    scanner->row.text.bytes = (size_t)(end - scanner->row.text.start);
    if (holds_anything(tokens, scanner->row.first))
        tokens_add_row(tokens, scanner->row);
    else
        tokens->cell_count = scanner->row.first;
    scanner->row = (struct row){.first = tokens->cell_count, .text = {next, 0}};
    scanner->column = 0;
    scanner->has_cell = scanner->after_semicolon = false;
}

static const char *scan_word(struct scanner *scanner, const char *at, const char *end) {
    const char *close = is_quote(*at) ? label_closing_quote(at, end, scanner->tokens->meter) : NULL;
    /* Unless they enclose a whole cell, quotes are ordinary characters. */
    if (close && close + 1 < end && kind_of(close[1]) == WORD) close = NULL;
    const char *stop = at;
    uint32_t characters = 0;
    for (; close ? stop <= close : stop < end && kind_of(*stop) == WORD; stop++) {
        if (!spend(scanner->tokens, WORK_BYTE)) return end;
        characters += !is_continuation_byte(*stop);
    }
    /* The slash in a spreadsheet's "#N/A" or "#DIV/0!" ends no row. */
    if (*at == '#' && end - at >= 4 && memcmp(at, "#N/A", 4) == 0) stop = at + 4;
    if (*at == '#' && end - at >= 7 && memcmp(at, "#DIV/0!", 7) == 0) stop = at + 7;
    struct span word = {at, (size_t)(stop - at)};
    if (close) {
        add_cell(scanner, (struct span){at + 1, word.bytes - 2}, true);
    } else if (stop < end && *stop == '(' && is_letter(*at)) {
        scanner->wrappers++;
        return stop + 1;
    } else if (scanner->wrappers > 0 && !scanner->tokens->open_lists &&
               memchr(at, '=', word.bytes)) {
        return stop; /* a wrapper's other argument, such as dtype=int8 */
    } else {
        add_cell(scanner, word, false);
    }
    scanner->column += characters;
    return stop;
}

static void scan_mark(struct scanner *scanner, const char *at) {
    struct tokens *tokens = scanner->tokens;
    enum kind kind = kind_of(*at);
    spend(tokens, kind == SPACE ? WORK_BYTE : WORK_CELL);
    scanner->column++;
    if (kind == SEPARATOR) {
        if (!scanner->has_cell) add_cell(scanner, (struct span){at, 0}, false);
        scanner->has_cell = false;
        scanner->expects_cell = scanner->row.has_separators = true;
        scanner->after_semicolon = *at == ';';
    } else if (kind != SPACE) {
        scanner->row.is_whole_line = false;
        end_row(scanner, at, at + 1);
        tokens->lists += kind == OPENER;
        tokens->open_lists += kind == OPENER;
        if (kind == CLOSER && tokens->open_lists > 0)
            tokens->open_lists--;
        else if (kind == CLOSER && scanner->wrappers > 0)
            scanner->wrappers--;
    }
}

static bool is_border(struct tokens *tokens, const char *at, const char *end) {
    size_t strokes = 0;
    size_t underscores = 0;
    for (; at < end && *at != COMMENT_MARK && spend(tokens, WORK_BYTE); at++) {
        if (*at == '+' || *at == '-' || *at == '=' || *at == '`' || *at == '~')
            strokes++;
        else if (*at == '_')
            underscores++;
        else if (*at != '|' && *at != ':' && *at != ' ' && *at != '\t')
            return false;
    }
    return strokes >= 2 || underscores >= 3;
}

/* Takes "[7]" or "[ ]" as a cell, the second as an empty one. Returns where it ends, or NULL if the
 * bracket at `at` opens anything else. */
static const char *scan_boxed_cell(struct scanner *scanner, const char *at, const char *end) {
    const char *close = at + 1;
    while (close < end && close - at < MAX_BOXED_BYTES &&
           (*close == ' ' || kind_of(*close) == WORD))
        close++;
    if (close == end || kind_of(*close) != CLOSER) return NULL;
    struct span inside = span_trimmed((struct span){at + 1, (size_t)(close - at - 1)});
    if (memchr(inside.start, ' ', inside.bytes) || (inside.bytes > 0 && is_quote(*inside.start)))
        return NULL;
    add_cell(scanner, inside, inside.bytes == 0);
    scanner->column += (uint32_t)(close + 1 - at);
    return close + 1;
}

/* Takes the bars off a line that is drawn as "| 1 | 2 |". */
static void strip_frame(const char **at, const char **end) {
    if (**at != '|' && **at != ' ') return;
    struct span line = span_trimmed(span_before_comment((struct span){*at, (size_t)(*end - *at)}));
    if (line.bytes < 2 || line.start[0] != '|' || line.start[line.bytes - 1] != '|') return;
    *at = line.start + 1;
    *end = line.start + line.bytes - 1;
}

static void scan_line(struct scanner *scanner, const char *at, const char *end) {
    spend(scanner->tokens, WORK_LINE);
    if (is_border(scanner->tokens, at, end)) {
        scanner->tokens->has_border = true;
        return;
    }
    strip_frame(&at, &end);
    /* Inside an inner list a line break is only a space, as in indented JSON. */
    if (scanner->tokens->open_lists < 2) {
        scanner->row.text.start = at;
        scanner->row.is_whole_line = true;
    }
    while (at < end && kind_of(*at) != COMMENT && !scanner->tokens->fault) {
        const char *past_box = kind_of(*at) == OPENER ? scan_boxed_cell(scanner, at, end) : NULL;
        if (past_box)
            at = past_box;
        else if (kind_of(*at) == WORD)
            at = scan_word(scanner, at, end);
        else
            scan_mark(scanner, at++);
    }
    if (scanner->tokens->open_lists < 2) end_row(scanner, at, at);
}

bool tokens_scan(struct tokens *tokens, struct span text) {
    *tokens = (struct tokens){.meter = tokens->meter,
                              .cells = tokens->cells,
                              .rows = tokens->rows,
                              .cell_capacity = tokens->cell_capacity,
                              .row_capacity = tokens->row_capacity};
    struct scanner scanner = {.tokens = tokens, .row.text.start = text.start};
    const char *end = text.start + text.bytes;
    for (const char *at = text.start; at < end && !tokens->fault;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        scanner.line++;
        /* A comment is passed at the speed of memchr. */
        spend(tokens, (size_t)((line_end ? line_end : end) - at) / 64);
        scan_line(&scanner, at, line_end ? line_end : end);
        at = line_end ? line_end + 1 : end;
    }
    end_row(&scanner, end, end);
    return !tokens->fault;
}

void tokens_free(struct tokens *tokens) {
    free(tokens->cells);
    free(tokens->rows);
    *tokens = (struct tokens){.meter = tokens->meter};
}
