#include "app/writer.h"

#include "app/escape.h"
#include "core/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 512, NUMBER_BYTES = 32, CHECKPOINT_BYTES = 64 << 10 };

static bool grow(struct writer *writer, size_t needed) {
    size_t capacity = needed + needed / 2 + FIRST_CAPACITY;
    char *text = realloc(writer->text, capacity);
    writer->out_of_memory = !text;
    if (!text) return false;
    writer->text = text;
    writer->capacity = capacity;
    return true;
}

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

/* Makes room for `more` bytes and the final 0, and sets the next checkpoint. */
static bool pass_checkpoint(struct writer *writer, size_t more) {
    size_t needed = writer->bytes + more + 1;
    size_t limit = writer->is_fixed ? writer->capacity : writer->max_bytes;
    if (limit == 0) limit = SIZE_MAX;
    writer->is_too_long |= needed > limit;
    if (writer_failed(writer)) return false;
    if (needed > writer->capacity && !grow(writer, needed)) return false;
    /* Pages that are not written yet take no memory, so the watch need not hear of them. */
    size_t checkpoint = least(least(needed + CHECKPOINT_BYTES, writer->capacity), limit);
    const struct growth_watch *watch = writer->watch;
    writer->is_refused = watch && !watch->allows(watch->context, checkpoint);
    if (!writer->is_refused) writer->checkpoint = checkpoint;
    return !writer->is_refused;
}

static inline void put(struct writer *writer, const char *bytes, size_t count) {
    if (writer->bytes + count >= writer->checkpoint && !pass_checkpoint(writer, count)) return;
    *(char *)mempcpy(writer->text + writer->bytes, bytes, count) = '\0';
    writer->bytes += count;
}

static bool put_unchanged(void *writer, const char *bytes, size_t count) {
    put(writer, bytes, count);
    return !writer_failed(writer);
}

struct text_sink write_plain(struct writer *writer) {
    return (struct text_sink){put_unchanged, writer};
}

/* Notes where a member's value starts, if the index lists that member. */
static void index_member(struct member_index *index, const char *key, int depth, size_t offset) {
    if (depth == 1) index->parent = key;
    size_t parent_bytes = depth == 2 ? strlen(index->parent) : 0;
    for (size_t i = 0; depth <= 2 && index->names[i]; i++) {
        const char *name = index->names[i];
        bool has_parent = depth == 2 && strncmp(name, index->parent, parent_bytes) == 0 &&
                          name[parent_bytes] == '.';
        if (depth == 2 && !has_parent) continue;
        const char *own_name = name + parent_bytes + has_parent;
        if (*own_name == *key && strcmp(own_name, key) == 0) index->offsets[i] = offset;
    }
}

static void put_key(struct writer *writer, const char *key) {
    put(writer, "\"", 1);
    put(writer, key, strlen(key));
    put(writer, "\":", 2);
    if (writer->index) index_member(writer->index, key, writer->depth, writer->bytes);
}

static inline void start_value(struct writer *writer, const char *key) {
    if (writer->needs_comma) put(writer, ",", 1);
    writer->needs_comma = true;
    if (key) put_key(writer, key);
}

void write_open(struct writer *writer, const char *key, char bracket) {
    start_value(writer, key);
    put(writer, &bracket, 1);
    writer->needs_comma = false;
    writer->depth++;
}

void write_close(struct writer *writer, char bracket) {
    put(writer, &bracket, 1);
    writer->needs_comma = true;
    writer->depth--;
}

static bool put_string_piece(void *writer, const char *text, size_t bytes) {
    escape_json_string(text, bytes, (struct text_sink){put_unchanged, writer});
    return !writer_failed(writer);
}

struct text_sink write_string_begin(struct writer *writer, const char *key) {
    start_value(writer, key);
    put(writer, "\"", 1);
    return (struct text_sink){put_string_piece, writer};
}

void write_string_end(struct writer *writer) {
    put(writer, "\"", 1);
}

void write_string(struct writer *writer, const char *key, const char *value) {
    write_string_begin(writer, key);
    put_string_piece(writer, value, strlen(value));
    write_string_end(writer);
}

/* Most of a reply is such numbers, and copying a few bytes in a loop beats calling for them. */
void write_numeral(struct writer *writer, const char *key, const char *digits) {
    start_value(writer, key);
    if (writer->bytes + NUMBER_BYTES >= writer->checkpoint) {
        put(writer, digits, strlen(digits));
        return;
    }
    char *at = writer->text + writer->bytes;
    while ((*at = *digits++)) at++;
    writer->bytes = (size_t)(at - writer->text);
}

void write_integer(struct writer *writer, const char *key, int64_t value) {
    char digits[DECIMAL_BYTES];
    write_numeral(writer, key, decimal_of(value, digits));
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

void write_user_json(struct writer *writer, const char *key, const char *json, size_t bytes) {
    start_value(writer, key);
    /* In valid JSON, ASCII's control characters are white space between tokens, and any other
     * unprintable character is inside a string, where its escape means the same. */
    for (const char *end = json + bytes; json < end; json += json < end) {
        const char *start = json;
        while (json < end && (unsigned char)*json >= ' ') json++;
        escape_unprintable(start, (size_t)(json - start),
                           (struct text_sink){put_unchanged, writer});
    }
}
