#include "text/characters.h"

#include "core/error.h"

#include <stdlib.h>
#include <utf8proc.h>

/* utf8proc takes quadratic time over a run of combining marks, and up to 12 bytes of memory for
 * each byte of a label. The first limit is that of Unicode's stream-safe format (UAX #15). */
enum { MAX_MARKS = 30, MAX_COMPOSED_BYTES = 1 << 16 };

static const struct {
    int32_t first, last;
    uint8_t kin;
} KIN[] = {
    {0x85, 0x85, '\n'},           {0xa0, 0xa0, ' '},     {0x1680, 0x1680, ' '},
    {0x2000, 0x200b, ' '},        {0x200e, 0x200f, ' '}, {0x2010, 0x2015, '-'},
    {0x2018, 0x2019, '\''},       {0x201c, 0x201e, '"'}, {0x2028, 0x2029, '\n'},
    {0x202a, 0x202f, ' '},        {0x205f, 0x2060, ' '}, {0x2212, 0x2212, '-'},
    {0x2502, 0x2503, '|'},        {0x2506, 0x2506, '|'}, {0x250a, 0x250a, '|'},
    {0x2551, 0x2551, '|'},        {0x3000, 0x3000, ' '}, {0x3001, 0x3001, ','},
    {0x2500, 0x257f, KIN_STROKE}, {0xfeff, 0xfeff, ' '},
};

static int32_t next_point(const char **at) {
    utf8proc_int32_t point = 0;
    *at += utf8proc_iterate((const uint8_t *)*at, 4, &point);
    return point;
}

struct character character_beyond_ascii(const char *at) {
    const char *end = at;
    int32_t point = next_point(&end);
    struct character character = {KIN_OTHER, (uint8_t)(end - at)};
    bool is_full_width = point >= 0xff01 && point <= 0xff5e;
    if (is_full_width) character.kin = (uint8_t)(point - 0xff01 + '!');
    for (size_t i = 0; i < sizeof KIN / sizeof *KIN && character.kin == KIN_OTHER; i++)
        if (point >= KIN[i].first && point <= KIN[i].last) character.kin = KIN[i].kin;
    return character;
}

static bool is_stripped(const char *at, const char *marks) {
    uint8_t kin = character_at(at).kin;
    bool is_white = kin == ' ' || (kin >= '\t' && kin <= '\r');
    return is_white || (*marks && strchr(marks, kin));
}

struct span span_stripped(struct span span, const char *marks) {
    if (span.bytes == 0) return span;
    const char *start = span.start;
    const char *end = span_end(span);
    while (start < end && is_stripped(start, marks)) start += character_at(start).bytes;
    while (start < end && is_stripped(character_before(end), marks)) end = character_before(end);
    return span_between(start, end);
}

bool span_fold(struct span span, char *kin, size_t room) {
    size_t count = 0;
    for (size_t used = 0; used < span.bytes; count++) {
        if (count + 1 == room) return false;
        struct character character = character_at(span.start + used);
        kin[count] = (char)character.kin;
        used += character.bytes;
    }
    kin[count] = '\0';
    return true;
}

size_t grapheme_bytes(struct span text, struct meter *meter) {
    if (text.bytes == 1 || (uint8_t)(text.start[0] | text.start[1]) < 0x80) return 1;
    utf8proc_int32_t state = 0;
    const char *end = text.start;
    for (int32_t last = next_point(&end); end < span_end(text);) {
        const char *next = end;
        int32_t point = next_point(&next);
        if (utf8proc_grapheme_break_stateful(last, point, &state)) break;
        meter_spend(meter, WORK_CELL);
        last = point;
        end = next;
    }
    return (size_t)(end - text.start);
}

size_t grapheme_count(struct span text, struct meter *meter) {
    size_t count = 0;
    for (; text.bytes > 0 && meter_spend(meter, WORK_BYTE); count++)
        text = span_between(text.start + grapheme_bytes(text, meter), span_end(text));
    return count;
}

/* Bytes that may start a line end other than "\n", or a mark that ends a DOS file. */
static const bool IS_RARE[UINT8_MAX + 1] = {
    ['\r'] = true, ['\f'] = true, ['\v'] = true, [0x1a] = true, [0xc2] = true, [0xe2] = true};

char *text_copy(struct span text) {
    char *copy = malloc(text.bytes + 1);
    if (!copy) return NULL;
    if (text.bytes > 0) memcpy(copy, text.start, text.bytes);
    copy[text.bytes] = '\0';
    text_unify_line_ends(copy, text.bytes);
    return copy;
}

void text_unify_line_ends(char *text, size_t bytes) {
    for (char *at = text; at < text + bytes; at++) {
        if (!IS_RARE[(uint8_t)*at]) continue;
        struct character character = character_at(at);
        /* Some programs write "\r\r\n". */
        bool precedes_feed = at[1] == '\n' || (at[1] == '\r' && at[2] == '\n');
        if (*at == '\x1a') {
            *at = ' ';
        } else if (character.kin < ' ' && !(*at == '\r' && precedes_feed)) {
            memset(at, '\r', character.bytes);
            at[character.bytes - 1] = '\n';
        }
    }
}

/* Whether composing may change a code point, or join it to the one before. */
static bool may_compose(int32_t point) {
    if (point < 0x300) return false;
    const utf8proc_property_t *property = utf8proc_get_property(point);
    bool is_mark =
        property->category == UTF8PROC_CATEGORY_MN || property->category == UTF8PROC_CATEGORY_MC;
    bool is_hangul_vowel_or_final = point >= 0x1160 && point <= 0x11ff;
    return is_mark || is_hangul_vowel_or_final || property->decomp_seqindex != UINT16_MAX;
}

/* How many combining marks end a text once `point` follows, if `marks` ended it before. */
static size_t count_marks(int32_t point, size_t marks) {
    utf8proc_int32_t parts[4] = {point};
    utf8proc_ssize_t count = utf8proc_decompose_char(point, parts, 4, UTF8PROC_DECOMPOSE, NULL);
    for (utf8proc_ssize_t i = 0; i < count && i < 4; i++)
        marks = utf8proc_get_property(parts[i])->combining_class ? marks + 1 : 0;
    return marks;
}

bool label_compose(struct span label, char **composed, const char *field, taquin_error *error) {
    *composed = NULL;
    bool may_change = false;
    size_t marks = 0;
    for (const char *at = label.start; at < span_end(label);) {
        int32_t point = next_point(&at);
        may_change = may_change || may_compose(point);
        marks = point < 0x80 ? 0 : count_marks(point, marks);
        if (marks > MAX_MARKS)
            return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                             "a label has over %d combining marks in a row", MAX_MARKS);
    }
    if (!may_change) return true;
    if (label.bytes > MAX_COMPOSED_BYTES)
        return error_set(error, TAQUIN_LIMIT_EXCEEDED, field,
                         "a label with combining marks has %zu bytes; the limit is %d", label.bytes,
                         MAX_COMPOSED_BYTES);
    utf8proc_map((const uint8_t *)label.start, (utf8proc_ssize_t)label.bytes, (uint8_t **)composed,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    return *composed || error_no_memory(error);
}
