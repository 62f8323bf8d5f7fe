#include "text/file/table.h"

#include "core/error.h"
#include "text/file/listing.h"

#include <stdio.h>
#include <stdlib.h>

enum { LINES_ABOVE_HEADER = 8, SAMPLE_ROWS = 24, FEWEST_CELLS = 4 };

static bool next_row(struct table *table, struct row_position *position, struct span *fields,
                     struct string_pool *pool, struct table_row *row) {
    const char *start = position->at;
    bool has_row = position->delimiter == JSON_OBJECTS
                       ? json_next_row(position, &table->header, fields, pool, row)
                       : csv_next_row(position, fields, table->header.count, pool, row);
    if (has_row && row->lacks_memory) error_no_memory(&table->file->refusal);
    if (!meter_spend(table->file->options.meter, WORK_LINE + (size_t)(position->at - start)))
        meter_fail(&table->file->refusal);
    return has_row && !file_is_refused(table->file);
}

static struct passage passage_of(struct column_group group, const struct span *fields,
                                 uint32_t line) {
    if (group.count == 0) return (struct passage){.line = line};
    struct passage passage = {fields[group.first], line, .form = PASSAGE_FIELD};
    if (group.count == 1) return passage;
    passage.form = PASSAGE_CELLS;
    passage.cells = fields + group.first;
    passage.count = (uint32_t)group.count;
    return passage;
}

/* ---- The columns ----------------------------------------------------------------------------- */

/* Whether two columns are named alike: t1 and t2, 0 and 1, or a and b. */
static bool are_named_alike(struct span first, struct span second) {
    if (first.bytes == 1 && second.bytes == 1 && is_letter(*first.start))
        return *first.start + 1 == *second.start;
    return strpbrk(first.start, "0123456789") && strpbrk(second.start, "0123456789") &&
           titles_are_alike(first, second);
}

static struct column_group group_at(const struct column_names *header, size_t first) {
    size_t end = first + 1;
    while (end < header->count && are_named_alike(header->names[end - 1], header->names[end]))
        end++;
    return (struct column_group){first, end - first >= FEWEST_CELLS ? end - first : 1};
}

/* A group's name: "t" for t1 to t9. */
static struct span name_of(const struct column_names *header, struct column_group group) {
    struct span name = header->names[group.first];
    return group.count > 1 ? span_stripped(name, "0123456789_[]") : name;
}

/* Counts, for each group's first column, the rows of a sample in which it holds a board. Returns
 * the sample's rows. */
static size_t count_boards(struct table *table, uint8_t boards[MAX_COLUMNS]) {
    const struct column_names *header = &table->header;
    struct row_position position = table->position;
    struct span fields[MAX_COLUMNS];
    struct string_pool pool = {0};
    struct table_row row;
    size_t rows = 0;
    for (; rows < SAMPLE_ROWS && next_row(table, &position, fields, &pool, &row); rows++) {
        if (row.fault || row.count != header->count) continue;
        for (struct column_group group = {0}; group.first + group.count < header->count;) {
            group = group_at(header, group.first + group.count);
            struct passage passage = passage_of(group, fields, row.line);
            if (file_try(table->file, &passage, (struct stated_size){0}) == BOARD_BAD) continue;
            /* A count such as 1023 is a 2x2 board by chance, and a name of 8 letters a magic one.
             */
            const struct written_board *trial = &table->file->trial;
            bool is_by_chance = trial->grid.is_packed &&
                                (written_cells(trial) < TAQUIN_MAGIC_CELLS ||
                                 (table->file->options.rules.is_magic && !trial->labels.has_order));
            boards[group.first] += is_by_chance ? 1 : SAMPLE_ROWS / 3;
        }
    }
    pool_free(&pool);
    return rows;
}

static bool holds_moves(const struct file_options *options, struct span name) {
    for (const char *const *listed = options->move_columns; listed && *listed; listed++)
        if (span_is_like(name, span_of(*listed))) return true;
    return false;
}

/* Whether a table needs no column of boards, since its rows give moves. */
static bool gives_moves(const struct table *table) {
    const struct file_options *options = &table->file->options;
    for (size_t i = 0; options->move_columns && i < table->header.count; i++) {
        struct span name = table->header.names[i];
        if (holds_moves(options, name) || span_is_like(name, SPAN("scramble"))) return true;
    }
    return false;
}

/* Finds the groups that are named by a key, and returns how many others hold boards. The first two
 * of those are written to `holders`. */
