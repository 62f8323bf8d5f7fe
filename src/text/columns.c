/* Every way of dropping a few fields from both ends is tried on the sample. The one that leaves the
 * most boards wins, and of equals the one that drops least. */
#include "text/columns.h"

#include "text/brackets.h"
#include "text/grid.h"
#include "text/quoting.h"

#include <stdlib.h>

enum { MAX_BEFORE = 3, MAX_AFTER = 5, MAX_SAMPLE = 24, MAX_SAMPLE_BYTES = 1 << 16 };

/* A line and its fields, which are the lexer's cells. */
struct fields {
    struct span line;
    struct tokens tokens;
    size_t count;
};

static bool fields_scan(struct fields *fields, struct span line) {
    const char *last_line = memrchr(line.start, '\n', line.bytes);
    if (!last_line) last_line = line.start;
    const char *comment =
        memchr(last_line, COMMENT_MARK, line.bytes - (size_t)(last_line - line.start));
    if (comment) line.bytes = (size_t)(comment - line.start);
    fields->line = line;
    fields->count = tokens_scan(&fields->tokens, line) ? fields->tokens.cell_count : 0;
    /* A separator may end the line. */
    while (fields->count > 0 && fields->tokens.cells[fields->count - 1].text.bytes == 0 &&
           !fields->tokens.cells[fields->count - 1].is_quoted)
        fields->count--;
    return fields->count > 0;
}

static struct span field_at(const struct fields *fields, size_t index) {
    return fields->tokens.cells[index].text;
}

/* A field's start or end, outside its quotes or its own brackets. */
static const char *edge_of(const struct fields *fields, size_t index, bool is_end) {
    struct span text = field_at(fields, index);
    const char *end = text.start + text.bytes;
    bool is_wrapped = text.start > fields->line.start &&
                      ((fields->tokens.cells[index].is_quoted && is_quote(text.start[-1])) ||
                       (bracket_step(text.start[-1]) > 0 && bracket_step(*end) < 0));
    return is_end ? end + is_wrapped : text.start - is_wrapped;
}

static bool is_balanced(struct span text, struct meter *meter) {
    int64_t depth = 0;
    for (size_t i = 0; i < text.bytes && depth >= 0 && text.start[i] != COMMENT_MARK; i++)
        depth += bracket_step(text.start[i]);
    meter_spend(meter, text.bytes);
    return depth == 0;
}

/* Whether a piece of a line was cut where a row ends. A ';' ends rows beside other separators. */
static bool is_cut_at_row(struct span text, bool is_cut_at_semicolon) {
    if (*text.start == '/' || text.start[text.bytes - 1] == '/') return true;
    return is_cut_at_semicolon && memchr(text.start, ';', text.bytes) &&
           (memchr(text.start, ',', text.bytes) || memchr(text.start, ' ', text.bytes));
}

/* The text of the fields from `first` to `end`, with the brackets around them. Empty if that would
 * cut a list open, or cut off a row. */
static struct span window(const struct fields *fields, size_t first, size_t end) {
    struct span line = fields->line;
    bool cuts_start = first > 0;
    bool cuts_end = end < fields->count;
    if (!cuts_start && !cuts_end) return line;
    /* From all that lies between the dropped fields, take away what parts it from them. */
    const char *start = cuts_start ? edge_of(fields, first - 1, true) : line.start;
    const char *stop = cuts_end ? edge_of(fields, end, false) : line.start + line.bytes;
    while (start < stop && *start == ' ') start++;
    /* An opening bracket at the end belongs to what is dropped, as in "... (6 moves)". */
    while (start < stop &&
           (stop[-1] == ' ' || (*start != '(' && stop[-1] == '(' && stop[-2] == ' ')))
        stop--;
    if (start >= stop) return (struct span){start, 0};
    bool is_cut_at_semicolon = *start == ';' || (cuts_end && stop[-1] == ';');
    if (cuts_start && strchr(",;|\t", *start)) start++;
    if (cuts_end && start < stop && strchr(",;|\t", stop[-1])) stop--;
    struct span text = span_stripped((struct span){start, (size_t)(stop - start)}, " ");
    bool is_whole = text.bytes > 0 && is_balanced(text, fields->tokens.meter) &&
                    !is_cut_at_row(text, is_cut_at_semicolon);
    return is_whole ? text : (struct span){text.start, 0};
}

/* Whether the window is a board, and none of the other fields is one too, or nearly. */
static bool window_reads(const struct fields *fields, size_t before, size_t after,
                         const struct judge *judge, struct shape *shape) {
    if (before + after >= fields->count) return false;
    struct span text = window(fields, before, fields->count - after);
    /* Any eight labels could be a magic board, so only the usual ones show columns. */
    enum verdict least = judge->is_magic ? VERDICT_GOOD : VERDICT_UNSHAPED;
    if (text.bytes == 0 || judge->weigh(judge, text, shape) < least ||
        shape->cells <= before + after)
        return false;
    for (size_t i = 0; i < before + after; i++) {
        struct span field = field_at(fields, i < before ? i : fields->count - after + i - before);
        size_t off = (size_t)llabs((int64_t)field.bytes - (int64_t)shape->cells);
        struct shape other;
        if (span_equals(field, SPAN("#"))) return false;
        /* A board of 1 to N does not shed the 0 that follows it. */
        if (i == before && shape->has_no_blank_mark && field.bytes > 0 && is_blank_mark(field))
            return false;
        if (shape->is_packed && shape->cells > 6 && off <= 1 && is_digit(*field.start))
            return false;
        if (field.bytes >= shape->cells && judge_reads(judge, field, &other) &&
            other.cells == shape->cells)
            return false;
    }
    return true;
}

