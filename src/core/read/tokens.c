#include "core/read/tokens.h"

#include "core/board.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TOKENS = 2 * MAX_CELLS, MAX_CAPTION_BYTES = 80, MAX_QUOTED_BYTES = 4096 };

enum kind { WORD, SPACE, SEPARATOR, OPENER, CLOSER, SLASH, COMMENT };

static const uint8_t KINDS[256] = {
    [' '] = SPACE,  ['\t'] = SEPARATOR, [','] = SEPARATOR, [';'] = SEPARATOR, ['|'] = SEPARATOR,
    ['['] = OPENER, ['('] = OPENER,     ['{'] = OPENER,    [']'] = CLOSER,    [')'] = CLOSER,
    ['}'] = CLOSER, ['/'] = SLASH,      ['#'] = COMMENT};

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
    size_t wanted = *capacity ? 2 * *capacity : 24;
    void *grown = *capacity < MAX_TOKENS ? realloc(*items, wanted * item_bytes) : NULL;
    if (!grown) {
        tokens->fault = *capacity < MAX_TOKENS ? TAQUIN_OUT_OF_MEMORY : TAQUIN_LIMIT_EXCEEDED;
        return false;
    }
    *items = grown;
    *capacity = wanted;
    return true;
}

void tokens_add_cell(struct tokens *tokens, struct cell cell) {
    if (tokens->cell_count < tokens->cell_capacity ||
        make_room(tokens, (void **)&tokens->cells, &tokens->cell_capacity, sizeof cell))
        tokens->cells[tokens->cell_count++] = cell;
}

void tokens_add_row(struct tokens *tokens, struct row row) {
    if (tokens->row_count < tokens->row_capacity ||
        make_room(tokens, (void **)&tokens->rows, &tokens->row_capacity, sizeof row))
        tokens->rows[tokens->row_count++] = row;
}

static void add_cell(struct scanner *scanner, struct span text, bool is_quoted) {
    tokens_add_cell(scanner->tokens, (struct cell){text, scanner->line, scanner->column, is_quoted,
                                                   scanner->after_semicolon});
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

/* The quote that ends a cell which starts with one, or NULL when that is an ordinary character. */
static const char *closing_quote(const char *at, const char *end) {
    if (*at != '"' && *at != '\'') return NULL;
    if (end - at > MAX_QUOTED_BYTES) end = at + MAX_QUOTED_BYTES;
    const char *close = memchr(at + 1, *at, (size_t)(end - at - 1));
    return close && (close + 1 == end || kind_of(close[1]) != WORD) ? close : NULL;
}

static const char *scan_word(struct scanner *scanner, const char *at, const char *end) {
    const char *close = closing_quote(at, end);
    const char *stop = close ? close + 1 : at;
    while (!close && stop < end && kind_of(*stop) == WORD) stop++;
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
    for (; at < stop; at++) scanner->column += !is_continuation_byte(*at);
    return stop;
}

static void scan_mark(struct scanner *scanner, const char *at) {
    struct tokens *tokens = scanner->tokens;
    enum kind kind = kind_of(*at);
    scanner->column++;
    if (kind == SEPARATOR) {
        if (!scanner->has_cell) add_cell(scanner, (struct span){at, 0}, false);
        scanner->has_cell = false;
        scanner->expects_cell = scanner->row.has_separators = true;
        scanner->after_semicolon = *at == ';';
    } else if (kind != SPACE) {
        scanner->row.is_whole_line = false;
        scanner->row.is_caption = kind == OPENER && tokens->lists == 0;
        end_row(scanner, at, at + 1);
        tokens->lists += kind == OPENER;
        tokens->open_lists += kind == OPENER;
        if (kind == CLOSER && tokens->open_lists > 0)
            tokens->open_lists--;
        else if (kind == CLOSER && scanner->wrappers > 0)
            scanner->wrappers--;
    }
}

static bool is_border(const char *at, const char *end) {
    int strokes = 0;
    int underscores = 0;
    for (; at < end; at++) {
        if (!strchr("+-=|:_`~ \t", *at)) return false;
        strokes += strchr("+-=`~", *at) != NULL;
        underscores += *at == '_';
    }
    return strokes >= 2 || underscores >= 3;
}

/* Takes "name =" or "Case 1:" off a line as a row of its own. */
static const char *scan_caption(struct scanner *scanner, const char *at, const char *end) {
    for (const char *mark = at; mark < end && mark - at < MAX_CAPTION_BYTES; mark++) {
        enum kind kind = kind_of(*mark);
        if ((kind != WORD && kind != SPACE) || *mark == '"' || *mark == '\'') break;
        if ((*mark != ':' && *mark != '=') || mark == at) continue;
        const char *rest = span_trimmed((struct span){mark + 1, (size_t)(end - mark - 1)}).start;
        if (rest == mark + 1 && rest < end && kind_of(*rest) == WORD && *mark == ':') continue;
        add_cell(scanner, span_trimmed((struct span){at, (size_t)(mark - at)}), false);
        scanner->row.is_caption = true;
        end_row(scanner, mark, mark + 1);
        return mark + 1;
    }
    return at;
}

/* Takes the bars off a line that is drawn as "| 1 | 2 |". */
static void strip_frame(const char **at, const char **end) {
    if (**at != '|' && **at != ' ') return;
    const char *comment = memchr(*at, '#', (size_t)(*end - *at));
    struct span line = span_trimmed((struct span){*at, (size_t)((comment ? comment : *end) - *at)});
    if (line.bytes < 2 || line.start[0] != '|' || line.start[line.bytes - 1] != '|') return;
    *at = line.start + 1;
    *end = line.start + line.bytes - 1;
}

static void scan_line(struct scanner *scanner, const char *at, const char *end) {
    if (is_border(at, end)) {
        scanner->tokens->has_border = true;
        return;
    }
    strip_frame(&at, &end);
    /* Inside an inner list a line break is only a space, as in indented JSON. */
    if (scanner->tokens->open_lists < 2) {
        scanner->row.text.start = at;
        scanner->row.is_whole_line = true;
        if (!scanner->tokens->open_lists) at = scan_caption(scanner, at, end);
    }
    while (at < end && kind_of(*at) != COMMENT && !scanner->tokens->fault) {
        if (kind_of(*at) == WORD)
            at = scan_word(scanner, at, end);
        else
            scan_mark(scanner, at++);
    }
    if (scanner->tokens->open_lists < 2) end_row(scanner, at, at);
}

bool tokens_scan(struct tokens *tokens, struct span text) {
    *tokens = (struct tokens){.cells = tokens->cells,
                              .rows = tokens->rows,
                              .cell_capacity = tokens->cell_capacity,
                              .row_capacity = tokens->row_capacity};
    struct scanner scanner = {.tokens = tokens, .row.text.start = text.start};
    const char *end = text.start + text.bytes;
    for (const char *at = text.start; at < end && !tokens->fault;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        scanner.line++;
        scan_line(&scanner, at, line_end ? line_end : end);
        at = line_end ? line_end + 1 : end;
    }
    end_row(&scanner, end, end);
    return !tokens->fault;
}

void tokens_free(struct tokens *tokens) {
    free(tokens->cells);
    free(tokens->rows);
    *tokens = (struct tokens){0};
}