static size_t find_groups(struct table *table, struct column_group holders[2]) {
    const struct column_names *header = &table->header;
    uint8_t boards[MAX_COLUMNS] = {0};
    size_t rows = count_boards(table, boards);
    size_t count = 0;
    for (struct column_group group = {0}; group.first + group.count < header->count;) {
        group = group_at(header, group.first + group.count);
        struct span name = name_of(header, group);
        enum key key = key_of(name);
        if (key == KEY_END && table->groups[KEY_START].count) key = KEY_GOAL;
        bool holds_boards =
            boards[group.first] >= SAMPLE_ROWS / 3 || 2 * boards[group.first] > rows;
        bool is_chosen =
            table->file->options.column && span_is_like(name, span_of(table->file->options.column));
        if (is_chosen && key == KEY_START) table->groups[key] = group;
        if (is_chosen) key = NO_KEY;
        if (is_chosen || (key != NO_KEY && !table->groups[key].count)) table->groups[key] = group;
        if (!holds_boards || key == KEY_GOAL || holds_moves(&table->file->options, name)) continue;
        if (count < 2) holders[count] = group;
        count++;
    }
    return count;
}

/* Decides which columns hold the board. False if the header is not a table's. */
static bool find_board(struct table *table) {
    struct file_reader *file = table->file;
    struct column_group *groups = table->groups;
    struct column_group holders[2] = {0};
    size_t count = find_groups(table, holders);
    struct column_group named = groups[groups[KEY_BOARD].count ? KEY_BOARD : KEY_START];
    bool has_exact_name =
        named.count && span_is_like(name_of(&table->header, named), SPAN("board"));
    struct span second = count > 1 ? name_of(&table->header, holders[1]) : SPAN("");
    if (file->options.column) {
        groups[KEY_BOARD] = groups[NO_KEY];
    } else if (count > 1 && (!has_exact_name || title_mentions_goal(second))) {
        file_refuse(file, table->header_row.line,
                    "the columns '%.*s' and '%.*s' both hold boards. Choose one with --column, or "
                    "name the other 'goal'",
                    QUOTE(name_of(&table->header, holders[0])), QUOTE(second));
    } else {
        groups[KEY_BOARD] = count == 1 && !has_exact_name ? holders[0] : named;
    }
    /* A goal with no board beside it is the board, as the magic board's target is. */
    if (!groups[KEY_BOARD].count && file->options.rules.is_magic && !file->options.column) {
        groups[KEY_BOARD] = groups[KEY_GOAL];
        groups[KEY_GOAL].count = 0;
    }
    return groups[KEY_BOARD].count > 0 || gives_moves(table);
}

/* ---- The header ------------------------------------------------------------------------------ */

static void clear_header(struct table *table) {
    pool_free(&table->header.pool);
    table->header.count = 0;
    memset(table->groups, 0, sizeof table->groups);
}

/* Whether a row could be a header: its names are words or letters, or else count up after a corner.
 */
static bool are_names(const struct span *fields, size_t count) {
    size_t words = 0;
    size_t names = 0;
    for (size_t i = 0; i < count; i++) {
        struct cell cell = cell_of(fields[i]);
        bool is_next_letter =
            i > 0 && cell.kind == CELL_LETTER && are_named_alike(fields[i - 1], fields[i]);
        bool starts_like_board = cell.text.bytes > 3 && (is_digit(*cell.text.start) ||
                                                         is_opening_bracket(*cell.text.start));
        if (starts_like_board || span_has(cell.text, '=')) return false;
        if (cell.kind == CELL_NUMBER && cell.value != 0 &&
            (i == 0 || cell_of(fields[i - 1]).value + 1 != cell.value))
            return false;
        words += cell.kind == CELL_WORD || is_next_letter;
        names += cell.kind != CELL_EMPTY;
    }
    /* A title, as a spreadsheet saves it, is one name and empty fields after it. */
    return words > 0 && (names > 1 || count == 1 || (count == 2 && fields[0].bytes == 0));
}