/* Finds two boards on the line, perhaps around an arrow. */
static bool split_pair(const struct fields *fields, struct span halves[2]) {
    size_t half = fields->count / 2;
    if (half == 0 || (fields->count % 2 && field_at(fields, half).bytes > 0 &&
                      is_plain_label(field_at(fields, half))))
        return false;
    /* The cut falls after the brackets that close the first. */
    const char *start = fields->line.start;
    const char *end = start + fields->line.bytes;
    const char *cut = edge_of(fields, half - 1, true);
    while (cut < end && bracket_step(*cut) < 0) cut++;
    const char *second = fields->count % 2 ? edge_of(fields, half, true) : cut;
    while (second < end && strchr(" \t,;|", *second)) second++;
    halves[0] = (struct span){start, (size_t)(cut - start)};
    halves[1] = (struct span){second, second < end ? (size_t)(end - second) : 0};
    return true;
}

bool columns_halve(struct span line, struct span halves[2], struct meter *meter) {
    struct fields fields = {.tokens.meter = meter};
    bool is_halved = fields_scan(&fields, line) && split_pair(&fields, halves);
    tokens_free(&fields.tokens);
    return is_halved;
}

static bool reads_as_pair(const struct fields *fields, const struct judge *judge) {
    struct span halves[2];
    return split_pair(fields, halves) && judge_reads(judge, halves[0], NULL) &&
           judge_reads(judge, halves[1], NULL);
}

/* The size that the fields before a board state: "8x2", or two sides that make its cells. */
static struct stated_size size_before(const struct fields *fields, size_t before, size_t cells) {
    int64_t sides[2] = {0};
    for (size_t i = 0; i < before; i++) {
        struct stated_size size = title_size(field_at(fields, i));
        if (size.width) return size;
    }
    bool are_sides = before >= 2 && span_to_number(field_at(fields, before - 2), &sides[0]) &&
                     span_to_number(field_at(fields, before - 1), &sides[1]) && sides[0] > 1 &&
                     sides[1] > 1 && sides[0] <= TAQUIN_MAX_SIDE && sides[1] <= TAQUIN_MAX_SIDE &&
                     (size_t)(sides[0] * sides[1]) == cells;
    return are_sides
               ? (struct stated_size){(uint16_t)sides[0], (uint16_t)sides[1], .may_turn = true}
               : (struct stated_size){0};
}

/* With no other line to bear columns out, a line that may be one mistyped board is left whole. It
 * loses a leading number, and otherwise only what cannot be a tile. */
static bool may_narrow_lone_line(const struct fields *fields, const struct columns *columns,
                                 const struct judge *judge) {
    struct shape shape;
    if (!window_reads(fields, columns->before, columns->after, judge, &shape)) return false;
    struct span text = window(fields, columns->before, fields->count - columns->after);
    bool is_set_apart = fields->count - columns->before - columns->after == 1 ||
                        bracket_step(text.start[text.bytes - 1]) < 0;
    if (judge->is_magic && !is_set_apart) return false;
    if (is_set_apart || size_before(fields, columns->before, shape.cells).width) return true;
    if (fields->tokens.row_count > 1 && columns->before == 1 && columns->after == 0) return true;
    size_t side = 2;
    while (side * side < fields->count) side++;
    if (judge->width ? fields->count % judge->width == 0 : side * side == fields->count)
        return false;
    int64_t number = 0;
    if (columns->before > 1 && span_to_number(field_at(fields, 0), &number)) return false;
    struct span last = field_at(fields, fields->count - 1);
    return columns->after == 0 || (span_to_number(last, &number) ? number > (int64_t)fields->count
                                                                 : !is_plain_label(last));
}

/* How many lines of the sample each choice of columns leaves as boards. */
struct votes {
    size_t lines, pairs;
    size_t ninths; /* lines that are a magic board with a 0 or a 9 too many */
    size_t boards[MAX_BEFORE + 1][MAX_AFTER + 1];
    size_t fields[MAX_BEFORE + 1][MAX_AFTER + 1];
};

