#include "text/table.h"

#include "core/error.h"
#include "text/brackets.h"
#include "text/grid.h"

enum { MAX_LINES_ABOVE = 8, MAX_FIELDS = 512, SAMPLE_ROWS = 3, FEWEST_CELLS = 4 };

struct table_row {
    struct passage whole;
    size_t count; /* may be over MAX_FIELDS */
    struct span fields[MAX_FIELDS];
};

/* Moves past comments, empty lines, and rules such as Markdown's "|---|---|". */
static void pass_empty_lines(struct table *table, struct meter *meter) {
    while (table->at < table->end && meter_spend(meter, WORK_LINE)) {
        const char *first = table->at + strspn(table->at, " \t,;|-+=:");
        if (*first && *first != '\n' && *first != COMMENT_MARK) return;
        table->at = strchrnul(first, '\n') + 1;
        table->line++;
    }
}

static bool next_row(struct table *table, struct table_row *row, struct meter *meter) {
    pass_empty_lines(table, meter);
    if (table->at >= table->end || !meter_spend(meter, WORK_LINE)) return false;
    bool is_spaced = *table->stops == ' ';
    const char *at = table->at;
    row->whole = (struct passage){{at, 0}, table->line};
    for (row->count = 0;; at++) {
        if (is_spaced) at += strspn(at, " ");
        const char *end = item_end(at, table->end, table->stops, meter);
        /* A stray closing bracket is part of its field. */
        while (end < table->end && bracket_step(*end) < 0)
            end = item_end(end + 1, table->end, table->stops, meter);
        struct span field = span_before_comment((struct span){at, (size_t)(end - at)});
        if (row->count < MAX_FIELDS) row->fields[row->count] = field;
        row->count += !is_spaced || field.bytes > 0;
        at = end;
        if (at >= table->end || *at != *table->stops) break;
    }
    row->whole.text.bytes = (size_t)(at - table->at);
    for (table->line++; table->at < at; table->at++) table->line += *table->at == '\n';
    table->at++;
    return true;
}

static struct span group_text(const struct table_row *row, struct column_group group) {
    struct span first = row->fields[group.first];
    struct span last = row->fields[group.first + group.count - 1];
    if (group.count == 1) return item_inside(first);
    return (struct span){first.start, (size_t)(last.start - first.start) + last.bytes};
}

/* ---- The header ------------------------------------------------------------------------------ */

/* Whether two names differ only in their digits, or are single letters. */
static bool are_named_alike(struct span first, struct span second) {
    if (first.bytes == 0 || second.bytes == 0 || first.bytes > MAX_TITLE_BYTES) return false;
    if (first.bytes == 1 && second.bytes == 1 && is_letter(*first.start) &&
        is_letter(*second.start))
        return true;
    for (size_t i = 0, j = 0;; i++, j++) {
        while (i < first.bytes && is_digit(first.start[i])) i++;
        while (j < second.bytes && is_digit(second.start[j])) j++;
        if (i == first.bytes || j == second.bytes) return i == first.bytes && j == second.bytes;
        if (first.start[i] != second.start[j]) return false;
    }
}

static struct column_group group_at(const struct table_row *header, size_t first) {
    size_t end = first + 1;
    while (end < header->count &&
           are_named_alike(item_inside(header->fields[first]), item_inside(header->fields[end])))
        end++;
    return (struct column_group){first, end - first < FEWEST_CELLS ? 1 : end - first};
}

/* A name up to its last number, if another comes before that: "r1c" of "r1c4". Else empty. */
static struct span row_part(struct span name) {
    while (name.bytes > 0 && !is_digit(name.start[name.bytes - 1])) name.bytes--;
    while (name.bytes > 0 && is_digit(name.start[name.bytes - 1])) name.bytes--;
    for (size_t i = 0; i < name.bytes; i++)
        if (is_digit(name.start[i])) return name;
    return (struct span){name.start, 0};
}

