#include "text/file/table_rows.h"

static const char *past_any(const char *at, const char *end, const char *bytes) {
    while (at < end && strchr(bytes, *at)) at++;
    return at;
}

static const char *past_byte_order_mark(const char *at, const char *end) {
    return end - at >= 3 && memcmp(at, "\xef\xbb\xbf", 3) == 0 ? at + 3 : at;
}

bool header_add(struct column_names *header, struct span name) {
    char *copy = strndup(name.bytes ? name.start : "", name.bytes);
    return pool_keep(&header->pool, copy, &header->names[header->count++]);
}

/* ---- CSV ------------------------------------------------------------------------------------- */

/* Reads a field that ends before `*line_end`, unless it is quoted; it then moves *line_end on.
 * Returns the delimiter or the line end after it; or NULL if its quotes are broken. */
static const char *read_field(const struct row_position *position, const char *at,
                              const char **line_end, bool *has_open_list, struct span *field) {
    const char *start = past_any(at, *line_end, " ");
    if (start < *line_end && *start == '"') {
        const char *close = quote_closing(start, position->end, QUOTES_OF_CSV);
        if (!close) return NULL;
        const char *own_line_end =
            close > *line_end ? end_of_line(close, position->end) : *line_end;
        const char *past = past_any(close + 1, own_line_end, " \r");
        if (past < own_line_end && *past != position->delimiter) return NULL;
        *field = span_between(start + 1, close);
        *line_end = own_line_end;
        return past;
    }
    /* A list that a program printed without quotes is one field too. */
    bool is_list = start < *line_end && is_opening_bracket(*start) && !*has_open_list;
    const char *from = is_list ? bracket_closing(start, *line_end, &at) : NULL;
    if (is_list && !from) *has_open_list = true;
    if (!from) from = start;
    const char *past = memchr(from, position->delimiter, (size_t)(*line_end - from));
    if (!past) past = *line_end;
    *field = span_trimmed(span_between(start, past));
    return past;
}

/* Reads the row at the position, and returns whether it holds anything. */
static bool read_csv_row(struct row_position *position, struct span *fields, size_t room,
                         struct string_pool *pool, struct table_row *row) {
    const char *at = past_byte_order_mark(position->at, position->end);
    const char *first_line_end = end_of_line(at, position->end);
    const char *line_end = first_line_end;
    *row = (struct table_row){.text = {at, 0}, .line = position->line};
    /* Markdown puts a bar at each end of a row, and a rule below the header. */
    bool is_markdown = position->delimiter == '|';
    bool is_rule = is_markdown && past_any(at, line_end, "|-+=: \r") == line_end;
    if (is_markdown && *past_any(at, line_end, " ") == '|') at = past_any(at, line_end, " ") + 1;
    bool has_open_list = false; /* no later bracket is followed, which keeps the work linear */
    size_t filled = 0;          /* up to the last field that is not empty */
    for (bool has_more = !is_rule; has_more && row->count <= MAX_COLUMNS;) {
        struct span field = {at, 0};
        const char *past = read_field(position, at, &line_end, &has_open_list, &field);
        if (!past) {
            row->fault = "a field in this row starts with a quote, but does not end with one";
            line_end = first_line_end;
            break;
        }
        bool is_quoted = field.start > at && field.start[-1] == '"';
        if (is_quoted && !quote_undo(&field, QUOTES_OF_CSV, pool)) row->lacks_memory = true;
        /* A spreadsheet, and --csv, put an apostrophe before a text that could run as a formula. */
        if (field.bytes > 1 && *field.start == '\'' && strchr("=+-@", field.start[1]))
            field = span_between(field.start + 1, span_end(field));
        if (row->count < room) fields[row->count] = field;
        row->count++;
        if (field.bytes > 0) filled = row->count;
        has_more =
            past < line_end && !(is_markdown && past_any(past + 1, line_end, " \r") == line_end);
        at = past + 1;
    }
    for (size_t i = row->count; i < room; i++) fields[i] = SPAN("");
    /* Empty fields beyond the header's are only a margin. */
    if (row->count > room && filled <= room) row->count = room;
    row->text = span_between(row->text.start, line_end);
    position->line += 1 + count_line_feeds(span_between(first_line_end, line_end));
    position->at = line_end + (line_end < position->end);
    return filled > 0 || row->fault;
}

bool csv_next_row(struct row_position *position, struct span *fields, size_t room,
                  struct string_pool *pool, struct table_row *row) {
    while (position->at < position->end)
        if (read_csv_row(position, fields, room, pool, row)) return true;
    return false;
}

/* ---- JSON ------------------------------------------------------------------------------------ */

static const char JSON_SPACES[] = " \t\r\n";