static void vote(struct votes *votes, const struct fields *fields, const struct judge *judge) {
    struct shape shape;
    votes->lines++;
    for (size_t i = 0; judge->is_magic && fields->count == 9 && i < fields->count; i += 8)
        votes->ninths += word_is_among(field_at(fields, i), "0 9");
    if (judge->weigh(judge, fields->line, &shape) == VERDICT_GOOD && !judge->width &&
        !judge->height) {
        votes->boards[0][0]++;
    } else if (reads_as_pair(fields, judge)) {
        votes->pairs++;
    } else {
        /* A long line is tried only with an index, since each try reads it all. */
        bool is_long = fields->line.bytes > MAX_SAMPLE_BYTES / MAX_SAMPLE;
        for (size_t before = 0; before <= (is_long ? 1 : MAX_BEFORE); before++)
            for (size_t after = 0; after <= (is_long ? 2 : MAX_AFTER); after++)
                if (window_reads(fields, before, after, judge, &shape)) {
                    votes->boards[before][after]++;
                    votes->fields[before][after] = fields->count;
                }
    }
}

struct columns columns_decide(const struct lines *lines, const struct judge *judge) {
    struct fields fields = {.tokens.meter = judge->meter};
    struct votes votes = {0};
    for (size_t i = 0, bytes = 0; i < lines->count && votes.lines < MAX_SAMPLE &&
                                  (bytes < MAX_SAMPLE_BYTES || votes.lines < 3);
         i++) {
        const struct line *line = &lines->at[i];
        if (line->use != LINE_BOARD || lines_board_end(lines, i) > i + 1 || line->is_packed)
            continue;
        bytes += line->text.bytes;
        if (fields_scan(&fields, line->text)) vote(&votes, &fields, judge);
    }
    struct columns best = {0};
    for (size_t dropped = 1; dropped <= MAX_BEFORE + MAX_AFTER; dropped++)
        for (size_t before = 0; before <= MAX_BEFORE && before <= dropped; before++) {
            size_t after = dropped - before;
            size_t most = votes.boards[best.before][best.after];
            size_t boards = after <= MAX_AFTER ? votes.boards[before][after] : 0;
            if (boards > most && 2 * boards >= votes.lines)
                best = (struct columns){
                    .before = before, .after = after, .fields = votes.fields[before][after]};
            else if (boards == most && boards > 0 && dropped == best.before + best.after)
                best.is_ambiguous = true;
        }
    if (votes.ninths >= votes.lines || (judge->is_magic && votes.lines == 1 && best.is_ambiguous))
        best = (struct columns){0};
    /* One line cannot speak for others. */
    if (best.fields && !best.is_ambiguous && votes.boards[best.before][best.after] == 1 &&
        (votes.lines > 1 || !may_narrow_lone_line(&fields, &best, judge)))
        best = (struct columns){0};
    if (2 * votes.pairs >= votes.lines && votes.pairs > 0)
        best = (struct columns){.holds_pairs = true};
    tokens_free(&fields.tokens);
    return best;
}

static void narrow(const struct fields *fields, const struct columns *columns,
                   const struct judge *judge, struct passage *board, struct taquin_record *record) {
    struct shape shape = {0};
    if (fields->count != columns->fields &&
        !window_reads(fields, columns->before, columns->after, judge, &shape)) {
        /* With a cell missing, a column would pass for it. Another size is in no doubt. */
        if (fields->count < columns->fields &&
            fields->count + columns->before + columns->after >= columns->fields)
            record_refuse(
                record, judge->field, board->line,
                "the line has %zu fields, but the others have %zu; is a cell or a column missing?",
                fields->count, columns->fields);
        return;
    }
    struct span text = window(fields, columns->before, fields->count - columns->after);
    if (text.bytes == 0) return;
    size_t cells = shape.cells ? shape.cells : fields->count - columns->before - columns->after;
    struct stated_size size = size_before(fields, columns->before, cells);
    if (size.width) record->size = size;
    const char *end = text.start + text.bytes;
    struct span line = fields->line;
    record_ignore(record, (struct span){line.start, (size_t)(text.start - line.start)},
                  board->line);
    record_ignore(record, (struct span){end, (size_t)(line.start + line.bytes - end)}, board->line);
    board->text = text;
}

void columns_apply(const struct columns *columns, const struct judge *judge, struct passage *board,
                   struct taquin_record *record) {
    if (!columns->fields && !columns->holds_pairs) return;
    struct fields fields = {.tokens.meter = judge->meter};
    struct span halves[2];
    if (!fields_scan(&fields, board->text)) {
        /* Reading it will say why. */
    } else if (columns->is_ambiguous) {
        record_refuse(
            record, judge->field, board->line,
            "the line is a board and an extra number, which could be the column before it "
            "or the one after it; remove it, or name the columns in a header");
    } else if (!columns->holds_pairs) {
        narrow(&fields, columns, judge, board, record);
    } else if (!judge->pairs && reads_as_pair(&fields, judge)) {
        record_refuse(
            record, judge->field, board->line,
            "the line holds two boards; if they are a start and its %s, title them so, or "
            "use --pairs",
            judge->is_magic ? "target" : "goal");
    } else if (judge->pairs && split_pair(&fields, halves)) {
        board->text = halves[0];
        record->goal = (struct passage){halves[1], board->line};
    }
    tokens_free(&fields.tokens);
}