static uint16_t width_by_names(const struct table_row *header, struct column_group group) {
    struct span first = row_part(item_inside(header->fields[group.first]));
    size_t width = 1;
    while (width < group.count &&
           span_equals(first, row_part(item_inside(header->fields[group.first + width]))))
        width++;
    return first.bytes > 0 && width > 1 && width < group.count ? (uint16_t)width : 0;
}

/* Whether a header is "a,b,c,...". Letters may be tiles, but hardly a long row above a number. */
static bool is_alphabet(const struct table_row *header, const struct table_row *row) {
    if (header->count <= 2 * (size_t)FEWEST_CELLS) return false;
    for (size_t i = 0; i < header->count; i++) {
        struct span name = item_inside(header->fields[i]);
        if (name.bytes != 1 || (*name.start | 32) != 'a' + (int)i) return false;
    }
    return is_digit(*item_inside(row->fields[0]).start);
}

/* Whether a field is a word, rather than a tile, a number or a list. */
static bool could_be_name(struct span field) {
    return field.bytes > 0 && !is_plain_label(field) && !is_digit(*field.start) &&
           !bracket_step(*field.start);
}

/* Whether a name stands above something that is none: a number, or a board. */
static bool heads_data(const struct table_row *header, const struct table_row *row,
                       const struct judge *judge) {
    if (is_alphabet(header, row)) return true;
    for (size_t i = 0; i < header->count; i++) {
        struct span name = item_inside(header->fields[i]);
        struct span value = item_inside(row->fields[i]);
        if (value.bytes == 0) continue;
        /* A data frame's index has no name. */
        if (i == 0 && name.bytes == 0)
            return is_digit(*value.start) && !judge_reads(judge, row->whole.text, NULL);
        if (!could_be_name(name)) continue;
        /* A lettered board is no name; but many a name would pass for a magic board. */
        if (!judge->is_magic && judge_reads(judge, name, NULL)) return false;
        if (is_plain_label(value) || judge_reads(judge, value, NULL)) return true;
    }
    return false;
}

/* The first rows, less those that have more or fewer fields than the header. */
struct sample {
    struct table_row rows[SAMPLE_ROWS];
    size_t count;
};

/* False unless the very first row has the header's fields. */
static bool take_sample(struct sample *sample, struct table table, struct meter *meter) {
    sample->count = 0;
    for (int i = 0; i < SAMPLE_ROWS && next_row(&table, &sample->rows[sample->count], meter); i++) {
        sample->count += sample->rows[sample->count].count == table.field_count;
        if (sample->count == 0) break;
    }
    return sample->count > 0;
}

/* Whether a group holds a board in most of the sample. */
static bool holds_boards(const struct sample *sample, struct column_group group,
                         const struct judge *judge) {
    int balance = 0;
    for (size_t i = 0; i < sample->count; i++) {
        struct span text = group_text(&sample->rows[i], group);
        struct shape shape;
        enum verdict verdict =
            text.bytes >= FEWEST_CELLS ? judge->weigh(judge, text, &shape) : VERDICT_BAD;
        /* Many a word has eight different letters. */
        bool is_word = verdict == VERDICT_UNSHAPED && shape.is_packed && is_letter(*text.start);
        balance += verdict == VERDICT_BAD || is_word ? -1 : 1;
    }
    return balance > 0;
}

/* Whether the caller's name is that of a group: whole, or without its numbers. */
static bool is_named(struct span name, const char *column) {
    struct span wanted = {column, strlen(column)};
    return span_is_like(name, wanted) ||
           (strcspn(column, "0123456789") == wanted.bytes &&
            are_named_alike(span_stripped(name, "0123456789_- "), wanted));
}