/* Just past the value at `at`, or NULL if there is none. A list or an object is not checked inside:
 * a board is checked when it is read, and any other is only carried along. */
static const char *past_value(const char *at, const char *end) {
    if (at == end) return NULL;
    if (*at == '[' || *at == '{') return bracket_closing(at, end, &at);
    const char *past = *at == '"' ? quote_closing(at, end, QUOTES_OF_JSON) : at;
    if (*at == '"') return past && !span_has(span_between(at, past), '\n') ? past + 1 : NULL;
    while (past < end && (is_letter(*past) || is_digit(*past) || strchr("+-.", *past))) past++;
    return past > at ? past : NULL;
}

bool starts_json_objects(struct span text) {
    const char *end = span_end(text);
    const char *at = past_any(past_byte_order_mark(text.start, end), end, JSON_SPACES);
    if (at < end && *at == '[') at = past_any(at + 1, end, JSON_SPACES);
    if (at == end || *at != '{') return false;
    at = past_any(at + 1, end, JSON_SPACES);
    at = at < end && *at == '"' ? past_value(at, end) : NULL;
    return at && past_any(at, end, JSON_SPACES) < end && *past_any(at, end, JSON_SPACES) == ':';
}

/* Reads a value, and returns where the next token starts; or NULL. */
static const char *read_value(const char *at, const char *end, struct span *value,
                              struct string_pool *pool, struct table_row *row) {
    const char *past = past_value(at, end);
    if (!past) return NULL;
    *value = *at == '"' ? span_between(at + 1, past - 1) : span_between(at, past);
    if (*at != '"' && span_equals(*value, SPAN("null"))) value->bytes = 0;
    if (*at == '"' && pool && !quote_undo(value, QUOTES_OF_JSON, pool)) row->lacks_memory = true;
    return past_any(past, end, JSON_SPACES);
}

/* Puts a member into its field, or its name into the header. */
static void store_member(struct column_names *header, struct span *fields, struct span name,
                         struct span value, struct table_row *row) {
    /* Members usually come in the same order in every row. */
    size_t column = row->count++;
    bool is_in_order = column < header->count && span_equals(header->names[column], name);
    if (!is_in_order) column = 0;
    while (column < header->count && !span_equals(header->names[column], name)) column++;
    bool is_new = column == header->count;
    if (is_new && (fields || column == MAX_COLUMNS))
        row->fault = "the rows have over 512 different keys";
    else if (is_new)
        row->lacks_memory |= !header_add(header, name);
    else if (fields && fields[column].start)
        row->fault = "this JSON object has a key twice";
    else if (fields)
        fields[column] = value;
}

/* Returns where the object ends, or NULL if it is broken. */
static const char *read_object(const char *at, const char *end, struct column_names *header,
                               struct span *fields, struct string_pool *pool,
                               struct table_row *row) {
    if (*at != '{') return NULL;
    at = past_any(at + 1, end, JSON_SPACES);
    while (at < end && *at == '"') {
        struct span name;
        struct span value;
        at = read_value(at, end, &name, pool, row);
        if (!at || at == end || *at != ':') return NULL;
        at = read_value(past_any(at + 1, end, JSON_SPACES), end, &value, fields ? pool : NULL, row);
        if (!at || at == end || (*at != ',' && *at != '}')) return NULL;
        store_member(header, fields, name, value, row);
        if (*at == ',') at = past_any(at + 1, end, JSON_SPACES);
    }
    return at < end && *at == '}' ? at + 1 : NULL;
}

bool json_next_row(struct row_position *position, struct column_names *header, struct span *fields,
                   struct string_pool *pool, struct table_row *row) {
    const char *end = position->end;
    const char *start = past_any(position->at, end, " \t\r\n,[]\xef\xbb\xbf");
    if (start == end) return false;
    position->line += count_line_feeds(span_between(position->at, start));
    *row = (struct table_row){.line = position->line};
    if (fields) memset(fields, 0, header->count * sizeof *fields);
    /* An object on several lines ends before the next line that starts with a brace. So a broken
     * object spoils no other. */
    const char *limit =
        position->limit > start ? position->limit : memmem(start, (size_t)(end - start), "\n{", 2);
    position->limit = limit ? limit : end;
    position->at = read_object(start, position->limit, header, fields, pool, row);
    if (!position->at) {
        row->fault = "this is not a valid JSON object";
        position->at = position->limit;
    }
    for (size_t i = 0; fields && i < header->count; i++)
        if (!fields[i].start) fields[i] = SPAN("");
    row->count = header->count;
    row->text = span_between(start, position->at);
    position->line += count_line_feeds(row->text);
    return true;
}
