#include "core/read/text.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum encoding { UTF_8, UTF_16_LITTLE, UTF_16_BIG, WINDOWS_1252 };
enum { DROPPED = -1, REPLACEMENT = 0xfffd, MAX_DIGITS = 18 };

static bool is_utf_8(const uint8_t *bytes, size_t size) {
    utf8proc_int32_t point = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_ssize_t length =
            bytes[at] < 0x80 ? 1 : utf8proc_iterate(bytes + at, (ssize_t)(size - at), &point);
        if (length < 1) return false;
        at += (size_t)length;
    }
    return true;
}

/* UTF-16 without a byte order mark shows in the zero half of its first character. */
static enum encoding encoding_of(const uint8_t *bytes, size_t size) {
    if (size >= 2 && size % 2 == 0) {
        int first = bytes[0] << 8 | bytes[1];
        if (first == 0xfffe || (bytes[0] && !bytes[1])) return UTF_16_LITTLE;
        if (first == 0xfeff || (!bytes[0] && bytes[1])) return UTF_16_BIG;
    }
    return is_utf_8(bytes, size) ? UTF_8 : WINDOWS_1252;
}

static int32_t next_unit(const uint8_t **at, enum encoding encoding) {
    *at += 2;
    return encoding == UTF_16_BIG ? (*at)[-2] << 8 | (*at)[-1] : (*at)[-1] << 8 | (*at)[-2];
}

static int32_t next_point(const uint8_t **at, const uint8_t *end, enum encoding encoding) {
    static const uint16_t windows[32] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    int32_t point = **at;
    if (encoding == WINDOWS_1252 || (encoding == UTF_8 && point < 0x80)) {
        ++*at;
        return point >= 0x80 && point < 0xa0 ? windows[point - 0x80] : point;
    }
    if (encoding == UTF_8) {
        *at += utf8proc_iterate(*at, end - *at, &point);
        return point;
    }
    point = next_unit(at, encoding);
    if (point < 0xd800 || point > 0xdfff) return point;
    int32_t low = point < 0xdc00 && *at < end ? next_unit(at, encoding) : 0;
    if (low < 0xdc00 || low > 0xdfff) return REPLACEMENT;
    return 0x10000 + ((point - 0xd800) << 10) + low - 0xdc00;
}

static int32_t plain_form(int32_t point) {
    if (point == '\f' || point == '\v' || point == 0x85 || point == 0x2028 || point == 0x2029)
        return '\n';
    /* The end-of-file mark of DOS, byte order marks, and marks of spacing and direction. */
    if (point == 0x1a || point == 0xfeff || point == 0x200b || point == 0x2060 || point == 0x200e ||
        point == 0x200f || (point >= 0x202a && point <= 0x202e))
        return DROPPED;
    if (point < 0x80) return point;
    if (utf8proc_category(point) == UTF8PROC_CATEGORY_ZS) return ' ';
    if (point >= 0xff01 && point <= 0xff5e) return point - 0xff01 + '!';
    if (point == 0x2018 || point == 0x2019) return '\'';
    if (point >= 0x201c && point <= 0x201e) return '"';
    if (point == 0x2212 || (point >= 0x2010 && point <= 0x2015)) return '-';
    if (point == 0x3001) return ',';
    if (point == 0x2502 || point == 0x2503 || point == 0x2551 || point == 0x2506 || point == 0x250a)
        return '|';
    return point >= 0x2500 && point <= 0x257f ? '=' : point;
}

static char *composed(char *text) {
    utf8proc_uint8_t *result = utf8proc_NFC((const utf8proc_uint8_t *)text);
    free(text);
    return (char *)result;
}

