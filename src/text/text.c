/* Normalising text for the readers, and reading characters and numbers from it. */
#include "text/text.h"

#include "core/error.h"
#include "text/composer.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { DROPPED = -1, MAX_DIGITS = 18, MAX_NUMBER_BYTES = 64 };

/* How many bytes at `at` are ASCII that decodes to itself. It stops at a few thousand, so that the
 * caller can poll. */
static size_t plain_bytes(const uint8_t *at, const uint8_t *end) {
    size_t most = end - at < 4096 ? (size_t)(end - at) : 4096;
    size_t count = 0;
    while (count < most && ((at[count] >= ' ' && at[count] <= '~') || at[count] == '\n')) count++;
    return count;
}

/* The ASCII kin of a typographic character, DROPPED, or the character itself. */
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

/* text_decode, for valid UTF-8. */
static bool normalise(struct path *out, struct span text, const char *field, struct meter *meter,
                      taquin_error *error) {
    const uint8_t *at = (const uint8_t *)text.start;
    const uint8_t *end = at + text.bytes;
    /* Few texts grow, so this is nearly always the only allocation. */
    path_reserve(out, text.bytes + 1);
    struct composer composer;
    composer_start(&composer, out);
    for (int32_t last = 0; at < end && !out->out_of_memory;) {
        bool may_copy = composer.pending == 0 && last != '\r';
        size_t plain = may_copy ? plain_bytes(at, end) : 0;
        if (!meter_spend(meter, WORK_CODE_POINT + plain / 4)) return meter_fail(error);
        if (plain > 0) {
            path_append(out, at, plain);
            at += plain;
            continue;
        }
        int32_t point = *at;
        at += point < 0x80 ? 1 : utf8proc_iterate(at, end - at, &point);
        bool ends_windows_line = point == '\n' && last == '\r';
        bool is_doubled_return = point == '\r' && last == '\r' && at < end && *at == '\n';
        last = point;
        if (point < ' ' || point > '~') point = point == '\r' ? '\n' : plain_form(point);
        if (ends_windows_line || is_doubled_return || point == DROPPED) continue;
        if (!composer_add(&composer, point))
            return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                             "the text has over %d combining marks in a row, by byte %td",
                             COMPOSER_MAX_MARKS, (const char *)at - text.start);
        /* What is pending was decomposed, perhaps into four, and has yet to be composed. */
        if (composer.pending > 0) meter_spend(meter, 5 * (size_t)WORK_CODE_POINT);
    }
    composer_flush(&composer);
    if (out->out_of_memory || !path_push(out, '\0')) return error_no_memory(error);
    out->count--;
    return true;
}

bool text_decode(struct path *out, struct span raw, taquin_code code, const char *field,
                 struct meter *meter, taquin_error *error) {
    meter_expect(meter, raw.bytes);
    return utf8_check(raw.start, raw.bytes, code, field, error) &&
           normalise(out, raw, field, meter, error);
}

size_t text_character_bytes(struct span text, struct meter *meter) {
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text.start;
    if (text.bytes == 1 || (bytes[0] < 0x80 && bytes[1] < 0x80)) return 1;
    utf8proc_int32_t state = 0;
    utf8proc_int32_t last = 0;
    size_t used = 0;
    while (used < text.bytes) {
        utf8proc_int32_t point = 0;
        ssize_t length = utf8proc_iterate(bytes + used, (ssize_t)(text.bytes - used), &point);
        if (used > 0 && (!meter_spend(meter, WORK_CODE_POINT) ||
                         utf8proc_grapheme_break_stateful(last, point, &state)))
            break;
        used += length > 0 ? (size_t)length : 1;
        last = point;
    }
    return used;
}

size_t text_character_count(struct span text, struct meter *meter) {
    size_t count = 0;
    for (; text.bytes > 0 && meter_spend(meter, WORK_BYTE); count++) {
        size_t bytes = text_character_bytes(text, meter);
        text = (struct span){text.start + bytes, text.bytes - bytes};
    }
    return count;
}

bool span_is_like(struct span first, struct span second) {
    return first.bytes == second.bytes && strncasecmp(first.start, second.start, first.bytes) == 0;
}

struct span span_trimmed(struct span span) {
    while (span.bytes > 0 && (uint8_t)*span.start <= ' ') span.start++, span.bytes--;
    while (span.bytes > 0 && (uint8_t)span.start[span.bytes - 1] <= ' ') span.bytes--;
    return span;
}

struct span span_stripped(struct span span, const char *marks) {
    while (span.bytes > 0 && strchr(marks, *span.start)) span.start++, span.bytes--;
    while (span.bytes > 0 && strchr(marks, span.start[span.bytes - 1])) span.bytes--;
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
    if (span.bytes > MAX_NUMBER_BYTES) return false;
    if (span.bytes > 4 && span.start[span.bytes - 3] == '+' &&
        (span.start[span.bytes - 4] | 32) == 'e')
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