/* The part that a group's name gives it in the table, or NULL. */
static struct column_group *part_by_name(struct table *table, struct span name,
                                         struct column_group group, const struct sample *sample,
                                         const struct judge *judge) {
    if (judge->column && !table->board.count && is_named(name, judge->column)) return &table->board;
    if (word_is_among(name, WIDTH_WORDS " w")) return &table->width;
    if (word_is_among(name, HEIGHT_WORDS " h")) return &table->height;
    if (word_is_among(name, "size shape dimensions")) return &table->size;
    if (table->goal.count || title_role(name, true) != TITLE_GOAL) return NULL;
    /* A longer name, such as "goal_time", must be borne out. */
    bool is_goal = title_ends_with(name, "goal target " BOARD_WORDS) ||
                   title_goal_name(group_text(sample->rows, group)).start ||
                   holds_boards(sample, group, judge);
    return is_goal ? &table->goal : NULL;
}

/* Gives the groups their parts, by name or else by what they hold. False if none is the board. */
static bool assign_groups(struct table *table, const struct table_row *header,
                          const struct sample *sample, const struct judge *judge) {
    for (struct column_group group = {0}; group.first + group.count < header->count;) {
        group = group_at(header, group.first + group.count);
        struct span name = item_inside(header->fields[group.first]);
        struct column_group *part = part_by_name(table, name, group, sample, judge);
        if (part) *part = group;
        if (part || judge->column || !holds_boards(sample, group, judge)) continue;
        if (!table->board.count) {
            table->board = group;
        } else if (judge->pairs && !table->goal.count) {
            table->goal = group;
        } else {
            struct span other = item_inside(header->fields[table->board.first]);
            error_set(&table->fault, TAQUIN_INVALID_BOARD, judge->field,
                      "the columns '%.*s' and '%.*s' both hold boards; choose one with --column, "
                      "or name the other 'goal'",
                      QUOTE(other), QUOTE(name));
        }
    }
    /* A goal with no board beside it is the board. */
    if (!table->board.count && !judge->column && table->goal.count &&
        holds_boards(sample, table->goal, judge)) {
        table->board = table->goal;
        table->goal.count = 0;
    }
    if (table->board.count) table->named_width = width_by_names(header, table->board);
    return table->board.count > 0;
}

/* Tries the line at `table->at` as the header, under each delimiter that it holds. */
static bool try_header(struct table *table, const struct judge *judge) {
    struct table_row header;
    struct sample sample;
    size_t bytes = strcspn(table->at, "\n\r");
    for (const char *delimiter = "\t;,| "; *delimiter; delimiter++) {
        /* One column has no delimiter, but needs to be known as a table only to be named. */
        if (!memchr(table->at, *delimiter, bytes) && !(judge->column && *delimiter == ';'))
            continue;
        struct table tried = *table;
        memcpy(tried.stops, (char[]){*delimiter, '\n', '\0'}, sizeof tried.stops);
        if (!next_row(&tried, &header, judge->meter) || header.count > MAX_FIELDS ||
            (header.count < 2 && !judge->column))
            continue;
        /* With spaces, a title such as "Level 1" would pass for a header. */
        if (*delimiter == ' ' && !is_letter(*header.fields[header.count - 1].start)) continue;
        tried.header = header.whole;
        tried.field_count = header.count;
        if (!take_sample(&sample, tried, judge->meter) ||
            !heads_data(&header, sample.rows, judge) ||
            !assign_groups(&tried, &header, &sample, judge))
            continue;
        *table = tried;
        return true;
    }
    return false;
}

bool table_open(struct table *table, struct span text, const struct judge *judge) {
    *table = (struct table){.at = text.start, .end = text.start + text.bytes, .line = 1};
    for (int i = 0; i <= MAX_LINES_ABOVE; i++, table->line++) {
        pass_empty_lines(table, judge->meter);
        if (table->at >= table->end) break;
        table->above = (struct span){text.start, (size_t)(table->at - text.start)};
        if (try_header(table, judge)) return true;
        /* Only titles stand above a header, and none that says more than a table can heed. */
        struct span line = {table->at, strcspn(table->at, "\n")};
        if (!is_letter(*line.start) || title_role(line, true) || judge_reads(judge, line, NULL))
            break;
        table->at += line.bytes + 1;
    }
    if (judge->column)
        error_set(&table->fault, TAQUIN_INVALID_BOARD, judge->field,
                  "the text has no header with a column '%.60s'", judge->column);
    return judge->column != NULL;
}