char *text_decode(const char *bytes, size_t size, taquin_code code, const char *field,
                  taquin_error *error) {
    const uint8_t *at = (const uint8_t *)bytes;
    const uint8_t *end = at + size;
    enum encoding encoding = encoding_of(at, size);
    char *text = malloc((encoding == UTF_8 ? size : 3 * size) + 1);
    size_t used = 0;
    bool may_compose = false;
    for (int32_t last = 0; text && at < end;) {
        int32_t point = next_point(&at, end, encoding);
        if (point == 0) {
            free(text);
            error_set(error, code, field, "the text holds a NUL byte; is it a binary file?");
            return NULL;
        }
        bool ends_windows_line = point == '\n' && last == '\r';
        bool is_doubled_return = point == '\r' && last == '\r' && at < end && *at == '\n';
        last = point;
        if (point < ' ' || point > '~') point = point == '\r' ? '\n' : plain_form(point);
        if (ends_windows_line || is_doubled_return || point == DROPPED) continue;
        may_compose |= point >= 0x300;
        if (point < 0x80)
            text[used++] = (char)point;
        else
            used += (size_t)utf8proc_encode_char(point, (utf8proc_uint8_t *)text + used);
    }
    if (text) text[used] = '\0';
    if (text && may_compose) text = composed(text);
    if (!text) error_no_memory(error);
    return text;
}

size_t text_character_bytes(struct span text) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.start;
    if (text.bytes == 1 || (bytes[0] < 0x80 && bytes[1] < 0x80)) return 1;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t last = 0;
    size_t used = 0;
    while (used < text.bytes) {
        utf8proc_int32_t point = 0;
        ssize_t length = utf8proc_iterate(bytes + used, (ssize_t)(text.bytes - used), &point);
        if (used > 0 && utf8proc_grapheme_break_stateful(last, point, &state)) break;
        used += length > 0 ? (size_t)length : 1;
        last = point;
    }
    return used;
}

size_t text_character_count(struct span text) {
    size_t count = 0;
    for (; text.bytes > 0; count++) {
        size_t bytes = text_character_bytes(text);
        text = (struct span){text.start + bytes, text.bytes - bytes};
    }
    return count;
}

bool span_is(struct span span, const char *word) {
    return span.bytes == strlen(word) && strncasecmp(span.start, word, span.bytes) == 0;
}

bool span_equals(struct span first, struct span second) {
    return first.bytes == second.bytes && memcmp(first.start, second.start, first.bytes) == 0;
}

struct span span_trimmed(struct span span) {
    while (span.bytes > 0 && (uint8_t)*span.start <= ' ') span.start++, span.bytes--;
    while (span.bytes > 0 && (uint8_t)span.start[span.bytes - 1] <= ' ') span.bytes--;
    return span;
}

static int digit_value(char c) {
    return is_digit(c) ? c - '0' : is_letter(c) ? (c | 32) - 'a' + 10 : 99;
}

/* As spreadsheets and numpy write them: "1.5E+01". No locale may change how that is read. */
static bool scientific_to_number(struct span span, int64_t *number) {
    const char *mark = span.start + span.bytes - 4;
    if (!is_digit(span.start[0]) || !is_digit(mark[2]) || !is_digit(mark[3])) return false;
    int exponent = 10 * (mark[2] - '0') + mark[3] - '0';
    if (exponent >= MAX_DIGITS || (mark > span.start + 1 && span.start[1] != '.')) return false;
    *number = span.start[0] - '0';
    for (const char *at = span.start + 2; at < mark || exponent > 0; at += at < mark, exponent--) {
        int digit = at < mark ? digit_value(*at) : 0;
        if (digit > (exponent > 0 ? 9 : 0)) return false;
        if (exponent > 0) *number = 10 * *number + digit;
    }
    return true;
}

bool span_to_number(struct span span, int64_t *number) {
    if (span.bytes > 4 && span_is((struct span){span.start + span.bytes - 4, 2}, "e+"))
        return scientific_to_number(span, number);
    const char *at = span.start;
    const char *end = at + span.bytes;
    bool is_negative = at < end && *at == '-';
    at += is_negative;
    bool is_hex = end - at > 2 && end - at <= 6 && at[0] == '0' && (at[1] | 32) == 'x';
    int base = is_hex ? 16 : 10;
    const char *first = at += is_hex ? 2 : 0;
    int64_t value = 0;
    for (; at < end && at - first < MAX_DIGITS && digit_value(*at) < base; at++)
        value = value * base + digit_value(*at);
    if (at == first) return false;
    if (at < end && *at == '.') {
        /* Three zeros may be thousands. */
        if (end - at == 4) return false;
        for (at++; at < end && *at == '0';) at++;
    }
    *number = is_negative ? -value : value;
    return at == end;
}
