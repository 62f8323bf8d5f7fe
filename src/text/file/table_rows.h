/* The rows of a table, as fields: CSV by RFC 4180 with any one delimiter, or JSON objects. */
#ifndef TAQUIN_TEXT_FILE_TABLE_ROWS_H
#define TAQUIN_TEXT_FILE_TABLE_ROWS_H

#include "text/file/record.h"

enum { MAX_COLUMNS = 512 };

/* The delimiter of a table of JSON objects, in a list or one a line. */
#define JSON_OBJECTS '{'

/* The columns' names, each of which ends with a 0. It starts zeroed. */
struct column_names {
    struct span names[MAX_COLUMNS];
    size_t count;
    struct string_pool pool;
};

/* A place between two rows. Copy it to look ahead. */
struct row_position {
    const char *at, *end;
    uint32_t line;
    char delimiter;
    const char *limit; /* private; it starts as NULL */
};

struct table_row {
    struct span text;
    uint32_t line;
    size_t count;      /* of the fields that were written */
    const char *fault; /* why it is not a row of the format; or NULL */
    bool lacks_memory;
};

/* Whether a text starts as JSON objects do, alone or in a list. */
bool starts_json_objects(struct span text);

/* Passes empty rows, and reads the next one into `fields`, which has room for `room`. Fields that
 * are absent are empty. A field that had escapes is kept in the pool. False at the end. */
bool csv_next_row(struct row_position *position, struct span *fields, size_t room,
                  struct string_pool *pool, struct table_row *row);

/* The same for an object, whose members go into the fields of their names. A string is its text,
 * null is empty, and any other value is its JSON. If `fields` is NULL, new names are added to the
 * header instead. */
bool json_next_row(struct row_position *position, struct column_names *header, struct span *fields,
                   struct string_pool *pool, struct table_row *row);

/* Adds a copy of a name. False when out of memory. */
bool header_add(struct column_names *header, struct span name);

#endif