/* ---- The rows -------------------------------------------------------------------------------- */

static void read_side(const struct table_row *row, struct column_group group, uint16_t *side,
                      const struct judge *judge, struct taquin_record *record) {
    struct span text = group.count ? group_text(row, group) : (struct span){0};
    int64_t number = 0;
    if (text.bytes == 0) return;
    if (!span_to_number(text, &number) || number < 2 || number > UINT16_MAX)
        record_refuse(record, judge->field, row->whole.line, "'%.*s' is no size of a board",
                      QUOTE(text));
    *side = (uint16_t)number;
}

static void read_row(const struct table *table, const struct table_row *row,
                     const struct judge *judge, struct taquin_record *record) {
    record->board = row->whole;
    if (row->count != table->field_count) {
        record_refuse(record, judge->field, row->whole.line,
                      "the row has %zu columns, but the header has %zu", row->count,
                      table->field_count);
        return;
    }
    record->board.text = group_text(row, table->board);
    if (table->goal.count && group_text(row, table->goal).bytes > 0)
        record->goal = (struct passage){group_text(row, table->goal), row->whole.line};
    struct stated_size stated =
        title_size(table->size.count ? group_text(row, table->size) : table->above);
    record->size = stated.width ? stated : (struct stated_size){.width = table->named_width};
    read_side(row, table->width, &record->size.width, judge, record);
    read_side(row, table->height, &record->size.height, judge, record);
    record->size.may_turn &= !table->width.count && !table->height.count;
    /* The fields that are not used, in runs. */
    const struct column_group used[] = {table->board, table->goal, table->width, table->height};
    for (size_t first = 0, end = 0; end <= row->count; end++) {
        bool is_used = end == row->count;
        for (size_t i = 0; i < sizeof used / sizeof *used; i++)
            is_used |= end - used[i].first < used[i].count;
        if (is_used && end > first)
            record_ignore(record, group_text(row, (struct column_group){first, end - first}),
                          row->whole.line);
        if (is_used) first = end + 1;
    }
}

/* Whether a row is a sentence below the table: a few fields, of which the first is a word. */
static bool is_sentence(const struct table *table, const struct table_row *row) {
    struct span first = item_inside(row->fields[0]);
    return row->count != table->field_count && first.bytes > 2 && is_letter(first.start[0]) &&
           is_letter(first.start[1]) && (row->count == 1 || *table->stops == ' ') &&
           !title_role(first, true);
}

bool table_next(struct table *table, const struct judge *judge, struct taquin_record *record) {
    bool is_first = !table->has_started;
    table->has_started = true;
    if (table->fault.code != TAQUIN_OK) {
        record->board =
            (struct passage){{table->end, 0}, table->header.line ? table->header.line : 1};
        record->fault = table->fault;
        return is_first;
    }
    uint32_t line = 1;
    for (const char *at = table->above.start; is_first && at < table->header.text.start;
         at = strchrnul(at, '\n') + 1)
        record_ignore(record, (struct span){at, strcspn(at, "\n")}, line++);
    if (is_first) record_ignore(record, table->header.text, table->header.line);
    struct table_row row;
    if (!next_row(table, &row, judge->meter)) return false;
    read_row(table, &row, judge, record);
    /* Sentences below the row go with it. */
    while (true) {
        const char *at = table->at;
        line = table->line;
        if (!next_row(table, &row, judge->meter) || !is_sentence(table, &row)) {
            table->at = at;
            table->line = line;
            break;
        }
        record_ignore(record, row.whole.text, row.whole.line);
    }
    return true;
}
