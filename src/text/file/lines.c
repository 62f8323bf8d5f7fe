#include "text/file/lines.h"

enum { ELEMENTS_TRIED = 4, FEWEST_CELLS = 4 };

/* The first ":", "=" or arrow outside quotes; or an empty span at the end. */
static struct span find_mark(struct span text) {
    const char *end = span_end(text);
    uint8_t last = ' ';
    struct quote_finder quotes = {0};
    for (const char *at = text.start; at < end; at += character_at(at).bytes) {
        struct character character = character_at(at);
        bool is_arrow = end - at >= 2 && (*at == '-' || *at == '=') && at[1] == '>';
        if (is_arrow) return (struct span){at, 2};
        bool is_sign = character.bytes == 3 && memcmp(at, "→", 3) == 0;
        if (character.kin == ':' || character.kin == '=' || is_sign)
            return (struct span){at, character.bytes};
        bool opens_quotes = is_quote(character.kin) && !is_letter(last) && !is_digit(last);
        const char *close = opens_quotes ? quote_finder_closing(&quotes, at, end) : NULL;
        if (close) at = close;
        last = character.kin;
    }
    return (struct span){end, 0};
}

/* ---- A '#' that could be a cell -------------------------------------------------------------- */

static bool refuse_hash(struct file_reader *file, uint32_t line) {
    return file_refuse(
        file, line,
        "'#' starts a comment, but here it could be a cell. If it is the blank, give "
        "--blank '#'; if it is a label, put it in quotes. Walls are not supported");
}

/* How many cells a line would have if its '#' were one; 0 if the comment holds a word. Refuses the
 * file if those cells would make a board. */
static uint32_t cells_with_hash(struct file_reader *file, struct span text, uint32_t line) {
    struct tokens *tokens = &file->tokens;
    tokens->has_no_comments = true;
    bool is_scanned = tokens_scan(tokens, text);
    tokens->has_no_comments = false;
    if (!is_scanned || tokens->row_count == 0) return 0;
    size_t cells = tokens->cell_count;
    bool is_packed = cells == 1;
    for (const struct cell *cell = tokens->cells; cell < tokens->cells + cells; cell++) {
        /* In "#1 2 3" the '#' only switches the line off. */
        bool is_hash = is_packed || cell->text.bytes <= 1 || !is_digit(cell->text.start[1]);
        if (cell->kind == CELL_WORD && !(is_hash && span_has(cell->text, '#'))) return 0;
    }
    for (size_t i = 1; is_packed && i < text.bytes; i++)
        if (text.start[i] >= 'a' && text.start[i] <= 'z') return 0;
    if (is_packed) cells = tokens->cells->text.bytes;
    bool is_rectangle = tokens->row_count > 1 && tokens->rows->count > 1;
    for (size_t i = 1; i < tokens->row_count; i++)
        is_rectangle = is_rectangle && tokens->rows[i].count == tokens->rows->count;
    bool is_square = cells == 9 || cells == 16 || cells == 25;
    bool is_rule = text.bytes > 1 && strncmp(span_trimmed(text).start, "##", 2) == 0;
    if (is_rule) return 0;
    if (is_rectangle || (is_square && tokens->row_count == 1)) refuse_hash(file, line);
    return (uint32_t)cells;
}

/* Refuses a '#' that would make its line as long as the row or board next to it. */
static void check_hash(struct file_reader *file, struct position *position, uint32_t line,
                       uint32_t cells, uint32_t hash_cells) {
    if (hash_cells > 1 && hash_cells == position->cells_above) refuse_hash(file, line);
    if (cells > 1 && cells == position->hash_cells) refuse_hash(file, position->hash_line);
    bool is_comment_alone = cells == 0 && hash_cells > 0;
    if (!is_comment_alone) position->cells_above = cells;
    position->hash_cells = hash_cells;
    position->hash_line = line;
}

/* ---- Lists of boards ------------------------------------------------------------------------- */

/* Passes what stands between the elements of a list. */
static void pass_separators(struct position *position) {
    for (const char *end = position->end; position->at < end; position->at++) {
        const char *at = position->at;
        if (*at == '#' || (*at == '/' && at[1] == '/'))
            position->at = end_of_line(at, end) - 1;
        else if (!strchr(" \t\r\n,;", *at))
            return;
        position->line += *at == '\n';
    }
}

/* Takes the next element of a list, if that is in brackets or quotes. */
static bool take_element(struct position *position, struct passage *element) {
    pass_separators(position);
    const char *at = position->at;
    const char *past = NULL;
    if (at == position->end || at < position->unclosed_until) return false;
    if (is_opening_bracket(*at))
        past = bracket_closing(at, position->end, &position->unclosed_until);
    const char *close = is_quote(*at) ? quote_closing(at, position->end, QUOTES_OF_JSON) : NULL;
    if (close) past = close + 1;
    if (!past) return false;
    *element = (struct passage){span_between(at, past), position->line, .form = PASSAGE_ELEMENT};
    position->line += count_line_feeds(element->text);
    position->at = past;
    return true;
}