/* Tries the row at a position as a header whose names its delimiter divides. */
static bool try_header(struct table *table, struct row_position position) {
    struct span fields[MAX_COLUMNS];
    struct table_row row;
    clear_header(table);
    if (!csv_next_row(&position, fields, MAX_COLUMNS, &table->header.pool, &row)) return false;
    if (row.fault || row.count > MAX_COLUMNS) return false;
    bool is_one_column = position.delimiter == '\n';
    if ((row.count < 2 && !is_one_column) || !are_names(fields, row.count)) return false;
    /* A line that is a board or a row has no names. */
    struct passage as_board = {row.text, row.line, .form = PASSAGE_FIELD};
    if (file_try(table->file, &as_board, (struct stated_size){0}) != BOARD_BAD) return false;
    for (size_t i = 0; i < row.count; i++)
        if (!header_add(&table->header, fields[i])) return error_no_memory(&table->file->refusal);
    table->position = position;
    table->header_row = (struct excerpt){row.text, row.line};
    /* Only the board's name shows a header whose next row is of another length. */
    struct string_pool pool = {0};
    bool has_rows = next_row(table, &position, fields, &pool, &row);
    pool_free(&pool);
    if (!find_board(table)) {
        if (has_rows || group_at(&table->header, table->header.count / 2).count == 1) return false;
    } else if (has_rows && !row.fault && row.count == 1 && table->header.count > 1 &&
               !table->file->options.column) {
        return false;
    }
    if (!has_rows)
        file_refuse(table->file, table->header_row.line, "the table has a header, but no rows");
    return true;
}

/* A header of one name is a title, unless the caller asks for that column, or it is "board" in a
 * text that has the doubled quotes of CSV. */
static bool may_be_one_column(const struct file_reader *file, struct span line, struct span text) {
    struct span name = span_stripped(line, "\"");
    if (name.bytes == 0) return false;
    if (span_is_like(name, SPAN("board")) && memmem(text.start, text.bytes, "\"\"", 2)) return true;
    bool is_scramble = file->options.move_columns && span_is_like(name, SPAN("scramble"));
    return span_is_like(name, span_of(file->options.column)) || holds_moves(&file->options, name) ||
           is_scramble;
}

static bool open_csv(struct table *table, struct span text) {
    struct file_reader *file = table->file;
    struct row_position position = {.at = text.start, .end = span_end(text), .line = 1};
    for (size_t tried = 0; tried <= LINES_ABOVE_HEADER && position.at < position.end;
         position.line++) {
        struct span line = span_between(position.at, end_of_line(position.at, position.end));
        bool has_names = span_stripped(line, ",;|").bytes > 0;
        for (const char *delimiter = "\t;,|\n"; has_names && *delimiter; delimiter++) {
            position.delimiter = *delimiter;
            bool is_possible = *delimiter == '\n' ? may_be_one_column(file, line, text)
                                                  : span_has(line, *delimiter);
            if (!is_possible || !(try_header(table, position) || file_is_refused(file))) continue;
            return listing_read_preface(file, span_between(text.start, line.start),
                                        &table->preface);
        }
        tried += has_names;
        position.at = span_end(line) + (span_end(line) < position.end);
    }
    return false;
}

static void open_json(struct table *table, struct span text) {
    table->position = (struct row_position){text.start, span_end(text), 1, JSON_OBJECTS, NULL};
    table->header_row.line = 1;
    struct row_position position = table->position;
    struct table_row row;
    struct string_pool pool = {0};
    while (next_row(table, &position, NULL, &pool, &row)) {
        /* In a list, or in objects on several lines, a broken one hides where the next starts. */
        if (row.fault && span_has(span_trimmed(row.text), '\n'))
            file_refuse(table->file, row.line, "%s", row.fault);
        if (row.fault && *span_trimmed(text).start == '[')
            file_refuse(table->file, row.line, "%s", row.fault);
        pool_free(&pool);
    }
    pool_free(&pool);
    if (!find_board(table) && !table->file->options.column)
        file_refuse(table->file, 1,
                    "no key of these JSON objects holds a board; name it with --column");
}

bool table_open(struct table *table, struct file_reader *file, struct span text) {
    table->file = file;
    bool is_json = starts_json_objects(text);
    if (is_json) open_json(table, text);
    bool is_table = is_json || open_csv(table, text);
    if (file->options.column && (!is_table || !table->groups[KEY_BOARD].count))
        file_refuse(file, 1,
                    "no column is named '%.40s'; --column needs a header that has this name",
                    file->options.column);
    if (is_table && file->options.has_pairs)
        file_refuse(file, table->header_row.line,
                    "--pairs is not for a table; name a column 'goal' instead");
    return is_table || file_is_refused(file);
}

/* ---- Rows ------------------------------------------------------------------------------------ */

static struct span field_of(const struct table *table, const struct taquin_record *record,
                            enum key key) {
    struct column_group group = table->groups[key];
    bool is_setting =
        group.count == 1 && record->fields[group.first].start != record->board.text.start;
    return is_setting ? span_trimmed(record->fields[group.first]) : SPAN("");
}

