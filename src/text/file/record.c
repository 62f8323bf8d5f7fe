#include "text/file/record.h"

#include "core/error.h"

#include <stdlib.h>

void dropped_add(struct dropped *dropped, struct span text, uint32_t line) {
    text = span_stripped(text, ",;|:=");
    if (text.bytes == 0) return;
    if (dropped->count < MAX_DROPPED)
        dropped->pieces[dropped->count] = (struct excerpt){text, line};
    dropped->count++;
}

void dropped_add_all(struct dropped *dropped, const struct dropped *more) {
    for (size_t i = 0; i < more->count && dropped->count + i < MAX_DROPPED; i++)
        dropped->pieces[dropped->count + i] = more->pieces[i];
    dropped->count += more->count;
}

size_t dropped_list(const struct dropped *dropped, struct span *list, size_t count) {
    for (size_t i = 0; i < dropped->count && i < MAX_DROPPED; i++)
        list[count++] = dropped->pieces[i].text;
    if (dropped->count > MAX_DROPPED) list[count - 1] = SPAN("(and more)");
    return count;
}

void record_release(struct taquin_record *record) {
    free(record->fields);
    if (record->pool.strings) pool_free(&record->pool);
}

bool record_check(const struct taquin_record *record, const char *field, taquin_error *error) {
    if (!record->fault && record->board.text.start) return true;
    error_set(error, TAQUIN_INVALID_BOARD, field, "%s",
              record->fault ? record->fault : "the table has no column of boards");
    if (error) error->line = record->board.line;
    return false;
}

uint32_t taquin_record_line(const taquin_record *record) {
    return record->board.line;
}

bool taquin_record_has_board(const taquin_record *record) {
    return record->board.text.start || record->fault;
}

const char *taquin_record_field(const taquin_record *record, size_t column, size_t *bytes) {
    struct span field = record->fields ? record->fields[column] : record->board.text;
    *bytes = field.bytes;
    return field.start;
}

void taquin_record_free(taquin_record *record) {
    if (record) record_release(record);
    free(record);
}
