#include "text/record.h"

#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void record_ignore(struct taquin_record *record, struct span text, uint32_t line) {
    text = span_stripped(span_before_comment(text), ",;|\t ");
    if (text.bytes == 0) return;
    if (record->ignored_count < RECORD_MAX_IGNORED)
        record->ignored[record->ignored_count] = (struct passage){text, line};
    record->ignored_count++;
}

size_t record_list_ignored(const struct taquin_record *record, struct span *list, size_t count) {
    for (size_t i = 0; i < record->ignored_count && i < RECORD_MAX_IGNORED; i++)
        list[count++] = record->ignored[i].text;
    if (record->ignored_count > RECORD_MAX_IGNORED) list[count - 1] = SPAN("(and more)");
    return count;
}

void record_refuse(struct taquin_record *record, const char *field, uint32_t line,
                   const char *format, ...) {
    if (record->fault.code != TAQUIN_OK) return;
    char message[sizeof record->fault.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(&record->fault, TAQUIN_INVALID_BOARD, field, "%s", message);
    record->fault.line = line;
}

uint32_t taquin_record_line(const taquin_record *record) {
    return record->board.line;
}

void taquin_record_free(taquin_record *record) {
    if (record) free(record->own_text);
    free(record);
}