/* Whether the elements of the list at `open` are boards, and not the rows of one board. */
static bool holds_boards(struct file_reader *file, struct position position, const char *open) {
    position.at = open + 1;
    size_t evidence = 0;
    struct passage element;
    for (size_t i = 0; i < ELEMENTS_TRIED && take_element(&position, &element); i++) {
        if (file_try(file, &element, (struct stated_size){0}) == BOARD_BAD) continue;
        /* "1 2 3 4" is a board, but is more often a row. */
        evidence += written_cells(&file->trial) > FEWEST_CELLS ? 2 : 1;
    }
    if (evidence < 2) return false;
    const char *past = bracket_closing(open, position.end, &position.at);
    struct passage whole = {.text = span_between(open, past ? past : position.at), .line = 1};
    return file_try(file, &whole, (struct stated_size){0}) != BOARD_GOOD;
}

/* The bracket on a line that opens a list of boards, or NULL. */
static const char *find_list(struct file_reader *file, const struct position *position,
                             struct span text) {
    struct span mark = find_mark(text);
    const char *open = mark.bytes > 0 ? span_end(mark) : text.start;
    while (open < span_end(text) && *open != '[' && *open != '{' && !is_digit(*open)) open++;
    bool has_bracket = open < span_end(text) && !is_digit(*open);
    return has_bracket && holds_boards(file, *position, open) ? open : NULL;
}

static bool next_element(struct position *position, struct text_line *line) {
    struct passage element;
    position->is_in_list = take_element(position, &element);
    if (!position->is_in_list) return false;
    *line = (struct text_line){.number = element.line,
                               .text = element.text,
                               .body = element.text,
                               .outline = {.kind = OUTLINE_CELLS, .has_rows = true},
                               .is_element = true};
    return true;
}

/* ---- The parts of a line --------------------------------------------------------------------- */

static bool outline_part(struct file_reader *file, const struct text_line *line, struct span part,
                         struct outline *outline) {
    if (!file_scan(file, part, line->number)) return false;
    outline_make(outline, file, part, false);
    return true;
}

/* Divides a line that has a mark. The first part that looks like a board is its body. */
static bool divide_line(struct file_reader *file, struct text_line *line, struct span first_mark) {
    const char *end = span_end(line->text);
    struct stray_cells stray = {0};
    bool has_board = false;
    for (const char *at = line->text.start; at < end;) {
        struct span mark = find_mark(span_between(at, end));
        struct span part = span_between(at, mark.start);
        /* In "1 2 3 0 h=6", the name belongs to the value after it. */
        while (*mark.start == '=' && part.bytes > 0 && is_letter(span_end(part)[-1])) part.bytes--;
        struct outline outline;
        if (!outline_part(file, line, part, &outline)) return false;
        bool is_board = outline.kind == OUTLINE_CELLS;
        if (is_board && !has_board) {
            line->caption = span_between(line->text.start, at);
            line->body = part;
            line->remark = span_between(span_end(part), end);
            line->outline = outline;
        } else if (is_board && file->options.has_pairs && line->second.bytes == 0) {
            line->second = span_between(at, end);
            line->remark.bytes = 0;
        } else if (is_board) {
            outline.stray.numbers = outline.cells;
        }
        has_board = has_board || is_board;
        stray_cells_add(&stray, outline.stray);
        at = span_end(mark);
    }
    if (!has_board) {
        line->caption = span_between(line->text.start, first_mark.start);
        line->body = span_between(span_end(first_mark), end);
        if (!outline_part(file, line, line->body, &line->outline)) return false;
        line->outline.kind = OUTLINE_TEXT;
    }
    line->outline.stray = stray;
    return true;
}

/* Fills in a line's parts from its text, whose tokens the file holds. */
static bool find_parts(struct file_reader *file, struct text_line *line) {
    bool has_words = file->tokens.has_words;
    line->body = line->text;
    outline_make(&line->outline, file, line->text, true);
    /* A line of the goal's labels is cells, whatever marks are among them. */
    bool may_have_mark = has_words && !line->outline.is_plain;
    struct span mark = may_have_mark ? find_mark(line->text) : (struct span){0};
    if (mark.bytes > 0 && !divide_line(file, line, mark)) return false;
    const struct outline *outline = &line->outline;
    if (outline->before.start)
        line->caption = span_between(line->text.start, span_end(outline->before));
    if (outline->after.start)
        line->remark = span_between(outline->after.start, span_end(line->text));
    return true;
}

/* The text of a comment if it is a key or a size, as in "# goal: snail"; else an empty span. */
static struct span key_in_comment(struct span comment) {
    struct span text = span_stripped(comment, "#/");
    enum key key = key_of(span_between(text.start, find_mark(text).start));
    bool is_size = text.bytes > 0 && is_digit(*text.start) && text.bytes <= sizeof "255 x 255" &&
                   size_is_stated(title_size(text));
    return (key != NO_KEY && key != KEY_BOARD) || is_size ? text : (struct span){0};
}