static void read_size(const struct table *table, struct taquin_record *record) {
    struct stated_size size = {0};
    for (enum key key = KEY_SIZE; key >= KEY_WIDTH; key--) {
        struct span field = field_of(table, record, key);
        if (field.bytes == 0) continue;
        struct cell cell = cell_of(field);
        int64_t most = key == KEY_SIZE ? UINT16_MAX : TAQUIN_MAX_SIDE;
        bool is_usable = cell.kind == CELL_NUMBER && cell.value >= 2 && cell.value <= most;
        if (key == KEY_SIZE)
            size = is_usable ? (struct stated_size){.number = (uint32_t)cell.value}
                             : title_size(field);
        if (key == KEY_SIZE ? !size_is_stated(size) : !is_usable)
            record->fault =
                "the width, height or size in this row is not one that a board can have";
        if (key != KEY_SIZE && is_usable) {
            *(key == KEY_WIDTH ? &size.width : &size.height) = (uint16_t)cell.value;
            size.number = 0;
        }
    }
    size.line = record->board.line;
    if (size_is_stated(size)) record->size = size;
}

static const char *fault_of(const struct table *table, const struct taquin_record *record,
                            const struct table_row *row) {
    static const char *const SUMS[] = {"total", "totals", "grand total", "sum", "average", "mean"};
    if (row->fault) return row->fault;
    if (row->count > table->header.count)
        return "this row has more fields than the header; put quotes around a field that holds the "
               "delimiter";
    for (enum key key = KEY_GOAL; key <= KEY_SIZE; key++)
        if (table->groups[key].count &&
            table->groups[key].first + table->groups[key].count > row->count)
            return "this row has fewer fields than the header";
    for (size_t i = 0; i < sizeof SUMS / sizeof *SUMS && record->board.text.bytes < 12; i++)
        if (span_is_like(span_stripped(record->fields[0], ":*"), span_of(SUMS[i])))
            return "this is a Total row, and not a board; delete it";
    return NULL;
}

/* Whether a row is the header again, or a sentence in a table of several columns. */
static bool is_no_row(struct table *table, const struct table_row *row) {
    if (table->position.delimiter == JSON_OBJECTS) return false;
    if (span_equals(span_trimmed(row->text), span_trimmed(table->header_row.text))) return true;
    if (row->count > 1 || table->header.count == 1 || row->fault) return false;
    struct position position = {
        .at = row->text.start, .end = span_end(row->text), .line = row->line};
    struct text_line line;
    if (!lines_next(table->file, &position, &line)) return true;
    bool is_key = key_of(line.caption.start ? line.caption : line.text) != NO_KEY;
    return line.outline.kind == OUTLINE_TEXT && !is_key && line.outline.stray.numbers < 2 &&
           (line.outline.fields > 1 || table->groups[KEY_BOARD].first > 0) &&
           table->groups[KEY_BOARD].count;
}

/* Reports the columns that are not obeyed, once. */
static void drop_other_columns(const struct table *table, struct taquin_record *record) {
    dropped_add_all(&record->dropped, &table->preface.dropped);
    for (size_t column = 0; column < table->header.count; column++) {
        bool is_used = table->is_kept[column];
        for (enum key key = KEY_GOAL; key <= KEY_SIZE; key++)
            is_used |=
                key != KEY_END && column - table->groups[key].first < table->groups[key].count;
        struct span name = table->header.names[column];
        if (!is_used)
            dropped_add(&record->dropped, name.bytes ? name : SPAN("(a column without a name)"),
                        table->header_row.line);
    }
}

bool table_next(struct table *table, struct taquin_record *record) {
    record->fields = malloc((table->header.count + 1) * sizeof *record->fields);
    if (!record->fields) return error_no_memory(&table->file->refusal);
    if (!table->has_started) drop_other_columns(table, record);
    table->has_started = true;
    struct table_row row;
    for (;;) {
        if (!next_row(table, &table->position, record->fields, &record->pool, &row)) return false;
        if (!is_no_row(table, &row)) break;
        dropped_add(&record->dropped, row.text, row.line);
    }
    record->board = passage_of(table->groups[KEY_BOARD], record->fields, row.line);
    record->goal = passage_of(table->groups[KEY_GOAL], record->fields, row.line);
    bool has_goal = record->goal.form == PASSAGE_CELLS || span_trimmed(record->goal.text).bytes > 0;
    if (!has_goal) record->goal = table->preface.goal;
    record->blank = field_of(table, record, KEY_BLANK);
    if (record->blank.bytes == 0) record->blank = table->preface.blank;
    record->size = table->preface.size;
    record->fault = fault_of(table, record, &row);
    if (!record->fault) read_size(table, record);
    return true;
}

void table_free(struct table *table) {
    pool_free(&table->header.pool);
}
