#include "api/writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { FIRST_CAPACITY = 512, NUMBER_BYTES = 32 };

static bool grow(struct writer *writer, size_t more) {
    size_t needed = writer->bytes + more + 1;
    writer->is_too_long |= writer->is_fixed || needed > WRITER_MAX_BYTES;
    if (writer_failed(writer)) return false;
    size_t capacity = needed + needed / 2 + FIRST_CAPACITY;
    char *text = realloc(writer->text, capacity);
    writer->out_of_memory = !text;
    if (!text) return false;
    writer->text = text;
    writer->capacity = capacity;
    return true;
}

static inline void put(struct writer *writer, const char *bytes, size_t count) {
    if (writer->bytes + count >= writer->capacity && !grow(writer, count)) return;
    *(char *)mempcpy(writer->text + writer->bytes, bytes, count) = '\0';
    writer->bytes += count;
}

static void start_value(struct writer *writer, const char *key) {
    if (writer->needs_comma) put(writer, ",", 1);
    writer->needs_comma = true;
    if (!key) return;
    put(writer, "\"", 1);
    put(writer, key, strlen(key));
    put(writer, "\":", 2);
}

void write_open(struct writer *writer, const char *key, char bracket) {
    start_value(writer, key);
    put(writer, &bracket, 1);
    writer->needs_comma = false;
}

void write_close(struct writer *writer, char bracket) {
    put(writer, &bracket, 1);
    writer->needs_comma = true;
}

/* Writes the character at `at`, which is not plain ASCII, and returns its length. */
static size_t put_special(struct writer *writer, const char *at) {
    utf8proc_int32_t point = 0;
    utf8proc_ssize_t bytes =
        utf8proc_iterate((const utf8proc_uint8_t *)at, (utf8proc_ssize_t)strnlen(at, 4), &point);
    char escape[NUMBER_BYTES];
    if (bytes < 1)
        put(writer, "?", 1);
    else if (point == '"' || point == '\\')
        put(writer, (char[]){'\\', *at}, 2);
    else if (point < 0xa0 || point == 0x2028 || point == 0x2029)
        put(writer, escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", point));
    else
        put(writer, at, (size_t)bytes);
    return bytes < 1 ? 1 : (size_t)bytes;
}

void write_string(struct writer *writer, const char *key, const char *value) {
    start_value(writer, key);
    put(writer, "\"", 1);
    while (*value) {
        const char *plain = value;
        while (*value >= ' ' && *value <= '~' && *value != '"' && *value != '\\') value++;
        put(writer, plain, (size_t)(value - plain));
        if (*value) value += put_special(writer, value);
    }
    put(writer, "\"", 1);
}

void write_integer(struct writer *writer, const char *key, int64_t value) {
    char digits[NUMBER_BYTES];
    char *at = digits + sizeof digits;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do {
        *--at = (char)('0' + rest % 10);
    } while (rest /= 10);
    if (value < 0) *--at = '-';
    write_raw(writer, key, at, (size_t)(digits + sizeof digits - at));
}

void write_decimal(struct writer *writer, const char *key, double value) {
    char digits[NUMBER_BYTES];
    write_raw(writer, key, digits, (size_t)snprintf(digits, sizeof digits, "%.3f", value));
}

void write_boolean(struct writer *writer, const char *key, bool value) {
    write_raw(writer, key, value ? "true" : "false", value ? 4 : 5);
}

void write_raw(struct writer *writer, const char *key, const char *json, size_t bytes) {
    start_value(writer, key);
    put(writer, json, bytes);
}