/* Reads the line whose tokens the file holds. False if there is nothing on it. */
static bool read_line(struct file_reader *file, struct position *position, struct text_line *line) {
    const char *comment = file->tokens.comment;
    struct span whole = line->text;
    bool is_one_line = !comment || end_of_line(comment, span_end(whole)) == span_end(whole);
    struct span key = {0};
    if (comment && is_one_line) {
        line->text = span_between(whole.start, comment);
        key = key_in_comment(span_between(comment, span_end(whole)));
    }
    line->is_comment = key.bytes > 0 && file->tokens.row_count == 0;
    if (line->is_comment) line->text = key;
    if (line->is_comment && !file_scan(file, key, line->number)) return false;
    if (!find_parts(file, line)) return false;
    if (key.bytes > 0 && !line->is_comment &&
        key_of(span_between(key.start, find_mark(key).start)) == KEY_GOAL)
        file_refuse(file, line->number,
                    "write '%.*s' above its board, or before it with a colon, and not in a comment "
                    "after it",
                    QUOTE(key));
    bool has_hash = comment && *comment == '#' && key.bytes == 0;
    bool has_cells = line->outline.kind >= OUTLINE_NUMBER;
    if (comment || line->outline.kind != OUTLINE_EMPTY || !file->tokens.has_border)
        check_hash(file, position, line->number, has_cells ? line->outline.cells : 0,
                   has_hash ? cells_with_hash(file, whole, line->number) : 0);
    position->has_seen_cells |= line->outline.kind == OUTLINE_CELLS;
    return line->outline.kind != OUTLINE_EMPTY;
}

/* ---- Where a line ends ----------------------------------------------------------------------- */

/* Where a line ends whose brackets are open at its first line feed. */
static const char *end_of_brackets(struct position *position, struct span text) {
    const char *end = span_end(text);
    for (const char *at = text.start; at < end && at >= position->unclosed_until; at++) {
        if (!is_opening_bracket(*at)) continue;
        const char *past = bracket_closing(at, position->end, &position->unclosed_until);
        if (past && past > end) return end_of_line(past, position->end);
        if (past) at = past - 1;
    }
    return end;
}

static bool has_bracket(struct span text) {
    return span_has(text, '[') || span_has(text, '{');
}

/* Takes the next line's text off the position, and scans it. A list of boards ends the text before
 * its bracket. */
static bool take_text(struct file_reader *file, struct position *position, struct text_line *line) {
    struct span text = span_between(position->at, end_of_line(position->at, position->end));
    file->tokens.has_no_comments = span_has(file->options.rules.blank, '#');
    file->tokens.meter = file->options.meter;
    /* A list on one line may have any number of cells. */
    bool is_scanned = tokens_scan(&file->tokens, text);
    bool is_open = file->tokens.open_lists > 0;
    bool may_be_list = file->tokens.lists > 0 && (is_open || !position->has_seen_cells);
    const char *open = may_be_list && has_bracket(text) ? find_list(file, position, text) : NULL;
    if (open)
        text = span_between(text.start, open);
    else if (is_open)
        text = span_between(text.start, end_of_brackets(position, text));
    line->number = position->line;
    line->text = text;
    position->is_in_list = open != NULL;
    position->at = span_end(text) + (span_end(text) < position->end);
    if (!open) position->line += 1 + (is_open ? count_line_feeds(text) : 0);
    return (is_scanned && !open && !is_open) || file_scan(file, text, line->number);
}

bool lines_next(struct file_reader *file, struct position *position, struct text_line *line) {
    for (uint32_t gaps = 0; position->at < position->end && !file_is_refused(file);) {
        if (position->is_in_list && next_element(position, line)) return true;
        line->gaps = gaps;
        line->caption = line->remark = line->second = (struct span){0};
        line->is_element = false;
        if (!take_text(file, position, line)) return false;
        bool is_empty = !file->tokens.comment && !file->tokens.has_border;
        if (read_line(file, position, line)) return !file_is_refused(file);
        gaps += is_empty;
    }
    return false;
}

struct passage line_passage(const struct text_line *line, uint32_t before, uint32_t after) {
    const struct outline *outline = &line->outline;
    struct passage passage = {.text = line->body, .line = line->number};
    bool drops_before = before > 0 || outline->before.start;
    bool drops_after = after > 0 || outline->after.start;
    if (line->is_element) passage.form = PASSAGE_ELEMENT;
    if (!drops_before && !drops_after) return passage;
    /* Where nothing is dropped, an empty cell at the end may be the blank. */
    passage.form = PASSAGE_PART;
    passage.first = drops_before ? outline->first + before : 0;
    passage.count =
        drops_after ? outline->first + outline->fields - after - passage.first : MAX_TOKENS;
    return passage;
}
